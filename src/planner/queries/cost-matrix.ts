import { checkWhole } from '../../core/checks.js';
import { inputError } from '../../core/errors.js';

/** The cost from each source to each target. */
export class Matrix {
  /** How many sources there are. */
  readonly rows: number;
  /** How many targets there are. */
  readonly columns: number;
  /** The version of the map that it was worked out on. */
  readonly version: number;
  /** Row by row. */
  readonly costs: Float64Array;
  /** With the option `distances`, how long each of those routes is. */
  readonly distances: Float64Array | undefined;

  /** @internal */
  constructor(rows: number, columns: number, version: number, hasDistances = false) {
    this.rows = rows;
    this.columns = columns;
    this.version = version;
    this.costs = new Float64Array(rows * columns);
    this.distances = hasDistances ? new Float64Array(rows * columns) : undefined;
  }

  /** `Infinity` where there is no route. */
  get(source: number, target: number): number {
    return this.costs[this.#entry(source, target)];
  }

  /** How long the cheapest route is, or `Infinity`. It needs the option `distances`. */
  distance(source: number, target: number): number {
    if (!this.distances) throw inputError('distance: ask for the matrix with { distances: true }');
    return this.distances[this.#entry(source, target)];
  }

  #entry(source: number, target: number): number {
    const row = checkWhole(source, 'source', 0, this.rows - 1);
    return row * this.columns + checkWhole(target, 'target', 0, this.columns - 1);
  }

  /** The costs from one source to every target. */
  row(source: number): number[] {
    const start = checkWhole(source, 'source', 0, this.rows - 1) * this.columns;
    return Array.from(this.costs.subarray(start, start + this.columns));
  }

  /** The costs as a list of rows. */
  toJSON(): number[][] {
    return Array.from({ length: this.rows }, (_, source) => this.row(source));
  }
}
