// How fast traffic really goes. See OpenStreetMap's wiki: Key:maxspeed, Key:surface.
import { isInputError } from '../../core/errors.js';
import {
  isPushed,
  type StreetRules,
  speedOfClass,
  statedSpeed,
  type Tags,
  WALKING_SPEED,
} from './street-rules.js';

/** Junctions, lights and other traffic keep a car's average at this share of the limit. */
const SHARE_OF_LIMIT = 0.8;
/** A generous limit makes a lane no main road: it is at most this much faster than is usual for its class. */
const MOST_OVER_CLASS = 1.25;

/** The km/h of limits such as `AT:urban` and `none`. They differ by country, and these are common ones. */
const ZONES = new Map(
  Object.entries({
    living_street: 10,
    bicycle_road: 30,
    urban: 50,
    rural: 80,
    trunk: 100,
    motorway: 130,
    none: 130,
  }),
);

const SURFACES: readonly (readonly [grade: 'rough' | 'soft', surface: RegExp])[] = [
  ['rough', /^(unpaved|compacted|(fine_)?gravel|pebblestone|(unhewn_)?cobblestone|sett)$/],
  ['soft', /^(ground|dirt|earth|grass|mud|sand)$/],
];

/** In metres a second. Nothing for a limit that is missing or cannot be understood. */
function limitOf(tags: Tags, key: string): number | undefined {
  const implied = ZONES.get(tags.get(key)?.replace(/^[a-z-]+:/i, '') ?? '');
  try {
    return implied ? implied / 3.6 : statedSpeed(tags, key, 'way');
  } catch (error) {
    if (!isInputError(error)) throw error;
  }
}

function motorSpeed({ slower }: StreetRules, tags: Tags, usual: number, limit: number): number {
  const byCar = Math.min(SHARE_OF_LIMIT * limit, MOST_OVER_CLASS * usual);
  if (!slower) return byCar;
  return Math.min(slower.share * byCar, slower.most / 3.6, limitOf(tags, slower.limitKey) ?? Infinity);
}

/** In metres a second, from the tags of one direction. */
export function practicalSpeed(rules: StreetRules, tags: Tags): number {
  const usual = Math.min(speedOfClass(rules, tags), isPushed(rules, tags) ? WALKING_SPEED : Infinity);
  const limit = limitOf(tags, 'maxspeed') ?? usual;
  const speed = rules.isMotorised ? motorSpeed(rules, tags, usual, limit) : Math.min(usual, limit);
  const grade = SURFACES.find(([, surface]) => surface.test(tags.get('surface') ?? ''))?.[0];
  return grade ? Math.min(speed, rules.surfaceSpeeds[grade] / 3.6) : speed;
}
