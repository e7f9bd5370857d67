// The two small indexes of a graph. Both take every edge as two-way.
import { type Arrays, allocate } from '../../core/arrays.js';
import { flatten, join } from '../../core/disjoint-sets.js';
import { SearchState } from '../../core/search-state.js';
import type { Steps } from '../../core/steps.js';
import { LANDMARKS } from './graph-indexes.js';
import type { GraphView } from './network.js';

const WORK_PER_STEP = 8000;

/** Nodes with different labels have no route between them. */
export function* buildComponents(
  { arrays: { ends, edgeCosts }, facts }: GraphView,
  spare: Arrays,
): Steps<{ labels: Int32Array }> {
  const labels = allocate(Int32Array, facts.nodes, spare.labels);
  for (let node = 0; node < facts.nodes; node++) labels[node] = node;
  for (let edge = 0; edge < edgeCosts.length; edge++) {
    if (edgeCosts[edge] < Infinity) join(labels, ends[2 * edge], ends[2 * edge + 1]);
    if (edge % (4 * WORK_PER_STEP) === 0) yield;
  }
  flatten(labels, 0, facts.nodes);
  return { labels };
}

/** Each node's distance to the landmarks of its island. Each landmark is the node farthest from those before. */
export function* buildLandmarks(view: GraphView, spare: Arrays): Steps<{ distances: Float64Array }> {
  const { nodes } = view.facts;
  const distances = allocate(Float64Array, LANDMARKS * nodes, spare.distances);
  const remoteness = new Float64Array(nodes).fill(Infinity);
  const state = new SearchState(nodes);
  for (let first = 0, work = 0; first < nodes; first++) {
    for (
      let landmark = remoteness[first] === Infinity ? 0 : LANDMARKS, remotest = first;
      landmark < LANDMARKS;
      landmark++
    ) {
      state.begin(8 * view.facts.meanCost);
      state.improve(remotest, 0, -1);
      for (let node = remotest; node >= 0; node = state.queue.pop()) {
        if (!state.settle(node)) continue;
        distances[LANDMARKS * node + landmark] = state.costOf(node);
        remoteness[node] = Math.min(remoteness[node], state.costOf(node));
        if (remoteness[node] > remoteness[remotest]) remotest = node;
        relax(view, state, node, node);
        relax(view, state, node, nodes + node);
        if (++work % WORK_PER_STEP === 0) yield;
      }
    }
  }
  return { distances };
}

function relax(
  { arrays: { starts, heads, arcCosts } }: GraphView,
  state: SearchState,
  node: number,
  list: number,
): void {
  for (let arc = starts[list]; arc < starts[list + 1]; arc++) {
    const cost = state.costOf(node) + arcCosts[arc];
    if (cost < Infinity && state.improve(heads[arc], cost, node)) state.queue.push(heads[arc], cost);
  }
}
