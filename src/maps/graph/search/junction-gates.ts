import type { GraphView } from '../arrays/network.js';
import type { Gate } from '../arrays/snapping.js';
import type { Junctions } from '../indexes/junctions.js';

/** A way along one chain, from a gate or to it. */
export interface Approach {
  /** The junction at its other end. */
  readonly node: number;
  readonly cost: number;
  readonly gate: Gate;
  /** The arc at the gate, or -1 if the way has no edges. */
  readonly arc: number;
}

/** Is told of each shape node that an approach passes. */
export type ShapeVisitor = (node: number, cost: number, gate: Gate, arc: number) => void;

/** The cheapest way to each junction next to the gates, or with `arriving` from it. */
export function approachesOf(
  { arrays: { starts, heads, arcCosts }, facts }: GraphView,
  junctions: Junctions,
  gates: readonly Gate[],
  arriving: boolean,
  visit?: ShapeVisitor,
): Approach[] {
  const cheapest = new Map<number, Approach>();
  const reach = (at: number, cost: number, gate: Gate, arc: number): void => {
    const node = junctions.at(at);
    if (node < 0) visit?.(at, cost, gate, arc);
    else if (cost < (cheapest.get(node)?.cost ?? Infinity)) cheapest.set(node, { node, cost, gate, arc });
  };
  for (const gate of gates) {
    reach(gate.node, gate.cost, gate, -1);
    if (junctions.at(gate.node) >= 0) continue;
    const list = arriving ? facts.nodes + gate.node : gate.node;
    for (let first = starts[list]; first < starts[list + 1]; first++) {
      let { cost } = gate;
      for (let arc = first; arc >= 0 && arcCosts[arc] < Infinity; arc = junctions.after(arc)) {
        cost += arcCosts[arc];
        reach(heads[arc], cost, gate, first);
      }
    }
  }
  return [...cheapest.values()];
}
