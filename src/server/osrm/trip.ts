import type { Waypoint } from '../../maps/capabilities.js';
import { Refusal, searchWithin } from '../limits.js';
import { type Call, joinStreets, listed, placeOf } from './call.js';
import { RouteWriter } from './routes.js';

interface Ends {
  readonly isRound: boolean;
  readonly keepsFirst: boolean;
  readonly keepsLast: boolean;
}

/** The waypoints' indexes in the order of their visits. */
async function bestOrder(call: Call, waypoints: readonly Waypoint[], ends: Ends): Promise<number[]> {
  const { backend, profile, request } = call;
  const { isRound, keepsFirst, keepsLast } = ends;
  const [last, anywhere] = [waypoints.length - 1, waypoints.length];
  const start = keepsFirst || (isRound && !keepsLast) ? 0 : isRound ? last : anywhere;
  const end = keepsLast ? last : isRound ? start : null;
  const plan = await searchWithin(backend.limits, request.signal, async (options) => {
    const table = await backend.planner.matrix(waypoints.map(placeOf), { profile, signal: request.signal });
    // A trip that may begin at any waypoint starts at one more place, from which each is reached at once.
    const matrix = [
      ...table.toJSON().map((row) => [...row.map((cost) => (cost < Infinity ? cost : null)), 0]),
      new Array(anywhere + 1).fill(0),
    ];
    const stops = [...waypoints.keys()]
      .filter((at) => at !== start && at !== end)
      .map((at) => ({ id: at, at }));
    return backend.solver.tour({ matrix, stops, vehicles: [{ start, end }] }, options);
  });
  if (plan.unassigned.length > 0)
    throw new Refusal('NoTrips', `no trip can take in coordinate ${plan.unassigned[0].id}`);
  const visits = plan.rounds.flatMap(({ stops }) => stops.map(({ id }) => id as number));
  return [...(start === 0 ? [0] : []), ...visits, ...(keepsLast ? [last] : [])];
}

export async function trip(call: Call): Promise<object> {
  const { query, backend } = call;
  const writer = new RouteWriter(call);
  const ends = {
    isRound: query.flag('roundtrip', true),
    keepsFirst: query.choice('source', ['any', 'first']) === 'first',
    keepsLast: query.choice('destination', ['any', 'last']) === 'last',
  };
  return backend.tours.pass(async () => {
    const waypoints = joinStreets(call);
    const order = await bestOrder(call, waypoints, ends);
    const visited = (ends.isRound ? [...order, order[0]] : order).map((index) => waypoints[index]);
    return {
      trips: [await writer.through(visited, 'NoTrips')],
      waypoints: listed(call, waypoints)?.map((waypoint, index) => ({
        ...waypoint,
        trips_index: 0,
        waypoint_index: order.indexOf(index),
      })),
    };
  });
}
