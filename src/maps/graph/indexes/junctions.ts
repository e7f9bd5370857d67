// Most nodes of a street map only give a street its shape. The hierarchy is built over the others, the junctions,
// and takes each chain of edges between two of them as one arc.
import { allocate } from '../../../core/arrays.js';
import { NODES_PER_STEP } from '../../../core/pace.js';
import type { Steps } from '../../../core/steps.js';
import type { NumberList } from '../../../core/structures/number-list.js';
import type { CostChange } from '../../index-definition.js';
import type { Arc, Network } from '../../network/hierarchy/types.js';
import { type FixedArrays, type GraphView, nodeCountOf, otherEnd } from '../arrays/network.js';

const NONE = -1;

export type JunctionArrays = {
  /** Each node's number as a junction, or -1, and each junction's node. */
  junctionOf: Int32Array;
  junctionNodes: Int32Array;
  /** For each end of each edge, the junction at that end of its chain. */
  chainEnds: Int32Array;
};

/** Whether a node lies between two neighbours, with one arc in and one out for each direction of travel. */
function isShapeNode(network: FixedArrays, node: number): boolean {
  const { starts, heads } = network;
  const list = nodeCountOf(network) + node;
  const [leaving, entering] = [starts[node], starts[list]];
  const count = starts[node + 1] - leaving;
  if (count !== starts[list + 1] - entering) return false;
  if (count === 1) return heads[leaving] !== heads[entering];
  const [first, second] = [heads[leaving], heads[leaving + 1]];
  if (count !== 2 || first === second || first === node || second === node) return false;
  return heads[entering] === first
    ? heads[entering + 1] === second
    : heads[entering] === second && heads[entering + 1] === first;
}

export function countShapeNodes(network: FixedArrays): number {
  let count = 0;
  for (let node = nodeCountOf(network) - 1; node >= 0; node--) if (isShapeNode(network, node)) count++;
  return count;
}

/** The arc after one that leads to a shape node. `lists` is 0 going forward, and the number of nodes going backward. */
function arcAfter(network: FixedArrays, arc: number, lists: number): number {
  const { starts, heads, arcEdges } = network;
  const first = starts[lists + heads[arc]];
  return heads[first] === otherEnd(network, arcEdges[arc], heads[arc]) ? first + 1 : first;
}

export function* findJunctions(
  { arrays, facts: { nodes } }: GraphView,
  spare: Partial<JunctionArrays>,
): Steps<JunctionArrays> {
  const { starts, heads, arcEdges, ends } = arrays;
  const junctionOf = allocate(Int32Array, nodes, spare.junctionOf);
  const chainEnds = allocate(Int32Array, ends.length, spare.chainEnds).fill(NONE);
  let count = 0;
  const labelChainsFrom = (node: number): void => {
    for (let first = starts[node]; first < starts[node + 1]; first++) {
      let last = first;
      while (junctionOf[heads[last]] === NONE) last = arcAfter(arrays, last, 0);
      for (let arc = first; ; arc = arcAfter(arrays, arc, 0)) {
        const end = 2 * arcEdges[arc] + Number(ends[2 * arcEdges[arc]] !== heads[arc]);
        chainEnds[end] = junctionOf[heads[last]];
        chainEnds[end ^ 1] = junctionOf[node];
        if (arc === last) break;
      }
    }
  };
  const passes = [
    (node: number): void => {
      junctionOf[node] = isShapeNode(arrays, node) ? NONE : count++;
    },
    (node: number): void => {
      if (junctionOf[node] !== NONE) labelChainsFrom(node);
    },
    // A ring that meets no other street needs one junction.
    (node: number): void => {
      if (junctionOf[node] !== NONE || chainEnds[2 * arcEdges[starts[node]]] !== NONE) return;
      junctionOf[node] = count++;
      labelChainsFrom(node);
    },
  ];
  for (const pass of passes) {
    for (let node = 0; node < nodes; node++) {
      pass(node);
      if ((node + 1) % NODES_PER_STEP === 0) yield;
    }
  }
  const junctionNodes = allocate(Int32Array, count, spare.junctionNodes);
  for (let node = 0; node < nodes; node++)
    if (junctionOf[node] !== NONE) junctionNodes[junctionOf[node]] = node;
  return { junctionOf, junctionNodes, chainEnds };
}

