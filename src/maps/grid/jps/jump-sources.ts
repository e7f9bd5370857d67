import type { CostChange } from '../../index-definition.js';
import type { Layout } from '../arrays/geometry.js';
import * as geometry from '../arrays/geometry.js';
import { changedCell } from '../arrays/grid-data.js';
import { CHANGE_REACH } from './jump-table.js';

const { DELTA_X, DELTA_Y } = geometry;

/** Gives jumps as a `JumpTable` holds them. A sweep may also stop short, since the search then goes on from there. */
export interface JumpSource {
  ray(cell: number, x: number, y: number, direction: number): number;
  sweep(cell: number, x: number, y: number, direction: number): number;
}

/** A number for each row and column, which is 0 unless the line is marked. */
class MarkedLines {
  readonly rows: Int32Array;
  readonly columns: Int32Array;

  constructor({ width, height }: Layout) {
    this.rows = new Int32Array(height);
    this.columns = new Int32Array(width);
  }

  /** The mark of the line that a straight direction follows. */
  along(x: number, y: number, direction: number): number {
    return DELTA_Y[direction] === 0 ? this.rows[y] : this.columns[x];
  }

  /** Makes a sweep stop at the first marked line that it crosses, which is at least `first` steps away. */
  cut(x: number, y: number, direction: number, jump: number, first = 1): number {
    const { rows, columns } = this;
    const deltaX = DELTA_X[direction];
    const deltaY = DELTA_Y[direction];
    for (let step = first, most = Math.abs(jump); step <= most; step++) {
      if (columns[x + step * deltaX] !== 0 || (deltaY !== 0 && rows[y + step * deltaY] !== 0)) return step;
    }
    return jump;
  }
}

export class TableJumps implements JumpSource {
  private readonly table: Int16Array;
  private readonly packing: number;

  constructor(table: Int16Array, packing: number) {
    this.table = table;
    this.packing = packing;
  }

  ray(cell: number, _x: number, _y: number, direction: number): number {
    return this.table[((cell << 3) | direction) >> this.packing];
  }

  sweep(cell: number, x: number, y: number, direction: number): number {
    return this.ray(cell, x, y, direction);
  }
}

/** Reads a table that awaits repair, and scans only the rows and columns that pass near a change. */
export class StaleJumps implements JumpSource {
  private readonly table: TableJumps;
  private readonly scanner: JumpSource;
  private readonly changed: MarkedLines;

  constructor(layout: Layout, table: TableJumps, scanner: JumpSource, changes: readonly CostChange[]) {
    this.table = table;
    this.scanner = scanner;
    this.changed = new MarkedLines(layout);
    for (const cell of changes.map(changedCell)) {
      const [x, y] = [layout.xOf(cell), layout.yOf(cell)];
      this.changed.rows.fill(1, Math.max(y - CHANGE_REACH, 0), y + CHANGE_REACH + 1);
      this.changed.columns.fill(1, Math.max(x - CHANGE_REACH, 0), x + CHANGE_REACH + 1);
    }
  }

  ray(cell: number, x: number, y: number, direction: number): number {
    return this.changed.along(x, y, direction) === 0
      ? this.table.ray(cell, x, y, direction)
      : this.scanner.ray(cell, x, y, direction);
  }

  sweep(cell: number, x: number, y: number, direction: number): number {
    const { changed } = this;
    return changed.rows[y] === 0 && changed.columns[x] === 0
      ? changed.cut(x, y, direction, this.table.sweep(cell, x, y, direction))
      : this.scanner.sweep(cell, x, y, direction);
  }
}

/** Makes the jumps of another source stop at any of a set of goals. */
export class GoalJumps implements JumpSource {
  private readonly layout: Layout;
  private readonly source: JumpSource;
  /** Each line's mark is how many goals it holds. */
  private readonly lines: MarkedLines;
  private goals: ReadonlySet<number> = new Set();
  /** For a line that holds goals, the least and the greatest of their places along it. */
  private readonly firsts: MarkedLines;
  private readonly lasts: MarkedLines;
  /** The box around the goals. */
  private left = 0;
  private top = 0;
  private right = 0;
  private bottom = 0;

