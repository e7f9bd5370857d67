// To a unit that covers size × size cells, a grid is one on which its top left cell moves alone: every wall,
// barrier and cost reaches size − 1 cells farther up and to the left.
import type { Box, Layout } from '../arrays/geometry.js';
import { sizeOf } from '../model/areas.js';

/** The cells that a unit covers from some place in the box. */
function coveredFrom(box: Box, size: number, layout: Layout): Box {
  const { right, bottom } = layout.around(box, size - 1);
  return { ...box, right, bottom };
}

/** Row by row, 1 for each cell of the box where the unit does not fit. `isOpen` gives 1 or 0. */
export function wallsFor(
  size: number,
  layout: Layout,
  isOpen: (cell: number) => number,
  box: Box,
): Uint8Array {
  const { width, height } = sizeOf(box);
  const { left, top, right, bottom } = coveredFrom(box, size, layout);
  const walls = new Uint8Array(width * height);
  // For each column, how many rows from this one down have `size` open cells from that column on.
  const wideRows = new Int32Array(width);
  for (let y = bottom; y >= top; y--) {
    const first = layout.cellAt(left, y);
    for (let column = right - left, run = 0; column >= 0; column--) {
      run = isOpen(first + column) === 1 ? run + 1 : 0;
      if (column >= width) continue;
      wideRows[column] = run >= size ? wideRows[column] + 1 : 0;
      if (y <= box.bottom && wideRows[column] < size) walls[(y - top) * width + column] = 1;
    }
  }
  return walls;
}

type Values = Uint8Array | Float64Array;

/** Row by row, for each cell of the box, the steps that are barred for any cell that the unit covers there. */
export function barredFor(size: number, layout: Layout, barred: Uint8Array, box: Box): Uint8Array {
  const readRow = (first: number, row: Uint8Array): void =>
    row.set(barred.subarray(first, first + row.length));
  return combineCovered(size, layout, box, Uint8Array, readRow, (values, start, end, shift) => {
    for (let cell = start; cell < end; cell++) values[cell] |= values[cell + shift];
  });
}

/** Row by row, for each cell of the box, the cost of the dearest cell that the unit covers there. */
export function costsFor(
  size: number,
  layout: Layout,
  readRow: (first: number, row: Float64Array) => void,
  box: Box,
): Float64Array {
  return combineCovered(size, layout, box, Float64Array, readRow, (values, start, end, shift) => {
    for (let cell = start; cell < end; cell++)
      if (values[cell + shift] > values[cell]) values[cell] = values[cell + shift];
  });
}

/** `readRow` gives the values from a cell on. `combine` adds to each of a run of values the one `shift` farther on. */
function combineCovered<Kind extends Values>(
  size: number,
  layout: Layout,
  box: Box,
  type: new (length: number) => Kind,
  readRow: (first: number, row: Kind) => void,
  combine: (values: Kind, start: number, end: number, shift: number) => void,
): Kind {
  const { width, height } = sizeOf(box);
  const { width: stride, height: rows } = sizeOf(coveredFrom(box, size, layout));
  const values = new type(stride * rows);
  for (let row = 0; row < rows; row++)
    readRow(
      layout.cellAt(box.left, box.top + row),
      values.subarray(row * stride, (row + 1) * stride) as Kind,
    );
  // Each cell stands for `covered` cells to the right and as many down, and a pass at most doubles that.
  for (let covered = 1; covered < size; covered *= 2) {
    const shift = Math.min(covered, size - covered);
    for (let first = 0; first < values.length; first += stride)
      combine(values, first, first + stride - shift, shift);
    combine(values, 0, values.length - shift * stride, shift * stride);
  }
  for (let row = 1; row < height && stride > width; row++)
    values.copyWithin(row * width, row * stride, row * stride + width);
  return values.subarray(0, width * height) as Kind;
}
