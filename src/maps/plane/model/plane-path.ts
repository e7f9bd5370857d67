import { Polyline } from '../../following/polyline.js';
import type { Point } from './types.js';

/** @internal */
export function pointsOf(values: Float64Array, start: number, end: number): Point[] {
  const points: Point[] = [];
  for (let position = start; position < end; position += 2)
    points.push([values[position], values[position + 1]]);
  return points;
}

/** A path on a plane. */
export class PlanePath {
  readonly #values: Float64Array;
  readonly #start: number;
  readonly #end: number;
  #polyline: Polyline | undefined;

  /** @internal */
  constructor(values: Float64Array, start: number, end: number) {
    this.#values = values;
    this.#start = start;
    this.#end = end;
  }

  /** @internal */
  get polyline(): Polyline {
    this.#polyline ??= new Polyline(this.points());
    return this.#polyline;
  }

  /** The length of the line through `points()`. */
  get length(): number {
    return this.polyline.length;
  }

  /** The point that far along the path, clamped to its ends. */
  at(distance: number): Point {
    return this.polyline.at(distance);
  }

  /** Always empty, since a plane has no links. It lets one loop follow paths on grids and planes. */
  links(): number[] {
    return [];
  }

  /** The start, each corner that it bends round, and the end. */
  points(): Point[] {
    return pointsOf(this.#values, this.#start, this.#end);
  }

  /** The same as `points()`. */
  toJSON(): Point[] {
    return this.points();
  }
}
