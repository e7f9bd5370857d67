import type { Distances } from '../tsp/distances.js';
import type { Reason, Rule } from '../types.js';
import { Round } from './evaluator/round.js';
import { Rules, type Vehicle } from './evaluator/rules.js';
import { type TourModel, withSlack } from './model.js';
import { Shortcuts } from './shortcuts.js';
import { indexBySkills } from './skill-index.js';

/** The vehicle that comes furthest down this list gives the reason. */
const BY_PROGRESS: readonly Reason[] = ['unreachable', 'skills', 'capacity', 'window', 'limit'];

/** Whether a way through other stops may be quicker or shorter than the direct leg. */
export function mayHaveShortcuts({ model, costs }: Rules): boolean {
  return !costs.hasNoShortcuts || model.durations !== undefined || model.lengths !== undefined;
}

/**
 * Gives the reason why no vehicle could serve a stop, if that is so. By `direct` legs, `window` and `limit` say only
 * that none could serve it alone. By the `best` ways, they hold whichever stops it passes.
 */
export function infeasibilityFinder(
  model: TourModel,
  distances: Distances,
  legs: 'direct' | 'best',
): (stop: number) => Reason | undefined {
  const rules = new Rules(model, distances);
  const round = new Round(rules);
  const ableFor = indexBySkills(rules);
  const leg = (from: number, to: number): number =>
    distances.between(from, to) + (rules.durations?.between(from, to) ?? 0);
  const reloads = new Set(model.fleets.flatMap(({ reload }) => reload?.place ?? []));
  const ways = [...new Set([...new Array(model.stops).keys(), ...reloads])];
  const canGo = reachOf(ways, leg);
  const canReturn = reachOf(ways, (to, from) => leg(from, to));
  const mayHaveGaps = distances.table || rules.durations;
  const shorten = legs === 'best' && mayHaveShortcuts(rules) ? shortenerOf(rules, ways, leg) : undefined;
  const reaches = ({ start, end }: Vehicle, stops: readonly number[]): boolean =>
    !mayHaveGaps || stops.every((stop) => canGo(start, stop) && canReturn(end, stop));

  function reasonAgainst(vehicle: Vehicle, stops: readonly number[]): Reason | undefined {
    if (!reaches(vehicle, stops)) return 'unreachable';
    if (!holds(model, vehicle, stops[0])) return 'capacity';
    round.become(vehicle);
    round.assign(stops);
    if (round.isLegal) return undefined;
    const distance = shorten ? shorten(round) : round.distance;
    if (distance === Infinity) return 'unreachable';
    const broken = new Set<Rule>();
    round.listBreaks(round.toPlanned().stops);
    round.judge({ visit() {}, violation: (rule) => broken.add(rule) });
    if (broken.has('window') || broken.has('shift') || broken.has('break')) return 'window';
    const isTooFar = distance > withSlack(vehicle.maxDistance);
    return isTooFar || broken.has('maxStops') || broken.has('maxDuration') ? 'limit' : undefined;
  }

  // Most stops suit the vehicle that suited the one before, so that is tried first.
  let suited = 0;
  return (stop) => {
    const job = rules.jobOf(stop);
    const stops = rules.partnerOf(job) < 0 ? [job] : [job, rules.partnerOf(job)];
    const able = ableFor(job);
    let progress = 0;
    for (let tried = 0; tried < able.length; tried++, suited++) {
      const reason = reasonAgainst(able[suited % able.length], stops);
      if (!reason) return undefined;
      progress = Math.max(progress, BY_PROGRESS.indexOf(reason));
    }
    const lacksSkills = (vehicle: Vehicle): boolean =>
      rules.skillsLacking(vehicle, job) > 0 && reaches(vehicle, stops);
    return progress === 0 && rules.vehicles.some(lacksSkills) ? 'skills' : BY_PROGRESS[progress];
  };
}

function holds({ dimensions, demands, pickups }: TourModel, { capacity }: Vehicle, job: number): boolean {
  for (let dimension = 0; dimension < dimensions; dimension++) {
    const own = dimensions * job + dimension;
    if (Math.max(demands[own], pickups ? pickups[own] : 0) > withSlack(capacity[dimension])) return false;
  }
  return true;
}

/** Gives each leg of a round the least time of any way, and returns the least distance: `Infinity` if there is no way. */
function shortenerOf(
  rules: Rules,
  ways: readonly number[],
  leg: (from: number, to: number) => number,
): (round: Round) => number {
  const { costs, lengths = costs, services, stops } = rules;
  const times = new Shortcuts(
    costs.places,
    ways,
    (from, to) => (leg(from, to) < Infinity ? rules.timeOf(from, to, costs.between(from, to)) : Infinity),
    (place) => (place < stops ? services[place] : 0),
  );
  const distances = new Shortcuts(costs.places, ways, (from, to) =>
    leg(from, to) < Infinity ? lengths.between(from, to) : Infinity,
  );
  return (round) => {
    const { places, size, vehicle } = round;
    let distance = 0;
    for (let position = 0; position <= size; position++) {
      const [from, to, isEnd] = [places[position], places[position + 1], position === size];
      round.times[position] = times.between(from, to, isEnd);
      if (round.times[position] === Infinity) return Infinity;
      if (vehicle.maxDistance < Infinity) distance += distances.between(from, to, isEnd);
    }
    round.judge();
    return distance;
  };
}

/** Searches from an origin only when a direct way is missing, and then only once. */
function reachOf(
  ways: readonly number[],
  cost: (from: number, to: number) => number,
): (origin: number, stop: number) => boolean {
  const known: Set<number>[] = [];
  return (origin, stop) => {
    if (cost(origin, stop) < Infinity) return true;
    known[origin] ??= connected(ways, cost, origin);
    return known[origin].has(stop);
  };
}

/** In a given matrix, a stop may be reachable only by way of other places. */
function connected(
  places: readonly number[],
  cost: (from: number, to: number) => number,
  origin: number,
): Set<number> {
  const reached = new Set([origin]);
  let missing = places;
  for (const from of reached)
    missing = missing.filter((to) => cost(from, to) === Infinity || !reached.add(to));
  return reached;
}
