import { expect, test } from 'vitest';
import { parseMap } from 'wayfleet/formats';
import { plannerFor } from '../../support/harness.js';
import { replayer } from '../../support/oracles/street-replay.js';
import { toXml } from '../../support/osm-files.js';
import { restriction, town } from './town.js';

const PROFILES = ['car', 'truck', 'bike', 'foot'];
const NO_CLASS = { highway: '' };
const FERRY = { ...NO_CLASS, route: 'ferry' };

const mapsOf = (parts) =>
  Promise.all(PROFILES.map(async (profile) => (await parseMap(toXml(town(parts)), { profile })).toJSON()));
const edgesOf = ({ edges }) => edges.filter(({ id }) => id.startsWith('45:'));

/** The km/h from 4 to 5, then those back if they differ, then the first letter of any level of access. */
function passageOn(map) {
  const [forward, backward] = [4, 5].map((start) => {
    const edge = edgesOf(map).find(({ from, directed }) => from === start || !directed);
    return edge ? Math.round((3.6 * edge.length) / edge.cost) : 0;
  });
  return `${forward}${backward === forward ? '' : `/${backward}`}${edgesOf(map)[0]?.access?.[0] ?? ''}`;
}

test.each([
  [{}, '24 22 15 5'],
  [{ oneway: 'yes' }, '24/0 22/0 15/0 5'],
  [{ oneway: '-1', 'oneway:bicycle': 'no' }, '0/24 0/22 15 5'],
  [{ oneway: 'yes', 'cycleway:left': 'opposite_lane' }, '24/0 22/0 15 5'],
  [{ oneway: 'yes', 'bicycle:backward': 'yes' }, '24/0 22/0 15 5'],
  [{ 'oneway:hgv': 'yes' }, '24 22/0 15 5'],
  [{ oneway: 'sometimes' }, '0 0 0 5'],
  [{ junction: 'roundabout' }, '24/0 22/0 15/0 5'],
  [{ highway: 'motorway', vehicle: 'yes' }, '80/0 72/0 0 0'],
  [{ highway: 'motorway', maxspeed: '130' }, '104/0 80/0 0 0'],
  [{ highway: 'motorway', maxspeed: 'none' }, '104/0 80/0 0 0'],
  [{ highway: 'motorway', maxspeed: 'DE:motorway', 'maxspeed:hgv': '60' }, '104/0 60/0 0 0'],
  [{ highway: 'trunk', motorroad: 'yes', maxspeed: '50 mph' }, '64 58 0 0'],
  [{ highway: 'primary', maxspeed: 'AT:urban', 'maxspeed:backward': 'DE:zone30' }, '40/24 36/22 15 5'],
  [{ maxspeed: '5o' }, '24 22 15 5'],
  [{ surface: 'dirt' }, '15 10 6 4'],
  [{ highway: 'footway' }, '0 0 5 5'],
  [{ highway: 'footway', bicycle: 'yes' }, '0 0 8 5'],
  [{ highway: 'footway', bicycle: 'no' }, '0 0 0 5'],
  [{ bicycle: 'dismount' }, '24 22 5 5'],
  [{ highway: 'pedestrian', area: 'yes' }, '0 0 5 5'],
  [{ highway: 'pedestrian', motor_vehicle: 'delivery' }, '4d 4d 5 5'],
  [{ highway: 'steps' }, '0 0 0 2'],
  [{ highway: 'cycleway' }, '0 0 15 5'],
  [{ ...NO_CLASS, man_made: 'pier' }, '0 0 5 5'],
  [{ highway: 'construction' }, '0 0 0 0'],
  [{ highway: 'service', service: 'emergency_access' }, '0 0 15 5'],
  [{ smoothness: 'impassable' }, '0 0 0 5'],
  [{ impassable: 'yes' }, '0 0 0 0'],
  [{ hgv: 'no' }, '24 0 15 5'],
  [{ motorcar: 'no' }, '0 0 15 5'],
  [{ motor_vehicle: 'no', hgv: 'delivery' }, '0 22d 15 5'],
  [{ vehicle: 'destination' }, '24d 22d 15d 5'],
  [{ access: 'customers' }, '24d 22d 15d 5d'],
  [{ access: 'private', foot: 'yes' }, '24p 22p 15p 5'],
  [{ motor_vehicle: 'agricultural;destination' }, '24d 22d 15 5'],
  [{ highway: 'track' }, '12p 11p 10 5'],
  [{ highway: 'track', access: 'destination' }, '12p 11p 10d 5d'],
  [{ highway: 'track', motor_vehicle: 'yes' }, '12 11 10 5'],
  [{ highway: 'track', motor_vehicle: 'forestry' }, '0 0 10 5'],
  [{ 'motor_vehicle:backward': 'no' }, '24/0 22/0 15 5'],
  [{ access: 'no', 'access:forward': 'yes' }, '24/0 22/0 15/0 5/0'],
  [{ 'maxweight:backward': '7.5' }, '24 22/0 15 5'],
  [FERRY, '10 10 10 10'],
  [{ ...FERRY, foot: 'yes' }, '0 0 10 10'],
  [{ ...FERRY, foot: 'yes', motorcar: 'yes', hgv: 'no' }, '10 0 10 10'],
])('a way with %j is %s by car, truck, bike and foot', async (way, expected) => {
  expect((await mapsOf({ way })).map(passageOn).join(' ')).toBe(expected);
});

