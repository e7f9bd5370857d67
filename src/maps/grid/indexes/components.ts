import { type Arrays, allocate } from '../../../core/arrays.js';
import type { Steps } from '../../../core/steps.js';
import { flatten, join } from '../../../core/structures/disjoint-sets.js';
import { type Layout, lowestBit } from '../arrays/geometry.js';
import type { GridView } from '../arrays/grid-data.js';
import { Movement } from '../arrays/movement.js';

/** Cells with different labels have no route between them. A label is the lowest cell of its island. */
export type Components = { labels: Int32Array };

/** West, north-west, north and north-east: the neighbours with lower numbers. */
const EARLIER_NEIGHBOURS = 0b11110000;
const CELLS_PER_STEP = 3000;

export function* buildComponents(layout: Layout, view: GridView, spare: Arrays): Steps<Components> {
  const movement = new Movement(layout, view.arrays, view.facts);
  const labels = allocate(Int32Array, layout.cells, spare.labels);
  for (let start = 0; start < layout.cells; start += CELLS_PER_STEP) {
    joinNeighbours(labels, movement, start);
    yield;
  }
  const { linkEnds, open } = view.arrays;
  for (let end = 0; end < linkEnds.length; end += 2) {
    if (open[linkEnds[end]] && open[linkEnds[end + 1]]) join(labels, linkEnds[end], linkEnds[end + 1]);
  }
  for (let start = 0; start < layout.cells; start += 10 * CELLS_PER_STEP) {
    flatten(labels, start, Math.min(start + 10 * CELLS_PER_STEP, layout.cells));
    yield;
  }
  return { labels };
}

function joinNeighbours(labels: Int32Array, movement: Movement, start: number): void {
  const { offsets } = movement.layout;
  for (let cell = start, end = Math.min(start + CELLS_PER_STEP, labels.length); cell < end; cell++) {
    let label = cell;
    for (let legal = movement.stepsEitherWay(cell) & EARLIER_NEIGHBOURS; legal !== 0; legal &= legal - 1) {
      const other = labels[cell + offsets[lowestBit(legal)]];
      if (label !== cell && other !== label) join(labels, label, other);
      label = labels[other];
    }
    labels[cell] = label;
  }
}
