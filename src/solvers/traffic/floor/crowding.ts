// A jam grows for as long as robots drive into it, and inside it hardly any can move. So robots keep away from where
// others are stalled, which also draws those at its rim out of it.

import { type Fleet, PLAN_LENGTH } from '../fleet.js';
import { STEP } from '../settings.js';
import type { Floor } from './floor.js';

/** A robot counts from this many steps without progress on, since a turn takes one. */
const LEAST_STALL = 2;
/** The share of the crowding that is forgotten in each step. */
const FADING = 0.05;
const LEAST_CROWDING = 0.001;
/** The cost of a node amid nothing but stalled robots. */
const FULL_PRESSURE = 180 * STEP;

/** Spreads each node's crowding to its neighbours, and adds the robots that are stalled now. */
export function noteCrowding({ graph: { starts, heads }, crowding }: Floor, { plans, stalls }: Fleet): void {
  for (let node = 0; node < crowding.length; node++) {
    if (crowding[node] === 0) continue;
    const own = crowding[node] < LEAST_CROWDING ? 0 : (1 - FADING) * crowding[node];
    crowding[node] = own;
    for (let arc = starts[node]; arc < starts[node + 1]; arc++) {
      const moved = Math.max(own - crowding[heads[arc]], 0) / (starts[node + 1] - starts[node] + 1);
      crowding[heads[arc]] += moved;
      crowding[node] -= moved;
    }
  }
  for (let robot = 0; robot < stalls.length; robot++)
    if (stalls[robot] >= LEAST_STALL) crowding[plans[robot * PLAN_LENGTH] >> 2] += FADING;
}

export function pressureAt({ crowding }: Floor, node: number): number {
  return FULL_PRESSURE * crowding[node] * crowding[node];
}
