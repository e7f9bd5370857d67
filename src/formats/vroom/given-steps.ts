// The `steps` of VROOM's vehicles: rounds to start from, or to check.
import { checkChoice, checkFinite, type Fields } from '../../core/checks.js';
import { inputError } from '../../core/errors.js';
import type { GivenRound, GivenVisit } from '../../planner/tours/types.js';
import { entriesOf, idOf } from './fields.js';

/** When a step must begin. */
export type Bounds = readonly [after: number, before: number];

const TYPES = ['start', 'job', 'pickup', 'delivery', 'break', 'end'] as const;

/** The bounds of the steps that have any, by keys such as `job 7`, `start 1` and `break 1 2`. */
export function boundsOf(vehicles: readonly Fields[]): Map<string, Bounds> {
  const bounds = new Map<string, Bounds>();
  entriesOf(vehicles, 'vehicles', (vehicle) =>
    entriesOf(vehicle.steps, 'steps', (step) => {
      const [at, after = 0, before = Infinity] = ['service_at', 'service_after', 'service_before'].map(
        (key) => (step[key] === undefined ? undefined : checkFinite(step[key], key, 0)),
      );
      const span: Bounds = [Math.max(after, at ?? 0), Math.min(before, at ?? Infinity)];
      if (span[0] > span[1])
        throw inputError('its service_at, service_after and service_before leave no time');
      const { type, id } = step;
      const owner =
        type === 'start' || type === 'end' ? vehicle.id : type === 'break' ? `${vehicle.id} ${id}` : id;
      if (span[0] > 0 || span[1] < Infinity) bounds.set(`${type} ${owner}`, span);
    }),
  );
  return bounds;
}

/** The parts of some windows that lie within the bounds, or else the time within them that misses by least. */
export function narrowed(windows: readonly (readonly number[])[], [after, before]: Bounds): number[][] {
  const within = windows
    .map(([opens, closes]) => [Math.max(opens, after), Math.min(closes, before)])
    .filter(([opens, closes]) => opens <= closes);
  if (within.length > 0) return within;
  return [[windows.some(([opens]) => opens > before) ? before : after, before]];
}

/** `visits` has each task and break by its key, with nothing for a break that the problem does not list. */
export function givenRounds(
  vehicles: readonly Fields[],
  visits: ReadonlyMap<string, GivenVisit | undefined>,
): GivenRound[] {
  const seen = new Set<string>();
  return entriesOf(vehicles, 'vehicles', (vehicle) => ({
    vehicle: idOf(vehicle),
    stops: entriesOf(vehicle.steps, 'steps', (step) => {
      const type = checkChoice(step.type, 'type', TYPES);
      if (type === 'start' || type === 'end') return [];
      const id = idOf(step);
      const key = type === 'break' ? `break ${vehicle.id} ${id}` : `${type} ${id}`;
      if (!visits.has(key)) throw inputError(`there is no ${type} with the id ${id}`);
      if (seen.has(key)) throw inputError(`the ${type} ${id} is in another step too`);
      seen.add(key);
      return visits.get(key) ?? [];
    }).flat(),
  })).filter(({ stops }) => stops.length > 0);
}
