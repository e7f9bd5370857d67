import { type CheckedProfile, factorOf } from '../../profiles.js';
import type { Box, Layout } from '../arrays/geometry.js';
import { costMask, type GridArrays, layerName, type WorldArrays } from '../arrays/grid-data.js';
import { sizeOf } from '../model/areas.js';
import type { GridCells } from '../model/grid-parts.js';
import type { TagTable } from '../model/tags.js';
import { barredFor, costsFor, wallsFor } from './unit-sizes.js';

/** Reads the planner's grid as units of one size and profile see it. */
export class ProfileLens {
  readonly source: GridArrays & WorldArrays;
  /** Whether some tag has a factor, or a verdict, that untagged cells do not. */
  readonly pricesTags: boolean;
  readonly forbidsTags: boolean;
  private readonly layout: Layout;
  readonly size: number;
  /** Both by tag. What is forbidden keeps a finite cost, as walls do. */
  private readonly factors: Float64Array;
  private readonly allowed: Uint8Array;
  private readonly weights: readonly { array: `layer ${string}`; weight: number }[];

  constructor(
    layout: Layout,
    source: GridArrays & WorldArrays,
    tags: TagTable,
    { size, profile }: { size: number; profile: CheckedProfile | undefined },
  ) {
    this.layout = layout;
    this.source = source;
    this.size = size;
    const factors = tags.names.map((tag) => (profile ? factorOf(profile, tag) : 1));
    const underWalls = factors.find(Number.isFinite) ?? 1;
    this.factors = Float64Array.from(factors, (factor) => (factor < Infinity ? factor : underWalls));
    this.allowed = Uint8Array.from(factors, (factor) => Number(factor < Infinity));
    this.pricesTags = this.factors.some((factor) => factor !== underWalls);
    this.forbidsTags = this.allowed.includes(0);
    this.weights = [...(profile?.layers ?? [])]
      .filter(([, weight]) => weight > 0)
      .map(([layer, weight]) => ({ array: layerName(layer), weight }));
  }

  get hasLayers(): boolean {
    return this.weights.length > 0;
  }

  weighs(layer: string): boolean {
    return this.weights.some(({ array }) => array === layerName(layer));
  }

  /** The places from which a unit covers a cell of the box. */
  placesOn(box: Box): Box {
    const { left, top } = this.layout.around(box, this.size - 1);
    return { ...box, left, top };
  }

  /** Row by row, 1 where the unit cannot stand. */
  wallsIn(box: Box): Uint8Array {
    const { open, tags } = this.source;
    const { allowed } = this;
    const mask = costMask(tags);
    return wallsFor(this.size, this.layout, (cell) => open[cell] & allowed[tags[cell & mask]], box);
  }

  /** Writes the cells of a row that the profile may enter, whatever its size. */
  readOpen(first: number, end: number, into: Uint8Array): void {
    const { open, tags } = this.source;
    const mask = costMask(tags);
    for (let cell = first; cell < end; cell++) into[cell] = open[cell] & this.allowed[tags[cell & mask]];
  }

  barredIn(box: Box): Uint8Array {
    return barredFor(this.size, this.layout, this.source.barred, box);
  }

  /** Fills each row of the box with what it costs the unit to enter its cells, with or without the layers. */
  costsIn(box: Box, hasLayers = true): (y: number, row: Float64Array) => void {
    const { layout, size } = this;
    const readRow = (first: number, row: Float64Array): void => this.readCosts(first, row, hasLayers);
    if (size === 1) return (y, row) => readRow(layout.cellAt(box.left, y), row);
    const costs = costsFor(size, layout, readRow, box);
    return (y, row) => row.set(costs.subarray((y - box.top) * row.length, (y - box.top + 1) * row.length));
  }

  /** Fills `row` with the costs of single cells from `first` on. */
  private readCosts(first: number, row: Float64Array, hasLayers: boolean): void {
    const { factors, source } = this;
    const { costs, tags } = source;
    const { length } = row;
    const byCost = costMask(costs);
    const byTag = costMask(tags);
    if (byCost === 0 && !this.pricesTags) row.fill(costs[0] * factors[0]);
    else if (!this.pricesTags && factors[0] === 1) row.set(costs.subarray(first, first + length));
    else {
      for (let x = 0; x < length; x++)
        row[x] = costs[(first + x) & byCost] * factors[tags[(first + x) & byTag]];
    }
    for (const { array, weight } of hasLayers ? this.weights : []) {
      const values = source[array];
      if (values.length > 1) addWeighted(row, values, first, weight);
    }
  }

  cells(): GridCells {
    const { layout } = this;
    const { width, height } = sizeOf(layout.whole);
    const row = new Float64Array(width);
    const readRow = this.costsIn(layout.whole);
    let costs: Float64Array | undefined;
    for (let y = 0; y < height; y++) {
      readRow(y, row);
      if (!costs && row.some((cost) => cost !== 1)) costs = new Float64Array(width * height).fill(1);
      costs?.set(row, y * width);
    }
    return { width, height, walls: this.wallsIn(layout.whole), costs };
  }
}

function addWeighted(row: Float64Array, values: Float64Array, first: number, weight: number): void {
  for (let x = 0; x < row.length; x++) row[x] += weight * values[(first + x) | 0];
}
