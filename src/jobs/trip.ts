import { checkList, type Fields, isObject, unknownField } from '../core/checks.js';
import { conflict, inputError, isInputError, show } from '../core/errors.js';
import { NumberList } from '../core/structures/number-list.js';
import { BASE_KEY, withoutDerived } from '../maps/derivation.js';
import type { LiveMap } from '../maps/map-kind.js';
import { DEFAULT_SETTINGS, PLACE_NUMBERS, type Query } from '../maps/query.js';
import type { Settings } from '../maps/settings.js';
import {
  assignSetting,
  checkCombination,
  isSettingName,
  readSettings,
  SETTING_NAMES,
  writeSettings,
} from './settings.js';

const TRIP_FIELDS: readonly string[] = ['from', 'to', 'toAny', ...SETTING_NAMES, 'id'];

/** A record is its length, its flags, its map's key, its number of goals, the start, the goals, then the settings. */
const FLAGS = 1;
const MAP_KEY = 2;
const GOAL_COUNT = 3;
const FROM = 4;
const GOALS = FROM + PLACE_NUMBERS;

/** The number of goals is written as this for a trip with `to`. */
const ONE_GOAL = -1;
const WANTS_REGION = 1;
const SHARINGS = [undefined, 'if-running', 'if-slow', 'always'] as const;

/** Checks trips and writes them as records. */
export class TripWriter {
  readonly settings: Readonly<Settings>;
  private readonly map: LiveMap;
  private readonly defaults: Fields;
  private readonly writtenSettings: NumberList = new NumberList(2 * SETTING_NAMES.length);

  /** `defaults` holds values for any fields that a trip leaves out. */
  constructor(map: LiveMap, defaults: Fields) {
    this.map = map;
    this.defaults = defaults;
    this.settings = this.settingsOf(defaults, DEFAULT_SETTINGS);
    writeSettings(withoutDerived(this.settings), this.writtenSettings);
  }

  write(trip: unknown, output: NumberList): void {
    if (!isObject(trip)) throw inputError(`expected an object with from and to, got ${show(trip)}`);
    const { map, defaults, writtenSettings } = this;
    const settings = this.settingsOf(trip, this.settings);
    const { to, toAny } = trip.to === undefined && trip.toAny === undefined ? defaults : trip;
    if (to !== undefined && toAny !== undefined) throw conflict('to', 'toAny');
    const goals = toAny === undefined ? undefined : checkList(toAny, 'toAny', 'a list of places');
    const key = map.derivation?.keyOf(settings) ?? BASE_KEY;
    const start = output.extend(FROM);
    output.values[start + FLAGS] = 0;
    output.values[start + MAP_KEY] = key;
    output.values[start + GOAL_COUNT] = goals ? goals.length : ONE_GOAL;
    map.writePlace(trip.from ?? defaults.from, 'from', output);
    if (goals) writePlaces(map, goals, 'toAny', output);
    else map.writePlace(to, 'to', output);
    if (settings !== this.settings) writeSettings(withoutDerived(settings), output);
    else if (writtenSettings.length > 0) output.append(writtenSettings.values, 0, writtenSettings.length);
    output.values[start] = output.length - start;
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
    // An unknown profile is refused even where no trip is written, as in the defaults of a queue.
    if (settings.profile !== base.profile) this.map.derivation?.keyOf(settings);
    return settings;
  }
}

export function writePlaces(
  map: LiveMap,
  places: readonly unknown[],
  field: string,
  output: NumberList,
): NumberList {
  for (const [index, place] of places.entries()) {
    try {
      map.writePlace(place, `${field}[${index}]`, output);
    } catch (error) {
      if (isInputError(error)) error.index = index;
      throw error;
    }
  }
  return output;
}

export function recordEnd(values: Float64Array, start: number): number {
  return start + (values[start] | 0);
}

export function mapKeyOf(values: Float64Array, start: number): number {
  return values[start + MAP_KEY];
}

/** Where each record starts. */
export function recordStarts({ values, length }: NumberList): number[] {
  const starts: number[] = [];
  for (let start = 0; start < length; start = recordEnd(values, start)) starts.push(start);
  return starts;
}

/** The numbers of the records that take each map, by its key. */
export function groupByMap(values: Float64Array, starts: readonly number[]): Map<number, number[]> {
  const groups = new Map<number, number[]>();
  for (let record = 0; record < starts.length; record++) {
    const key = mapKeyOf(values, starts[record]);
    const group = groups.get(key);
    if (group) group.push(record);
    else groups.set(key, [record]);
  }
  return groups;
}

export function settingsOf(values: Float64Array, start: number): Readonly<Settings> {
  const goalCount = Math.abs(values[start + GOAL_COUNT] | 0);
  return readSettings(values, start + GOALS + PLACE_NUMBERS * goalCount, recordEnd(values, start));
}

export function hasGoalList(values: Float64Array, start: number): boolean {
  return values[start + GOAL_COUNT] !== ONE_GOAL;
}

export function readQuery(values: Float64Array, start: number): Query {
  const flags = values[start + FLAGS];
  const goalCount = Math.abs(values[start + GOAL_COUNT] | 0);
  const goals = start + GOALS;
  return {
    settings: settingsOf(values, start),
    values,
    from: start + FROM,
    goals,
    goalCount,
    wantsRegion: (flags & WANTS_REGION) !== 0,
    sharing: SHARINGS[flags >> 1],
  };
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
