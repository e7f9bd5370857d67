import type { Steps } from '../../../core/steps.js';
import { cheapestOf, delaunayNeighbours, mapInSteps, ringsAround } from '../../tsp/neighbours.js';
import type { Rules } from '../evaluator/rules.js';
import { SEARCH } from './settings.js';

/** What a search learns of the places before it begins. */
export interface Neighbourhood {
  /** For each stop, those that best come just before or after it. */
  readonly neighbours: readonly (readonly number[])[];
  /** The usual cost from a stop to its near neighbours. */
  readonly usualCost: number;
  /** The cost to each stop from the nearest start. */
  readonly fromStart: Float64Array;
  readonly isSymmetric: boolean;
}

export function* survey(rules: Rules, stops: readonly number[]): Steps<Neighbourhood> {
  const { costs, model, vehicles, earliest, latest, services } = rules;
  const depots = new Set(vehicles.flatMap(({ start, end, reload }) => [start, end, reload?.place ?? start]));
  const isSymmetric = yield* costs.isSymmetric([...stops, ...depots]);
  const fromStart = yield* mapInSteps(model.stops, vehicles.length, (stop) =>
    vehicles.reduce((least, { start }) => Math.min(least, costs.between(start, stop)), Number.MAX_VALUE),
  );
  const source = model.costs;
  const spread =
    'points' in source && stops.length > 2 * SEARCH.neighbours.known
      ? yield* delaunayNeighbours(source.points, source.metric, stops)
      : undefined;
  function toFollow(from: number, to: number, cost: number): number {
    if (!rules.isTimed || !(cost > 0 && cost < Infinity)) return cost;
    const drive = rules.timeOf(from, to, cost);
    const wait = Math.max(0, earliest[to] - latest[from] - services[from] - drive);
    const delay = Math.max(0, earliest[from] + services[from] + drive - latest[to]);
    return drive > 0 && drive < Infinity
      ? cost * (1 + (SEARCH.proximity.wait * wait + SEARCH.proximity.delay * delay) / drive)
      : cost;
  }
  const fleets = yield* mapInSteps(model.stops, vehicles.length, (stop) => fleetBitsFor(rules, stop));
  const neighbours: number[][] = new Array(model.stops).fill([]);
  const usual = yield* mapInSteps(
    stops.length,
    spread ? 20 * SEARCH.neighbours.known : 4 * stops.length,
    (index) => {
      const stop = stops[index];
      const others = spread
        ? ringsAround(spread, index, 2 * SEARCH.neighbours.known).map((other) => stops[other])
        : stops;
      neighbours[stop] = cheapestOf(others, SEARCH.neighbours.known, (other) => {
        if (other === stop || (fleets[stop] & fleets[other]) === 0) return Infinity;
        const there = costs.between(stop, other);
        return Math.min(
          toFollow(stop, other, there),
          toFollow(other, stop, isSymmetric ? there : costs.between(other, stop)),
        );
      });
      const near = neighbours[stop].slice(0, SEARCH.neighbours.near);
      return near.reduce(
        (sum, other) => sum + Math.min(costs.between(stop, other), costs.between(other, stop)) / near.length,
        0,
      );
    },
  );
  const usualCost = usual.reduce((sum, cost) => sum + cost, 0) / stops.length;
  return { neighbours, usualCost, fromStart: Float64Array.from(fromStart), isSymmetric };
}

/** A bit for each fleet with the skills for a stop. Past 32, fleets share bits. Stops that share none are no neighbours. */
function fleetBitsFor(rules: Rules, stop: number): number {
  const job = rules.jobOf(stop);
  let bits = 0;
  for (const vehicle of rules.vehicles)
    if (rules.skillsLacking(vehicle, job) === 0) bits |= 1 << vehicle.fleet;
  return bits;
}
