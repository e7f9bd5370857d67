import { type Arrays, allocate, shareableCopy } from '../../../core/arrays.js';
import type { Steps } from '../../../core/steps.js';
import { powerOfTwoBelow } from '../../exact-math.js';
import { DIAGONAL, type Layout, STRAIGHT } from '../arrays/geometry.js';
import { costMask, type GridView } from '../arrays/grid-data.js';
import { buildComponents } from './components.js';
import type { Landmarks } from './definitions.js';
import * as definitions from './definitions.js';
import { LandmarkFlood, NEAREST } from './landmark-flood.js';

const { LANDMARKS } = definitions;

const CELLS_PER_STEP = 2000;
const COST_SAMPLES = 1000;

/**
 * Distances from landmarks that lie far apart (Goldberg and Harrelson's ALT). Every way counts as two-way,
 * at the lesser of its two tilted costs, rounded down and capped, so one table bounds both directions. It has a row for each
 * cell, or only for those that are `kept`.
 */
export function* buildLandmarks(
  layout: Layout,
  view: GridView,
  spare: Arrays,
  kept?: Int32Array,
): Steps<Landmarks> {
  const nearness = allocate(Int32Array, LANDMARKS * (kept?.length ?? layout.cells), spare.nearness);
  const usualCost = usualCostOf(view);
  // A power of two keeps whole costs exact. It is coarse enough that long routes still fit.
  const longRoute = 8 * (layout.width + layout.height) * DIAGONAL * usualCost;
  const unit = powerOfTwoBelow(Math.max(view.facts.cheapest, longRoute / NEAREST));
  // The flood spreads in an array of its own, which stays in cache where the table would not.
  const { labels: spread } = yield* buildComponents(layout, view, { labels: new Int32Array(layout.cells) });
  const islands = new Islands(view.arrays.open);
  yield* inPieces(layout.cells, (start, end) => islands.number(spread, start, end));
  islands.rank();
  const usualStep = (STRAIGHT * usualCost) / unit;
  const flood = new LandmarkFlood(layout, view, spread, 1 / unit, usualStep);
  for (let landmark = 0, work = 0; landmark < LANDMARKS; landmark++) {
    for (flood.begin(islands.takeRemotest()); !flood.isDone; ) {
      work += flood.wave();
      if (work < CELLS_PER_STEP) continue;
      work = 0;
      yield { share: landmark / LANDMARKS };
    }
    yield* inPieces(kept?.length ?? layout.cells, (start, end) => {
      for (let row = start; row < end; row++)
        nearness[LANDMARKS * row + landmark] = islands.nearnessOf(kept ? kept[row] : row, spread);
    });
    yield* inPieces(layout.cells, (start, end) => islands.record(spread, start, end));
  }
  return { nearness, unit: shareableCopy(Float64Array.of(unit, usualStep), spare.unit) };
}

function* inPieces(cells: number, work: (start: number, end: number) => void): Steps<void> {
  for (let start = 0; start < cells; start += 4 * CELLS_PER_STEP)
    yield work(start, Math.min(start + 4 * CELLS_PER_STEP, cells));
}

/** Finds each island's next landmark: the cell farthest from those it has. */
class Islands {
  private readonly open: Uint8Array;
  /** The number of each cell's island. */
  private readonly numbers: Int32Array;
  /** At first each island's first cell, which lies on its rim. */
  private readonly remotest: number[] = [];
  /** Each cell's nearness to the closest landmark so far. */
  private readonly closest: Int32Array;
  private leastNearness: Int32Array = new Int32Array(0);
  private readonly sizes: number[] = [];
  /** How far below `NEAREST` each island's landmarks stand. */
  private drops: Int32Array = new Int32Array(0);

  constructor(open: Uint8Array) {
    this.open = open;
    this.numbers = new Int32Array(open.length);
    this.closest = new Int32Array(open.length);
  }

  /** Clears the labels as it goes. */
  number(labels: Int32Array, start: number, end: number): void {
    const { open, numbers } = this;
    for (let cell = start; cell < end; cell++) {
      const root = labels[cell];
      labels[cell] = 0;
      if (open[cell] === 0) continue;
      const island = root === cell ? this.remotest.push(cell) - 1 : numbers[root];
      numbers[cell] = island;
      this.sizes[island] = root === cell ? 1 : this.sizes[island] + 1;
    }
  }

  /** Smaller islands stand lower. When an opening joins two, the repair then spreads over the smaller one alone. */
  rank(): void {
    const { sizes } = this;
    const order = [...sizes.keys()].sort((first, second) => sizes[second] - sizes[first]);
    this.drops = new Int32Array(sizes.length);
    for (const [rank, island] of order.entries())
      this.drops[island] = NEAREST - NEAREST / Math.sqrt(rank + 1);
  }

  takeRemotest(): readonly number[] {
    this.leastNearness = new Int32Array(this.remotest.length).fill(NEAREST);
    return this.remotest;
  }

  nearnessOf(cell: number, spread: Int32Array): number {
    return spread[cell] === 0 ? 0 : Math.max(spread[cell] - this.drops[this.numbers[cell]], 1);
  }

  /** Clears `spread` as it goes. */
  record(spread: Int32Array, start: number, end: number): void {
    const { numbers, closest, leastNearness, remotest } = this;
    for (let cell = start; cell < end; cell++) {
      const near = spread[cell];
      if (near === 0) continue;
      const island = numbers[cell];
      const nearest = Math.max(near, closest[cell]);
      closest[cell] = nearest;
      spread[cell] = 0;
      if (nearest >= leastNearness[island]) continue;
      leastNearness[island] = nearest;
      remotest[island] = cell;
    }
  }
}

function usualCostOf({ arrays: { open, costs }, facts }: GridView): number {
  const samples: number[] = [];
  for (let cell = 0; cell < open.length; cell += Math.ceil(open.length / COST_SAMPLES)) {
    if (open[cell]) samples.push(costs[cell & costMask(costs)]);
  }
  return samples.sort((first, second) => first - second)[samples.length >> 1] ?? facts.cheapest;
}
