import type { Arrays } from '../../core/arrays.js';
import { isList } from '../../core/checks.js';
import { expected, problem } from '../../core/errors.js';
import type { NumberList } from '../../core/number-list.js';
import { BYTES_PER_NODE } from '../../core/search-state.js';
import type { IndexPlan, LiveMap } from '../map-kind.js';
import type { Settings } from '../query.js';
import { DerivedLayers } from './derived-layers.js';
import { Layout } from './geometry.js';
import type { GridArrays, GridFacts } from './grid-data.js';
import { gridIndexes } from './grid-indexes.js';
import type { GridMap, GridRules, GridTypes } from './grid-map.js';
import { GridPath } from './grid-path.js';

/** With more forced turns than this for each open cell, jumps are too short to pay. */
const MOST_TURNS_FOR_JUMPS = 0.3;

export class LiveGrid implements LiveMap<GridTypes> {
  readonly fixed: Arrays = {};
  readonly arrays: GridArrays;
  readonly scratchBytes: number;
  private readonly layout: Layout;
  private readonly rules: GridRules;
  private readonly derived: DerivedLayers;
  private readonly isCluttered: boolean;
  private cheapest = Infinity;
  private dearest = 0;

  constructor({ width, height, cells, rules }: GridMap) {
    const layout = new Layout(width, height);
    this.layout = layout;
    this.rules = rules;
    this.derived = new DerivedLayers(layout, rules);
    this.scratchBytes = BYTES_PER_NODE * layout.cells;
    const open = new Uint8Array(layout.cells);
    const costs = new Float64Array(cells.costs ? layout.cells : 1).fill(1);
    let openCells = 0;
    for (let y = 0, index = 0; y < height; y++) {
      if (cells.costs) costs.set(cells.costs.subarray(index, index + width), layout.cellAt(0, y));
      for (let x = 0; x < width; x++, index++) {
        if (cells.walls[index]) continue;
        const cost = cells.costs ? cells.costs[index] : 1;
        open[layout.cellAt(x, y)] = 1;
        openCells++;
        this.cheapest = Math.min(this.cheapest, cost);
        this.dearest = Math.max(this.dearest, cost);
      }
    }
    if (openCells === 0) this.cheapest = this.dearest = 1;
    const stops = new Int32Array(this.derived.scanLines.words).fill(-1);
    this.arrays = { open, costs, steps: new Uint8Array(layout.cells), stops };
    const everything = { left: 0, top: 0, right: width - 1, bottom: height - 1 };
    this.derived.writeSteps(this.arrays, everything);
    this.isCluttered = this.derived.writeStops(this.arrays, everything) > MOST_TURNS_FOR_JUMPS * openCells;
  }

  facts(): GridFacts {
    const { cheapest, dearest, layout } = this;
    const uniformCost = cheapest === dearest ? cheapest : 0;

    return {
      width: layout.width,
      height: layout.height,
      ...this.rules,
      cheapest,
      dearest,
      uniformCost,
      isCluttered: this.isCluttered,
    };
  }

  indexes(): IndexPlan[] {
    return gridIndexes(this.layout.cells, this.facts());
  }

  writePlace(place: unknown, field: string, output: NumberList): void {
    if (!isList(place) || place.length !== 2 || !Number.isInteger(place[0]) || !Number.isInteger(place[1])) {
      throw expected(field, 'a cell [x, y] of whole numbers', place);
    }
    output.push(place[0] as number);
    output.push(place[1] as number);
  }

  checkSettings({ algorithm }: Readonly<Settings>): void {
    if (algorithm === 'jps' && !this.facts().uniformCost) {
      throw problem('algorithm: "jps" needs a grid whose open cells all cost the same');
    }
  }

  readPath(values: Float64Array, start: number, end: number): GridPath {
    return new GridPath(values, start, end);
  }
}
