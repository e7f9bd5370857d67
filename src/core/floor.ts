import { shareableCopy } from './arrays.js';

export const NONE = -1;

/** A map as agents that move in turns see it: every arc takes one time step. */
export interface Floor {
  /** The arcs that leave node v are `starts[v]` up to `starts[v + 1]`. */
  readonly starts: Int32Array;
  readonly heads: Int32Array;
  /** The same for the arcs that enter it. */
  readonly backStarts: Int32Array;
  readonly tails: Int32Array;
  /** For each arc, the two ends of the diagonal that crosses it, or `NONE`. Empty if no arcs cross. */
  readonly crossings: Int32Array;
  /** Each node as traces give it. */
  readonly spots: Float64Array;
}

/** With the nodes of some places. A place where nobody can stand has `NONE`. */
export interface PlacedFloor {
  readonly floor: Floor;
  readonly nodes: number[];
}

export type AddArc = (head: number, crossingFrom?: number, crossingTo?: number) => void;

/** Drops loops and repeated arcs. */
export function buildFloor(spots: readonly number[], listArcs: (node: number, add: AddArc) => void): Floor {
  const starts = new Int32Array(spots.length + 1);
  const backStarts = new Int32Array(spots.length + 1);
  const latestTail = new Int32Array(spots.length).fill(NONE);
  const heads: number[] = [];
  const crossings: number[] = [];
  let tail = 0;
  const add: AddArc = (head, crossingFrom = NONE, crossingTo = NONE) => {
    if (head === tail || latestTail[head] === tail) return;
    latestTail[head] = tail;
    backStarts[head]++;
    heads.push(head);
    if (crossingFrom === NONE || crossingTo === NONE) crossings.push(NONE, NONE);
    else crossings.push(crossingFrom, crossingTo);
  };
  for (; tail < spots.length; tail++) {
    listArcs(tail, add);
    starts[tail + 1] = heads.length;
  }
  for (let node = 1; node <= spots.length; node++) backStarts[node] += backStarts[node - 1];
  const tails = new Int32Array(heads.length);
  for (let node = 0; node < spots.length; node++)
    for (let arc = starts[node]; arc < starts[node + 1]; arc++) tails[--backStarts[heads[arc]]] = node;
  return {
    starts: shareableCopy(starts),
    heads: shareableCopy(new Int32Array(heads)),
    backStarts: shareableCopy(backStarts),
    tails: shareableCopy(tails),
    crossings: shareableCopy(new Int32Array(crossings.some((node) => node !== NONE) ? crossings : [])),
    spots: shareableCopy(new Float64Array(spots)),
  };
}

export function arcBetween({ starts, heads }: Floor, from: number, to: number): number {
  for (let arc = starts[from]; arc < starts[from + 1]; arc++) if (heads[arc] === to) return arc;
  return NONE;
}
