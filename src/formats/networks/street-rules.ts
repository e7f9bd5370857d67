// What OpenStreetMap's tags mean for one way of travelling. See its wiki: Key:highway, Key:access, Key:oneway.
import { expected } from '../../core/errors.js';
import { parseSpeed } from '../../core/units.js';
import { ACCESS, type Access } from '../../maps/graph/streets/extract.js';

/** Keys are in lower case, and no value is empty. Several values are joined by semicolons. */
export type Tags = ReadonlyMap<string, string>;

/** 1 is as drawn, -1 against it, and 0 both ways. */
export type Direction = 1 | 0 | -1;

export type Side = 'forward' | 'backward';

export interface StreetRules {
  /** The classes of `highway` that are open unless a tag closes them, with their usual km/h. */
  readonly open: ReadonlyMap<string, number>;
  /** Those that are closed unless a tag for this kind of traffic opens them. All others are always closed. */
  readonly byPermission: ReadonlyMap<string, number>;
  /** Of those, the classes that it may take without such a tag: as if they were private, or on foot. */
  readonly asPrivate: readonly string[];
  readonly pushedOn: readonly string[];
  /** The km/h of a street that has no class. */
  readonly usualSpeed: number;
  /** In each list of keys, the most specific comes first and wins. */
  readonly accessKeys: readonly string[];
  readonly oneWayKeys: readonly string[];
  /** The tags that make a street one-way where no key says otherwise. */
  readonly impliedOneWays: readonly (readonly [key: string, value: string])[];
  /** Keys of lanes that may run against a one-way street. */
  readonly contraflowKeys: readonly string[];
  readonly turnKeys: readonly string[];
  /** Any other `barrier` at a node stops this traffic, unless a tag lets it through. */
  readonly passableBarriers: readonly string[];
  /** The most km/h on each grade of surface. */
  readonly surfaceSpeeds: { readonly rough: number; readonly soft: number };
  /** For a vehicle that is slower than a car: its share of a car's speed, its most km/h, and the key of its own limit. */
  readonly slower?: { readonly share: number; readonly most: number; readonly limitKey: string };
  /** It may use a `motorroad`, keeps off the outlines of squares, and goes by the speed limit. */
  readonly isMotorised: boolean;
}

/** Any other value refuses. */
const LEVELS: readonly (readonly [Access, RegExp])[] = [
  [ACCESS.public, /^(yes|true|1|designated|permissive|official|public|dismount|optional_sidepath)$/],
  [ACCESS.destination, /^(destination|delivery|customers|residents)$/],
  [ACCESS.private, /^(private|permit)$/],
];
const NO_VERDICT = ['unknown', 'discouraged'];
/** A line with one of these keys and no `highway` is something else than a street. */
const OTHER_FEATURES = [
  'aerialway',
  'aeroway',
  'amenity',
  'barrier',
  'boundary',
  'building',
  'landuse',
  'leisure',
  'man_made',
  'natural',
  'power',
  'railway',
  'waterway',
];

const DIRECTION_WORDS: readonly (readonly [Direction, RegExp])[] = [
  [1, /^(yes|y|true|1(\.0)?|forward|ft|directed|one[ _-]?way)$/],
  [-1, /^(-1(\.0)?|reversed?|backward|tf)$/],
  [0, /^(no|n|false|0(\.0)?|b|tw|both([ _-]?ways)?|undirected|mutual|two[ _-]?way|reversible|alternating)$/],
];

/** As in `DE:zone:20`, `DE:zone20` and `DE:20`. The number is in the country's own unit. */
const ZONE_LIMIT = /^([a-z-]+):(?:zone:?)?(\d+)$/;

function valuesOf(tags: Tags, key: string): string[] {
  return (
    tags
      .get(key)
      ?.toLowerCase()
      .split(/\s*;\s*/) ?? []
  );
}

/** Nothing for a word that names no direction. */
export function directionNamed(word: string): Direction | undefined {
  return DIRECTION_WORDS.find(([, words]) => words.test(word.toLowerCase()))?.[0];
}

function decidingKey(tags: Tags, keys: readonly string[]): string | undefined {
  return keys.find((name) => valuesOf(tags, name).some((word) => !NO_VERDICT.includes(word)));
}

/** The most open level that a key's values give, or `null` if they all refuse. */
function levelUnder(tags: Tags, key: string): Access | null {
  const values = valuesOf(tags, key);
  return LEVELS.find(([, words]) => values.some((word) => words.test(word)))?.[0] ?? null;
}

