// What is added up along a route beside its cost: its length, and its penalties.
import type { NumberList } from '../../../core/structures/number-list.js';
import type { Network } from '../arrays/network.js';
import { penaltyOf } from '../arrays/penalties.js';
import { AT_NODE, type Gate, type Snap } from '../arrays/snapping.js';
import { originalNode } from '../turns/copies.js';
import type { Crossing } from './graph-search.js';

/** Between a gate's node and its snap. */
export function distanceOfGate(network: Network, { node, snap: { edge, share } }: Gate): number {
  if (edge === AT_NODE) return 0;
  const isFirstEnd = originalNode(network, node) === network.ends[2 * edge];
  return (isFirstEnd ? share : 1 - share) * network.lengths[edge];
}

/** Between two snaps on one edge. */
export function distanceAlongEdge({ lengths }: Network, from: Snap, to: Snap): number {
  return Math.abs(to.share - from.share) * lengths[from.edge];
}

export function distanceOfCrossing(network: Network, { from, to }: Crossing, edges: NumberList): number {
  let distance = distanceOfGate(network, from);
  for (let index = 0; index < edges.length; index++) distance += network.lengths[edges.values[index] | 0];
  return distance + distanceOfGate(network, to);
}

/** The part of a route's cost that is not to be reported. */
export function penaltyOfCrossing(network: Network, { from, to }: Crossing, edges: NumberList): number {
  if (network.penalties.length === 0) return 0;
  let penalty = (from.penalty ?? 0) + (to.penalty ?? 0);
  for (let index = 0; index < edges.length; index++) penalty += penaltyOf(network, edges.values[index] | 0);
  return penalty;
}
