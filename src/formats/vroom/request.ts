// What a VROOM request asks of whoever answers it.
import { checkBoolean, checkFields, checkFinite, type Fields } from '../../core/checks.js';
import { inputError } from '../../core/errors.js';
import type { TourOptions } from '../../planner/tours/types.js';
import { isTimed, metresOf } from '../output/measures.js';
import type { ParsedProblem, VroomRequest } from '../problems/entries.js';
import type { AnyMap } from '../types.js';

/** vroom-express takes VROOM's flags here. Threads (`t`) and depth (`x`) only tune VROOM's own search. */
export function optionsOf({
  options,
}: Fields): Pick<VroomRequest, 'wantsGeometry' | 'isCheck' | 'timeLimitMs'> {
  const { g, c, l } = checkFields(options ?? {}, ['g', 'c', 'l', 't', 'x'], 'options');
  return {
    wantsGeometry: checkBoolean(g ?? false, 'options: g'),
    isCheck: checkBoolean(c ?? false, 'options: c'),
    timeLimitMs: l ? 1000 * checkFinite(l, 'options: l', 0) : undefined,
  };
}

/** VROOM would ask a routing server for the times and distances that its input lacks. */
export function checkFitsMap(
  { vroom, problem }: ParsedProblem,
  map: AnyMap | null | undefined,
  speed?: unknown,
): void {
  if (!vroom || !problem?.geographic) return;
  if (speed === undefined && !isTimed(map))
    throw inputError(
      'it has no matrices, so it needs --speed, such as 30km/h, or a --map whose costs are times',
    );
  const mindsMetres = problem.vehicles?.some(
    ({ maxDistance, costPerLength }) => maxDistance !== undefined || costPerLength,
  );
  if (mindsMetres && metresOf(problem, map) !== 1)
    throw inputError('max_distance and per_km need a map whose distances are in metres');
}

/** The search starts from the request's steps, and is free to change them. */
export function startOf({ rounds }: ParsedProblem): Pick<TourOptions, 'initial' | 'changeCost'> {
  return rounds ? { initial: { rounds }, changeCost: 0 } : {};
}
