// Floyd and Warshall's algorithm over a graph's description. It shares no code with the product.
import { deepStrictEqual, ok, strictEqual } from 'node:assert';
import { expect } from 'vitest';
import { times } from '../random.js';
import { expectClose } from './grid-oracle.js';

export function randomGraph(random, count = 2 + random.below(24)) {
  const hasPositions = random.below(4) > 0;
  const nodes = times(count, (index) => ({
    id: `n${index}`,
    ...(hasPositions && { at: [100 * random.fraction(), 100 * random.fraction()] }),
  }));
  const cost = random.pick([
    () => 1,
    () => random.below(4),
    () => random.pick([0, 0, 0, 1]),
    () => 200 * random.fraction(),
    () => 10 ** (random.below(13) - 6),
  ]);
  const edges = times(random.below(3 * count), (index) => ({
    id: `e${index}`,
    from: random.pick(nodes).id,
    to: random.pick(nodes).id,
    cost: cost(),
    directed: random.below(2) === 0,
  }));
  return { nodes, edges };
}

/** Edges become chains of up to six, with some two-way pieces as pairs of one-way edges. Loops become rings. */
export function randomStreets(random) {
  const { nodes, edges } = randomGraph(random, 2 + random.below(5));
  const pieces = edges.slice(0, 7).flatMap((edge) => {
    const inner = times(random.below(6), (index) => ({
      id: `${edge.id}-${index}`,
      ...(nodes[0].at && { at: [100 * random.fraction(), 100 * random.fraction()] }),
    }));
    nodes.push(...inner);
    const ids = [edge.from, ...inner.map(({ id }) => id), edge.to];
    return ids.slice(1).flatMap((next, index) => {
      const [from, to] = edge.directed || random.below(2) ? [ids[index], next] : [next, ids[index]];
      const piece = { ...edge, id: `${edge.id}+${index}`, from, to, cost: random.pick(edges).cost };
      if (edge.directed || random.below(2)) return piece;
      const back = { id: `${piece.id}-back`, from: to, to: from, cost: random.pick(edges).cost };
      return [piece, back].map((half) => ({ ...half, directed: true }));
    });
  });
  return { nodes, edges: pieces };
}

export function allCosts({ nodes, edges }) {
  const costs = Object.fromEntries(
    nodes.map((from) => [
      from.id,
      Object.fromEntries(nodes.map((to) => [to.id, from === to ? 0 : Infinity])),
    ]),
  );
  for (const { from, to, cost, directed, blocked } of edges) {
    if (blocked) continue;
    costs[from][to] = Math.min(costs[from][to], cost);
    if (!directed) costs[to][from] = Math.min(costs[to][from], cost);
  }
  for (const via in costs) {
    for (const from in costs)
      for (const to in costs) costs[from][to] = Math.min(costs[from][to], costs[from][via] + costs[via][to]);
  }
  return costs;
}

/** The route's named edges must be open, lead from node to node, visit none twice, and add up to its cost. */
export function checkWalk({ edges }, route, from, to) {
  const nodes = route.path.nodes();
  deepStrictEqual([nodes[0], nodes.at(-1)], [from, to]);
  deepStrictEqual(nodes, [...new Set(nodes)]);
  const taken = route.path.edges().map((id) => edges.find((edge) => edge.id === id));
  strictEqual(taken.length, nodes.length - 1);
  for (const [index, edge] of taken.entries()) {
    const leads = (tail, head) => tail === nodes[index] && head === nodes[index + 1];
    const isWalked = leads(edge.from, edge.to) || (!edge.directed && leads(edge.to, edge.from));
    ok(isWalked && !edge.blocked, `edge ${edge.id} does not lead on from ${nodes[index]}`);
  }
  expectClose(
    route.cost,
    taken.reduce((sum, { cost }) => sum + cost, 0),
  );
}

/** The graph with a node `id` where the point joins it: every nearest edge is split there. */
export function withPoint({ nodes, edges }, id, [x, y]) {
  const positionOf = (name) => nodes.find((node) => node.id === name).at;
  const joins = edges.map((edge) => {
    const [[fromX, fromY], [toX, toY]] = [positionOf(edge.from), positionOf(edge.to)];
    const along =
      ((x - fromX) * (toX - fromX) + (y - fromY) * (toY - fromY)) / Math.hypot(toX - fromX, toY - fromY) ** 2;
    const share = Math.max(0, Math.min(1, along || 0));
    const at = [fromX + share * (toX - fromX), fromY + share * (toY - fromY)];
    return { edge, share, at, hop: Math.hypot(x - at[0], y - at[1]) };
  });
  const nearest = joins.reduce((best, join) => (join.hop < best.hop ? join : best));
  const split = joins.flatMap(({ edge, share, hop }) => {
    if (hop > nearest.hop + 1e-9) return [edge];
    if (share === 0 || share === 1) return [edge, { from: share ? edge.to : edge.from, to: id, cost: 0 }];
    return [
      { ...edge, to: id, cost: share * edge.cost },
      { ...edge, from: id, cost: (1 - share) * edge.cost },
    ];
  });
  return { nodes: [...nodes, { id, at: nearest.at }], edges: split, hop: nearest.hop };
}

/** A graph that can be edited, for trips between nodes, by Bellman and Ford's algorithm. */
export class GraphOracle {
  constructor({ nodes, edges }) {
    this.nodes = nodes;
    this.edges = edges.map((edge) => ({ ...edge }));
  }

  copy() {
    return new GraphOracle(this);
  }

  edit(edits) {
    for (const { block, open, paint, ...painted } of edits) {
      const edge = this.edges.find(({ id }) => id === (block ?? open ?? paint));
      Object.assign(edge, paint === undefined ? { blocked: block !== undefined } : painted);
    }
  }

  /** The graph as one way of moving sees it. */
  seenBy({ costs = {}, others = 1 } = {}) {
    const edges = this.edges.map(({ tag, ...edge }) => {
      const factor = tag && tag in costs ? costs[tag] : others;
      return factor === 'wall' ? { ...edge, blocked: true } : { ...edge, cost: edge.cost * factor };
    });
    return new GraphOracle({ nodes: this.nodes, edges });
  }

  answer({ from, to, toAny = [to] }) {
    const costs = new Map([[from, 0]]);
    const costOf = (node) => costs.get(node) ?? Infinity;
    const lowers = (tail, head, cost) =>
      costOf(tail) + cost < costOf(head) && costs.set(head, costOf(tail) + cost);
    for (let isSettled = false; !isSettled; ) {
      isSettled = true;
      for (const { from: tail, to: head, cost, directed, blocked } of this.edges)
        if (!blocked && (lowers(tail, head, cost) || (!directed && lowers(head, tail, cost))))
          isSettled = false;
    }
    return { cost: Math.min(...toAny.map(costOf)) };
  }

  check(trip, route) {
    const { cost } = this.answer(trip);
    expect(route.status).toBe(cost === Infinity ? 'unreachable' : 'found');
    if (cost === Infinity) return;
    expectClose(route.cost, cost);
    checkWalk(this, route, trip.from, trip.toAny?.[route.goal] ?? trip.to);
  }
}
