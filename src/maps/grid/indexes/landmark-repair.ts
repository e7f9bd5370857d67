// An estimate is consistent while no step changes a cell's nearness by more than the step costs. Walls and dearer
// cells keep that so. An opening or a cheaper cell is made up for by raising the nearness of the cells that it serves.
import type { Steps } from '../../../core/steps.js';
import { Heap } from '../../../core/structures/heap.js';
import { type CostChange, indexIn, staleIndexIn } from '../../index-definition.js';
import type { IndexRepair } from '../../index-work.js';
import * as geometry from '../arrays/geometry.js';
import { changedCell, costMask, type GridView } from '../arrays/grid-data.js';
import { Movement } from '../arrays/movement.js';
import { LANDMARK_INDEX, LANDMARKS, type Landmarks } from './definitions.js';
import { DEAREST_STEP, tiltOf } from './landmark-flood.js';
import { LandmarkTable } from './landmark-table.js';

const { lowestBit, STRAIGHT } = geometry;

const CELLS_PER_STEP = 1000;
/** What a searcher spends on a stale table, about a millisecond, and the most cheaper cells that it takes on. */
const MOST_PRIVATE_CELLS = 8000;
const MOST_PRIVATE_CHANGES = 2000;

export function* repairLandmarks(
  layout: geometry.Layout,
  view: GridView,
  { data, changes, touch }: IndexRepair<Landmarks>,
): Steps<boolean> {
  const table = new LandmarkTable(data);
  const spread = new Spread(layout, view, table, changes.filter(isDecrease));
  for (let landmark = 0, work = 0; landmark < LANDMARKS; landmark++) {
    for (work += spread.begin(landmark); !spread.isDone; ) {
      work += spread.advance(CELLS_PER_STEP);
      if (work < CELLS_PER_STEP) continue;
      work = 0;
      table.flush((start, end) => touch('nearness', start, end));
      yield;
    }
  }
  table.flush((start, end) => touch('nearness', start, end));
  return true;
}

/**
 * The landmarks for a version's searches. Requests that come with an edit arrive before the shared repair, so a stale
 * table is repaired in private, as far as that is quick.
 */
export function landmarksIn(layout: geometry.Layout, view: GridView): LandmarkTable | undefined {
  const current = indexIn(view, LANDMARK_INDEX);
  if (current) return new LandmarkTable(current);
  const stale = staleIndexIn(view, LANDMARK_INDEX);
  const decreases = stale?.changes.filter(isDecrease) ?? [];
  if (!stale || decreases.length > MOST_PRIVATE_CHANGES) return undefined;
  const table = new LandmarkTable(stale.data);
  const spread = new Spread(layout, view, table, decreases);
  for (let landmark = 0, left = MOST_PRIVATE_CELLS; landmark < LANDMARKS; landmark++) {
    spread.begin(landmark);
    left -= spread.advance(left / (LANDMARKS - landmark));
    spread.abandon();
  }
  return table;
}

function isDecrease({ before, after }: CostChange): boolean {
  return after < before;
}

/** Dijkstra's search from the changed cells, for one landmark at a time. Steps cost what they do in `LandmarkFlood`. */
class Spread {
  /** Holds every cell from which a step may still raise a neighbour, the nearest first. */
  private readonly queue: Heap = new Heap();
  private readonly seeds: Set<number> = new Set();
  private readonly view: GridView;
  private readonly table: LandmarkTable;
  private readonly movement: Movement;
  private readonly lengths: Float64Array;
  private readonly tilt: number;
  private readonly dearestStep: number;
  private landmark = 0;
  private isAbandoned = false;

  constructor(
    layout: geometry.Layout,
    view: GridView,
    table: LandmarkTable,
    decreases: readonly CostChange[],
  ) {
    this.view = view;
    this.table = table;
    this.movement = new Movement(layout, view.arrays, view.facts);
    this.lengths = Float64Array.from(layout.lengths, (length) => length / table.unit);
    this.tilt = tiltOf(view) * (this.lengths[0] / STRAIGHT);
    this.dearestStep = DEAREST_STEP * Math.ceil(table.usualStep);
    // An opened cell also frees the diagonal steps round its corners, which run between its neighbours.
    for (const cell of decreases.map(changedCell)) {
      this.seeds.add(cell);
      for (const offset of layout.offsets) if (view.arrays.open[cell + offset]) this.seeds.add(cell + offset);
      for (const link of this.linksAt(cell)) this.seeds.add(link.cell);
    }
  }

  get isDone(): boolean {
    return this.queue.size === 0;
  }

  /** Like `advance`, returns how many cells it looked at. */
  begin(landmark: number): number {
    this.landmark = landmark;
    this.isAbandoned = false;
    for (const cell of this.seeds) this.spreadFrom(cell);
    return this.seeds.size;
  }

  advance(most: number): number {
    const { queue, table, landmark } = this;
    let cells = 0;
    while (cells < most && queue.size > 0) {
      const near = -queue.leastKey;
      const cell = queue.pop();
      if (near !== table.at(cell, landmark)) continue;
      this.spreadFrom(cell);
      cells++;
    }
    return cells;
  }

  /** Notes in the table where the rest of the work would begin. */
  abandon(): void {
    this.isAbandoned = true;
    this.advance(Infinity);
  }

  private spreadFrom(cell: number): void {
    const { movement, lengths, tilt, dearestStep } = this;
    const near = this.table.at(cell, this.landmark);
    if (near === 0) return;
    const { costs } = this.view.arrays;
    const { offsets } = movement.layout;
    const mask = costMask(costs);
    const cost = costs[cell & mask];
    for (let legal = movement.stepsEitherWay(cell); legal !== 0; legal &= legal - 1) {
      const direction = lowestBit(legal);
      const next = cell + offsets[direction];
      const nextCost = costs[next & mask];
      const price = lengths[direction] * Math.min(cost, nextCost) + tilt * Math.abs(cost - nextCost);
      this.raise(next, near, Math.min(price, dearestStep) | 0);
    }
    if (!movement.hasLinks) return;
    for (const link of this.linksAt(cell))
      this.raise(link.cell, near, Math.min(lengths[0] * link.cost, dearestStep) | 0);
  }

  private raise(cell: number, from: number, step: number): void {
    const { table, landmark } = this;
    const near = step < from ? from - step : 1;
    const before = table.at(cell, landmark);
    if (near <= before) return;
    if (this.isAbandoned) {
      table.unfinishedFrom[landmark] = Math.min(table.unfinishedFrom[landmark], before);
      table.unfinishedTo[landmark] = Math.max(table.unfinishedTo[landmark], near);
      return;
    }
    table.set(cell, landmark, near);
    this.queue.push(cell, -near);
  }

  private linksAt(cell: number): readonly { cell: number; cost: number }[] {
    return [...this.movement.linksAt(cell), ...this.movement.linksAt(cell, true)];
  }
}