/** The network of junctions, at the graph's present costs. A chain is named by its first arc. */
export class Junctions implements Network {
  readonly nodes: number;
  readonly data: JunctionArrays;
  private readonly view: GraphView;

  constructor(view: GraphView, data: JunctionArrays) {
    this.nodes = data.junctionNodes.length;
    this.view = view;
    this.data = data;
  }

  /** -1 for a shape node. */
  at(node: number): number {
    return this.data.junctionOf[node];
  }

  /** Blocked chains count too, so no edit calls for a new order. */
  neighbours(junction: number, visit: (next: number) => void): void {
    const { arrays, facts } = this.view;
    for (let list = this.data.junctionNodes[junction]; list < 2 * facts.nodes; list += facts.nodes)
      for (let arc = arrays.starts[list]; arc < arrays.starts[list + 1]; arc++) visit(this.beyond(arc));
  }

  costBetween(from: number, to: number): number {
    return this.costOf(this.cheapestChain(from, to));
  }

  /** -1 if none is open. It looks through the shorter list, to spare hubs. */
  cheapestChain(from: number, to: number): number {
    const { starts } = this.view.arrays;
    const leaving = this.data.junctionNodes[from];
    const entering = this.view.facts.nodes + this.data.junctionNodes[to];
    const isBackward = 4 * (starts[entering + 1] - starts[entering]) < starts[leaving + 1] - starts[leaving];
    const list = isBackward ? entering : leaving;
    let [cheapest, least] = [NONE, Infinity];
    for (let arc = starts[list]; arc < starts[list + 1]; arc++) {
      if (this.beyond(arc) !== (isBackward ? from : to)) continue;
      const cost = this.costOf(arc);
      if (cost < least) [cheapest, least] = [arc, cost];
    }
    return cheapest;
  }

  costOf(chain: number): number {
    let cost = chain === NONE ? Infinity : 0;
    for (let arc = chain; arc !== NONE; arc = this.after(arc)) cost += this.view.arrays.arcCosts[arc];
    return cost;
  }

  /** Adds the edges from an arc to a node or else to the next junction, in the order of travel. */
  addEdges(first: number, edges: NumberList, until: number = NONE): void {
    const { arcEdges, heads } = this.view.arrays;
    const { length } = edges;
    for (let arc = first; arc !== NONE; arc = heads[arc] === until ? NONE : this.after(arc))
      edges.push(arcEdges[arc]);
    if (this.isBackward(first)) edges.values.subarray(length, edges.length).reverse();
  }

  /** The next arc of a chain, or -1 at a junction. An arc of a list of entering arcs is followed backward. */
  after(arc: number): number {
    const { arrays, facts } = this.view;
    if (this.data.junctionOf[arrays.heads[arc]] !== NONE) return NONE;
    return arcAfter(arrays, arc, this.isBackward(arc) ? facts.nodes : 0);
  }

  arcsOf(changes: readonly CostChange[]): Arc[] {
    const { chainEnds } = this.data;
    return changes.flatMap(({ key: edge }) => {
      const [from, to] = [chainEnds[2 * edge], chainEnds[2 * edge + 1]];
      if (from === to) return [];
      return this.view.arrays.oneWay[edge]
        ? { from, to }
        : [
            { from, to },
            { from: to, to: from },
          ];
    });
  }

  private isBackward(arc: number): boolean {
    return arc >= this.view.arrays.starts[this.view.facts.nodes];
  }

  /** The junction that an arc leads towards. */
  private beyond(arc: number): number {
    const { arcEdges, ends, heads } = this.view.arrays;
    return this.data.chainEnds[2 * arcEdges[arc] + Number(ends[2 * arcEdges[arc]] !== heads[arc])];
  }
}