test.each([
  [{ barrier: 'bollard' }, 'bike foot'],
  [{ barrier: 'bollard', access: 'yes' }, 'bike foot'],
  [{ barrier: 'bollard', motor_vehicle: 'yes' }, 'car truck bike foot'],
  [{ barrier: 'lift_gate' }, 'car truck bike foot'],
  [{ barrier: 'lift_gate', access: 'delivery' }, ''],
  [{ barrier: 'gate', access: 'private', foot: 'yes' }, 'foot'],
  [{ barrier: 'gate', locked: 'yes' }, ''],
  [{ barrier: 'stile' }, 'foot'],
  [{ barrier: 'kerb' }, 'bike foot'],
  [{ barrier: 'kerb', highway: 'crossing' }, 'car truck bike foot'],
  [{ highway: 'crossing', bicycle: 'no' }, 'car truck bike foot'],
  [{ barrier: 'height_restrictor' }, 'car bike foot'],
  [{ barrier: 'height_restrictor', maxheight: '4' }, 'car truck bike foot'],
  [{ maxwidth: '2.2' }, 'car bike foot'],
  [{ access: 'no' }, ''],
])('a node with %j lets %j take the short way', async (node, passing) => {
  const planner = await plannerFor(await parseMap(toXml(town({ node }))), { workers: 0 });
  const isShort = (profile) => planner.routeSync({ from: 4, to: 6, profile }).distance < 300;
  expect(PROFILES.filter(isShort).join(' ')).toBe(passing);
});

test.each([
  [{ barrier: 'gate', access: 'private' }, 'found'],
  [{ barrier: 'lift_gate', access: 'delivery' }, 'found'],
  [{ barrier: 'bollard', access: 'private' }, 'unreachable'],
  [{ access: 'no' }, 'unreachable'],
])('a goal behind a node with %j is %s', async (node, status) => {
  const extract = town({ node });
  const ways = extract.ways.filter(({ id }) => id === 45 || id === 56);
  const planner = await plannerFor(await parseMap(toXml({ ...extract, ways })), { workers: 0 });
  expect(planner.routeSync({ from: 4, to: 6 }).status).toBe(status);
});

test.each([
  [{ maxheight: '3.5' }, { height: 3.5 }],
  [
    { maxheight: '3,5 m', maxwidth: '220 cm' },
    { height: 3.5, width: 2.2 },
  ],
  [{ maxheight: '12&apos;6&quot;' }, { height: 3.81 }],
  [
    { maxheight: '12 ft 6 in', maxlength: '30 ft' },
    { height: 3.81, length: 9.144 },
  ],
  [{ maxheight: '4', 'maxheight:physical': '3.9' }, { height: 3.9 }],
  [{ maxheight: 'below_default' }, { height: 3.5 }],
  [{ maxheight: 'default', maxweight: 'none' }, {}],
  [{ maxweight: '7,5t' }, { weight: 7.5 }],
  [{ maxweight: '3,500 kg' }, { weight: 3.5 }],
  [{ maxweight: '10000 lbs' }, { weight: 4.535924 }],
  [{ maxweight: '10 st' }, { weight: 9.071847 }],
  [
    { 'maxweightrating:hgv': '7.5', 'maxlength:hgv': '12' },
    { weight: 7.5, length: 12 },
  ],
  [{ maxweight: '3 m' }, {}, 'unclear limits of size or weight (1)'],
  [
    { maxweight: '6', 'maxweight:conditional': 'none @ delivery' },
    { weight: 6 },
    'conditions such as the time of day (1)',
  ],
])('%j limits a way to %j', async (way, limits, unread = undefined) => {
  const notes = [];
  const { extract } = (await parseMap(toXml(town({ way })), { onNote: (note) => notes.push(note) })).toJSON();
  expect(extract.kinds[extract.ways.find(({ id }) => id === 45).kind].limits).toEqual([limits, limits]);
  expect(notes.find((note) => note.startsWith('not read: '))?.slice(10)).toBe(unread);
});

