import { type Fields, isObject, unknownField } from '../core/checks.js';
import { problem, show } from '../core/errors.js';
import { NumberList } from '../core/number-list.js';
import type { LiveMap } from '../maps/map-kind.js';
import { DEFAULT_SETTINGS, PLACE_NUMBERS, type Query, type Settings } from '../maps/query.js';
import { assignSetting, isSettingName, readSettings, SETTING_NAMES, writeSettings } from './settings.js';

export interface Trip<Place> extends Partial<Settings> {
  from?: Place;
  to?: Place;
  /** Not read by the planner. It may name the trip in the caller's own records. */
  id?: unknown;
}

const TRIP_FIELDS: readonly string[] = ['from', 'to', ...SETTING_NAMES, 'id'];

/** A record is its length, its flags, its number of goals, the start, the goals, then the settings. */
const FLAGS = 1;
const GOAL_COUNT = 2;
const FROM = 3;
const GOALS = FROM + PLACE_NUMBERS;

const WANTS_REGION = 1;

/** Checks trips and writes them as records. */
export class TripWriter {
  private readonly map: LiveMap;
  private readonly defaults: Fields;
  private readonly settings: Readonly<Settings>;
  private readonly writtenSettings: NumberList = new NumberList();
  private settingsFit = false;

  /** `defaults` holds values for any fields that a trip leaves out. */
  constructor(map: LiveMap, defaults: Fields) {
    this.map = map;
    this.defaults = defaults;
    this.settings = settingsOf(defaults, DEFAULT_SETTINGS);
    writeSettings(this.settings, this.writtenSettings);
  }

  write(trip: unknown, output: NumberList): void {
    if (!isObject(trip)) throw problem(`expected an object with from and to, got ${show(trip)}`);
    const { map, defaults } = this;
    const settings = settingsOf(trip, this.settings);
    const start = output.length;
    output.push(0);
    output.push(0);
    output.push(1);
    map.writePlace(trip.from ?? defaults.from, 'from', output);
    map.writePlace(trip.to ?? defaults.to, 'to', output);
    if (settings === this.settings) {
      if (!this.settingsFit) map.checkSettings(settings);
      this.settingsFit = true;
      output.append(this.writtenSettings.values, 0, this.writtenSettings.length);
    } else {
      map.checkSettings(settings);
      writeSettings(settings, output);
    }
    output.values[start] = output.length - start;
  }
}

/** `base` itself if the fields set nothing, which is the usual and fast case. */
function settingsOf(fields: Fields, base: Readonly<Settings>): Readonly<Settings> {
  let settings: Settings | undefined;
  for (const name in fields) {
    if (name === 'from' || name === 'to' || name === 'id') continue;
    if (!isSettingName(name)) throw unknownField(name, TRIP_FIELDS);
    if (fields[name] === undefined) continue;
    settings ??= { ...base };
    assignSetting(settings, name, fields[name]);
  }
  return settings ?? base;
}

export function recordEnd(values: Float64Array, start: number): number {
  return start + (values[start] | 0);
}

export function readQuery(values: Float64Array, start: number): Query {
  const goalCount = values[start + GOAL_COUNT] | 0;
  const goals = start + GOALS;
  const settings = readSettings(values, goals + PLACE_NUMBERS * goalCount, recordEnd(values, start));
  return {
    settings,
    values,
    from: start + FROM,
    goals,
    goalCount,
    wantsRegion: (values[start + FLAGS] & WANTS_REGION) !== 0,
  };
}

export function askForRegion(values: Float64Array, start: number): void {
  values[start + FLAGS] |= WANTS_REGION;
}

export function isSameTrip(
  values: Float64Array,
  start: number,
  others: Float64Array,
  otherStart: number,
): boolean {
  for (let offset = 0; offset < values[start]; offset++) {
    if (offset !== FLAGS && values[start + offset] !== others[otherStart + offset]) return false;
  }
  return true;
}
