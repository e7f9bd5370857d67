import { type Arrays, shareableCopy } from '../../../core/arrays.js';
import { unitVector } from '../../exact-math.js';
import { STATUSES } from '../../settings.js';
import type { Field } from '../../types.js';
import type { Cell } from '../types.js';
import { pointX, pointY } from './grid-path.js';
import { cellHolding, type Placement } from './placement.js';

/** The rectangle that a field reaches, row by row. */
export type FieldArrays = {
  /** Its left, top and width, and the number of the field's status. */
  frame: Int32Array;
  costs: Float64Array;
  /** The packed point of the next cell, or -1. */
  nexts: Int32Array;
};

/** A repair of a live field, whose frame is the padded grid: the new values of some cells. */
export type FieldRepair = FieldArrays & { cells: Int32Array };

/** Takes up a new field or a repair, in arrays that workers can read for the next. */
export function updateField(result: Arrays, old: Arrays | undefined): Arrays {
  const { cells, frame, costs, nexts } = result as FieldRepair;
  if (!old || !cells)
    return Object.fromEntries(
      Object.entries(result).map(([name, array]) => [name, shareableCopy(array, old?.[name])]),
    );
  const field = old as FieldArrays;
  field.frame.set(frame);
  for (let index = 0; index < cells.length; index++) {
    field.costs[cells[index]] = costs[index];
    field.nexts[cells[index]] = nexts[index];
  }
  return field;
}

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

  direction(point: readonly number[]): [number, number] | null {
    const [[x, y], next] = [cellHolding(point, 'point'), this.next(point)];
    const isStep = next && Math.abs(next[0] - x) <= 1 && Math.abs(next[1] - y) <= 1;
    return isStep ? unitVector(next[0] - point[0], next[1] - point[1]) : null;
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
    const cell = cellHolding(place, 'place');
    const column = cell[0] - this.#placement.firstX - frame[0];
    return column >= 0 && column < frame[2]
      ? (cell[1] - this.#placement.firstY - frame[1]) * frame[2] + column
      : -1;
  }
}
