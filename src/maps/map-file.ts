import type { Arrays } from '../core/arrays.js';
import { checkChoice, checkFields, type Fields, isObject } from '../core/checks.js';
import { expected, inputError, show } from '../core/errors.js';

/** The version of the map files that are written. Format 1 has fewer fields, and is read as it is. */
export const MAP_FORMAT = 2;
/** For a graph with any of the fields of streets that format 2 lacks, such as names and levels of access. */
export const STREETS_FORMAT = 3;

/** Far enough from the ends of a double's range that no sum of costs overflows or vanishes. */
export const LEAST_COST = 1e-100;
export const MOST_COST = 1e100;

/** Checks the fields of a map's description, which may be a whole map file. */
export function checkMapFields(description: unknown, kind: string, known: readonly string[]): Fields {
  if (isObject(description)) {
    const { format = MAP_FORMAT } = description;
    if (format !== 1 && format !== MAP_FORMAT && format !== STREETS_FORMAT) {
      throw inputError(
        `format: this version of wayfleet reads map formats 1 to ${STREETS_FORMAT}, got ${show(format)}`,
      );
    }
    checkChoice(description.kind ?? kind, 'kind', [kind]);
  }
  return checkFields(description, [...known, 'kind', 'format']);
}

/** The cost of an edge or a link, which unlike a cell may be free. */
export function checkEdgeCost(value: unknown, field: string): number {
  if (typeof value === 'number' && value >= 0 && value <= MOST_COST) return value;
  throw expected(field, `a cost from 0 to ${MOST_COST}`, value);
}

/** An edit names exactly one action, and has no fields but that action's companions. */
export function checkAction<Action extends string>(
  edit: unknown,
  actions: readonly Action[],
  companions: Readonly<Record<string, readonly string[] | undefined>> = { paint: ['cost'] },
): { action: Action; fields: Fields } {
  const fields = checkFields(edit, [...actions, ...actions.flatMap((name) => companions[name] ?? [])]);
  const [action, other] = actions.filter((name) => fields[name] !== undefined);
  if (!action || other) throw inputError(`expected exactly one of ${actions.join(', ')}`);
  for (const owner of actions) {
    const stray = owner !== action && companions[owner]?.find((name) => fields[name] !== undefined);
    if (stray) throw inputError(`${stray} goes with ${owner}, not with ${action}`);
  }
  return { action, fields };
}
/** A map as a saved file holds it. Every later release has to read it, so names and meanings never change. */
export interface PackedMap {
  /** Plain data, with the `kind` and the other fields of a map file. */
  readonly fields: object;
  /** What would be long lists in a map file. */
  readonly columns: Arrays;
}

/** By name. Every planner of the map shares the arrays, so none may write to them. */
export type SavedIndexes = Readonly<Record<string, Arrays | undefined>>;
