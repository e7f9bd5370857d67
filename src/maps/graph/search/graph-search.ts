import { NODES_PER_STEP } from '../../../core/pace.js';
import type { Steps } from '../../../core/steps.js';
import type { NumberList } from '../../../core/structures/number-list.js';
import type { SearchState } from '../../../core/structures/search-state.js';
import type { ExpansionBudget } from '../../expansion-budget.js';
import type { Algorithm } from '../../settings.js';
import { type GraphView, otherEnd } from '../arrays/network.js';
import type { Gate } from '../arrays/snapping.js';
import type { GraphHeuristic } from './heuristic.js';

const NONE = -1;
/** Most steps raise the key by less than this many mean edges. */
const USUAL_STEP = 8;

export interface GraphContext {
  readonly view: GraphView;
  readonly state: SearchState;
  readonly heuristic: GraphHeuristic;
  readonly budget: ExpansionBudget;
}

/** The two gates of a route. Its whole edges go to a list of the caller's. */
export interface Crossing {
  readonly from: Gate;
  readonly to: Gate;
  /** From snap to snap. */
  readonly cost: number;
}

/**
 * Best-first search from node to node. The algorithms differ only in the key, as on grids. A node's parent
 * word is the arc that reached it, or `-1 - gate` for a start.
 */
export class GraphSearch {
  private readonly context: GraphContext;
  private readonly starts: readonly Gate[];
  private readonly firstList: number;
  /** What an arc counts for, or 0 for its own cost. */
  private readonly hop: number;
  private readonly weight: number;

  /** The estimate must be aimed. */
  constructor(context: GraphContext, algorithm: Algorithm, starts: readonly Gate[], backward = false) {
    const { view, state, heuristic } = context;
    this.context = context;
    this.starts = starts;
    this.firstList = backward ? view.facts.nodes : 0;
    this.hop = algorithm === 'bfs' ? 1 : algorithm === 'dfs' ? -1 : 0;
    this.weight = algorithm === 'greedy' ? 0 : 1;
    state.begin(USUAL_STEP * (this.hop === 0 ? view.facts.meanCost : 1));
    for (const [index, gate] of starts.entries()) {
      const cost = this.hop === 0 ? gate.cost : 0;
      if (state.improve(gate.node, cost, -1 - index))
        state.queue.push(gate.node, this.weight * cost + heuristic.at(gate.node));
    }
  }

  /** Settles nodes until `isDone` says so of one, or the nodes or the budget run out. */
  *runInSteps(isDone: (node: number) => boolean): Steps<void> {
    while (!this.run(isDone)) yield;
  }

  /** One step of that. False if there is more to do. */
  private run(isDone: (node: number) => boolean): boolean {
    const { view, state, heuristic, budget } = this.context;
    const { starts, heads, arcCosts } = view.arrays;
    const { queue } = state;
    const { firstList, hop, weight } = this;
    for (let left = NODES_PER_STEP; left > 0; left--) {
      const node = queue.pop();
      if (node === NONE) return true;
      if (!state.settle(node)) continue;
      if (isDone(node) || !budget.spendOn(node)) return true;
      const cost = state.costOf(node);
      for (let arc = starts[firstList + node], end = starts[firstList + node + 1]; arc < end; arc++) {
        if (arcCosts[arc] === Infinity) continue;
        const reached = cost + (hop === 0 ? arcCosts[arc] : hop);
        if (state.improve(heads[arc], reached, arc))
          queue.push(heads[arc], weight * reached + heuristic.at(heads[arc]));
      }
    }
    return false;
  }

  /** The route to the cheapest goal; for an algorithm that ignores costs, to the first it meets. */
  findRoute(goals: readonly Gate[], edges: NumberList): Crossing | undefined {
    const { state, heuristic, budget } = this.context;
    const gates = new Map(
      goals.toSorted((first, second) => second.cost - first.cost).map((gate) => [gate.node, gate]),
    );
    const only = gates.size === 1 ? goals[0].node : NONE;
    const takesFirst = this.hop !== 0 || this.weight === 0;
    const found: { best?: Gate; cost: number } = { cost: Infinity };
    const isDone = (node: number): boolean => {
      const gate = only === NONE || only === node ? gates.get(node) : undefined;
      if (gate && state.costOf(node) + gate.cost < found.cost) {
        found.best = gate;
        found.cost = state.costOf(node) + gate.cost;
      }
      // A goal part-way along an edge may still be cheaper through another gate.
      return (
        found.best !== undefined &&
        (takesFirst || only !== NONE || state.costOf(node) + heuristic.at(node) >= found.cost)
      );
    };
    while (!this.run(isDone));
    if (!found.best || budget.isSpent) return undefined;
    let node = found.best.node;
    for (; state.parentOf(node) >= 0; node = this.parentOf(node))
      edges.push(this.context.view.arrays.arcEdges[state.parentOf(node)]);
    edges.values.subarray(0, edges.length).reverse();
    const from = this.starts[-1 - state.parentOf(node)];
    let cost = from.cost + found.best.cost;
    for (let index = 0; index < edges.length; index++)
      cost += this.context.view.arrays.edgeCosts[edges.values[index] | 0];
    return { from, to: found.best, cost };
  }

  /** -1 for a start. */
  parentOf(node: number): number {
    const { arrays } = this.context.view;
    const arc = this.context.state.parentOf(node);
    return arc < 0 ? NONE : otherEnd(arrays, arrays.arcEdges[arc], node);
  }
}
