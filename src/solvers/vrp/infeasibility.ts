import type { Reason, Rule } from '../types.js';
import type { Driving } from './evaluator/driving.js';
import { Round } from './evaluator/round.js';
import { Rules, type Vehicle } from './evaluator/rules.js';
import { type TourModel, withSlack } from './model.js';
import { Shortcuts } from './shortcuts.js';
import { indexBySkills } from './skill-index.js';

/** The vehicle that comes furthest down this list gives the reason. */
const BY_PROGRESS: readonly Reason[] = ['unreachable', 'skills', 'capacity', 'window', 'limit'];

/**
 * Gives the reason why no vehicle could serve a stop, if that is so. By `direct` legs, `window` and `limit` say only
 * that none could serve it alone. By the `best` ways, they hold whichever stops it passes.
 */
export function infeasibilityFinder(
  model: TourModel,
  legs: 'direct' | 'best',
): (stop: number) => Reason | undefined {
  const rules = new Rules(model);
  const round = new Round(rules);
  const ableFor = indexBySkills(rules);
  const reloads = new Set(model.fleets.flatMap(({ reload }) => reload?.place ?? []));
  const ways = [...new Set([...new Array(model.stops).keys(), ...reloads])];
  const reachers = oncePer((driving) => reacherOf(driving, ways));
  const shorteners = oncePer((driving) => shortenerOf(rules, driving, ways));
  const reaches = (vehicle: Vehicle, stops: readonly number[]): boolean =>
    reachers(vehicle.driving)(vehicle, stops);

  function reasonAgainst(vehicle: Vehicle, stops: readonly number[]): Reason | undefined {
    if (!reaches(vehicle, stops)) return 'unreachable';
    if (!holds(model, vehicle, stops[0])) return 'capacity';
    round.become(vehicle);
    round.assign(stops);
    if (round.isLegal) return undefined;
    const { driving } = vehicle;
    const distance =
      legs === 'best' && driving.mayHaveShortcuts ? shorteners(driving)(round) : round.distance;
    if (distance === Infinity) return 'unreachable';
    const broken = new Set<Rule>();
    round.listBreaks(round.toPlanned().stops);
    round.judge({ visit() {}, violation: (rule) => broken.add(rule) });
    if (broken.has('window') || broken.has('shift') || broken.has('break')) return 'window';
    const isTooFar = distance > withSlack(vehicle.maxDistance);
    const isTooLong = broken.has('maxDuration') || broken.has('maxTravelTime');
    return isTooFar || isTooLong || broken.has('maxStops') ? 'limit' : undefined;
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

function oncePer<Made>(make: (driving: Driving) => Made): (driving: Driving) => Made {
  const made = new Map<Driving, Made>();
  return (driving) => {
    if (!made.has(driving)) made.set(driving, make(driving));
    return made.get(driving) as Made;
  };
}

/** Tells whether a vehicle can get to some stops and from them to its end. */
function reacherOf(
  driving: Driving,
  ways: readonly number[],
): (vehicle: Vehicle, stops: readonly number[]) => boolean {
  if (!driving.costs.table && !driving.durations) return () => true;
  const canGo = reachOf(ways, (from, to) => driving.hasLeg(from, to));
  const canReturn = reachOf(ways, (to, from) => driving.hasLeg(from, to));
  return ({ start, end }, stops) => stops.every((stop) => canGo(start, stop) && canReturn(end, stop));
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
  { places: count, services, stops }: Rules,
  driving: Driving,
  ways: readonly number[],
): (round: Round) => number {
  const times = new Shortcuts(
    count,
    ways,
    (from, to) => driving.timeBetween(from, to),
    (place) => (place < stops ? services[place] : 0),
  );
  const distances = new Shortcuts(count, ways, (from, to) =>
    driving.hasLeg(from, to) ? driving.lengthBetween(from, to) : Infinity,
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
  hasLeg: (from: number, to: number) => boolean,
): (origin: number, stop: number) => boolean {
  const known: Set<number>[] = [];
  return (origin, stop) => {
    if (hasLeg(origin, stop)) return true;
    known[origin] ??= connected(ways, hasLeg, origin);
    return known[origin].has(stop);
  };
}

/** In a given matrix, a stop may be reachable only by way of other places. */
function connected(
  places: readonly number[],
  hasLeg: (from: number, to: number) => boolean,
  origin: number,
): Set<number> {
  const reached = new Set([origin]);
  let missing = places;
  for (const from of reached) missing = missing.filter((to) => !hasLeg(from, to) || !reached.add(to));
  return reached;
}
