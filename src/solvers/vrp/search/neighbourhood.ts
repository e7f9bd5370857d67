import type { Steps } from '../../../core/steps.js';
import { cheapestOf, delaunayNeighbours, mapInSteps, ringsAround } from '../../tsp/neighbours.js';
import type { Driving } from '../evaluator/driving.js';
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
  const { model, vehicles, earliest, latest, services } = rules;
  const depots = new Set(vehicles.flatMap(({ start, end, reload }) => [start, end, reload?.place ?? start]));
  // One for each table. Two stops are as near as the cheapest makes them.
  const drivings = [...new Map(vehicles.map(({ table, driving }) => [table, driving])).values()];
  let isSymmetric = true;
  for (const { costs } of drivings) isSymmetric &&= yield* costs.isSymmetric([...stops, ...depots]);
  const fromStart = yield* mapInSteps(model.stops, vehicles.length, (stop) =>
    vehicles.reduce(
      (least, { start, driving }) => Math.min(least, driving.costs.between(start, stop)),
      Number.MAX_VALUE,
    ),
  );
  const source = model.tables[0].costs;
  const spread =
    'points' in source && stops.length > 2 * SEARCH.neighbours.known
      ? yield* delaunayNeighbours(source.points, source.metric, stops)
      : undefined;
  function toFollow(driving: Driving, from: number, to: number, cost: number): number {
    if (!rules.isTimed || !(cost > 0 && cost < Infinity)) return cost;
    const drive = driving.timeOf(from, to, cost);
    const wait = Math.max(0, earliest[to] - latest[from] - services[from] - drive);
    const delay = Math.max(0, earliest[from] + services[from] + drive - latest[to]);
    return drive > 0 && drive < Infinity
      ? cost * (1 + (SEARCH.proximity.wait * wait + SEARCH.proximity.delay * delay) / drive)
      : cost;
  }
  function proximityOf(stop: number, other: number): number {
    let least = Infinity;
    for (const driving of drivings) {
      const there = driving.costs.between(stop, other);
      const back = isSymmetric ? there : driving.costs.between(other, stop);
      least = Math.min(least, toFollow(driving, stop, other, there), toFollow(driving, other, stop, back));
    }
    return least;
  }
  const leastBetween = (stop: number, other: number): number =>
    drivings.reduce(
      (least, { costs }) => Math.min(least, costs.between(stop, other), costs.between(other, stop)),
      Infinity,
    );
  const fleets = yield* mapInSteps(model.stops, vehicles.length, (stop) => fleetBitsFor(rules, stop));
  const neighbours: number[][] = new Array(model.stops).fill([]);
  const usual = yield* mapInSteps(
    stops.length,
    spread ? 20 * SEARCH.neighbours.known : 4 * stops.length * drivings.length,
    (index) => {
      const stop = stops[index];
      const others = spread
        ? ringsAround(spread, index, 2 * SEARCH.neighbours.known).map((other) => stops[other])
        : stops;
      neighbours[stop] = cheapestOf(others, SEARCH.neighbours.known, (other) =>
        other === stop || (fleets[stop] & fleets[other]) === 0 ? Infinity : proximityOf(stop, other),
      );
      const near = neighbours[stop].slice(0, SEARCH.neighbours.near);
      return near.reduce((sum, other) => sum + leastBetween(stop, other) / near.length, 0);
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
