import type { Algorithm } from '../../settings.js';
import * as geometry from '../arrays/geometry.js';
import { costMask } from '../arrays/grid-data.js';
import type { Movement } from '../arrays/movement.js';
import * as onwardSteps from '../arrays/onward-steps.js';
import type { SearchContext } from './search-context.js';

// Local constants are faster than imported names: see docs/architecture.md.
const { DELTA_X, DELTA_Y, DIAGONAL, lowestBit, STEP_LENGTHS, STRAIGHT } = geometry;

const { ARRIVAL_SHIFT, UNIFORM, ONWARD_STEPS } = onwardSteps;

const NONE = -1;
/** After a step, a cell's parent word holds the parent above these bits, and the step's direction in them. */
const DIRECTION_BITS = 3;
const DIRECTION_MASK = 7;
/** In usual costs. Buckets wide enough for a few far dearer cells would crowd all other keys into one. */
const DEAREST_IN_BUCKETS = 32;
const UNIT_COSTS = Float64Array.of(1);

/** A cell, or a test of each cell as it is settled. */
export type Stop = number | ((cell: number) => boolean);

/** How a search adds up its way. */
export interface Measure {
  readonly lengths: Float64Array;
  /** Steps and links count alike, whatever they cost. */
  readonly countsHops: boolean;
  /** The share of the way so far in a cell's key. */
  readonly weight: number;
}

const COST: Measure = { lengths: Float64Array.from(STEP_LENGTHS), countsHops: false, weight: 1 };

/** With the true √2, for fields, whose sums are their answers. */
export const TRUE_COST: Measure = {
  ...COST,
  lengths: COST.lengths.map((_, direction) => (direction % 2 ? Math.SQRT2 : 1)),
};

/**
 * The algorithms differ only in a cell's key: the cost plus the estimate for A* and Dijkstra, the estimate
 * alone for greedy search, the number of steps for breadth-first, and minus that number for depth-first.
 */
export function measureOf(algorithm: Algorithm): Measure {
  if (algorithm === 'greedy') return { ...COST, weight: 0 };
  if (algorithm !== 'bfs' && algorithm !== 'dfs') return COST;
  return { lengths: new Float64Array(8).fill(algorithm === 'bfs' ? 1 : -1), countsHops: true, weight: 1 };
}

/**
 * The search that steps from cell to cell, always from the cell with the least key. It can be resumed.
 * A cell's parent word is `8 * parent + direction` after a step, `-2 - parent` after a link, or -1.
 */
export class BestFirst {
  private readonly context: SearchContext;
  private readonly movement: Movement;
  private readonly measure: Measure;
  private readonly backward: boolean;
  private readonly stamp: number;
  /** The cell that was settled but not expanded when the search last stopped. */
  private paused = NONE;

  /** The estimate must be aimed. A `backward` search follows the steps that lead to its starts. */
  constructor(
    context: SearchContext,
    movement: Movement,
    measure: Measure,
    starts: readonly number[],
    backward = false,
  ) {
    const { layout, state, heuristic, view } = context;
    this.context = context;
    this.movement = movement;
    this.measure = layout.stagger
      ? { ...measure, lengths: measure.lengths.map(() => measure.lengths[0]) }
      : measure;
    this.backward = backward;
    const dearest = Math.min(view.facts.dearest, DEAREST_IN_BUCKETS * view.facts.usualCost);
    state.begin(measure.countsHops ? 2 : (2 * DIAGONAL * dearest * measure.lengths[0]) / STRAIGHT);
    this.stamp = state.reached;
    for (const start of starts) {
      if (state.improve(start, 0, NONE))
        state.queue.push(start, heuristic.at(start, layout.xOf(start), layout.yOf(start)));
    }
  }

  /** False once another search has used the scratch. */
  get isIntact(): boolean {
    return this.context.state.reached === this.stamp;
  }

