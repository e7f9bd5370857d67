// A leg that has been driven keeps its route and its cost, whatever has happened to the map since.
import { isObject } from '../../../core/checks.js';
import type { DayRound } from './day.js';

/** A route, or one as a line of NDJSON. */
interface Leg {
  readonly cost: number;
  readonly distance?: number | undefined;
  readonly path?: { points(): unknown[]; nodes?(): unknown[] };
  readonly points?: unknown[];
  readonly nodes?: unknown[];
}

/** For each of a round's legs, what the earlier plan has for it, if it has been driven. */
export function drivenLegsOf({ begun, stops }: DayRound, count: number): unknown[] {
  const { visits = [], lastLeg } = begun?.progress ?? {};
  const legs = [...visits.map(({ leg }) => leg), stops.length === visits.length ? lastLeg : undefined];
  return Array.from({ length: count }, (_, index) => legs[index]);
}

export function endsOf(leg: unknown): unknown[] | undefined {
  const { path, points, nodes } = Object(leg) as Partial<Leg>;
  const lists = typeof path?.points === 'function' ? [path.points(), path.nodes?.()] : [points, nodes];
  const places = lists.find((list) => Array.isArray(list) && list.length > 0);
  return places && [places[0], places.at(-1)];
}

/** The given leg, unless its ends are not those of the present one, as when a plan's visits were moved by hand. */
export function asDriven(given: unknown, present: unknown): Leg | undefined {
  const ends = endsOf(given);
  if (!ends || !isObject(given) || !Number.isFinite(given.cost)) return undefined;
  return String(endsOf(present) ?? ends) === String(ends) ? (given as unknown as Leg) : undefined;
}
