// What the main thread works out at once on a graph.

import { Heap } from '../../../core/structures/heap.js';
import type { GraphFacts, Network } from '../arrays/network.js';
import { costAlongEdge, type Gate, gatesOf, Snapping, snapsFacing } from '../arrays/snapping.js';
import { edgesLike, originalNode } from '../turns/copies.js';

/** Whether a route would lead from the first of two written places to the second, were the `closed` edges blocked. */
export function isConnected(
  present: Network,
  facts: GraphFacts,
  places: Float64Array,
  closed: readonly number[],
): boolean {
  const edgeCosts = closed.length > 0 ? present.edgeCosts.slice() : present.edgeCosts;
  for (const edge of closed.flatMap((original) => edgesLike(present, original))) edgeCosts[edge] = Infinity;
  const network = { ...present, edgeCosts };
  const [start, goal] = new Snapping(network, facts).footingsAt(places, 0, 2);
  const [from, to] = [snapsFacing(start, [goal]), snapsFacing(goal, [start])];
  if (from.some((snap) => to.some((other) => costAlongEdge(network, snap, other) < Infinity))) return true;
  return floodsMeet(network, facts.nodes, [gatesOf(network, from, false), gatesOf(network, to, true)]);
}

/** Floods forward from the starts and backward from the goals in turn, so a sealed pocket ends it early. */
function floodsMeet(
  { starts, heads, arcEdges, edgeCosts }: Network,
  nodes: number,
  gates: Gate[][],
): boolean {
  /** For each node, a bit for each flood that has reached it. */
  const marks = new Uint8Array(nodes);
  const queues: number[][] = [[], []];
  function meetsAt(node: number, side: number): boolean {
    if (!(marks[node] & (1 << side))) queues[side].push(node);
    marks[node] |= 1 << side;
    return marks[node] === 0b11;
  }
  if (gates.some((own, side) => own.some(({ node }) => meetsAt(node, side)))) return true;
  for (let next = 0; next < queues[0].length && next < queues[1].length; next++) {
    for (let side = 0; side < 2; side++) {
      const list = side * nodes + queues[side][next];
      for (let arc = starts[list]; arc < starts[list + 1]; arc++)
        if (edgeCosts[arcEdges[arc]] < Infinity && meetsAt(heads[arc], side)) return true;
    }
  }
  return false;
}

/** The first `count` nodes that Dijkstra's search settles. Its work does not grow with the graph. */
export function cheapestNodes(network: Network, gates: readonly Gate[], count: number): number[] {
  const { starts, heads, arcCosts } = network;
  const settled = new Set<number>();
  const found = new Set<number>();
  const heap = new Heap();
  for (const { node, cost } of gates) heap.push(node, cost);
  while (heap.size > 0 && found.size < count) {
    const cost = heap.leastKey;
    const node = heap.pop();
    if (settled.has(node)) continue;
    settled.add(node);
    found.add(originalNode(network, node));
    for (let arc = starts[node]; arc < starts[node + 1]; arc++)
      if (arcCosts[arc] < Infinity && !settled.has(heads[arc])) heap.push(heads[arc], cost + arcCosts[arc]);
  }
  return [...found];
}
