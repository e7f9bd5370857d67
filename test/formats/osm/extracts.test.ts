import { truncateSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { parseMap, readMap } from 'wayfleet/formats';
import { plannerFor, scratchFolder, wayfleet } from '../../support/harness.js';
import { isForbidden, replayer } from '../../support/oracles/street-replay.js';
import { framed, pbfBlock, pbfHeader, toPbf, toXml } from '../../support/osm-files.js';
import { times } from '../../support/random.js';
import { restriction, STREET, town } from './town.js';

const file = scratchFolder();
test('a point avoids a GeoJSON motorway, unless it lies on it or no other street is near', async () => {
  const line = (highway, y) => ({
    type: 'Feature',
    properties: { highway },
    geometry: {
      type: 'LineString',
      coordinates: [
        [0, y],
        [0.01, y],
      ],
    },
  });
  const hopAmong = async (y, ...features) => {
    const map = await parseMap(JSON.stringify({ type: 'FeatureCollection', features }));
    const planner = await plannerFor(map, { workers: 0 });
    return Math.round(planner.routeSync({ from: [0.002, y], to: [0.004, y] }).path.hops.to);
  };
  const motorway = line('motorway', 0);
  expect(await hopAmong(0.0001, motorway, line('residential', 0.001))).toBe(100);
  expect(await hopAmong(0, motorway, line('residential', 0.001))).toBe(0);
  expect(await hopAmong(0.0001, motorway, line('residential', 0.1))).toBe(11);
  expect(await hopAmong(0.0001, motorway)).toBe(11);
});

test('a street is served up to its barrier, from each side', async () => {
  const relations = [restriction({ restriction: 'only_left_turn' }, 45, [5], 25)];
  const map = await parseMap(toXml(town({ node: { barrier: 'bollard' }, relations })));
  const planner = await plannerFor(map, { workers: 0 });
  const { path } = planner.routeSync({ from: [0.0009, -0.001], to: [0.0011, -0.001] });
  expect([path.edges()[0], path.edges().at(-1), path.edges().length]).toEqual(['45:0', '56:0', 6]);
  expect(path.hops.from + path.hops.to).toBeCloseTo(0);
});

test.each([
  [{ highway: 'motorway' }, 'car', false],
  [{ highway: 'motorway_link' }, 'car', false],
  [{ highway: 'trunk', motorroad: 'yes' }, 'car', false],
  [{ tunnel: 'yes' }, 'car', false],
  [{ tunnel: 'yes' }, 'foot', false],
  [{ bridge: 'viaduct' }, 'car', false],
  [{ bridge: 'yes' }, 'foot', true],
  [{ tunnel: 'building_passage' }, 'car', true],
  [{ tunnel: 'no' }, 'car', true],
])('beside a way with %j, a stop by %s is on it: %s', async (way, profile, isOnIt) => {
  const read = await parseMap(toXml(town({ way })), { profile });
  const planner = await plannerFor(await parseMap(JSON.stringify(read)), { workers: 0 });
  const { path } = planner.routeSync({ from: 1, to: [0.0003, -0.0011] });
  expect(path.edges().at(-1)).toBe(isOnIt ? '45:0' : '47:0');
  expect(planner.routeSync({ from: 4, to: 5 }).path.edges()).toEqual(['45:0']);
});

test.each([
  ['no_entry', [14, 47], 4, [45]],
  ['no_exit', [45], 5, [25, 56, 58]],
])('a point avoids a one-way street that %s cuts off', async (rule, from, via, to) => {
  const relations = from.flatMap((first) =>
    to.map((last) => restriction({ restriction: rule }, first, [via], last)),
  );
  const map = await parseMap(toXml(town({ way: { oneway: 'yes' }, relations })));
  const planner = await plannerFor(map, { workers: 0 });
  const at = [0.0003, -0.0011];
  expect(planner.routeSync({ from: 1, to: at }).path?.edges().at(-1)).toBe('47:0');
  expect(planner.routeSync({ from: at, to: 1 }).path?.edges()[0]).toBe('47:0');
});

test.each([
  ['no_left_turn', 45, [5], 25],
  ['only_right_turn', 45, [5], 58],
  ['no_straight_on', 14, [45], 56],
  ['no_u_turn', 14, [45, 56], 36],
  ['only_straight_on', 14, [45], 58],
])('%s from %i by %j to %i holds for every trip', async (rule, ...members) => {
  const extract = town({
    way: { highway: 'primary' },
    relations: [restriction({ restriction: rule }, ...members)],
  });
  extract.ways = extract.ways.filter(({ id }) => id !== 12);
  const faultsOn = async (content) => {
    const planner = await plannerFor(await parseMap(content), { workers: 0 });
    const routes = times(81, (index) =>
      planner.routeSync({ from: 1 + (index % 9), to: 1 + Math.floor(index / 9) }),
    );
    return routes.flatMap(({ path }) => replayer(extract)(path.toJSON())).filter(isForbidden);
  };
  expect(await faultsOn(toPbf({ ...extract, relations: [] }))).toContain('banned turn 1');
  expect(await faultsOn(toPbf(extract))).toEqual([]);
});

test('a way is cut at a missing node, and what is not read is said', async () => {
  const relations = [
    restriction({ 'restriction:conditional': 'no_left_turn @ (07:00-09:00)' }, 45, [5], 25),
    restriction({ restriction: 'no_u_turn' }, 12, [9], 23),
  ];
  const ways = [...town({ way: { maxheight: 'low' } }).ways, { id: 100, refs: [1, 5, 404, 9], tags: STREET }];
  const notes = [];
  const map = await parseMap(toXml({ ...town({ relations }), ways }), { onNote: (note) => notes.push(note) });
  expect(map.toJSON().edges.filter(({ id }) => id.startsWith('100:'))).toMatchObject([{ from: 1, to: 5 }]);
  expect(notes.join('\n')).toMatch(
    /lacks their nodes: 1\n.*do not meet: 1\nnot read: unclear limits of size.*time of day/,
  );
});

test('every encoding, name and order of nodes gives the same map', async () => {
  const extract = town({
    way: { oneway: 'yes' },
    relations: [restriction({ restriction: 'only_left_turn' }, 45, [5], 25)],
  });
  const clean = (await readMap(file('a.osm', toXml(extract)))).toJSON();
  expect(clean.credit).toBe('© OpenStreetMap contributors');
  const contents = {
    'a.osm.pbf': toPbf(extract),
    'indexed.pbf': Buffer.concat([pbfHeader(), framed('Index', Uint8Array.of(1)), pbfBlock(extract)]),
    'located.pbf': Buffer.concat([
      pbfHeader('LocationsOnWays'),
      pbfBlock({
        relations: extract.relations,
        ways: extract.ways.map((way) => ({ ...way, places: way.refs.map((ref) => extract.nodes[ref - 1]) })),
      }),
    ]),
    'a.OSM.gz': gzipSync(toXml(extract)),
    'map.xml': toXml({ ...extract, nodes: extract.nodes.toReversed() }),
    'edited.osm': toXml(extract).replace(
      '</osm>',
      '<way id="-1" action="delete"><nd ref="1"/><nd ref="9"/><tag k="highway" v="road"/></way></osm>',
    ),
  };
  for (const [name, content] of Object.entries(contents)) {
    expect((await readMap(file(name, content))).toJSON(), name).toEqual(clean);
    expect((await parseMap(content)).toJSON(), name).toEqual(clean);
  }
});

test.each([
  ['a.osm', toXml(town()).slice(0, -30), /a.osm: line \d+: not valid XML: it ends too early/],
  ['a.osm', '', /empty/],
  ['a.osm', '<!DOCTYPE html><html></html>', /an HTML page/],
  ['a.osm', '<osm><remark>runtime error: Query timed out</remark></osm>', /incomplete/],
  ['a.osm', '<osm>\n<node id="1" lat="1,5" lon="2"/></osm>', /line 2: lat/],
  [
    'a.osm',
    toXml({ ways: town().ways }),
    /no streets for the profile car: the nodes of its ways are missing/,
  ],
  ['a.osm', toXml(town()).replaceAll('residential', 'steps'), /profile car: .*highway=steps \(12\)/],
  ['a.pbf', toPbf(town()).subarray(0, -5), /ends too early/],
  ['a.pbf', toPbf(town()).fill(7, 120, 130), /a block is damaged/],
  ['a.pbf', pbfHeader('HistoricalInformation'), /history/],
  ['a.osm', '<osm><way id="1" version="1"/><way id="1" version="2" visible="false"/></osm>', /history/],
  ['a.pbf', 'some tile', /not an OpenStreetMap PBF/],
])('bad input %# is refused with its cause', async (name, content, message) => {
  await expect(readMap(file(name, content))).rejects.toMatchObject({
    code: 'invalid-file',
    message: expect.stringMatching(message),
  });
});

test('a file past the limit is refused unread', async () => {
  const path = file('planet.pbf', pbfHeader());
  truncateSync(path, 501 * 2 ** 20);
  await expect(readMap(path)).rejects.toThrow(/at most 500 MiB.*osmium extract/);
});

test('--profile reads the extract, and a converted map keeps all profiles', () => {
  const [extract, saved] = [file('b.pbf', toPbf(town())), file('b.json')];
  expect(wayfleet(['convert', extract, '--profile', 'foot', '-o', saved]).status).toBe(0);
  const route = (map, profile) =>
    wayfleet(['route', map, '--from', '4', '--to', '5', '--workers', '0', '--profile', profile]);
  for (const result of [route(extract, 'foot'), route(saved, 'foot')]) {
    expect(result.lines()[0].cost).toBeCloseTo(111.2 / (5 / 3.6), 0);
    expect(result.stderr).toContain('© OpenStreetMap contributors');
  }
  expect(route(saved, 'car').lines()[0].cost).toBeCloseTo(111.2 / (24 / 3.6), 0);
});

test("a route's CSV gives metres beside seconds", () => {
  const words = ['route', file('d.pbf', toPbf(town())), '--from', '4', '--to', '6', '--workers', '0'];
  expect(wayfleet([...words, '--format', 'csv']).stdout).toMatch(/,nodes,distance\s+0,.*,222\.\d+\s*$/);
});

test('a matrix gives metres beside seconds', () => {
  const words = [
    'matrix',
    file('c.pbf', toPbf(town())),
    file('places.csv', 'node\n4\n6\n'),
    '--workers',
    '0',
  ];
  const [{ costs, distances }] = wayfleet(words).lines();
  expect([costs[1], distances[1]].map(Math.round)).toEqual([33, 222]);
  expect(wayfleet([...words, '--format', 'csv', '--distances']).stdout).toMatch(/,0,222\.\d+/);
});
