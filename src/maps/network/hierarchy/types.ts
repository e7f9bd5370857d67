// A customizable contraction hierarchy (Dibbelt, Strasser and Wagner 2016), stored as the dense fronts of a
// multifrontal elimination (Duff and Reid 1983). This file holds what a kind of map gives it and gets from it.
import type { Steps } from '../../../core/steps.js';

/** One version of a map, as nodes and directed arcs. */
export interface Network {
  /** Nodes are numbered below this. */
  readonly nodes: number;
  /** Visits the nodes that an arc joins to this one in either direction, blocked or not. Repeats do no harm. */
  neighbours(node: number, visit: (next: number) => void): void;
  /** What the cheapest arc from one node to the other costs. `Infinity` if all are blocked, or there is none. */
  costBetween(from: number, to: number): number;
  /**
   * For a map that can often guess a way, which spares unpacking it. If it knows one that costs at most `most`, it
   * adds the nodes after `from` and returns true.
   */
  guessWay?(from: number, to: number, most: number, nodes: number[]): boolean;
}

/**
 * Gives a few nodes of a connected piece, each once, without which it falls into parts of like size. Any choice gives
 * right answers, and a good one gives a small index. It must leave `piece` as it is.
 */
export type Cutter = (piece: Int32Array) => Steps<ArrayLike<number>>;

/** A node where a trip may start or end, and what it costs to get there or from there. */
export interface Gate {
  readonly node: number;
  readonly cost: number;
}

/** Knows what the way between a node and the other end of a trip costs at least. */
export interface Guide {
  /** Writes that for each node, from `offset` on. */
  bound(nodes: Int32Array, bounds: Float64Array, offset: number): void;
}

/** The ends of an arc, in its direction. */
export interface Arc {
  readonly from: number;
  readonly to: number;
}

/** The part of a hierarchy that ignores costs. `Fronts` reads it. */
export type Shape = {
  /** Each node's place in the order of elimination, or -1 if the order lacks it. */
  rankOf: Int32Array;
  nodeAt: Int32Array;
  /** By rank, the front that owns the node. */
  frontAt: Int32Array;
  /** A record for each front. Descendants come before their ancestors. */
  records: Int32Array;
  /** For each front, how its positions and its parent's correspond. */
  positions: Int16Array;
};

/** The part that repairs rewrite. `Weights` reads it. */
export type Metric = {
  /** What each arc costs upward, then what each costs downward. */
  weights: Float32Array | Float64Array;
  /** Eight more bits for each single-precision weight. Just `[0]` where none needs them. */
  residuals: Uint8Array;
};

export type Hierarchy = Shape & Metric;

/** For an index definition's `repair`. */
export const HIERARCHY_REWRITES: readonly (keyof Metric)[] = ['weights', 'residuals'];
