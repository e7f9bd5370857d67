import { type Arrays, allocate } from '../../core/arrays.js';
import { BucketQueue, NONE } from '../../core/bucket-queue.js';
import type { Steps } from '../../core/steps.js';
import { DIAGONAL, type Layout, lowestBit, STEP_LENGTHS } from './geometry.js';
import { costMask, type GridView } from './grid-data.js';
import { LANDMARKS } from './grid-indexes.js';

export type Landmarks = {
  /** For each cell, its distance to each landmark of its own island, in whole `unit`s. */
  distances: Int32Array;
  unit: Float64Array;
};

const UNREACHED = 2 ** 30 - 1;
/** Longer distances are cut off here. That weakens the estimate, but it still never overshoots. */
const FARTHEST = UNREACHED - 1;
const CELLS_PER_STEP = 8000;
const COST_SAMPLES = 1000;

/**
 * Distances from landmarks that lie far apart (Goldberg and Harrelson's ALT). A step counts as the cheaper
 * of its two cells, rounded down, so that one table is a lower bound in both directions.
 */
export function* buildLandmarks(layout: Layout, view: GridView, spare: Arrays): Steps<Landmarks> {
  const distances = allocate(Int32Array, LANDMARKS * layout.cells, spare.distances);
  for (let start = 0; start < distances.length; start += 100 * CELLS_PER_STEP) {
    distances.fill(UNREACHED, start, start + 100 * CELLS_PER_STEP);
    yield;
  }
  const unit = allocate(Float64Array, 1, spare.unit).fill(chooseUnit(layout, view));
  const flood = new LandmarkFlood(layout, view, distances, unit[0]);
  for (let cell = flood.nextIsland(0); cell !== NONE; cell = flood.nextIsland(cell)) {
    // An island's first cell lies on its rim. Each further landmark is the cell farthest from the others.
    for (let landmark = 0; landmark < LANDMARKS; landmark++) {
      flood.begin(landmark, landmark === 0 ? cell : flood.remotest);
      while (flood.advance()) yield;
    }
  }
  return { distances, unit };
}

/** A power of two, so that whole costs stay exact, and coarse enough that long routes still fit. */
function chooseUnit({ width, height, cells }: Layout, { arrays, facts }: GridView): number {
  const samples: number[] = [];
  for (let cell = 0; cell < cells; cell += Math.ceil(cells / COST_SAMPLES)) {
    if (arrays.open[cell]) samples.push(arrays.costs[cell & costMask(arrays.costs)]);
  }
  const usualCost = samples.sort((first, second) => first - second)[samples.length >> 1] ?? facts.cheapest;
  const longRoute = 8 * (width + height) * DIAGONAL * usualCost;
  return 2 ** Math.floor(Math.log2(Math.max(facts.cheapest, longRoute / FARTHEST)));
}

/** Dijkstra's search from one landmark at a time, straight into the table. */
class LandmarkFlood {
  /** The cell farthest from all the landmarks so far. */
  remotest = 0;
  private remoteness = 0;
  private landmark = 0;
  private budget = CELLS_PER_STEP;
  private readonly queue: BucketQueue = new BucketQueue();
  /** The last landmark, counted from 1, for which each cell was settled. */
  private readonly settledFor: Uint8Array;
  private readonly offsets: Int32Array;
  private readonly view: GridView;
  private readonly distances: Int32Array;
  private readonly unit: number;

  constructor(layout: Layout, view: GridView, distances: Int32Array, unit: number) {
    this.settledFor = new Uint8Array(layout.cells);
    this.offsets = layout.offsets;
    this.view = view;
    this.distances = distances;
    this.unit = unit;
  }

  nextIsland(from: number): number {
    const { steps } = this.view.arrays;
    for (let cell = from; cell < steps.length; cell++) {
      if (steps[cell] !== 0 && this.settledFor[cell] === 0) return cell;
    }
    return NONE;
  }

  begin(landmark: number, cell: number): void {
    this.landmark = landmark;
    this.remoteness = -1;
    this.distances[LANDMARKS * cell + landmark] = 0;
    this.queue.reset((DIAGONAL * this.view.facts.dearest) / this.unit);
    this.queue.push(cell, 0);
  }

  /** True if it stopped for a pause and not because the island is done. */
  advance(): boolean {
    const { distances, landmark, offsets, queue, settledFor } = this;
    const { steps, costs } = this.view.arrays;
    const mask = costMask(costs);
    const scale = 1 / this.unit;
    for (; this.budget > 0; this.budget--) {
      const cell = queue.pop();
      if (cell === NONE) return false;
      if (settledFor[cell] > landmark) continue;
      settledFor[cell] = landmark + 1;
      const distance = distances[LANDMARKS * cell + landmark];
      if (distance > this.remoteness) this.consider(cell);
      const cost = costs[cell & mask];
      for (let legal = steps[cell]; legal !== 0; legal &= legal - 1) {
        const direction = lowestBit(legal);
        const next = cell + offsets[direction];
        if (settledFor[next] > landmark) continue;
        const step = STEP_LENGTHS[direction] * scale * Math.min(cost, costs[next & mask]);
        const reached = Math.min(distance + step, FARTHEST) | 0;
        if (reached >= distances[LANDMARKS * next + landmark]) continue;
        distances[LANDMARKS * next + landmark] = reached;
        queue.push(next, reached);
      }
    }
    this.budget = CELLS_PER_STEP;
    return true;
  }

  private consider(cell: number): void {
    let nearest = UNREACHED;
    for (let landmark = 0; landmark <= this.landmark; landmark++) {
      nearest = Math.min(nearest, this.distances[LANDMARKS * cell + landmark]);
      if (nearest <= this.remoteness) return;
    }
    this.remoteness = nearest;
    this.remotest = cell;
  }
}
