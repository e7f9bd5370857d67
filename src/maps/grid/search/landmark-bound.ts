import type { GridView } from '../arrays/grid-data.js';
import * as definitions from '../indexes/definitions.js';
import { tiltOf } from '../indexes/landmark-flood.js';
import * as landmarkTable from '../indexes/landmark-table.js';

const { LANDMARKS } = definitions;
const { PAGE_MASK, PAGE_SHIFT } = landmarkTable;

/**
 * Two cells are at least as far apart as their distances to a landmark differ. It measures to the box around some goals'
 * distances, so that many goals cost no more than one.
 */
export class LandmarkBound {
  readonly unit: number;
  private readonly table: landmarkTable.LandmarkTable;
  private readonly nearness: Int32Array;
  /** The table's private pages, if it has any. */
  private readonly pages: Int32Array | undefined;
  /** For each landmark, the middle of the goals' box and the distance from there to its sides. */
  readonly middles: Float64Array = new Float64Array(LANDMARKS);
  readonly radii: Float64Array = new Float64Array(LANDMARKS);
  /** The most that the tilt can take off a way. */
  private readonly mostTilt: number;
  /** What was read ahead. It is stored, or the compiler would drop the reads. */
  fetched = 0;

  constructor(table: landmarkTable.LandmarkTable, view: GridView) {
    this.table = table;
    this.unit = table.unit;
    this.nearness = table.nearness;
    this.pages = table.copies.length > 0 ? table.pages : undefined;
    this.mostTilt = tiltOf(view) * view.facts.dearest;
  }

  /** `onward` has what it costs to go on from each of the table's rows to the true goal. */
  aim(rows: readonly number[], onward?: readonly number[]): void {
    const { table, middles: least, radii: most } = this;
    for (let landmark = 0; landmark < LANDMARKS; landmark++) {
      least[landmark] = table.unfinishedFrom[landmark];
      most[landmark] = table.unfinishedTo[landmark];
    }
    for (let index = 0; index < rows.length; index++) {
      const row = rows[index];
      const extra = onward ? Math.floor(onward[index] / this.unit) : 0;
      const copy = this.pages === undefined ? 0 : this.pages[row >> PAGE_SHIFT];
      const values = copy === 0 ? this.nearness : table.copies;
      const first = copy === 0 ? LANDMARKS * row : copy + LANDMARKS * (row & PAGE_MASK);
      for (let landmark = 0; landmark < LANDMARKS; landmark++) {
        least[landmark] = Math.min(least[landmark], values[first | landmark] + extra);
        most[landmark] = Math.max(most[landmark], values[first | landmark] - extra);
      }
    }
    for (let landmark = 0; landmark < LANDMARKS; landmark++) {
      least[landmark] = (least[landmark] + most[landmark]) / 2;
      most[landmark] -= least[landmark];
    }
  }

  /** In `unit`s. On doubles, `Math.abs` and `Math.max` need no branches, which would be mispredicted. */
  gapAt(row: number): number {
    const { middles, radii } = this;
    const copy = this.pages === undefined ? 0 : this.pages[row >> PAGE_SHIFT];
    const values = copy === 0 ? this.nearness : this.table.copies;
    const start = copy === 0 ? LANDMARKS * row : copy + LANDMARKS * (row & PAGE_MASK);
    let bound = 0;
    for (let landmark = 0; landmark < LANDMARKS; landmark++)
      bound = Math.max(bound, Math.abs(values[start | landmark] - middles[landmark]) - radii[landmark]);
    return bound;
  }

  /** Reads some scattered rows ahead. Here their waits for memory overlap, whereas a search would sit out each in turn. */
  prefetch(rows: Int32Array): void {
    const { nearness } = this;
    let sum = 0;
    for (let index = 0; index < rows.length; index++) sum ^= nearness[LANDMARKS * rows[index]];
    this.fetched = sum;
  }

  /** Bounds that hold in either direction, as a hierarchy's `Guide` gives them. */
  bound(cells: Int32Array, bounds: Float64Array, offset: number): void {
    this.prefetch(cells);
    for (let index = 0; index < cells.length; index++)
      bounds[offset + index] = this.unit * this.gapAt(cells[index]) - this.mostTilt;
  }
}
