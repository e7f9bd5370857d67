import { NONE } from '../../core/bucket-queue.js';
import type { Algorithm, Outcome } from '../query.js';
import { DELTA_X, DELTA_Y, DIAGONAL, lowestBit, STEP_LENGTHS } from './geometry.js';
import { costMask } from './grid-data.js';
import type { SearchKit } from './jump-search.js';

const UNIT_COSTS = Float64Array.of(1);
const HOPS = new Int32Array(8).fill(1);
const NEGATIVE_HOPS = new Int32Array(8).fill(-1);

/**
 * The search that steps from cell to cell, always from the cell with the least key. The algorithms differ
 * only in that key: cost plus estimate for A* and Dijkstra, the estimate alone for greedy search, the number
 * of steps for breadth-first, and minus that number for depth-first.
 */
export class BestFirst {
  private readonly kit: SearchKit;

  constructor(kit: SearchKit) {
    this.kit = kit;
  }

  /** The estimate must be aimed at `goal`. */
  run(start: number, goal: number, algorithm: Algorithm, maxExpansions: number, outcome: Outcome): void {
    const { layout, view, state, estimate } = this.kit;
    const { offsets } = layout;
    const { steps } = view.arrays;
    const { queue } = state;
    const countsHops = algorithm === 'bfs' || algorithm === 'dfs';
    const lengths = countsHops ? (algorithm === 'bfs' ? HOPS : NEGATIVE_HOPS) : STEP_LENGTHS;
    const costs = countsHops ? UNIT_COSTS : view.arrays.costs;
    const mask = costMask(costs);
    const costWeight = algorithm === 'greedy' ? 0 : 1;
    state.begin(countsHops ? 2 : 2 * DIAGONAL * view.facts.dearest);
    state.improve(start, 0, NONE);
    queue.push(start, estimate.at(start, layout.xOf(start), layout.yOf(start)));
    for (let cell = queue.pop(); cell !== NONE; cell = queue.pop()) {
      if (!state.settle(cell)) continue;
      if (cell === goal) return this.writePath(goal, outcome);
      if (outcome.expansions >= maxExpansions) {
        outcome.status = 'limit-reached';
        return;
      }
      outcome.expansions++;
      const x = layout.xOf(cell);
      const y = layout.yOf(cell);
      const cost = state.costOf(cell);
      for (let legal = steps[cell]; legal !== 0; legal &= legal - 1) {
        const direction = lowestBit(legal);
        const next = cell + offsets[direction];
        const reached = cost + lengths[direction] * costs[next & mask];
        if (!state.improve(next, reached, cell)) continue;
        queue.push(
          next,
          costWeight * reached + estimate.at(next, x + DELTA_X[direction], y + DELTA_Y[direction]),
        );
      }
    }
  }

  private writePath(goal: number, outcome: Outcome): void {
    const { layout, state, trail } = this.kit;
    trail.begin(outcome.path, goal);
    for (let cell = state.parentOf(goal); cell !== NONE; cell = state.parentOf(cell)) {
      trail.backTo(layout.xOf(cell), layout.yOf(cell));
    }
    outcome.status = 'found';
    outcome.cost = trail.cost;
  }
}
