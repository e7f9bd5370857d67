// The rules for each way of travelling. See OpenStreetMap's wiki: OSM tags for routing/Access restrictions, Key:barrier.
import type { StreetProfile } from '../../maps/graph/streets/extract.js';
import type { StreetRules } from './street-rules.js';

const IMPLIED_ONE_WAYS: StreetRules['impliedOneWays'] = [
  ['highway', 'motorway'],
  ['junction', 'roundabout'],
  ['junction', 'circular'],
];

/** Barriers that all may pass, unless their tags say otherwise. */
const OPENINGS = [
  'no',
  'entrance',
  'gate',
  'lift_gate',
  'bump_gate',
  'hampshire_gate',
  'swing_gate',
  'sliding_gate',
  'toll_booth',
  'border_control',
  'cattle_grid',
  'height_restrictor',
  'sally_port',
  'arch',
];
/** Those that are there to stop cars. */
const NARROWS = [
  'bollard',
  'block',
  'planter',
  'chain',
  'kerb',
  'cycle_barrier',
  'motorcycle_barrier',
  'bus_trap',
  'sump_buster',
  'wicket_gate',
];
const STILES = ['stile', 'kissing_gate', 'turnstile', 'horse_stile', 'log'];

const ROADS = [
  ...['trunk', 'primary', 'secondary', 'tertiary'].flatMap((name) => [name, `${name}_link`]),
  ...['unclassified', 'residential', 'road', 'service'],
];
const MOTOR_ROADS = ['motorway', 'motorway_link', 'busway'];

/** In km/h, for a ferry that states no duration. */
export const FERRY_SPEED = 10;

function allAt(speed: number, classes: readonly string[]): [string, number][] {
  return classes.map((name) => [name, speed]);
}

export const CAR: StreetRules = {
  open: new Map(
    Object.entries({
      motorway: 100,
      motorway_link: 50,
      trunk: 80,
      trunk_link: 40,
      primary: 60,
      primary_link: 30,
      secondary: 50,
      secondary_link: 30,
      tertiary: 40,
      tertiary_link: 25,
      unclassified: 30,
      residential: 30,
      road: 30,
      service: 15,
      living_street: 10,
    }),
  ),
  byPermission: new Map(
    Object.entries({
      track: 15,
      busway: 30,
      pedestrian: 5,
      footway: 5,
      path: 5,
      cycleway: 10,
      bridleway: 5,
      pier: 5,
      ferry: FERRY_SPEED,
    }),
  ),
  asPrivate: ['track'],
  pushedOn: [],
  usualSpeed: 30,
  accessKeys: ['motorcar', 'motor_vehicle', 'vehicle', 'access'],
  oneWayKeys: ['oneway:motorcar', 'oneway:motor_vehicle', 'oneway:vehicle', 'oneway'],
  impliedOneWays: IMPLIED_ONE_WAYS,
  contraflowKeys: [],
  turnKeys: ['restriction:motorcar', 'restriction:motor_vehicle', 'restriction:vehicle', 'restriction'],
  passableBarriers: OPENINGS,
  surfaceSpeeds: { rough: 30, soft: 15 },
  isMotorised: true,
};

const TRUCK: StreetRules = {
  ...CAR,
  // The sign that mappers tag as `motorcar=no` bans trucks too.
  accessKeys: ['hgv', ...CAR.accessKeys],
  oneWayKeys: ['oneway:hgv', 'oneway:motor_vehicle', 'oneway:vehicle', 'oneway'],
  turnKeys: ['restriction:hgv', 'restriction:motor_vehicle', 'restriction:vehicle', 'restriction'],
  passableBarriers: OPENINGS.filter((kind) => kind !== 'height_restrictor'),
  surfaceSpeeds: { rough: 20, soft: 10 },
  slower: { share: 0.9, most: 80, limitKey: 'maxspeed:hgv' },
};

const BIKE: StreetRules = {
  open: new Map([
    ...allAt(15, [...ROADS, 'cycleway']),
    ...allAt(10, ['living_street', 'track', 'path']),
    ['ferry', FERRY_SPEED],
  ]),
  byPermission: new Map([
    ...allAt(15, MOTOR_ROADS),
    ...allAt(8, ['footway', 'pedestrian', 'bridleway', 'platform', 'pier']),
    ['steps', 2],
  ]),
  asPrivate: [],
  pushedOn: ['footway', 'pedestrian', 'platform', 'pier'],
  usualSpeed: 15,
  accessKeys: ['bicycle', 'vehicle', 'access'],
  oneWayKeys: ['oneway:bicycle', 'oneway:vehicle', 'oneway'],
  impliedOneWays: IMPLIED_ONE_WAYS,
  contraflowKeys: ['cycleway', 'cycleway:left', 'cycleway:right', 'cycleway:both'],
  turnKeys: ['restriction:bicycle', 'restriction:vehicle', 'restriction'],
  passableBarriers: [...OPENINGS, ...NARROWS],
  surfaceSpeeds: { rough: 10, soft: 6 },
  isMotorised: false,
};

const FOOT: StreetRules = {
  open: new Map([
    ...allAt(5, [
      ...ROADS,
      'living_street',
      'track',
      'path',
      'footway',
      'pedestrian',
      'platform',
      'corridor',
      'cycleway',
      'pier',
    ]),
    ['ferry', FERRY_SPEED],
    ['steps', 2],
  ]),
  byPermission: new Map(allAt(5, [...MOTOR_ROADS, 'bridleway'])),
  asPrivate: [],
  pushedOn: [],
  usualSpeed: 5,
  accessKeys: ['foot', 'access'],
  oneWayKeys: ['oneway:foot'],
  impliedOneWays: [],
  contraflowKeys: [],
  turnKeys: ['restriction:foot'],
  passableBarriers: [...OPENINGS, ...NARROWS, ...STILES],
  surfaceSpeeds: { rough: 5, soft: 4 },
  isMotorised: false,
};

export const STREET_RULES: Readonly<Record<StreetProfile, StreetRules>> = {
  car: CAR,
  truck: TRUCK,
  bike: BIKE,
  foot: FOOT,
};
