import { NONE } from '../../core/structures/agent-graph.js';
import type { Floor } from './floor.js';
import { STEP, T } from './settings.js';

/** The entries of `totals`: how many routes `flows` counts, their arcs, the arcs added since the last pricing, and the robots. */
const [ROUTES, LENGTH, UNPRICED, ROBOTS] = [0, 1, 2, 3];

/** Counts a route. `robots` is how many have a goal. */
export function addRoute(floor: Floor, arcs: Int32Array, robots: number): void {
  const { flows, totals } = floor;
  for (let index = 0; index < arcs.length; index++) flows[arcs[index]]++;
  totals[ROUTES]++;
  totals[LENGTH] += arcs.length;
  totals[UNPRICED] += arcs.length;
  totals[ROBOTS] = robots;
  // Pricing visits every arc, so it waits until the routes have covered a fair share of them.
  if (4 * totals[UNPRICED] >= flows.length) priceLanes(floor);
}

export function priceLanes({ graph, opposites, backArcs, flows, costs, totals }: Floor): void {
  const { backStarts } = graph;
  const [routes, robots] = [totals[ROUTES], totals[ROBOTS]];
  totals[UNPRICED] = 0;
  // Turns a flow into the robots that take the arc in one time step.
  const scale = Math.min(routes, robots) / Math.max(totals[LENGTH], 1);
  const { opp, oppMost, busy, own, oppPow } = T;
  for (let node = 0; node < backStarts.length - 1; node++) {
    let inflow = 0;
    for (let entry = backStarts[node]; entry < backStarts[node + 1]; entry++)
      inflow += scale * flows[backArcs[entry]];
    for (let entry = backStarts[node]; entry < backStarts[node + 1]; entry++) {
      const arc = backArcs[entry];
      const oncoming = opposites[arc] === NONE ? 0 : scale * flows[opposites[arc]];
      const along = scale * flows[arc];
      const against = Math.max(oncoming - own * along, 0);
      const extra =
        Math.min(opp * (oppPow === 1 ? against : against ** oppPow), oppMost) +
        busy * inflow * inflow +
        T.jam * (inflow - along);
      costs[arc] = Math.min(Math.round(STEP * (1 + extra)), 255);
    }
  }
  const kept = (T.memory * Math.max(robots, 64)) / routes;
  if (kept >= 0.9) return;
  for (let arc = 0; arc < flows.length; arc++) flows[arc] *= kept;
  totals[ROUTES] *= kept;
  totals[LENGTH] *= kept;
}