test.each([
  ['20', 1200],
  ['00:20', 1200],
  ['1:02:03', 3723],
  ['PT1H5M', 3900],
  ['a while', 40],
])('a ferry with the duration %s takes %i s', async (duration, seconds) => {
  for (const map of await mapsOf({ way: { ...FERRY, duration } }))
    expect(edgesOf(map)).toMatchObject([{ cost: expect.closeTo(seconds, 0), noStopping: true }]);
});

test.each([
  [{ restriction: 'no_left_turn' }, 'car truck bike'],
  [{ restriction: 'no_left_turn', except: 'psv; bicycle' }, 'car truck'],
  [{ restriction: 'no_left_turn', except: 'motorcar' }, 'truck bike'],
  [{ 'restriction:motorcar': 'no_left_turn' }, 'car'],
  [{ 'restriction:hgv': 'no_left_turn' }, 'truck'],
  [{ type: 'restriction:bicycle', restriction: 'no_left_turn' }, 'bike'],
  [{ 'restriction:foot': 'no_left_turn' }, 'foot'],
])('a restriction with %j binds %s', async (tags, bound) => {
  const maps = await mapsOf({ relations: [restriction(tags, 45, [5], 25)] });
  expect(PROFILES.filter((_, index) => maps[index].bannedTurns).join(' ')).toBe(bound);
});

test('names, main roads and the driving side reach the map from each kind of file', async () => {
  const tags = { highway: 'secondary', name: 'Mill Lane' };
  const geometry = {
    type: 'LineString',
    coordinates: [
      [0, 0],
      [0.01, 0],
    ],
  };
  const edge = expect.objectContaining({ name: 'Mill Lane', mainRoad: true });
  for (const content of [toXml(town({ way: tags })), { type: 'Feature', properties: tags, geometry }]) {
    const { drivingSide, edges } = (await parseMap(content, { drivingSide: 'left' })).toJSON();
    expect([drivingSide, edges]).toEqual(['left', expect.arrayContaining([edge])]);
    await expect(parseMap(content, { drivingSide: 'middle' })).rejects.toThrow(/drivingSide/);
  }
  expect((await parseMap('from,to,highway,name\na,b,secondary,Mill Lane')).toJSON().edges).toEqual([edge]);
});

const ACROSS = { nodes: [1, 4, 5, 2], edges: ['14:0', '45:0', '25:0'] };
const INTO = { nodes: [1, 4], edges: ['14:0', '45:0'] };

test.each([
  ['closed way 45', { way: { hgv: 'no' } }, [ACROSS]],
  ['closed way 45', { way: { maxweight: '7.5' } }, [ACROSS]],
  ['wrong way on 45', { way: { oneway: '-1' } }, [ACROSS]],
  ['barrier 5', { node: { maxheight: '3' } }, [ACROSS]],
  ['through trip on 45', { way: { access: 'destination' } }, [ACROSS]],
  [
    'U-turn at a stop on 45',
    { way: { highway: 'primary' } },
    [INTO, { nodes: [4, 7], edges: ['45:0', '47:0'] }],
  ],
  [
    'banned turn 1',
    { relations: [restriction({ restriction: 'no_straight_on' }, 14, [45], 56)] },
    [INTO, { nodes: [5, 6], edges: ['45:0', '56:0'] }],
  ],
])("the replay sees a truck's %s", (fault, parts, legs) => {
  expect(replayer(town(), 'truck')(...legs)).toEqual([]);
  expect(replayer(town(parts), 'truck')(...legs)).toEqual([fault]);
});
