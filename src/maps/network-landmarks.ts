import type { Adjacency } from '../core/adjacency.js';
import { allocate, type NumberArray } from '../core/arrays.js';
import { SearchState } from '../core/search-state.js';
import type { Steps } from '../core/steps.js';

export const LANDMARKS = 8;
const ARCS_PER_STEP = 30_000;

/**
 * Each node's distance to the landmarks of its island, each of which is the node farthest from those before.
 * A node has two lists of arcs, its own number and that plus the number of nodes. Together they must hold
 * every arc in both directions.
 */
export function* measureFromLandmarks(
  network: Adjacency,
  usualCost: number,
  spare: NumberArray | undefined,
): Steps<Float64Array> {
  const nodes = network.starts.length >> 1;
  const distances = allocate(Float64Array, LANDMARKS * nodes, spare);
  const remoteness = new Float64Array(nodes).fill(Infinity);
  const state = new SearchState(nodes);
  for (let first = 0, work = 0; first < nodes; first++) {
    for (
      let landmark = remoteness[first] === Infinity ? 0 : LANDMARKS, remotest = first;
      landmark < LANDMARKS;
      landmark++
    ) {
      state.begin(8 * usualCost);
      state.improve(remotest, 0, -1);
      for (let node = remotest; node >= 0; node = state.queue.pop()) {
        if (!state.settle(node)) continue;
        distances[LANDMARKS * node + landmark] = state.costOf(node);
        remoteness[node] = Math.min(remoteness[node], state.costOf(node));
        if (remoteness[node] > remoteness[remotest]) remotest = node;
        work += 1 + relax(network, state, node, node) + relax(network, state, node, nodes + node);
        if (work < ARCS_PER_STEP) continue;
        work = 0;
        yield;
      }
    }
  }
  return distances;
}

/** Returns the length of the list. */
function relax({ starts, heads, costs }: Adjacency, state: SearchState, node: number, list: number): number {
  for (let arc = starts[list]; arc < starts[list + 1]; arc++) {
    const cost = state.costOf(node) + costs[arc];
    if (cost < Infinity && state.improve(heads[arc], cost, node)) state.queue.push(heads[arc], cost);
  }
  return starts[list + 1] - starts[list];
}
