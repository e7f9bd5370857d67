// What the tags of a way or a node mean for all profiles at once.
import { isInputError } from '../../core/errors.js';
import {
  ACCESS,
  type Access,
  type Barrier,
  type Passage,
  STREET_PROFILES,
  type WayKind,
} from '../../maps/graph/streets/extract.js';
import { FERRY_SPEED, STREET_RULES } from '../networks/street-profiles.js';
import {
  accessAtNode,
  accessOf,
  closureOf,
  type Direction,
  directionOf,
  isMainRoad,
  isNoStopping,
  type Side,
  type StreetRules,
  type Tags,
} from '../networks/street-rules.js';
import { practicalSpeed } from '../networks/street-speeds.js';
import { limitsOf } from './measures.js';

export const RULES: readonly StreetRules[] = STREET_PROFILES.map((name) => STREET_RULES[name]);

/** What the notes call the things that are not read. */
export const UNREAD = {
  condition: 'conditions such as the time of day',
  limit: 'unclear limits of size or weight',
  axleLoad: 'limits of axle load',
  duration: 'unclear durations of ferries',
  restriction: 'turn restrictions of other kinds',
} as const;

/** The rules see only the keys that begin with one of these, up to a colon. */
const STEMS = new Set([
  ...RULES.flatMap(({ accessKeys }) => accessKeys),
  ...['highway', 'route', 'man_made', 'railway', 'service', 'area', 'motorroad', 'tunnel', 'bridge'],
  ...['oneway', 'junction', 'cycleway', 'maxspeed', 'surface', 'smoothness', 'impassable'],
  ...['barrier', 'locked', 'kerb', 'crossing', 'hour_on', 'day_on', 'date_on'],
  ...['maxheight', 'maxwidth', 'maxlength', 'maxweight', 'maxweightrating', 'maxaxleload'],
]);
/** Bounds the memory for a file whose tags are all unlike. */
const MOST_REMEMBERED = 100_000;

/** Works out `meaningOf` once for each set of the tags that matter. A town has thousands of ways, and few such sets. */
export function memoised<Meaning>(meaningOf: (tags: Tags) => Meaning): (tags: Tags) => Meaning {
  const known = new Map<string, Meaning>();
  const matters = (key: string): boolean =>
    STEMS.has(key.includes(':') ? key.slice(0, key.indexOf(':')) : key);
  return (tags) => {
    let signature = '';
    for (const [key, value] of tags) if (matters(key)) signature += `${key}\0${value}\0`;
    let meaning = known.get(signature);
    if (meaning === undefined) {
      meaning = meaningOf(new Map([...tags].filter(([key]) => matters(key))));
      if (known.size < MOST_REMEMBERED) known.set(signature, meaning);
    }
    return meaning;
  };
}

export function isCondition(key: string): boolean {
  return key.endsWith(':conditional') || /^(hour|day|date)_on$/.test(key);
}

function unreadIn(tags: Tags, hasUnclearLimit: boolean): string[] {
  return [
    ...([...tags.keys()].some(isCondition) ? [UNREAD.condition] : []),
    ...(hasUnclearLimit ? [UNREAD.limit] : []),
    ...(tags.has('maxaxleload') ? [UNREAD.axleLoad] : []),
  ];
}

/** A way's class in the profiles' tables. Nothing for one that nobody travels along. */
export function classOf(tags: Tags): string | undefined {
  if (tags.has('highway')) return tags.get('highway');
  if (tags.get('route') === 'ferry' || tags.get('route') === 'shuttle_train') return 'ferry';
  if (tags.get('man_made') === 'pier') return 'pier';
  return tags.get('railway') === 'platform' ? 'platform' : undefined;
}

/** The tags of one direction, with such as `maxspeed:forward` in place of `maxspeed`. */
function tagsToward(tags: Tags, side: Side): Tags {
  const suffix = `:${side}`;
  const own = [...tags].filter(([key]) => key.endsWith(suffix));
  if (own.length === 0) return tags;
  return new Map([...tags, ...own.map(([key, value]) => [key.slice(0, -suffix.length), value] as const)]);
}

/** One mistyped tag must not make a whole town unreadable. */
function clearDirectionOf(rules: StreetRules, tags: Tags): Direction | undefined {
  try {
    return directionOf(rules, tags, 'way', 0);
  } catch (error) {
    if (!isInputError(error)) throw error;
  }
}

/** How a profile may use a way, or else what closes it. `sides` are its tags forward and backward. */
function passageOf(rules: StreetRules, tags: Tags, sides: readonly Tags[]): Passage | string {
  const direction = clearDirectionOf(rules, tags);
  const toward = (side: Tags): { closure: string } | { speed: number; access: Access } => {
    const closure = closureOf(rules, side, ACCESS.private);
    if (closure || direction === undefined) return { closure: closure ?? 'an unclear oneway' };
    const speed = isFerry(side) ? FERRY_SPEED / 3.6 : practicalSpeed(rules, side);
    return { speed, access: accessOf(rules, side) };
  };
  const asDrawn = toward(sides[0]);
  const against = sides[1] === sides[0] ? asDrawn : toward(sides[1]);
  const forward = direction !== -1 && 'speed' in asDrawn ? asDrawn : undefined;
  const backward = direction !== 1 && 'speed' in against ? against : undefined;
  if (!forward && !backward) return [asDrawn, against].find((side) => 'closure' in side)?.closure as string;
  return {
    forward: forward?.speed ?? 0,
    backward: backward?.speed ?? 0,
    access: Math.max(forward?.access ?? 0, backward?.access ?? 0) as Access,
    noStopping: isFerry(tags) || isNoStopping(rules, tags),
  };
}

function isFerry(tags: Tags): boolean {
  return tags.get('highway') === 'ferry';
}

/** `kind` is missing if the way is closed to all. `closures` are in the order of the profiles. */
export function wayMeaning(given: Tags): {
  kind: WayKind | undefined;
  closures: (string | undefined)[];
  unread: string[];
} {
  const tags = new Map(given).set('highway', classOf(given) as string);
  // A ferry that names only walkers or bikes carries no cars. One that names nobody carries all.
  if (isFerry(tags) && !['foot', 'bicycle', 'motor_vehicle', 'vehicle'].some((key) => tags.has(key)))
    tags.set('motor_vehicle', tags.get('access') ?? 'yes');
  const sides = [tagsToward(tags, 'forward'), tagsToward(tags, 'backward')];
  const outcomes = RULES.map((rules) => passageOf(rules, tags, sides));
  const passages = outcomes.map((outcome) => (typeof outcome === 'string' ? null : outcome));
  const [forward, backward] = sides.map(limitsOf);
  const limits = [forward.limits, backward.limits] as const;
  return {
    kind: passages.some(Boolean)
      ? { passages, limits, isMainRoad: isMainRoad(tags), isFerry: isFerry(tags) }
      : undefined,
    closures: outcomes.map((outcome) => (typeof outcome === 'string' ? outcome : undefined)),
    unread: unreadIn(tags, forward.isUnclear || backward.isUnclear),
  };
}

/** `barrier` is missing if everything passes freely. */
export function nodeMeaning(tags: Tags): { barrier: Omit<Barrier, 'node'> | undefined; unread: string[] } {
  const access = RULES.map((rules) => accessAtNode(rules, tags));
  const { limits, isUnclear } = limitsOf(tags);
  const isFree = access.every((level) => level === ACCESS.public) && Object.keys(limits).length === 0;
  return { barrier: isFree ? undefined : { access, limits }, unread: unreadIn(tags, isUnclear) };
}
