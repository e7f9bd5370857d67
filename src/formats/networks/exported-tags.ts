// Exporters put OpenStreetMap's tags in different places, and some respell them.
import { type Fields, isObject } from '../../core/checks.js';
import { expected, inputError } from '../../core/errors.js';
import { CAR } from './street-profiles.js';

/** Fields that hold all the other tags: as an object, as JSON, as Python prints it, or as PostgreSQL's hstore. */
const TAG_HOLDERS: readonly string[] = ['tags', 'other_tags', 'all_tags'];
const PAIR = /(["'])([^"'\\]{1,255})\1\s*(?:=>|:)\s*(?:"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'|([\w.-]+))/g;
/** How pandas, Python, R and databases write a missing value. OpenStreetMap's own `none` is in lower case. */
const NO_VALUE = /^(|nan|NaN|NAN|null|Null|NULL|<Null>|<NA>|NA|None)$/;

/** Other spellings of keys, by their letters, among them those that a shapefile cuts to ten. */
const KEYS = new Map(
  Object.entries({
    highway: 'fclass',
    oneway: 'oneway isoneway directed onewaydir dirtravel trafdir',
    twoway: 'twoway bidirectional bothways',
    motor_vehicle: 'motorvehi motorvehicle',
    'oneway:motorcar': 'onewaymotorcar',
    'oneway:motor_vehicle': 'onewaymotorvehicle',
  }).flatMap(([key, spellings]) => spellings.split(' ').map((letters) => [letters, key] as const)),
);

/** These may say anything, so they give directions only in a file where they hold a word such as these. */
const LOOSE_KEYS = ['direction', 'dir', 'type'];
const TELLING_WORD = /^(ft|tf|forward|backward|-1|(one|two)[ _-]?way|(un)?directed|mutual)$/i;
const [YES, NO] = [/^(y|yes|t|true|1|x)$/i, /^(n|no|f|false|0)$/i];
const BLOCKS = Object.entries({ blocked: YES, closed: YES, open: NO, status: /^(closed|blocked)$/i });

const KNOWN_KEYS = new Set([
  ...['highway', 'name', 'junction', 'area', 'twoway', ...CAR.oneWayKeys, ...LOOSE_KEYS, ...TAG_HOLDERS],
  ...CAR.accessKeys.flatMap((key) => [key, `${key}:forward`, `${key}:backward`]),
  ...BLOCKS.map(([key]) => key),
]);

export function keyOf(name: string): string {
  const key = name.trim().toLowerCase();
  return KEYS.get(key.replace(/\(.*|[\s_?-]/g, '')) ?? key;
}

/** Whether a column names a street, or may bear on where a van goes. */
export function isTagColumn(name: string): boolean {
  return KNOWN_KEYS.has(keyOf(name));
}

export function isBlocked(tags: ReadonlyMap<string, string>): boolean {
  return BLOCKS.some(([key, words]) => words.test(tags.get(key) ?? ''));
}

/** Refuses a mark that is neither yes nor no. */
export function checkMark(word: string | undefined, place: string): void {
  if (word && !YES.test(word) && !NO.test(word)) throw expected(place, 'yes or no', word);
}

/** Where OSMnx merges ways it lists their values, in text as Python prints a list. */
function textOf(value: unknown): string {
  if (Array.isArray(value)) return value.filter((part) => typeof part !== 'object').join(';');
  const text = isObject(value) ? '' : String(value ?? '').trim();
  return /^\[.*\]$/.test(text) ? text.replace(/[[\]'"]/g, '').replaceAll(',', ';') : text;
}

export function tagsOf(fields: Fields): Map<string, string> {
  const tags = new Map<string, string>();
  const add = (name: string, value: unknown): void => {
    const [key, text] = [keyOf(name), textOf(value)];
    if (NO_VALUE.test(text) || (tags.has(key) && key !== name)) return;
    // Geofabrik's classes are OpenStreetMap's but for these.
    tags.set(key, key === 'highway' ? text.replace(/_grade\d$/, '').replace(/^unknown$/, 'road') : text);
  };
  const entries = Object.entries(fields);
  for (const [name, value] of entries) {
    if (!TAG_HOLDERS.includes(keyOf(name))) continue;
    if (isObject(value)) for (const [key, inner] of Object.entries(value)) add(key, inner);
    // osm2pgsql lists keys and values by turns.
    else if (Array.isArray(value))
      for (let at = 1; at < value.length; at += 2) add(String(value[at - 1]), value[at]);
    else if (typeof value === 'string')
      for (const [, , key, double, single, bare] of value.matchAll(PAIR)) add(key, double ?? single ?? bare);
  }
  for (const [name, value] of entries) if (!TAG_HOLDERS.includes(keyOf(name))) add(name, value);
  return tags;
}

/**
 * Puts a file's classes and directions into OpenStreetMap's words. A letter's meaning shows only in the whole
 * column: `F` is forward for Geofabrik and `f` false for PostgreSQL, and beside `FT` and `TF`, `N` is closed.
 */
export function respell(
  lines: readonly { readonly tags: Map<string, string>; readonly place: string }[],
  names: readonly string[],
): void {
  const holds = (key: string, test: (word: string) => boolean): boolean =>
    lines.some(({ tags }) => tags.has(key) && test(tags.get(key) as string));
  const isNamed = (pattern: RegExp): boolean => names.some((name) => pattern.test(name));
  const hasClasses = holds('highway', Boolean);
  // BBBike's shapefiles, and Geofabrik's older ones.
  const isTypeClass = !hasClasses && isNamed(/^osm_id$/i) && holds('type', (word) => CAR.open.has(word));
  // OpenStreetMap's own `direction` is that of a sign or a slope.
  const loose = LOOSE_KEYS.filter(
    (key) => !(hasClasses && key === 'direction') && holds(key, (word) => TELLING_WORD.test(word)),
  );
  for (const { tags, place } of lines) {
    const [type = '', twoWay] = [tags.get('type'), tags.get('twoway')];
    if (isTypeClass && type) tags.set('highway', type);
    if (tags.has('oneway')) continue;
    checkMark(twoWay, `${place}: twoway`);
    const key = loose.find((name) => (name === 'type' ? TELLING_WORD.test(type) : tags.has(name)));
    const word = twoWay ? String(NO.test(twoWay)) : key && tags.get(key);
    if (word) tags.set('oneway', word);
  }
  const words = new Set(lines.map(({ tags }) => tags.get('oneway')?.toUpperCase()));
  const hasSides = words.has('B') || isNamed(/^(fclass|dir_travel)$/i);
  const isPgRouting = isNamed(/^reverse_co/i);
  for (const { tags, place } of lines) {
    const word = tags.get('oneway') ?? '';
    if (hasSides && /^[ft]$/i.test(word)) tags.set('oneway', /f/i.test(word) ? 'yes' : '-1');
    else if (/^[ftxX]$/.test(word)) tags.set('oneway', word === 'f' ? 'no' : 'yes');
    else if (/^[FT]$/.test(word))
      throw inputError(
        `${place}: oneway: F and T could be false and true, or the end that traffic comes from; write yes and no, or FT and TF`,
      );
    else if (/^nv?$/i.test(word) && (words.has('FT') || words.has('TF'))) tags.set('access', 'no');
    else if (isPgRouting && /^[23]$/.test(word)) tags.set('oneway', word === '2' ? 'no' : 'reversible');
  }
}