function permits(tags: Tags, key: string, highest: Access = ACCESS.destination): boolean {
  return (levelUnder(tags, key) ?? Infinity) <= highest;
}

/** Whether a tag names this traffic. `access=yes` on a footway speaks only of those who may use footways. */
function hasOwnTag(rules: StreetRules, tags: Tags): boolean {
  return (decidingKey(tags, rules.accessKeys) ?? 'access') !== 'access';
}

function isOfClass(tags: Tags, classes: readonly string[]): boolean {
  return valuesOf(tags, 'highway').some((name) => classes.includes(name));
}

/** The level of a way that is open. */
export function accessOf(rules: StreetRules, tags: Tags): Access {
  if (isOfClass(tags, rules.asPrivate) && !hasOwnTag(rules, tags)) return ACCESS.private;
  return levelUnder(tags, decidingKey(tags, rules.accessKeys) ?? '') ?? ACCESS.public;
}

export function isPushed(rules: StreetRules, tags: Tags): boolean {
  const isDismounted = tags.get(rules.accessKeys[0]) === 'dismount';
  return isDismounted || (isOfClass(tags, rules.pushedOn) && !hasOwnTag(rules, tags));
}

export function isMainRoad(tags: Tags): boolean {
  return valuesOf(tags, 'highway').some((name) => /^(motorway|trunk|primary|secondary)(_link)?$/.test(name));
}

export function streetNameOf(tags: Tags): string | undefined {
  return tags.get('name')?.trim() || tags.get('ref')?.trim() || undefined;
}

/** Whether a tag such as `vehicle:backward=no` closes one direction of an open street. */
export function isClosedToward(rules: StreetRules, tags: Tags, side: Side): boolean {
  const key = decidingKey(
    tags,
    rules.accessKeys.flatMap((name) => [`${name}:${side}`, name]),
  );
  return key !== undefined && !permits(tags, key);
}

/** Whether a street only leads past the places beside, above or below it. */
export function isNoStopping(rules: StreetRules, tags: Tags): boolean {
  const has = (key: string): boolean =>
    valuesOf(tags, key).some((word) => !/^(no|f|false|0|building_passage)$/.test(word));
  const isMotorway = valuesOf(tags, 'highway').some((name) => name.startsWith('motorway'));
  return has('tunnel') || (rules.isMotorised && (isMotorway || has('motorroad') || has('bridge')));
}

/** The level at which this traffic passes a node, or `null` if the node stops it. */
export function accessAtNode(rules: StreetRules, tags: Tags): Access | null {
  const barriers = valuesOf(tags, 'barrier');
  const isCrossing = tags.get('highway') === 'crossing' || tags.has('crossing');
  // `bicycle=no` at a crossing is about crossing the street, and not about riding along it.
  if (isCrossing && barriers.length === 0) return ACCESS.public;
  const key = decidingKey(tags, rules.accessKeys);
  if (tags.get('locked') === 'yes' && key !== rules.accessKeys[0]) return null;
  const isLowKerb = isCrossing || /^(lowered|flush|no)$/.test(tags.get('kerb') ?? '');
  const fits = (kind: string): boolean =>
    rules.passableBarriers.includes(kind) ||
    (kind === 'kerb' && isLowKerb) ||
    // Its stated height decides.
    (kind === 'height_restrictor' && (tags.has('maxheight') || tags.has('maxheight:physical')));
  // `access=yes` on a bollard makes no car narrower.
  if (!hasOwnTag(rules, tags) && !barriers.every(fits)) return null;
  return key ? levelUnder(tags, key) : ACCESS.public;
}

/** What a relation says of this traffic's turns, such as `no_left_turn`, if anything. */
export function turnRuleOf(rules: StreetRules, tags: Tags): string | undefined {
  const type = tags.get('type') ?? 'restriction';
  const key = rules.turnKeys.find((name) => tags.has(name));
  // An older spelling names the traffic in the type, as in `type=restriction:hgv`.
  if (type !== 'restriction' && !rules.turnKeys.includes(type)) return undefined;
  if (valuesOf(tags, 'except').some((name) => rules.turnKeys.includes(`restriction:${name}`)))
    return undefined;
  return valuesOf(tags, key ?? (rules.turnKeys.includes(type) ? 'restriction' : ''))[0];
}

