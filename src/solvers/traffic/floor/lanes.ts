import { NONE } from '../../../core/structures/agent-graph.js';
import { STEP } from '../settings.js';
import type { Floor } from './floor.js';

/**
 * The entries of `totals`: how many routes `flows` counts, their arcs, the arcs added since the last pricing, the robots
 * with goals, and by how much a recent route's arc cost more than a step, with its turns.
 */
const [ROUTES, LENGTH, UNPRICED, ROBOTS, SURCHARGE] = [0, 1, 2, 3, 4];
export const TOTALS = 5;

/**
 * The steps that an arc costs on top of its own, for each robot a time step that comes against it or from the side.
 * Meeting one is worse on a busy node and in an aisle, and a busy node is slow in itself.
 */
const DELAYS = {
  oncoming: 1,
  oncomingIfBusy: 8,
  oncomingInAisle: 8,
  mostOncoming: 3,
  crossing: 0.6,
  busy: 1,
};
/** The lanes remember this many routes for each robot. */
const MEMORY = { routes: 6, leastRobots: 64 };
const SURCHARGE_ROUTES = 16;

export function surchargeOf({ totals }: Floor): number {
  return totals[SURCHARGE];
}

/** Counts a route. `robots` is how many have a goal. */
export function addRoute(floor: Floor, arcs: Int32Array, cost: number, robots: number): void {
  const { flows, totals } = floor;
  if (arcs.length === 0) return;
  for (let index = 0; index < arcs.length; index++) flows[arcs[index]]++;
  totals[ROUTES]++;
  totals[LENGTH] += arcs.length;
  totals[UNPRICED] += arcs.length;
  totals[ROBOTS] = robots;
  totals[SURCHARGE] += (cost / arcs.length - STEP - totals[SURCHARGE]) / SURCHARGE_ROUTES;
  // Pricing visits every arc, so it waits until the routes have covered a fair share of them.
  if (4 * totals[UNPRICED] >= flows.length) priceLanes(floor);
}

export function priceLanes(floor: Floor): void {
  const { graph, opposites, backArcs, flows, costs, totals } = floor;
  const { backStarts } = graph;
  totals[UNPRICED] = 0;
  // Turns a flow into how many other robots take the arc in one time step.
  const scale = Math.max(Math.min(totals[ROUTES], totals[ROBOTS] - 1), 0) / Math.max(totals[LENGTH], 1);
  for (let node = 0; node < backStarts.length - 1; node++) {
    const [first, end] = [backStarts[node], backStarts[node + 1]];
    let inflow = 0;
    for (let entry = first; entry < end; entry++) inflow += scale * flows[backArcs[entry]];
    const meeting =
      DELAYS.oncoming + DELAYS.oncomingIfBusy * inflow + (end - first <= 2 ? DELAYS.oncomingInAisle : 0);
    for (let entry = first; entry < end; entry++) {
      const arc = backArcs[entry];
      const oncoming = opposites[arc] === NONE ? 0 : scale * flows[opposites[arc]];
      const delay =
        Math.min(meeting * oncoming, DELAYS.mostOncoming) +
        DELAYS.crossing * (inflow - scale * flows[arc]) +
        DELAYS.busy * inflow * inflow;
      costs[arc] = Math.min(Math.max(Math.round(STEP * (1 + delay)), STEP), 255);
    }
  }
  forgetOldRoutes(floor);
}

function forgetOldRoutes({ flows, totals }: Floor): void {
  const kept = (MEMORY.routes * Math.max(totals[ROBOTS], MEMORY.leastRobots)) / totals[ROUTES];
  if (kept >= 1) return;
  for (let arc = 0; arc < flows.length; arc++) flows[arc] *= kept;
  totals[ROUTES] *= kept;
  totals[LENGTH] *= kept;
}
