import { type Distances, NOWHERE } from './distances.js';
import { type Fleet, type TourModel, withSlack } from './model.js';

export type Reason = 'unreachable' | 'capacity' | 'window' | 'no-vehicle';

const BY_PROGRESS: readonly (Reason | undefined)[] = ['unreachable', 'capacity', 'window', undefined];

/** For each stop, why no vehicle could serve it even alone, if that is so. */
export function findObstacles(model: TourModel, distances: Distances): (Reason | undefined)[] {
  const progress = new Uint8Array(model.stops);
  for (const fleet of model.fleets) {
    const there = connected(model.stops, (from, to) => distances.between(from, to), fleet.start);
    const back = connected(model.stops, (to, from) => distances.between(from, to), fleet.end);
    for (let stop = 0; stop < model.stops; stop++) {
      const reason = there[stop] && back[stop] ? obstacleFor(model, distances, fleet, stop) : 'unreachable';
      progress[stop] = Math.max(progress[stop], BY_PROGRESS.indexOf(reason));
    }
  }
  return Array.from(progress, (step) => BY_PROGRESS[step]);
}

/** In a given matrix, a stop may be reachable only by way of other stops. */
function connected(stops: number, cost: (from: number, to: number) => number, origin: number): Uint8Array {
  const reached = new Uint8Array(stops);
  let missing = Array.from(reached.keys());
  for (const stack = [origin]; stack.length > 0 && missing.length > 0; ) {
    const from = stack.pop() as number;
    missing = missing.filter((to) => {
      if (from !== NOWHERE && cost(from, to) === Infinity) return true;
      reached[to] = 1;
      stack.push(to);
      return false;
    });
  }
  return reached;
}

function obstacleFor(model: TourModel, distances: Distances, fleet: Fleet, stop: number): Reason | undefined {
  const { dimensions, demands, earliest, latest, services, speed } = model;
  if (fleet.capacity.some((most, dimension) => demands[dimensions * stop + dimension] > withSlack(most)))
    return 'capacity';
  const timeOf = (cost: number): number => (cost < Infinity ? cost / speed : 0);
  const begins = Math.max(fleet.from + timeOf(distances.between(fleet.start, stop)), earliest[stop]);
  const returns = begins + services[stop] + timeOf(distances.between(stop, fleet.end));
  return begins > withSlack(latest[stop]) || returns > withSlack(fleet.until) ? 'window' : undefined;
}
