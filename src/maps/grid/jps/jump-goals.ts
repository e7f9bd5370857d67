import { doubled } from '../../../core/arrays.js';
import * as geometry from '../arrays/geometry.js';
import * as gridPath from '../model/grid-path.js';

const { DELTA_X, DELTA_Y, greater, lesser } = geometry;
const { pointX, pointY } = gridPath;

const X = 0;
const Y = 1;
/** Added to an axis: where the next goal with the same value on that axis is, or 0. */
const NEXT = 2;
const ENTRY = 4;

/** The goals of a jump search, listed by column and by row, so that jumps can stop at them. */
export class JumpGoals {
  private readonly layout: geometry.Layout;
  /** Where each line's list begins in `entries`, or 0. */
  private readonly columns: Int32Array;
  private readonly rows: Int32Array;
  private entries: Int32Array = new Int32Array(16 * ENTRY);
  private end = ENTRY;

  constructor(layout: geometry.Layout) {
    this.layout = layout;
    this.columns = new Int32Array(layout.width);
    this.rows = new Int32Array(layout.height);
  }

  aim(goals: readonly number[]): void {
    const { layout, columns, rows } = this;
    for (let entry = ENTRY; entry < this.end; entry += ENTRY)
      columns[this.entries[entry + X]] = rows[this.entries[entry + Y]] = 0;
    this.end = ENTRY * (goals.length + 1);
    while (this.entries.length < this.end) this.entries = doubled(this.entries);
    const { entries } = this;
    for (let index = 0, entry = ENTRY; index < goals.length; index++, entry += ENTRY) {
      const y = layout.yOf(goals[index]);
      const x = goals[index] - layout.cellAt(0, y);
      entries[entry + X] = x;
      entries[entry + Y] = y;
      entries[entry + NEXT + X] = columns[x];
      entries[entry + NEXT + Y] = rows[y];
      columns[x] = rows[y] = entry;
    }
  }

  isInLine(point: number): boolean {
    return (this.columns[pointX(point)] | this.rows[pointY(point)]) !== 0;
  }

  has(point: number): boolean {
    const { entries } = this;
    let entry = this.rows[pointY(point)];
    while (entry !== 0 && entries[entry + X] !== pointX(point)) entry = entries[entry + NEXT + Y];
    return entry !== 0;
  }

  /** A straight jump, cut short at the first goal that it passes. */
  cutRay(point: number, direction: number, jump: number): number {
    const x = pointX(point);
    const y = pointY(point);
    const { entries } = this;
    const along = DELTA_Y[direction] === 0 ? X : Y;
    const place = along === X ? x : y;
    const sign = DELTA_X[direction] + DELTA_Y[direction];
    let entry = along === X ? this.rows[y] : this.columns[x];
    let cut = jump;
    for (; entry !== 0; entry = entries[entry + NEXT + (along ^ 1)]) {
      const steps = Math.imul(entries[entry + along] - place, sign);
      if (steps > 0 && steps <= Math.abs(cut)) cut = steps;
    }
    return cut;
  }

  /** The first step of a sweep, from `first` to `last` and within `reach`, that is in line with a goal. 0 if none is. */
  firstInLine(point: number, direction: number, first: number, last: number, reach: number): number {
    const x = pointX(point);
    const y = pointY(point);
    const { columns, rows } = this;
    const deltaX = DELTA_X[direction];
    const deltaY = DELTA_Y[direction];
    for (let step = greater(first, 1), most = lesser(last, reach); step <= most; step++)
      if (columns[x + step * deltaX] !== 0 || (deltaY !== 0 && rows[y + step * deltaY] !== 0)) return step;
    return 0;
  }
}
