import type { NumberList } from '../../../core/structures/number-list.js';
import { type Network, otherEnd } from '../arrays/network.js';
import type { Gate } from '../arrays/snapping.js';
import type { Crossing } from './graph-search.js';

/** An edge that costs no more than this share of a route may be lost in the rounding of its sum. */
export const NEGLIGIBLE_SHARE = 1e-12;

function cheapestAtEachNode(gates: readonly Gate[]): Map<number, Gate> {
  const dearestFirst = gates.toSorted((first, second) => second.cost - first.cost);
  return new Map(dearestFirst.map((gate) => [gate.node, gate]));
}

/**
 * Cuts out of a walk whatever brings it back to a node, or over its own start or goal part-way along an edge.
 * Where edges are free, a cheapest walk can do either.
 */
export function withoutLoops(
  network: Network,
  crossing: Crossing,
  edges: NumberList,
  starts: readonly Gate[],
  goals: readonly Gate[],
): Crossing {
  const { values, length } = edges;
  const [entrances, exits] = [starts, goals].map(cheapestAtEachNode);
  const lastVisits = new Map<number, number>();
  let { from } = crossing;
  for (let step = 0, node = from.node, spent = from.cost; ; step++) {
    lastVisits.set(node, step);
    const entrance = entrances.get(node);
    if (entrance && entrance.cost <= spent) from = entrance;
    if (step === length) break;
    node = otherEnd(network, values[step], node);
    spent += network.edgeCosts[values[step]];
  }
  const remaining = new Float64Array(length + 1).fill(crossing.to.cost);
  for (let step = length - 1; step >= 0; step--)
    remaining[step] = remaining[step + 1] + network.edgeCosts[values[step]];
  let { node, cost } = from;
  for (edges.length = 0; ; ) {
    const step = lastVisits.get(node) as number;
    const exit = exits.get(node);
    // The walk's own goal is one of the exits, so this ends at its last step if not before.
    if (exit && exit.cost <= remaining[step]) return { from, to: exit, cost: cost + exit.cost };
    const edge = values[step];
    values[edges.length++] = edge;
    cost += network.edgeCosts[edge];
    node = otherEnd(network, edge, node);
  }
}