  constructor(layout: Layout, source: JumpSource) {
    this.layout = layout;
    this.source = source;
    this.lines = new MarkedLines(layout);
    this.firsts = new MarkedLines(layout);
    this.lasts = new MarkedLines(layout);
  }

  aim(goals: readonly number[]): void {
    const { layout, lines, firsts, lasts } = this;
    for (const goal of this.goals) lines.rows[layout.yOf(goal)] = lines.columns[layout.xOf(goal)] = 0;
    this.goals = new Set(goals);
    this.left = layout.width;
    this.top = layout.height;
    this.right = this.bottom = 0;
    for (const goal of goals) {
      const x = layout.xOf(goal);
      const y = layout.yOf(goal);
      this.left = Math.min(this.left, x);
      this.top = Math.min(this.top, y);
      this.right = Math.max(this.right, x);
      this.bottom = Math.max(this.bottom, y);
      const isNewRow = lines.rows[y]++ === 0;
      const isNewColumn = lines.columns[x]++ === 0;
      if (isNewRow || x < firsts.rows[y]) firsts.rows[y] = x;
      if (isNewRow || x > lasts.rows[y]) lasts.rows[y] = x;
      if (isNewColumn || y < firsts.columns[x]) firsts.columns[x] = y;
      if (isNewColumn || y > lasts.columns[x]) lasts.columns[x] = y;
    }
  }

  has(cell: number): boolean {
    const { layout } = this;
    const isInRows = cell >= layout.cellAt(0, this.top) && cell <= layout.cellAt(this.right, this.bottom);
    return isInRows && this.goals.has(cell);
  }

  /** After this many steps a sweep has passed every goal, across or down. */
  stepsPast(x: number, y: number, direction: number): number {
    const across = DELTA_X[direction] > 0 ? this.right - x : x - this.left;
    if (DELTA_Y[direction] === 0) return across;
    return Math.min(across, DELTA_Y[direction] > 0 ? this.bottom - y : y - this.top);
  }

  ray(cell: number, x: number, y: number, direction: number): number {
    const jump = this.source.ray(cell, x, y, direction);
    return this.lines.along(x, y, direction) === 0 ? jump : this.stopAtGoal(cell, x, y, direction, jump);
  }

  sweep(cell: number, x: number, y: number, direction: number): number {
    const jump = this.source.sweep(cell, x, y, direction);
    // No ray from beyond the goals leads back to one.
    if (this.stepsPast(x, y, direction) <= 0) return jump;
    const across = DELTA_X[direction] > 0 ? this.left - x : x - this.right;
    const down = DELTA_Y[direction] > 0 ? this.top - y : y - this.bottom;
    const toBox = DELTA_Y[direction] === 0 ? across : Math.min(across, down);
    return this.lines.cut(x, y, direction, jump, Math.max(toBox, 1));
  }

  private stopAtGoal(cell: number, x: number, y: number, direction: number, jump: number): number {
    const isAcross = DELTA_Y[direction] === 0;
    const place = isAcross ? x : y;
    const crossing = isAcross ? this.lines.columns : this.lines.rows;
    const sign = DELTA_X[direction] + DELTA_Y[direction];
    const toFirst = Math.imul(this.firsts.along(x, y, direction) - place, sign);
    const toLast = Math.imul(this.lasts.along(x, y, direction) - place, sign);
    const most = Math.min(Math.max(toFirst, toLast), Math.abs(jump));
    const offset = this.layout.offsets[direction];
    for (let step = Math.max(Math.min(toFirst, toLast), 1); step <= most; step++) {
      if (crossing[place + step * sign] !== 0 && this.goals.has(cell + step * offset)) return step;
    }
    return jump;
  }
}
