import { Polyline } from '../../following/polyline.js';
import * as geometry from '../arrays/geometry.js';
import { Line } from '../arrays/line.js';
import type { Cell } from '../types.js';
import type { Placement } from './placement.js';

const { magnitude, signOf } = geometry;

export const X_BITS = 15;
export const X_MASK: number = 2 ** X_BITS - 1;
/** Marks a point that is reached by a link. */
export const BY_LINK: number = 2 ** (2 * X_BITS);

/** A turning point travels as one number. */
export function packPoint(x: number, y: number): number {
  return (y << X_BITS) | x;
}

/** What a step in each direction adds to a packed point. */
export const POINT_OFFSETS: Int32Array = geometry.DELTA_X.map(
  (deltaX, direction) => deltaX + (geometry.DELTA_Y[direction] << X_BITS),
);

export function pointX(point: number): number {
  return point & X_MASK;
}

export function pointY(point: number): number {
  return (point >> X_BITS) & X_MASK;
}

/** Writes the cells after x, y from `length` on, and returns the new length. Most segments need no `Line`. */
function addSegment(cells: Cell[], length: number, x: number, y: number, toX: number, toY: number): number {
  const across = magnitude(toX - x);
  const down = magnitude(toY - y);
  let next = length;
  if (Math.imul(across, down) !== 0 && across !== down) {
    for (const line = new Line(x, y, toX, toY); line.advance(); ) cells[next++] = [line.x, line.y];
    return next;
  }
  const deltaX = signOf(toX - x);
  const deltaY = signOf(toY - y);
  // The sides are equal, or one is 0.
  const end = length + (across | down);
  for (let cellX = x, cellY = y; next < end; next++) {
    cellX += deltaX;
    cellY += deltaY;
    cells[next] = [cellX, cellY];
  }
  return next;
}

/** A path on a grid. It keeps its turning points as numbers, and decodes them when asked. */
export class GridPath {
  /** `values[start..end)` holds the key of its derived map, then the points from the goal back to the start. */
  readonly #values: Float64Array;
  readonly #start: number;
  readonly #end: number;
  readonly #placement: Placement;
  #polyline: Polyline | undefined;

  /** @internal */
  constructor(values: Float64Array, start: number, end: number, placement: Placement) {
    this.#values = values;
    this.#start = start;
    this.#end = end;
    this.#placement = placement;
  }

  /** @internal */
  get packed(): { values: Float64Array; key: number; first: number; last: number } {
    return {
      values: this.#values,
      key: this.#values[this.#start],
      first: this.#end - 1,
      last: this.#start + 1,
    };
  }

  /** @internal */
  get polyline(): Polyline {
    this.#polyline ??= new Polyline(
      this.points(),
      (point) => (this.#values[this.#end - 1 - point] & BY_LINK) !== 0,
    );
    return this.#polyline;
  }

  /** The length in cells of the line through `points()`. A link counts 0. */
  get length(): number {
    return this.polyline.length;
  }

  /** The point that far along the path, clamped to its ends. Round it to get a cell. */
  at(distance: number): [number, number] {
    return this.polyline.at(distance);
  }

  /** The start, each turning point, and the end. Both ends of a link are among them. */
  points(): Cell[] {
    const { firstX, firstY } = this.#placement;
    const points: Cell[] = [];
    for (let position = this.#end - 1; position > this.#start; position--) {
      points.push([firstX + pointX(this.#values[position]), firstY + pointY(this.#values[position])]);
    }
    return points;
  }

  /** Every cell from the start to the end. A smoothed segment gives the cells that it crosses. */
  cells(): Cell[] {
    return this.#decode([]);
  }

  /** The indexes in `cells()` from which a link is taken. */
  links(): number[] {
    const links: number[] = [];
    this.#decode(links);
    return links;
  }

  /** Gives the cells, and fills in `links`. */
  #decode(links: number[]): Cell[] {
    const values = this.#values;
    const { firstX, firstY } = this.#placement;
    // Growing the list would take as long as filling it.
    const cells: Cell[] = new Array(this.#leastCells());
    for (let position = this.#end - 1, length = 0, x = 0, y = 0; position > this.#start; position--) {
      const toX = firstX + pointX(values[position]);
      const toY = firstY + pointY(values[position]);
      if (length > 0 && values[position] & BY_LINK) links.push(length - 1);
      if (length === 0 || values[position] & BY_LINK) cells[length++] = [toX, toY];
      else length = addSegment(cells, length, x, y, toX, toY);
      x = toX;
      y = toY;
    }
    return cells;
  }

  /** How many cells the path has. A smoothed segment may cross more. */
  #leastCells(): number {
    const values = this.#values;
    let count = 1;
    for (let position = this.#end - 2; position > this.#start; position--) {
      const across = magnitude(pointX(values[position]) - pointX(values[position + 1]));
      const down = magnitude(pointY(values[position]) - pointY(values[position + 1]));
      count += values[position] & BY_LINK ? 1 : Math.max(across, down);
    }
    return count;
  }

  /** The same as `points()`. */
  toJSON(): Cell[] {
    return this.points();
  }
}
