import type { MapView } from '../../map-kind.js';
import type { Copies } from '../turns/copies.js';

const FEW_ARCS = 8;

/**
 * A graph as searches read it. Nodes are numbered anew so that neighbours lie close in memory. An arc is one
 * direction of an edge. The arcs that leave node v are `starts[v]` up to `starts[v + 1]`, and those that
 * enter it are listed likewise under `nodes + v`, so that one loop searches either way.
 */
export type FixedArrays = Copies & {
  starts: Int32Array;
  /** For each arc, the node at its other end, and its edge. */
  heads: Int32Array;
  arcEdges: Int32Array;
  /** For each edge, its two nodes. */
  ends: Int32Array;
  oneWay: Uint8Array;
  /** Empty unless the edges have lengths. */
  lengths: Float64Array;
  /** Each node's x and y, or NaN. */
  positions: Float64Array;
  /** Each node's x, y and z, for estimates. Empty unless every node has a position. */
  space: Float64Array;
  /** A flatbush of the edges' boxes. Empty unless every node has a position. */
  tree: Uint8Array;
  /** 1 for each original edge that points beside it avoid. Empty where there are none. */
  noStopping: Uint8Array;
  /** For each end of each original edge, how many times it adds the one number in `penalty`. Empty where there are none. */
  penalties: Uint8Array;
  penalty: Float64Array;
  /** The small component that each node is on, and then each edge. Empty where there are none. */
  smallComponents: Int32Array;
};

/** `Infinity` while blocked. */
export type CostArrays = { edgeCosts: Float64Array; arcCosts: Float64Array };

export type Network = FixedArrays & CostArrays;

export interface GraphFacts {
  readonly nodes: number;
  readonly geographic: boolean;
  readonly snapDistance: number;
  /** No edge costs less than this for each unit of straight distance. */
  readonly leastRate: number;
  readonly meanCost: number;
  readonly hasEqualCosts: boolean;
  /** The sum of the edges' costs, or more. */
  readonly totalCost: number;
}

export type GraphView = MapView<GraphFacts, Network>;

/** Copies included. */
export function nodeCountOf({ starts }: Pick<FixedArrays, 'starts'>): number {
  return starts.length >> 1;
}

export function otherEnd({ ends }: Pick<Network, 'ends'>, edge: number, node: number): number {
  return ends[2 * edge] + ends[2 * edge + 1] - node;
}

/** Whether an open arc leads from one node to another. It looks through the shorter list, to spare hubs. */
export function hasOpenArc(
  { starts, heads, arcCosts }: Network,
  nodes: number,
  from: number,
  to: number,
): boolean {
  const leaving = starts[from + 1] - starts[from];
  const isBackward = leaving > FEW_ARCS && starts[nodes + to + 1] - starts[nodes + to] < leaving;
  const list = isBackward ? nodes + to : from;
  const head = isBackward ? from : to;
  for (let arc = starts[list], end = starts[list + 1]; arc < end; arc++)
    if (heads[arc] === head && arcCosts[arc] < Infinity) return true;
  return false;
}

export function distanceInSpace(space: Float64Array, from: number, to: number): number {
  const [x, y, z] = [
    space[3 * from] - space[3 * to],
    space[3 * from + 1] - space[3 * to + 1],
    space[3 * from + 2] - space[3 * to + 2],
  ];
  return Math.sqrt(x * x + y * y + z * z);
}