/** The tag that closes a line to this traffic, such as `highway=steps`, or nothing if it is open up to the level `highest`. */
export function closureOf(
  rules: StreetRules,
  tags: Tags,
  highest: Access = ACCESS.destination,
): string | undefined {
  const tag = (key: string): string => `${key}=${tags.get(key)}`;
  const classes = valuesOf(tags, 'highway');
  const other = classes.length === 0 && OTHER_FEATURES.find((key) => (tags.get(key) ?? 'no') !== 'no');
  if (other) return other;
  const key = decidingKey(tags, rules.accessKeys);
  if (key && !permits(tags, key, highest)) return tag(key);
  // `vehicle=yes` on a motorway speaks of those who may use motorways.
  const isForMotors = tags.get('motorroad') === 'yes' || classes.some((name) => name.startsWith('motorway'));
  const isPermitted = hasOwnTag(rules, tags) && !(key === 'vehicle' && isForMotors);
  const isOpen = (name: string): boolean =>
    rules.open.has(name) ||
    (isPermitted && rules.byPermission.has(name)) ||
    (highest === ACCESS.private && rules.asPrivate.includes(name)) ||
    (rules.pushedOn.includes(name) && tags.get('foot') !== 'no');
  if (!classes.every(isOpen)) return tag('highway');
  if (classes.length === 0) return undefined;
  if (!isPermitted && tags.get('service') === 'emergency_access' && rules.isMotorised) return tag('service');
  if (tags.get('impassable') === 'yes') return tag('impassable');
  if (rules.accessKeys.includes('vehicle') && tags.get('smoothness') === 'impassable')
    return tag('smoothness');
  if (rules.isMotorised && tags.get('area') === 'yes') return tag('area');
  if (!rules.isMotorised && !isPermitted && tags.get('motorroad') === 'yes') return tag('motorroad');
  // Its direction changes with the hour, so neither can be relied on.
  const oneWay = rules.oneWayKeys.find((name) => tags.has(name));
  return oneWay && tags.get(oneWay) === 'reversible' ? tag(oneWay) : undefined;
}

function isContraflow(tags: Tags, lane: string): boolean {
  const [kind = 'no'] = valuesOf(tags, lane);
  if (kind === 'no' || kind === 'separate') return false;
  const against = tags.get('oneway') === '-1' ? 'yes' : '-1';
  return kind.startsWith('opposite') || [against, 'no'].includes(tags.get(`${lane}:oneway`) ?? '');
}

/** `usual` applies where the tags neither give nor imply a direction. */
export function directionOf(rules: StreetRules, tags: Tags, place: string, usual: Direction): Direction {
  const key = rules.oneWayKeys.find((name) => tags.has(name) && valuesOf(tags, name)[0] !== 'unknown');
  const against = `${rules.accessKeys[0]}:${tags.get('oneway') === '-1' ? 'forward' : 'backward'}`;
  const hasContraflow = (lane: string): boolean => isContraflow(tags, lane) || permits(tags, against);
  if (key !== rules.oneWayKeys[0] && rules.contraflowKeys.some(hasContraflow)) return 0;
  if (!key)
    return rules.impliedOneWays.some(([name, value]) => valuesOf(tags, name).includes(value)) ? 1 : usual;
  const [direction, ...others] = valuesOf(tags, key).map(directionNamed);
  if (direction === undefined || others.some((other) => other !== direction))
    throw expected(`${place}: ${key}`, 'yes, no or -1', tags.get(key));
  return direction;
}

/** In metres a second: the lowest that the key gives. Nothing if it is missing, 0, or words such as `DE:urban`. */
export function statedSpeed(tags: Tags, key: string, place: string): number | undefined {
  const speeds = valuesOf(tags, key)
    .map((value) =>
      value.replace(ZONE_LIMIT, (_, country, limit) =>
        /^(gb|uk|us)\b/.test(country) ? `${limit} mph` : limit,
      ),
    )
    .flatMap((value) => value.replace('km/hr', 'km/h').split(/\||, |(?<=\d)-/))
    .filter(
      (value) => /^[-+.\d]/.test(value) && Number(value) !== 0 && !(key === 'maxspeed' && value === '-1'),
    )
    .map((value) => parseSpeed(value, `${place}: ${key}`, /mph\W*$/.test(key) ? 'mph' : 'km/h'));
  if (speeds.length > 0) return speeds.reduce((least, speed) => Math.min(least, speed));
  return tags.get(key) === 'walk' ? WALKING_SPEED : undefined;
}

export const WALKING_SPEED = 5 / 3.6;

/** In metres a second. */
export function speedOfClass(rules: StreetRules, tags: Tags): number {
  const [name] = valuesOf(tags, 'highway');
  return (rules.open.get(name) ?? rules.byPermission.get(name) ?? rules.usualSpeed) / 3.6;
}
