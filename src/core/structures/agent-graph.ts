import { allocate } from '../arrays.js';
import { giveWay } from '../give-way.js';
import { NODES_PER_STEP } from '../pace.js';

export const NONE = -1;
export const MOST_AGENT_NODES: number = 2 ** 22;

/** A map as agents that move in turns see it: every arc takes one time step. */
export interface AgentGraph {
  /** The arcs that leave node v are `starts[v]` up to `starts[v + 1]`. */
  readonly starts: Int32Array;
  readonly heads: Int32Array;
  /** The same for the arcs that enter it. */
  readonly backStarts: Int32Array;
  readonly tails: Int32Array;
  /** For each arc, the two ends of the diagonal that crosses it; the first is `NONE` if none does. Empty if no arcs cross. */
  readonly crossings: Int32Array;
  /** Each node as traces give it, in rising order. A place keeps its spot through edits, but not its node. */
  readonly spots: Float64Array;
}

export type AddArc = (head: number, crossingFrom?: number, crossingTo?: number) => void;

type ListArcs = (node: number, add: AddArc) => void;

/** Leaves out loops and repeated arcs. */
function forEachArc(
  nodes: number,
  listArcs: ListArcs,
  visit: (tail: number, head: number, crossingFrom: number, crossingTo: number) => void,
): void {
  // One more than the tail, so that fresh memory needs no filling.
  const latestTail = new Int32Array(nodes);
  let tail = 0;
  const add: AddArc = (head, crossingFrom = NONE, crossingTo = NONE) => {
    if (head === tail || latestTail[head] === tail + 1) return;
    latestTail[head] = tail + 1;
    visit(tail, head, crossingTo === NONE ? NONE : crossingFrom, crossingTo);
  };
  for (; tail < nodes; tail++) {
    if (tail % NODES_PER_STEP === 0) giveWay();
    listArcs(tail, add);
  }
}

/** It counts the arcs, then fills each node's range from its end. */
export function buildAgentGraph(
  nodes: number,
  spotOf: (node: number) => number,
  listArcs: ListArcs,
  spare?: AgentGraph,
): AgentGraph {
  const spots = allocate(Float64Array, nodes, spare?.spots);
  const starts = allocate(Int32Array, nodes + 1, spare?.starts);
  const backStarts = allocate(Int32Array, nodes + 1, spare?.backStarts);
  let hasCrossings = false;
  forEachArc(nodes, listArcs, (tail, head, crossingFrom) => {
    starts[tail]++;
    backStarts[head]++;
    hasCrossings ||= crossingFrom !== NONE;
  });
  for (let node = 1; node <= nodes; node++) {
    spots[node - 1] = spotOf(node - 1);
    starts[node] += starts[node - 1];
    backStarts[node] += backStarts[node - 1];
    if (node % NODES_PER_STEP === 0) giveWay();
  }
  const heads = allocate(Int32Array, starts[nodes], spare?.heads);
  const tails = allocate(Int32Array, starts[nodes], spare?.tails);
  const crossings = allocate(Int32Array, hasCrossings ? 2 * heads.length : 0, spare?.crossings);
  forEachArc(nodes, listArcs, (tail, head, crossingFrom, crossingTo) => {
    const arc = --starts[tail];
    heads[arc] = head;
    tails[--backStarts[head]] = tail;
    if (!hasCrossings) return;
    crossings[2 * arc] = crossingFrom;
    crossings[2 * arc + 1] = crossingTo;
  });
  return { starts, heads, backStarts, tails, crossings, spots };
}

/** `NONE` for a spot where nobody can stand. */
export function nodeAt({ spots }: AgentGraph, spot: number): number {
  let low = 0;
  for (let high = spots.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (spots[middle] < spot) low = middle + 1;
    else high = middle;
  }
  return spots[low] === spot ? low : NONE;
}

export function arcBetween({ starts, heads }: AgentGraph, from: number, to: number): number {
  for (let arc = starts[from]; arc < starts[from + 1]; arc++) if (heads[arc] === to) return arc;
  return NONE;
}
