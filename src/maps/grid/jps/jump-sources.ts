import type { CostChange } from '../../index-definition.js';
import type { Layout } from '../arrays/geometry.js';
import * as geometry from '../arrays/geometry.js';
import { changedCell } from '../arrays/grid-data.js';
import * as gridPath from '../model/grid-path.js';
import { CHANGE_REACH } from './jump-table.js';

const { DELTA_X, DELTA_Y } = geometry;
const { pointX, pointY } = gridPath;

/** Gives jumps as a `JumpTable` holds them. A sweep may also stop short, since the search then goes on from there. */
export interface JumpSource {
  ray(cell: number, point: number, direction: number): number;
  sweep(cell: number, point: number, direction: number): number;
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

  /** Makes a sweep stop at the first marked line that it crosses. */
  cut(x: number, y: number, direction: number, jump: number): number {
    const { rows, columns } = this;
    const deltaX = DELTA_X[direction];
    const deltaY = DELTA_Y[direction];
    for (let step = 1, most = Math.abs(jump); step <= most; step++) {
      if (columns[x + step * deltaX] !== 0 || (deltaY !== 0 && rows[y + step * deltaY] !== 0)) return step;
    }
    return jump;
  }
}

/** Reads a table that awaits repair, and scans only the rows and columns that pass near a change. */
export class StaleJumps implements JumpSource {
  private readonly table: Int16Array;
  private readonly packing: number;
  private readonly scanner: JumpSource;
  private readonly changed: MarkedLines;

  constructor(
    layout: Layout,
    table: Int16Array,
    packing: number,
    scanner: JumpSource,
    changes: readonly CostChange[],
  ) {
    this.table = table;
    this.packing = packing;
    this.scanner = scanner;
    this.changed = new MarkedLines(layout);
    for (const cell of changes.map(changedCell)) {
      const [x, y] = [layout.xOf(cell), layout.yOf(cell)];
      this.changed.rows.fill(1, Math.max(y - CHANGE_REACH, 0), y + CHANGE_REACH + 1);
      this.changed.columns.fill(1, Math.max(x - CHANGE_REACH, 0), x + CHANGE_REACH + 1);
    }
  }

  ray(cell: number, point: number, direction: number): number {
    return this.changed.along(pointX(point), pointY(point), direction) === 0
      ? this.table[((cell << 3) | direction) >> this.packing]
      : this.scanner.ray(cell, point, direction);
  }

  sweep(cell: number, point: number, direction: number): number {
    const { changed } = this;
    const x = pointX(point);
    const y = pointY(point);
    return changed.rows[y] === 0 && changed.columns[x] === 0
      ? changed.cut(x, y, direction, this.table[((cell << 3) | direction) >> this.packing])
      : this.scanner.sweep(cell, point, direction);
  }
}
