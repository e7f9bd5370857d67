import { checkList, type Fields, isObject, unknownField } from '../core/checks.js';
import { conflict, inputError, isInputError, show } from '../core/errors.js';
import { NumberList } from '../core/structures/number-list.js';
import { BASE_KEY, withoutDerived } from '../maps/derivation.js';
import type { LiveMap } from '../maps/map-kind.js';
import { DEFAULT_SETTINGS, PLACE_NUMBERS, type Query } from '../maps/query.js';
import type { Settings } from '../maps/settings.js';
import type { Resources } from '../pool/protocol.js';
import { type GoalTable, TABLE, TableGoals, type TableOwner } from './goal-table.js';
import {
  assignSetting,
  checkCombination,
  isSettingName,
  readSettings,
  SETTING_NAMES,
  writeSettings,
} from './settings.js';

const TRIP_FIELDS: readonly string[] = ['from', 'to', 'toAny', ...SETTING_NAMES, 'id'];

/** A record is its length, these four, the start, the goals as in a `GoalList`, and then the settings. */
const FLAGS = 1;
const MAP_KEY = 2;
const GOAL_COUNT = 3;
const SETTINGS_AT = 4;
const FROM = 5;
const GOALS = FROM + PLACE_NUMBERS;

/** The number of goals is written as this for a trip with `to`. */
const ONE_GOAL = -1;
/** And as this for a goal set. In place of the goals are then its table's resource, length and removals. */
const GOAL_SET = -2;
const WANTS_REGION = 1;
const SHARINGS = [undefined, 'if-running', 'if-slow', 'always'] as const;
const ONE_CELL = [1, 1];

/** Checks trips and writes them as records. */
export class TripWriter {
  readonly settings: Readonly<Settings>;
  private readonly map: LiveMap;
  private readonly defaults: Fields;
  private readonly key: number;
  private readonly writtenSettings: NumberList = new NumberList(2 * SETTING_NAMES.length);

  /** `defaults` holds values for any fields that a trip leaves out. */
  constructor(map: LiveMap, defaults: Fields) {
    this.map = map;
    this.defaults = defaults;
    this.settings = this.settingsOf(defaults, DEFAULT_SETTINGS);
    // An unknown profile is refused even where no trip is written, as in the defaults of a queue.
    this.key = this.keyOf(this.settings);
    writeSettings(withoutDerived(this.settings), this.writtenSettings);
  }

  /** For a trip to a goal set it gives the table, which must be held until the answer has come. */
  write(trip: unknown, output: NumberList): GoalTable | undefined {
    if (!isObject(trip)) throw inputError(`expected an object with from and to, got ${show(trip)}`);
    const { map, defaults, writtenSettings } = this;
    const settings = this.settingsOf(trip, this.settings);
    const { to, toAny } = trip.to === undefined && trip.toAny === undefined ? defaults : trip;
    if (to !== undefined && toAny !== undefined) throw conflict('to', 'toAny');
    const table =
      isObject(toAny) && TABLE in toAny ? (toAny as unknown as TableOwner)[TABLE](map) : undefined;
    const goals =
      toAny === undefined || table ? undefined : checkList(toAny, 'toAny', 'a list of places, or a goal set');
    const key = settings === this.settings ? this.key : this.keyOf(settings);
    const start = output.extend(FROM);
    const { areas } = map.capabilities;
    if (areas) areas.writePosition(trip.from ?? defaults.from, 'from', output);
    else map.writePlace(trip.from ?? defaults.from, 'from', output);
    if (table) for (const number of [table.resource, table.ids.length, table.removals]) output.push(number);
    else if (goals) writeGoals(map, goals, 'toAny', output);
    else writeGoal(map, to, 'to', output)?.forEach((side) => void output.push(side));
    const settingsAt = output.length - start;
    if (settings !== this.settings) writeSettings(withoutDerived(settings), output);
    else if (writtenSettings.length > 0) output.append(writtenSettings.values, 0, writtenSettings.length);
    const { values } = output;
    values[start] = output.length - start;
    values[start + FLAGS] = 0;
    values[start + MAP_KEY] = key;
    values[start + GOAL_COUNT] = table ? GOAL_SET : goals ? goals.length : ONE_GOAL;
    values[start + SETTINGS_AT] = settingsAt;
    return table;
  }

  private keyOf(settings: Readonly<Settings>): number {
    return this.map.derivation?.keyOf(settings) ?? BASE_KEY;
  }

  /** `base` itself if the fields set nothing, which is the usual and fast case. */
  private settingsOf(fields: Fields, base: Readonly<Settings>): Readonly<Settings> {
    let settings: Settings | undefined;
    for (const name in fields) {
      if (name === 'from' || name === 'to' || name === 'toAny' || name === 'id') continue;
      if (!isSettingName(name)) throw unknownField(name, TRIP_FIELDS);
      if (fields[name] === undefined) continue;
      settings ??= { ...base };
      assignSetting(settings, name, fields[name]);
    }
    if (!settings) return base;
    checkCombination(settings);
    this.map.admit(settings);
    return settings;
  }
}

/** Adds a goal's place. If it is an area, it gives the width and height. */
export function writeGoal(
  map: LiveMap,
  goal: unknown,
  field: string,
  output: NumberList,
): readonly number[] | undefined {
  const { areas } = map.capabilities;
  return areas ? areas.writeGoal(goal, field, output) : void map.writePlace(goal, field, output);
}

