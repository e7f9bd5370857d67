import { type CellArrays, costMask } from '../arrays/grid-data.js';
import type { CostNotes } from './cost-notes.js';
import type { CostShift } from './cost-range.js';

/** Writes the rows of one edit's costs, and sums up what that does to the open cells. */
export class CostWriter implements CostShift {
  unusualLost = 0;
  cheapLost = 0;
  unusualGained = 0;
  cheapGained = 0;
  least = Infinity;
  most = -Infinity;
  readonly cheapBox = { left: Infinity, top: Infinity, right: -1, bottom: -1 };
  private readonly usual: number;
  private readonly notes: CostNotes;

  constructor(usual: number, notes: CostNotes) {
    this.usual = usual;
    this.notes = notes;
  }

  /** The row begins at the cell `first`, which lies at `left, y`. */
  write(arrays: CellArrays, row: Float64Array, first: number, left: number, y: number): void {
    const { open, costs } = arrays;
    const { usual, notes, cheapBox } = this;
    for (let x = 0; x < row.length && !notes.isOverflowing; x++)
      if (costs[first + x] !== row[x] && open[first + x] === 1)
        notes.add(first + x, costs[first + x], row[x]);
    const { cheapGained } = this;
    this.count(arrays, row, first);
    if (this.cheapGained > cheapGained) {
      const isGained = (x: number): boolean =>
        row[x] < usual && row[x] !== costs[first + x] && open[first + x] === 1;
      let [from, to] = [0, row.length - 1];
      while (!isGained(from)) from++;
      while (!isGained(to)) to--;
      cheapBox.left = Math.min(cheapBox.left, left + from);
      cheapBox.right = Math.max(cheapBox.right, left + to);
      cheapBox.top = Math.min(cheapBox.top, y);
      cheapBox.bottom = y;
    }
    costs.set(row, first);
  }

  /** The counts are small integers in locals, and are added without branches, which would be mispredicted. */
  private count({ open, costs }: CellArrays, row: Float64Array, first: number): void {
    const { usual, notes } = this;
    let { least, most } = this;
    let changes = 0;
    let falls = 0;
    let unusualLost = 0;
    let cheapLost = 0;
    let unusualGained = 0;
    let cheapGained = 0;
    for (let x = 0; x < row.length; x++) {
      const before = costs[(first + x) | 0];
      const after = row[x];
      if (before === after || open[(first + x) | 0] === 0) continue;
      changes = (changes + 1) | 0;
      falls = (falls + +(after < before)) | 0;
      unusualLost = (unusualLost + +(before !== usual)) | 0;
      cheapLost = (cheapLost + +(before < usual)) | 0;
      unusualGained = (unusualGained + +(after !== usual)) | 0;
      cheapGained = (cheapGained + +(after < usual)) | 0;
      if (after < least) least = after;
      if (after > most) most = after;
    }
    this.unusualLost += unusualLost;
    this.cheapLost += cheapLost;
    this.unusualGained += unusualGained;
    this.cheapGained += cheapGained;
    this.least = least;
    this.most = most;
    notes.hasFallen ||= falls > 0;
    notes.hasRisen ||= changes > falls;
  }
}

/** Where a row that begins at the cell `first` differs from the costs, from its left or its right. Else just past it. */
export function firstDifference(costs: Float64Array, first: number, row: Float64Array, step: 1 | -1): number {
  const mask = costMask(costs);
  let x = step > 0 ? 0 : row.length - 1;
  while (x >= 0 && x < row.length && costs[(first + x) & mask] === row[x]) x += step;
  return x;
}