  /** Settles cells until one passes `stopsAt`, and returns it. -1 if the cells, the budget or the keys under `limit` run out. */
  advance(stopsAt: Stop, limit: number = Infinity): number {
    const { backward } = this;
    const { layout, view, state, heuristic, budget } = this.context;
    const { lengths, countsHops, weight } = this.measure;
    const { offsets } = layout;
    const { queue } = state;
    const { steps } = view.arrays;
    const { isPlain } = view.facts;
    const costs = countsHops ? UNIT_COSTS : view.arrays.costs;
    const mask = costMask(costs);
    const { uniform } = view.arrays;
    const uniformMask = costMask(uniform);
    // Only a search for the cheapest route is sure to follow the ways that make pruning safe.
    const uniformHalf = countsHops || weight === 0 || !heuristic.isAdmissible ? 0 : UNIFORM;
    const most = uniformHalf === 0 ? Infinity : limit;
    const resumed = this.paused;
    this.paused = NONE;
    // Every cell but the resumed one is settled and tested before it is expanded.
    let isSettled = resumed !== NONE;
    for (let cell = isSettled ? resumed : queue.pop(); cell !== NONE; cell = queue.pop()) {
      if (isSettled) isSettled = false;
      // A cell is queued again each time that it gets cheaper, but is settled only once.
      else if (!state.settle(cell)) continue;
      else if (typeof stopsAt === 'number' ? cell === stopsAt : stopsAt(cell)) {
        this.paused = cell;
        return cell;
      }
      if (!budget.spendOn(cell)) {
        this.paused = cell;
        break;
      }
      const x = layout.xOf(cell);
      const y = layout.yOf(cell);
      const cost = state.costOf(cell);
      const parent = state.parentOf(cell);
      let legal = isPlain ? steps[cell] : this.followLinksAndListSteps(cell, most);
      if (isPlain && parent >= 0) {
        // Leave out the neighbours that the parent reaches as cheaply. The product spares a branch.
        const half = uniform[cell & uniformMask] * uniformHalf;
        const arrival = parent & DIRECTION_MASK;
        legal &= ONWARD_STEPS[half | (arrival << ARRIVAL_SHIFT) | steps[parent >> DIRECTION_BITS]];
      }
      // `legal` has a bit for each direction, and each turn clears the lowest.
      for (; legal !== 0; legal &= legal - 1) {
        const direction = lowestBit(legal);
        const next = cell + offsets[direction];
        const reached = cost + lengths[direction] * costs[(backward ? cell : next) & mask];
        if (!state.improve(next, reached, (cell << DIRECTION_BITS) | direction)) continue;
        const key = weight * reached + heuristic.at(next, x + DELTA_X[direction], y + DELTA_Y[direction]);
        if (key < most) queue.push(next, key);
      }
    }
    return NONE;
  }

  /** The cell from which a settled cell was reached, or -1 for a start. */
  parentOf(cell: number): number {
    const word = this.context.state.parentOf(cell);
    return word >= NONE ? word >> DIRECTION_BITS : -2 - word;
  }

  /** Writes the route between a settled cell and its start. */
  writePath(cell: number): void {
    const { state, pathBuilder } = this.context;
    const cells = [cell];
    for (let parent = this.parentOf(cell); parent !== NONE; parent = this.parentOf(parent))
      cells.push(parent);
    if (this.backward) cells.reverse();
    pathBuilder.begin(cells[0]);
    let start = 1;
    for (let index = 1; index < cells.length && this.movement.hasLinks; index++) {
      if (state.parentOf(cells[this.backward ? index : index - 1]) >= NONE) continue;
      pathBuilder.backThrough(cells, start, index);
      pathBuilder.backAlongLink(cells[index], this.movement.linkCost(cells[index], cells[index - 1]));
      start = index + 1;
    }
    pathBuilder.backThrough(cells, start, cells.length);
  }

  /** For a grid with barriers or links: follows the cell's links, and returns its steps. */
  private followLinksAndListSteps(cell: number, limit: number): number {
    const { movement, backward } = this;
    const { layout, state, heuristic } = this.context;
    const { lengths, countsHops, weight } = this.measure;
    for (const { cell: next, cost } of movement.linksAt(cell, backward)) {
      const reached = state.costOf(cell) + lengths[0] * (countsHops ? 1 : cost);
      if (!state.improve(next, reached, -2 - cell)) continue;
      const key = weight * reached + heuristic.at(next, layout.xOf(next), layout.yOf(next));
      if (key < limit) state.queue.push(next, key);
    }
    return backward ? movement.stepsInto(cell) : movement.stepsFrom(cell);
  }
}

export function goalTest(goals: readonly number[]): Stop {
  if (goals.length === 1) return goals[0];
  const set = new Set(goals);
  return (cell) => set.has(cell);
}