/** Adds goals as a `GoalList` has them, and tells whether any is an area. */
export function writeGoals(
  map: LiveMap,
  goals: readonly unknown[],
  field: string,
  output: NumberList,
): boolean {
  const sizes: (readonly number[] | undefined)[] = [];
  forEachEntry(goals, field, (goal, name) => sizes.push(writeGoal(map, goal, name, output)));
  if (sizes.every((size) => size === undefined)) return false;
  for (const size of sizes) for (const side of size ?? ONE_CELL) output.push(side);
  return true;
}

export function writePlaces(
  map: LiveMap,
  places: readonly unknown[],
  field: string,
  output: NumberList,
): NumberList {
  forEachEntry(places, field, (place, name) => map.writePlace(place, name, output));
  return output;
}

/** Names are slow to make, so an entry that fails is tried again under its own. */
function forEachEntry(
  list: readonly unknown[],
  field: string,
  write: (entry: unknown, field: string) => unknown,
): void {
  let index = 0;
  try {
    for (; index < list.length; index++) write(list[index], field);
  } catch {
    try {
      write(list[index], `${field}[${index}]`);
    } catch (error) {
      if (isInputError(error)) error.index = index;
      throw error;
    }
  }
}

export function recordEnd(values: Float64Array, start: number): number {
  return start + (values[start] | 0);
}

export function mapKeyOf(values: Float64Array, start: number): number {
  return values[start + MAP_KEY];
}

/** Some of a batch's trips, which take one map. */
export interface TripGroup {
  /** Each trip's number in the batch, and where its record starts. */
  readonly indexes: number[];
  readonly starts: number[];
  /** The settings of its trips. Those that repeat the ones before are left out. */
  readonly kinds: Readonly<Settings>[];
}

/** By the key of their map. */
export function groupByMap({ values, length }: NumberList): Map<number, TripGroup> {
  const groups = new Map<number, TripGroup>();
  let [key, group]: [number, TripGroup?] = [-1];
  for (let start = 0, index = 0; start < length; start = recordEnd(values, start), index++) {
    if (!group || key !== mapKeyOf(values, start)) {
      key = mapKeyOf(values, start);
      group = groups.get(key) ?? { indexes: [], starts: [], kinds: [] };
      groups.set(key, group);
    }
    const { indexes, starts, kinds } = group;
    const settings = settingsOf(values, start);
    indexes.push(index);
    starts.push(start);
    if (settings !== kinds[kinds.length - 1]) kinds.push(settings);
  }
  return groups;
}

export function settingsOf(values: Float64Array, start: number): Readonly<Settings> {
  return readSettings(values, start + (values[start + SETTINGS_AT] | 0), recordEnd(values, start));
}

export function hasGoalList(values: Float64Array, start: number): boolean {
  return values[start + GOAL_COUNT] !== ONE_GOAL;
}

/** Where the start of a trip to one place is, which that follows. -1 for other goals. */
export function endsOf(values: Float64Array, start: number): number {
  const isToPlace =
    values[start + SETTINGS_AT] === GOALS + PLACE_NUMBERS && values[start + GOAL_COUNT] !== GOAL_SET;
  return isToPlace ? start + FROM : -1;
}

/** Reads records as queries. A query holds until the next is read. */
export class TripReader {
  /** For a query to a goal set, the entry of each goal. */
  entries: readonly number[] | undefined;
  private readonly resources: Resources;
  private latest: { resource: number; goals: TableGoals } | undefined;

  constructor(resources: Resources) {
    this.resources = resources;
  }

  read(values: Float64Array, start: number): Query {
    const flags = values[start + FLAGS];
    const count = values[start + GOAL_COUNT] | 0;
    const goalCount = Math.abs(count);
    const query: Query = {
      settings: settingsOf(values, start),
      values,
      from: start + FROM,
      goals: start + GOALS,
      goalCount,
      hasAreas: values[start + SETTINGS_AT] > GOALS + PLACE_NUMBERS * goalCount,
      wantsRegion: (flags & WANTS_REGION) !== 0,
      sharing: SHARINGS[flags >> 1],
    };
    this.entries = undefined;
    if (count === GOAL_SET) this.takeGoalsFromTable(query);
    return query;
  }

  private takeGoalsFromTable(query: Query): void {
    const { values, from, goals: at } = query;
    const [resource, count, removals] = [values[at], values[at + 1], values[at + 2]];
    let goals = this.latest?.resource === resource ? this.latest.goals : undefined;
    if (goals?.count !== count || goals.removals !== removals) {
      goals = new TableGoals(
        (this.resources.get(resource) as Pick<GoalTable, 'entries'>).entries,
        count,
        removals,
      );
      this.latest = { resource, goals };
    }
    for (let axis = 0; axis < PLACE_NUMBERS; axis++) goals.values[axis] = values[from + axis];
    query.values = goals.values;
    query.from = 0;
    query.goals = goals.goals;
    query.goalCount = goals.goalCount;
    query.hasAreas = goals.hasAreas;
    this.entries = goals.entries;
  }
}

export function askForRegion(values: Float64Array, start: number): void {
  values[start + FLAGS] |= WANTS_REGION;
}

export function setSharing(values: Float64Array, start: number, sharing: Query['sharing']): void {
  values[start + FLAGS] = (values[start + FLAGS] & WANTS_REGION) | (SHARINGS.indexOf(sharing) << 1);
}

export function isSameTrip(
  values: Float64Array,
  start: number,
  others: Float64Array,
  otherStart: number,
): boolean {
  for (let offset = 0; offset < values[start]; offset++) {
    if (offset !== FLAGS && !Object.is(values[start + offset], others[otherStart + offset])) return false;
  }
  return true;
}
