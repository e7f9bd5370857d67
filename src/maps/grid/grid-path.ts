import type { Cell } from './geometry.js';

const X_BITS = 15;
const COORDINATE = 2 ** X_BITS - 1;

/** A turning point travels as one number. */
export function packPoint(x: number, y: number): number {
  return (y << X_BITS) | x;
}

export function pointX(point: number): number {
  return point & COORDINATE;
}

export function pointY(point: number): number {
  return (point >> X_BITS) & COORDINATE;
}

/** A path on a grid. It keeps its turning points as numbers, and decodes them when asked. */
export class GridPath {
  /** The points are `values[start..end)`, from the goal back to the start. */
  readonly #values: Float64Array;
  readonly #start: number;
  readonly #end: number;

  constructor(values: Float64Array, start: number, end: number) {
    this.#values = values;
    this.#start = start;
    this.#end = end;
  }

  /** @internal */
  get packed(): { values: Float64Array; start: number; end: number } {
    return { values: this.#values, start: this.#start, end: this.#end };
  }

  /** The start, each turning point, and the end. */
  points(): Cell[] {
    const points: Cell[] = [];
    for (let position = this.#end - 1; position >= this.#start; position--) {
      points.push([pointX(this.#values[position]), pointY(this.#values[position])]);
    }
    return points;
  }

  /** Every cell from the start to the end. */
  cells(): Cell[] {
    const [first, ...rest] = this.points();
    const cells = [first];
    let [x, y] = first;
    for (const [toX, toY] of rest) {
      while (x !== toX || y !== toY) {
        x += Math.sign(toX - x);
        y += Math.sign(toY - y);
        cells.push([x, y]);
      }
    }
    return cells;
  }

  toJSON(): Cell[] {
    return this.points();
  }
}
