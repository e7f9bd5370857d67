import { checkFields, checkFinite, checkList, type Fields, isList } from '../../../core/checks.js';
import { checking, expected, inputError, show } from '../../../core/errors.js';
import { checkId, type Id, type Ids } from '../../../core/ids.js';
import { isClockTime, parseTime } from '../../../core/units.js';

export type Span = readonly [opens: number, closes: number];

/** A place as the user gave it, with its name in messages. */
export interface GivenPlace {
  readonly at: unknown;
  readonly field: string;
  readonly within?: number | undefined;
}

/** Sums of products of such numbers stay finite. */
const MOST_COST = 1e100;
const ALWAYS: Span = [0, Infinity];

/** Reads amounts and times, and remembers what they have shown of the problem. */
export class Reading {
  dimensions: number | undefined;
  /** Whether the plan depends on how long legs take. */
  needsTravelTimes = false;
  hasClockTimes = false;
  /** The problem's own, for the calls that do not say. */
  isKerbside = false;

  amount(value: unknown, field: string): number[] | undefined {
    if (value === undefined) return undefined;
    const amounts = (isList(value) ? [...value] : [value]).map((part) =>
      part === Infinity ? part : checkFinite(part, field, 0),
    );
    this.dimensions ??= amounts.length;
    if (amounts.length !== this.dimensions)
      throw expected(field, `${this.dimensions} numbers, like the first demand or capacity`, value);
    return amounts;
  }

  time(value: unknown, field: string): number {
    this.hasClockTimes ||= isClockTime(value);
    return parseTime(value, field);
  }

  duration(value: unknown, field: string): number {
    return checkFinite(this.time(value, field), field);
  }

  span(value: unknown, field: string): Span {
    if (value === undefined) return ALWAYS;
    if (!Array.isArray(value) || value.length !== 2) throw expected(field, 'two times', value);
    const [opens, closes] = [this.time(value[0] ?? 0, field), this.time(value[1] ?? Infinity, field)];
    if (closes < opens) throw inputError(`${field}: ${show(value)} closes before it opens`);
    this.needsTravelTimes = true;
    return [checkFinite(opens, field), closes];
  }
}

export function checkCost(value: unknown, field: string): number {
  const cost = checkFinite(value, field, 0);
  if (cost > MOST_COST) throw expected(field, `at most ${MOST_COST}`, value);
  return cost;
}

const NO_SKILLS: readonly string[] = [];

export function checkSkills(value: unknown): readonly string[] {
  if (value === undefined) return NO_SKILLS;
  return Array.from(checkList(value, 'skills'), (skill) => {
    if (typeof skill === 'string' || Number.isFinite(skill)) return String(skill);
    throw expected('skills', 'names or numbers', skill);
  });
}

/** A list of objects that have ids. */
export interface EntryList {
  readonly field: string;
  readonly most: number;
  readonly known: readonly string[];
}

/** `check` is given each entry's name in messages, and its id. */
export function checkEntries<Entry>(
  list: unknown,
  { field, most, known }: EntryList,
  ids: Ids,
  check: (fields: Fields, entry: string, id: Id) => Entry,
): Entry[] {
  const entries = checkList(list, field);
  if (entries.length > most)
    throw inputError(`${field}: there are ${entries.length}, and the most is ${most}`);
  return [...entries].map((given, index) => {
    const position = `${field}[${index}]`;
    const fields = checkFields(given, known, position);
    const entry = fields.id === undefined ? position : `${position} (${show(fields.id)})`;
    const id = checkId(fields.id ?? index, `${entry}: id`);
    ids.add(id, position);
    return checking('invalid-problem', entry, () => check(fields, entry, id));
  });
}

/** The same text for places that are written alike. */
export function addressOf(at: unknown): string {
  return isList(at) ? `[${[...at]}]` : String(at);
}
