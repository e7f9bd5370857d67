import type { Steps } from '../../../core/steps.js';
import type { Layout } from '../arrays/geometry.js';
import type { CellNetwork } from './cell-network.js';

/** A seam leaves at least this share of a piece on each side. */
const LEAST_SHARE = 0.3;
const CELLS_PER_STEP = 1000;
export const CUTTER_BYTES_PER_CELL = 18;

/** A piece along one axis. Its coordinates count the grid's border. */
interface Extent {
  /** What a step along this axis adds to a cell's number. */
  readonly offset: number;
  readonly first: number;
  readonly last: number;
  /** The middle band. */
  readonly low: number;
  readonly high: number;
  readonly middle: number;
}

/**
 * Cuts a piece of a grid along the seam through its middle band that crosses the fewest of its cells. The seam is found
 * by a 0-1 breadth-first search in which all other cells are free. It makes no diagonal move, so no step crosses it.
 */
export class SeamCutter {
  private readonly stride: number;
  private readonly network: CellNetwork;
  /** 1 for the cells of the present piece. */
  private readonly inPiece: Uint8Array;
  /** The last search that reached each cell, and the cell that it came from. */
  private readonly reachedBy: Int32Array;
  private readonly parents: Int32Array;
  private search = 0;
  /** How many of the piece's cells lie in each column, and in each row. */
  private readonly columns: Int32Array;
  private readonly rows: Int32Array;
  /** The cells to which the seam costs what the present level does, and those to which it costs one more. */
  private level: number[] = [];
  private nextLevel: number[] = [];
  private work = 0;

  constructor(layout: Layout, network: CellNetwork) {
    this.stride = layout.stride;
    this.network = network;
    this.inPiece = new Uint8Array(layout.cells);
    this.reachedBy = new Int32Array(layout.cells);
    this.parents = new Int32Array(layout.cells);
    this.columns = new Int32Array(layout.stride);
    this.rows = new Int32Array(layout.height + 2);
  }

  *cut(piece: Int32Array): Steps<number[]> {
    const { inPiece, stride } = this;
    for (let start = 0; start < piece.length; start += 8 * CELLS_PER_STEP) {
      if (start > 0) yield;
      this.admit(piece, start, Math.min(start + 8 * CELLS_PER_STEP, piece.length));
    }
    const wide = extentOf(this.columns, 1, piece[0] % stride, piece.length);
    const tall = extentOf(this.rows, stride, (piece[0] / stride) | 0, piece.length);
    const isWide = wide.last - wide.first >= tall.last - tall.first;
    const [long, short] = isWide ? [wide, tall] : [tall, wide];
    const first = (yield* this.separate(piece, long, short, Infinity)) ?? [];
    const second = yield* this.separate(piece, short, long, first.length - 1);
    for (let index = 0; index < piece.length; index++) inPiece[piece[index]] = 0;
    return second && second.length < first.length ? second : first;
  }

  private admit(piece: Int32Array, start: number, end: number): void {
    const { inPiece, columns, rows, stride } = this;
    for (let index = start; index < end; index++) {
      const row = (piece[index] / stride) | 0;
      inPiece[piece[index]] = 1;
      rows[row]++;
      columns[piece[index] - row * stride]++;
    }
  }

  /** The cells that part the piece within the band of `across`. Nothing if the seam crosses more than `most`. */
  private *separate(
    piece: Int32Array,
    across: Extent,
    along: Extent,
    most: number,
  ): Steps<number[] | undefined> {
    this.search++;
    this.level.length = this.nextLevel.length = 0;
    // Among equal seams, the one that starts first wins.
    for (let gap = 0; across.middle - gap >= across.low || across.middle + gap <= across.high; gap++) {
      const start = along.first * along.offset + across.middle * across.offset;
      if (across.middle - gap >= across.low) this.reach(start - gap * across.offset, -1);
      if (across.middle + gap <= across.high) this.reach(start + gap * across.offset, -1);
    }
    for (let crossed = 0; crossed <= most; crossed++) {
      for (let head = 0; head < this.level.length; head++) {
        const cell = this.level[head];
        if (this.spread(cell, across, along)) {
          const seam: number[] = [];
          for (let back = cell; back >= 0; back = this.parents[back]) seam.push(back);
          const cells = seam.filter((member) => this.inPiece[member] === 1);
          return this.network.hasLinks ? yield* this.withLinks(cells, seam, piece, across, along) : cells;
        }
        if (this.isDue()) yield;
      }
      [this.level, this.nextLevel] = [this.nextLevel, this.level];
      this.nextLevel.length = 0;
    }
    return undefined;
  }

