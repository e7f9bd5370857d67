import type { Arrays } from '../../../core/arrays.js';
import { STATUSES } from '../../settings.js';
import type { Field } from '../../types.js';
import type { Cell } from '../types.js';
import { pointX, pointY } from './grid-path.js';
import { checkCell, type Placement } from './placement.js';

/** The rectangle that a field reaches, row by row. */
export type FieldArrays = {
  /** Its left, top and width, and the number of the field's status. */
  frame: Int32Array;
  costs: Float64Array;
  /** The packed point of the next cell, or -1. */
  nexts: Int32Array;
};

type FieldStatus = Field<unknown, unknown>['status'];

export class GridField implements Field<readonly number[], Cell> {
  readonly version: number;
  readonly status: FieldStatus;
  readonly #arrays: FieldArrays;
  readonly #placement: Placement;

  /** @internal */
  constructor(arrays: Arrays, version: number, placement: Placement) {
    this.#arrays = arrays as FieldArrays;
    this.version = version;
    this.status = STATUSES[this.#arrays.frame[3]] as FieldStatus;
    this.#placement = placement;
  }

  cost(place: readonly number[]): number {
    return this.#arrays.costs[this.#indexOf(place)] ?? Infinity;
  }

  next(place: readonly number[]): Cell | null {
    const point = this.#arrays.nexts[this.#indexOf(place)] ?? -1;
    return point < 0
      ? null
      : [this.#placement.firstX + pointX(point), this.#placement.firstY + pointY(point)];
  }

  places(): Cell[] {
    const [left, top, width] = this.#arrays.frame;
    const { firstX, firstY } = this.#placement;
    const cells: Cell[] = [];
    for (const [index, cost] of this.#arrays.costs.entries()) {
      if (cost < Infinity)
        cells.push([firstX + left + (index % width), firstY + top + Math.floor(index / width)]);
    }
    return cells;
  }

  #indexOf(place: readonly number[]): number {
    const { frame } = this.#arrays;
    const cell = checkCell(place, 'place');
    const column = cell[0] - this.#placement.firstX - frame[0];
    return column >= 0 && column < frame[2]
      ? (cell[1] - this.#placement.firstY - frame[1]) * frame[2] + column
      : -1;
  }
}
