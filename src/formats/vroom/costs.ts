// What a leg costs each vehicle: by the request's matrices, or by the map.
import { checkFields, checkFinite, checkList, type Fields, isObject } from '../../core/checks.js';
import { conflict, expected, inputError, show, type WayfleetError } from '../../core/errors.js';
import type { TourProblem, Vehicle } from '../../planner/tours/types.js';

type Matrix = number[][];
type Tables = { matrix: Matrix; durations: Matrix | undefined; distances: Matrix | undefined };

const HOUR = 3600;
const KILOMETRE = 1000;
/** The names that OpenRouteService and Valhalla give to the profiles of an extract. A car takes the map as it is. */
const PROFILE_NAMES: readonly (readonly [RegExp, string | undefined])[] = [
  [/^(car|auto|driving|driving-car)$/, undefined],
  [/^driving-hgv$/, 'truck'],
  [/^(bicycle|cycling(-\w+)?)$/, 'bike'],
  [/^(pedestrian|walking|foot-\w+)$/, 'foot'],
];

export function unsupported(key: string, where = ''): WayfleetError {
  return inputError(`${key} is not supported${where && ` ${where}`}`);
}

function checkMatrix(value: unknown, field: string, size?: number): Matrix {
  const rows = checkList(value, field, 'a list of rows') as Matrix;
  const wanted = size ?? rows.length;
  if (rows.length !== wanted) throw inputError(`${field}: expected ${wanted} rows, like durations`);
  for (const [index, row] of rows.entries()) {
    if (!Array.isArray(row) || row.length !== wanted)
      throw expected(`${field}[${index}]`, `${wanted} numbers`, row);
    const bad = row.findIndex((entry) => typeof entry !== 'number' || entry < 0);
    if (bad >= 0) throw expected(`${field}[${index}][${bad}]`, 'a number of at least 0', row[bad]);
  }
  return rows;
}

function tablesOf(value: unknown, field: string): Tables {
  const given = checkFields(value, ['durations', 'distances', 'costs'], field);
  const times = checkMatrix(given.durations, `${field}: durations`);
  const [distances, costs] = ['distances', 'costs'].map((key) =>
    given[key] === undefined ? undefined : checkMatrix(given[key], `${field}: ${key}`, times.length),
  );
  return { matrix: costs ?? times, durations: costs && times, distances };
}

function profileOf({ profile = 'car' }: Fields): string {
  if (typeof profile !== 'string') throw expected('profile', 'a name', profile);
  return profile;
}

export class Travel {
  /** By profile. There are none where the map gives the times. */
  private readonly tables: Map<string, Tables> = new Map();

  constructor({ matrix, matrices }: Fields, vehicles: readonly Fields[]) {
    if (matrix !== undefined && matrices !== undefined) throw conflict('matrix', 'matrices');
    if (matrix === undefined && matrices === undefined) return;
    const all = matrices ?? { car: { durations: checkMatrix(matrix, 'matrix') } };
    if (!isObject(all)) throw expected('matrices', 'an object with a table for each profile', all);
    if (Object.keys(all).length === 0) return;
    for (const profile of new Set(vehicles.map(profileOf))) {
      if (!Object.hasOwn(all, profile))
        throw inputError(`matrices: there is none for the profile ${show(profile)}`);
      this.tables.set(profile, tablesOf(all[profile], `matrices: ${profile}`));
    }
  }

  /** How many places every matrix has. Nothing where there are no matrices. */
  get size(): number | undefined {
    const sizes = Array.from(this.tables.values(), ({ matrix }) => matrix.length);
    return sizes.length > 0 ? Math.min(...sizes) : undefined;
  }

  problemFields(): TourProblem {
    const [first] = this.tables.values();
    if (!first) return { geographic: true };
    return this.tables.size > 1 ? { matrices: Object.fromEntries(this.tables) } : first;
  }

  vehicleFields(vehicle: Fields): Partial<Vehicle<unknown>> {
    const { costs = {}, speed_factor: speedFactor } = vehicle;
    const known = ['fixed', 'per_hour', 'per_km', 'per_task_hour'];
    const { fixed = 0, per_hour = HOUR, per_km = 0, per_task_hour } = checkFields(costs, known, 'costs');
    if (per_task_hour) throw unsupported('costs: per_task_hour');
    if (speedFactor !== undefined && !(typeof speedFactor === 'number' && speedFactor > 0))
      throw expected('speed_factor', 'a number above 0', speedFactor);
    const perSecond = checkFinite(per_hour, 'costs: per_hour', 0) / HOUR;
    const perMetre = checkFinite(per_km, 'costs: per_km', 0) / KILOMETRE;
    const [maxTravelTime, maxDistance] = ['max_travel_time', 'max_distance'].map((key) =>
      vehicle[key] === undefined ? undefined : checkFinite(vehicle[key], key, 0),
    );
    const profile = profileOf(vehicle);
    const tables = this.tables.get(profile);
    const hasOwnCosts = tables?.durations !== undefined;
    if (hasOwnCosts && (perSecond !== 1 || perMetre > 0))
      throw conflict(`matrices: ${profile}: costs`, 'per_hour or per_km');
    if (tables && !tables.distances && (perMetre > 0 || maxDistance !== undefined))
      throw inputError(
        `${perMetre > 0 ? 'costs: per_km' : 'max_distance'} needs matrices: ${profile}: distances`,
      );
    const [, onMap] = PROFILE_NAMES.find(([names]) => names.test(profile)) ?? [undefined, profile];
    return {
      profile: !tables ? onMap : this.tables.size > 1 ? profile : undefined,
      speedFactor,
      fixedCost: checkFinite(fixed, 'costs: fixed', 0),
      costPerDistance: hasOwnCosts ? 1 : 0,
      costPerTravelTime: hasOwnCosts ? 0 : perSecond,
      costPerLength: perMetre,
      maxTravelTime,
      maxDistance,
    };
  }
}