  private isDue(): boolean {
    return ++this.work % CELLS_PER_STEP === 0;
  }

  private coordinateOf(cell: number, { offset }: Extent): number {
    return offset === 1 ? cell % this.stride : (cell / this.stride) | 0;
  }

  /** Reaches a cell's neighbours in the band. True if the cell is on the far side instead. */
  private spread(cell: number, across: Extent, along: Extent): boolean {
    const depth = this.coordinateOf(cell, along);
    if (depth === along.last) return true;
    const side = this.coordinateOf(cell, across);
    this.reach(cell + along.offset, cell);
    if (side > across.low) this.reach(cell - across.offset, cell);
    if (side < across.high) this.reach(cell + across.offset, cell);
    if (depth > along.first) this.reach(cell - along.offset, cell);
    return false;
  }

  private reach(cell: number, parent: number): void {
    if (this.reachedBy[cell] === this.search) return;
    this.reachedBy[cell] = this.search;
    this.parents[cell] = parent;
    (this.inPiece[cell] === 1 ? this.nextLevel : this.level).push(cell);
  }

  /** Adds one end of each link over the seam. */
  private *withLinks(
    cells: number[],
    seam: number[],
    piece: Int32Array,
    across: Extent,
    along: Extent,
  ): Steps<number[]> {
    const { network, reachedBy, inPiece } = this;
    const linked = piece.filter((cell) => network.links.from.has(cell));
    if (linked.length === 0) return cells;
    // A flood from the band's low edge, which the seam stops, tells the two sides apart.
    const search = ++this.search;
    this.level.length = this.nextLevel.length = 0;
    for (const cell of seam) reachedBy[cell] = search;
    for (let depth = along.first; depth <= along.last; depth++)
      this.reach(depth * along.offset + across.low * across.offset, -1);
    const beyond = { ...along, last: -1 };
    while (this.level.length + this.nextLevel.length > 0) {
      const cell = (this.level.pop() ?? this.nextLevel.pop()) as number;
      if (this.coordinateOf(cell, along) <= along.last) this.spread(cell, across, beyond);
      if (this.isDue()) yield;
    }
    const isLow = (cell: number): boolean =>
      this.coordinateOf(cell, across) < across.low || reachedBy[cell] === search;
    const separator = new Set(cells);
    for (const from of linked) {
      for (const { cell: to } of network.links.from.get(from) ?? []) {
        if (inPiece[to] === 1 && isLow(from) !== isLow(to) && !separator.has(from)) separator.add(to);
      }
    }
    return [...separator];
  }
}

/** Reads the counts along one axis, around a coordinate that has some, and clears them. */
function extentOf(counts: Int32Array, offset: number, inside: number, total: number): Extent {
  let [first, last] = [inside, inside];
  // Links can leave gaps in a piece, so only the sum tells where it ends.
  for (let found = counts[inside], gap = 1; found < total; gap++) {
    if (gap <= inside && counts[inside - gap] > 0) {
      first = inside - gap;
      found += counts[first];
    }
    if (inside + gap < counts.length && counts[inside + gap] > 0) {
      last = inside + gap;
      found += counts[last];
    }
  }
  let [low, middle, high] = [first, first, first];
  for (let coordinate = first, before = 0; coordinate <= last; coordinate++) {
    if (before <= LEAST_SHARE * total) low = coordinate;
    if (before <= total / 2) middle = coordinate;
    if (before < (1 - LEAST_SHARE) * total) high = coordinate;
    before += counts[coordinate];
    counts[coordinate] = 0;
  }
  return { offset, first, last, low, high, middle };
}
