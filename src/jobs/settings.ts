import { checkBoolean, checkChoice, checkFinite, checkLimit, checkWhole } from '../core/checks.js';
import { conflict, inputError } from '../core/errors.js';
import type { NumberList } from '../core/structures/number-list.js';
import { checkEdgeCost } from '../maps/map-file.js';
import { checkName } from '../maps/profiles.js';
import { DEFAULT_SETTINGS } from '../maps/query.js';
import { ALGORITHMS, HEURISTICS, type Settings } from '../maps/settings.js';

/** How one setting is checked, and how it travels as a number. */
interface Codec<Value> {
  check(value: unknown, field: string): Value;
  encode(value: Value): number;
  decode(code: number): Value;
}

function choice<Choice>(choices: readonly Choice[]): Codec<Choice> {
  return {
    check: (value, field) => checkChoice(value, field, choices),
    encode: (value) => choices.indexOf(value),
    decode: (code) => choices[code],
  };
}

function number(check: (value: unknown, field: string) => number): Codec<number> {
  return { check, encode: (value) => value, decode: (code) => code };
}

/** For a setting that only chooses a derived map. It travels as that map's key. */
function derived<Value>(check: Codec<Value>['check']): Codec<Value> {
  const refuse = (): never => {
    throw new Error('a setting that chooses a derived map was left among the others');
  };
  return { check, encode: refuse, decode: refuse };
}

const flag: Codec<boolean> = { check: checkBoolean, encode: Number, decode: Boolean };

const CODECS: { [Name in keyof Settings]: Codec<Settings[Name]> } = {
  algorithm: choice(ALGORITHMS),
  heuristic: choice(HEURISTICS),
  maxExpansions: number((value, field) => (value === Infinity ? value : checkWhole(value, field, 0))),
  maxCost: number(checkLimit),
  approximate: flag,
  nearest: flag,
  within: number((value, field) => checkFinite(value, field, 0)),
  inSight: flag,
  snapStart: flag,
  profile: derived<string | undefined>(checkName),
  size: number((value, field) => checkWhole(value, field, 1)),
  turnCost: number(checkEdgeCost),
  smooth: flag,
  trace: flag,
};

export const SETTING_NAMES = Object.keys(CODECS) as (keyof Settings)[];

export function isSettingName(name: string): name is keyof Settings {
  return Object.hasOwn(CODECS, name);
}

export function assignSetting<Name extends keyof Settings>(
  settings: Settings,
  name: Name,
  value: unknown,
): void {
  settings[name] = CODECS[name].check(value, name);
}

/** Throws for a combination that makes no sense on any map. */
export function checkCombination({
  algorithm,
  approximate,
  turnCost,
  smooth,
  inSight,
  within,
}: Readonly<Settings>): void {
  const ignoresCosts = algorithm === 'bfs' || algorithm === 'dfs' || algorithm === 'greedy';
  if (approximate && algorithm !== 'auto') throw conflict('approximate', `algorithm "${algorithm}"`);
  if (turnCost > 0 && ignoresCosts) throw conflict('turnCost', `algorithm "${algorithm}"`);
  if (inSight && within === undefined) throw inputError('inSight needs within');
  if (turnCost > 0 && smooth) throw conflict('turnCost', 'smooth');
}

/** Adds a name's number and a value for each setting that is not the default. */
export function writeSettings(settings: Readonly<Settings>, output: NumberList): void {
  for (let code = 0; settings !== DEFAULT_SETTINGS && code < SETTING_NAMES.length; code++) {
    const name = SETTING_NAMES[code];
    if (settings[name] === DEFAULT_SETTINGS[name]) continue;
    output.push(code);
    output.push((CODECS[name] as Codec<unknown>).encode(settings[name]));
  }
}

/** Trips mostly repeat the settings of those before, and then get the same object. */
let latest: { written: Float64Array; settings: Readonly<Settings> } | undefined;

export function readSettings(values: Float64Array, start: number, end: number): Readonly<Settings> {
  if (start === end) return DEFAULT_SETTINGS;
  let same = 0;
  while (start + same < end && values[start + same] === latest?.written[same]) same++;
  if (start + same === end && same === latest?.written.length) return latest.settings;
  const settings: Record<keyof Settings, unknown> = { ...DEFAULT_SETTINGS };
  for (let position = start; position < end; position += 2) {
    const name = SETTING_NAMES[values[position]];
    settings[name] = CODECS[name].decode(values[position + 1]);
  }
  latest = { written: values.slice(start, end), settings: settings as Settings };
  return latest.settings;
}
