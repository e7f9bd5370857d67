import type { Algorithm, Outcome } from '../query.js';
import * as geometry from './geometry.js';
import { costMask } from './grid-data.js';
import type { SearchKit } from './search-kit.js';

const { DELTA_X, DELTA_Y, DIAGONAL, lowestBit, ONWARD_STEPS, STEP_LENGTHS } = geometry;

const NONE = -1;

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
    const onward = ONWARD_STEPS[view.facts.uniformCost > 0 ? 'uniform' : 'terrain'];
    const costWeight = algorithm === 'greedy' ? 0 : 1;
    state.begin(countsHops ? 2 : 2 * DIAGONAL * view.facts.dearest);
    state.improve(start, 0, NONE);
    queue.push(start, estimate.at(start, layout.xOf(start), layout.yOf(start)));
    for (let cell = queue.pop(); cell !== NONE; cell = queue.pop()) {
      if (!state.settle(cell)) continue;
      if (cell === goal) {
        this.writePath(goal, outcome);
        return;
      }
      if (outcome.expansions >= maxExpansions) {
        outcome.status = 'limit-reached';
        return;
      }
      outcome.expansions++;
      const x = layout.xOf(cell);
      const y = layout.yOf(cell);
      const cost = state.costOf(cell);
      const parent = state.parentOf(cell);
      let legal = steps[cell];
      if (parent !== NONE) legal &= onward[((parent & 7) << 8) | steps[parent >> 3]];
      for (; legal !== 0; legal &= legal - 1) {
        const direction = lowestBit(legal);
        const next = cell + offsets[direction];
        const reached = cost + lengths[direction] * costs[next & mask];
        if (!state.improve(next, reached, (cell << 3) | direction)) continue;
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
    for (let cell = state.parentOf(goal); cell !== NONE; cell = state.parentOf(cell >> 3)) {
      trail.backTo(layout.xOf(cell >> 3), layout.yOf(cell >> 3));
    }
    outcome.status = 'found';
    outcome.cost = trail.cost;
  }
}
