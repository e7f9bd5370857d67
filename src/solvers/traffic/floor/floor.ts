import type { AgentGraph } from '../../../core/structures/agent-graph.js';
import type { DistanceTable } from '../../mapf/distances.js';

export const NO_HEADING = 4;

/**
 * Costs that are learnt from the robots' routes. An arc is dear where routes run against it, so later routes avoid it, and
 * lanes form. Workers write these without locks: a lost count only changes a cost slightly.
 */
export interface Lanes {
  /** For each arc, how many recent routes take it. */
  readonly flows: Float32Array;
  readonly costs: Uint8Array;
  readonly totals: Float64Array;
}

/**
 * One version of the map as traffic sees it. A robot's pose is four times its node, plus its heading: east, south,
 * west or north. A robot without a heading always has the first.
 */
export interface Floor extends Lanes {
  readonly graph: AgentGraph;
  /** For each entry of `graph.tails`, its arc. */
  readonly backArcs: Int32Array;
  /** For each pose, the entry of `graph.tails` from which a step forward leads to it, or `NONE`. */
  readonly behind: Int32Array;
  /** For each arc, the one that leads straight back, or `NONE`. */
  readonly opposites: Int32Array;
  /** For each arc, the heading in which it runs, or `NO_HEADING`. */
  readonly headings: Uint8Array;
  /** For each arc, 1 if no way at all leads back. */
  readonly exits: Uint8Array;
  /** For each node in a dead end, the next one on the way out, and for the others `NONE`. */
  readonly waysOut: Int32Array;
  /** For each node, the share of the nodes around it on which robots have lately been stalled. */
  readonly crowding: Float32Array;
  /** The steps from each node to a few that lie far apart. */
  readonly landmarks: readonly DistanceTable[];
}

/** The quarter turns between the headings of two poses. */
export function turnsBetween(from: number, to: number): number {
  const difference = (to - from) & 3;
  return difference === 3 ? 1 : difference;
}
