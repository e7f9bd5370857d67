import { checkBoolean, checkFields, checkLimit, checkWhole, type Fields } from '../../../core/checks.js';
import { conflict, expected, inputError } from '../../../core/errors.js';
import { type Id, Ids } from '../../../core/ids.js';
import { NOWHERE } from '../../../solvers/tsp/distances.js';
import type { Reload } from '../../../solvers/vrp/model.js';
import { type Build, checkBuild, checkPositive, SIZES } from './builds.js';
import {
  addressOf,
  checkCost,
  checkEntries,
  checkSkills,
  type EntryList,
  type GivenPlace,
  type Reading,
  type Span,
} from './reading.js';

const VEHICLES: EntryList = {
  field: 'vehicles',
  most: 2000,
  known: [
    ...['id', 'start', 'end', 'capacity', 'shift', 'count', 'skills', 'breaks', 'reload'],
    ...['profile', 'speedFactor', ...SIZES],
    ...['maxStops', 'maxDistance', 'maxDuration', 'maxTravelTime'],
    ...['fixedCost', 'costPerDistance', 'costPerLength', 'costPerTime', 'costPerTravelTime'],
  ],
};
const BREAKS: EntryList = { field: 'breaks', most: 20, known: ['id', 'duration', 'window'] };

export interface CheckedBreak {
  readonly id: Id;
  readonly duration: number;
  readonly window: Span;
}

/** Its places are numbers in the problem's list. */
export interface CheckedVehicle extends Build {
  /** Its name in messages. */
  readonly entry: string;
  readonly speedFactor: number;
  /** Multiplies the costs of its legs. Where those are times, a slower vehicle's are higher. */
  readonly pace: number;
  readonly start: number;
  readonly end: number;
  readonly count: number;
  readonly capacity: number[] | undefined;
  readonly shift: Span;
  readonly skills: readonly string[];
  readonly maxStops: number;
  readonly maxDistance: number;
  readonly maxDuration: number;
  readonly maxTravelTime: number;
  readonly fixedCost: number;
  readonly costPerDistance: number;
  readonly costPerLength: number;
  readonly costPerTime: number;
  readonly costPerTravelTime: number;
  /** In the order in which they are taken. */
  readonly breaks: readonly CheckedBreak[];
  readonly reload: Reload | undefined;
}

/** Adds their places to `places`, each once. */
export function checkVehicles(
  problem: Fields,
  reading: Reading,
  places: GivenPlace[],
  areCostsTimes: boolean,
): { vehicles: CheckedVehicle[]; vehicleIds: Ids } {
  const { depot, vehicles: given = [{ start: depot }] } = problem;
  if (depot !== undefined && problem.vehicles !== undefined) throw conflict('depot', 'vehicles');
  if (depot === undefined && problem.vehicles === undefined) throw inputError('expected a depot or vehicles');
  if (depot === null) throw expected('depot', 'a place', depot);
  const depots = new Map<string, number>();
  const placeOf = (at: unknown, field: string): number => {
    const key = addressOf(at);
    if (!depots.has(key))
      depots.set(key, places.push({ at, field: depot === undefined ? field : 'depot' }) - 1);
    return depots.get(key) as number;
  };
  const vehicleIds = new Ids();
  const vehicles = checkEntries(given, VEHICLES, vehicleIds, (fields, entry) => {
    const vehicle = checkVehicle(reading, fields, (at, field) => placeOf(at, `${entry}: ${field}`));
    return { ...vehicle, entry, pace: areCostsTimes ? 1 / vehicle.speedFactor : 1 };
  });
  if (vehicles.length === 0) throw inputError('vehicles: expected at least one');
  return { vehicles, vehicleIds };
}

function checkVehicle(
  reading: Reading,
  fields: Fields,
  placeOf: (at: unknown, field: string) => number,
): Omit<CheckedVehicle, 'entry' | 'pace'> {
  const { start, end = start, count = 1, breaks = [] } = fields;
  const { maxStops = Infinity, maxDistance = Infinity, maxDuration = Infinity } = fields;
  const { fixedCost = 0, costPerDistance = 1, costPerLength = 0, costPerTime = 0 } = fields;
  const { maxTravelTime = Infinity, costPerTravelTime = 0 } = fields;
  const reload =
    fields.reload === undefined ? undefined : checkFields(fields.reload, ['at', 'service', 'last'], 'reload');
  reading.needsTravelTimes ||= maxDuration !== Infinity || costPerTime !== 0;
  reading.needsTravelTimes ||= maxTravelTime !== Infinity || costPerTravelTime !== 0;
  return {
    ...checkBuild(fields),
    speedFactor: checkPositive(fields.speedFactor ?? 1, 'speedFactor'),
    start: start === null ? NOWHERE : placeOf(start, 'start'),
    end: end === null ? NOWHERE : placeOf(end, 'end'),
    count: count === Infinity ? count : checkWhole(count, 'count', 1),
    capacity: reading.amount(fields.capacity, 'capacity'),
    shift: reading.span(fields.shift, 'shift'),
    skills: checkSkills(fields.skills),
    maxStops: maxStops === Infinity ? maxStops : checkWhole(maxStops, 'maxStops', 0),
    maxDistance: checkLimit(maxDistance, 'maxDistance'),
    maxDuration: reading.time(maxDuration, 'maxDuration'),
    maxTravelTime: reading.time(maxTravelTime, 'maxTravelTime'),
    fixedCost: checkCost(fixedCost, 'fixedCost'),
    costPerDistance: checkCost(costPerDistance, 'costPerDistance'),
    costPerLength: checkCost(costPerLength, 'costPerLength'),
    costPerTime: checkCost(costPerTime, 'costPerTime'),
    costPerTravelTime: checkCost(costPerTravelTime, 'costPerTravelTime'),
    breaks: checkBreaks(reading, breaks),
    reload: reload && {
      place: placeOf(reload.at ?? start, 'reload: at'),
      service: reading.duration(reload.service ?? 0, 'reload: service'),
      last: checkBoolean(reload.last ?? false, 'reload: last'),
    },
  };
}

function checkBreaks(reading: Reading, given: unknown): CheckedBreak[] {
  const breaks = checkEntries(given, BREAKS, new Ids(), ({ duration, window }, _, id): CheckedBreak => {
    if (window === undefined) throw expected('window', 'two times', window);
    return {
      id,
      duration: reading.duration(duration, 'duration'),
      window: reading.span(window, 'window'),
    };
  });
  const ordered = breaks.toSorted(
    (first, second) => first.window[1] - second.window[1] || first.window[0] - second.window[0],
  );
  // Each run of breaks that follow one another without a gap is tried as early as it can be.
  let [free, run] = [0, [] as number[]];
  for (const rest of ordered) {
    const [opens, closes] = rest.window;
    run = [...(opens < free ? run : []), breaks.indexOf(rest)];
    if (free > closes) {
      const names = run.sort((first, second) => first - second).map((index) => `breaks[${index}]`);
      throw inputError(
        `${names.join(' and ')} overlap, when they are taken in the order in which their windows close`,
      );
    }
    free = Math.max(free, opens) + rest.duration;
  }
  return ordered;
}
