import { checkBoolean, checkFields, type Fields } from '../../core/checks.js';
import { conflict, inputError } from '../../core/errors.js';
import type { Ids } from '../../core/ids.js';
import { parseSpeed } from '../../core/units.js';
import { COST_UNITS, type CostUnit } from '../../maps/cost-units.js';
import { NOWHERE } from '../../solvers/tsp/distances.js';
import type { TourModel } from '../../solvers/vrp/model.js';
import { modelOf } from './input/model.js';
import { type CheckedCall, checkOrders, type Orders } from './input/orders.js';
import { type GivenPlace, Reading } from './input/reading.js';
import { type CheckedVehicle, checkVehicles } from './input/vehicles.js';

const PROBLEM_FIELDS = [
  'name',
  'depot',
  'vehicles',
  'stops',
  'shipments',
  'balance',
  'speed',
  'profile',
  'kerbside',
  'matrices',
  'matrix',
  'durations',
  'distances',
  'geographic',
  'metric',
];

/** A problem that is checked but for its places, whose meaning depends on the map. */
export interface CheckedProblem extends Orders {
  readonly fields: Fields;
  readonly vehicles: readonly CheckedVehicle[];
  readonly vehicleIds: Ids;
  /** The calls' places, then the vehicles'. */
  readonly places: readonly GivenPlace[];
  readonly model: Omit<TourModel, 'tables'>;
}

export function checkProblem(given: unknown, mapUnit: CostUnit | undefined): CheckedProblem {
  const fields = checkFields(given, PROBLEM_FIELDS);
  const { speed, balance = false } = fields;
  const hasDurations = hasAllDurations(fields);
  if (hasDurations && speed !== undefined) throw conflict('durations', 'speed');
  const reading = new Reading();
  reading.isKerbside = checkBoolean(fields.kerbside ?? false, 'kerbside');
  const { calls, stopIds, shipmentIds } = checkOrders(fields, reading);
  const places: GivenPlace[] = [...calls];
  const { vehicles, vehicleIds } = checkVehicles(
    fields,
    reading,
    places,
    Boolean(mapUnit && COST_UNITS[mapUnit].seconds),
  );
  const loose = calls.some(({ within }) => within !== undefined);
  if (loose && vehicles.some(({ start }) => start === NOWHERE)) throw conflict('within', 'a start of null');
  const isGeographic = fields.geographic === true || fields.metric === 'geographic';
  const model = modelOf(calls, vehicles, places, {
    dimensions: reading.dimensions ?? 0,
    speed: hasDurations ? 1 : speedOf(speed, mapUnit ?? (isGeographic ? 'metres' : undefined), reading),
    balance: checkBoolean(balance, 'balance'),
  });
  return { fields, calls, stopIds, shipmentIds, vehicles, vehicleIds, places, model };
}

/** Whether every table that a problem gives has its own travel times. */
function hasAllDurations(fields: Fields): boolean {
  const own = fields.matrix === undefined && fields.durations === undefined ? [] : [fields];
  const tables = [...own, ...Object.values(Object(fields.matrices))];
  return tables.length > 0 && tables.every((table) => Object(table).durations !== undefined);
}

/** The calls come after the problem's own, so the vehicles' places move up. */
export function withCalls(problem: CheckedProblem, added: readonly CheckedCall[]): CheckedProblem {
  const { dimensions, speed, balance = false } = problem.model;
  const moved = (place: number): number => (place === NOWHERE ? place : place + added.length);
  const calls = [...problem.calls, ...added];
  const vehicles = problem.vehicles.map(({ start, end, reload, ...vehicle }) => ({
    ...vehicle,
    start: moved(start),
    end: moved(end),
    reload: reload && { ...reload, place: moved(reload.place) },
  }));
  const places = [...calls, ...problem.places.slice(problem.calls.length)];
  return {
    ...problem,
    calls,
    vehicles,
    places,
    model: modelOf(calls, vehicles, places, { dimensions, speed, balance }),
  };
}

/** The cost that a vehicle covers in a unit of time. */
function speedOf(
  speed: unknown,
  unit: CostUnit | undefined,
  { needsTravelTimes, hasClockTimes }: Reading,
): number {
  const { metres = 1, seconds } = unit ? COST_UNITS[unit] : {};
  if (seconds) {
    if (speed === undefined || Number(speed) === 1 / seconds) return 1 / seconds;
    throw inputError(
      `speed: the map's costs are already ${unit}, so a speed would be applied twice; leave it out`,
    );
  }
  if (speed === undefined && needsTravelTimes && (unit || hasClockTimes)) {
    const need = 'so windows and shifts need a speed, such as "30km/h" (--speed)';
    throw inputError(
      unit
        ? `costs are ${unit}, ${need}`
        : `times are clock times, ${need}, if costs are distances. If a graph's costs are times, give its costUnit instead (--cost-unit seconds)`,
    );
  }
  const hasUnit = speed !== undefined && Number.isNaN(Number(speed));
  return parseSpeed(speed ?? 1, 'speed') / (hasUnit ? metres : 1);
}
