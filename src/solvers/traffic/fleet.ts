import { HORIZON } from './settings.js';

/** A plan is a robot's pose now, and after each of the next steps. */
export const PLAN_LENGTH: number = HORIZON + 1;

/**
 * Bits of a robot's `traits`. A dwelling robot is only fixed, and a held one is also a wall for routes. A robot is stuck
 * in the step after it has been given right of way, and also jammed if that has failed it before. One that
 * is queueing stands still and makes way, as if it had no goal.
 */
export const [PRESENT, TURNS, FIXED, HELD, STUCK, JAMMED, QUEUEING] = [1, 2, 4, 8, 16, 32, 64];

/** The robots at the start of one time step, by slot. No two of their plans collide. */
export interface Fleet {
  readonly time: number;
  /** Counts the changes that bear on routes: edits, and holds that begin or end. */
  readonly revision: number;
  /** `HORIZON`, or one less where time is short. Then every plan ends with a wait. */
  readonly horizon: number;
  readonly traits: Uint8Array;
  readonly plans: Int32Array;
  /** Nodes, or `NONE`. */
  readonly goals: Int32Array;
  readonly dwells: Uint8Array;
  /** A positive number that no other goal has had, or 0. */
  readonly trips: Int32Array;
  /** The steps since each came closer to its goal than before. */
  readonly stalls: Int32Array;
  /** A robot has right of way over those with less. Most have 0. */
  readonly precedence: Float64Array;
}

/** One of the equal parts into which a step's work is divided. */
export interface Part {
  readonly index: number;
  readonly count: number;
}
