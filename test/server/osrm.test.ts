import polyline from '@googlemaps/polyline-codec';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { graph } from 'wayfleet';
import { readMap } from 'wayfleet/formats';
import { createHandler } from 'wayfleet/server';
import { plannerFor, ROOT } from '../support/harness.js';

/** A square of 1 km a side with a spur, and an island. Each side takes 100 s. */
const NODES = {
  a: [0, 0],
  b: [0.009, 0],
  c: [0.009, 0.009],
  d: [0, 0.009],
  e: [0.018, 0],
  x: [1, 1],
  y: [1.009, 1],
};
const street = (from, to, name, cost = 100) => ({ from, to, name, cost, length: 1000 });
const square = graph({
  geographic: true,
  costUnit: 'seconds',
  nodes: Object.entries(NODES).map(([id, at]) => ({ id, at })),
  edges: [
    street('a', 'b', 'South Street'),
    street('b', 'e', 'South Street'),
    street('b', 'c', 'East Street'),
    street('c', 'd', 'North Street'),
    street('d', 'a', 'West Street', 130),
    street('x', 'y', 'Island Road'),
  ],
});
const harbourMap = await readMap(`${ROOT}/scenarios/harbour.osm`);
const handlers = await Promise.all(
  [square, harbourMap].map((map) => createHandler(map, { workers: 1, maxPlaces: 8 })),
);
afterAll(() => Promise.all(handlers.map((handler) => handler.close())));

const asking = (handler) => async (path) => {
  const response = await handler(new Request(`http://localhost${path}`));
  return { status: response.status, ...(await response.json()) };
};
const [ask, askHarbour] = handlers.map(asking);
const sum = (values) => values.reduce((total, value) => total + value, 0);
const TRIP = '0.0045,-0.0001;0.0091,0.0045';

test('a route has its waypoints, turns and annotations', async () => {
  const { routes, waypoints } = await ask(
    `/route/v1/driving/${TRIP}?steps=true&annotations=duration,distance&alternatives=true&hints=;`,
  );
  expect(waypoints).toMatchObject([
    { name: 'South Street', location: [0.0045, 0], distance: 11.1 },
    { name: 'East Street', location: [0.009, 0.0045] },
  ]);
  expect(routes).toMatchObject([{ duration: 100, distance: 1000 }]);
  const [{ steps, annotation, summary }] = routes[0].legs;
  expect(annotation).toEqual({ duration: [50, 50], distance: [500, 500] });
  expect(summary).toBe('South Street, East Street');
  expect(steps).toMatchObject([
    { name: 'South Street', distance: 500, maneuver: { type: 'depart', bearing_after: 90 } },
    { name: 'East Street', duration: 50, maneuver: { type: 'turn', modifier: 'left', location: [0.009, 0] } },
    { name: 'East Street', distance: 0, maneuver: { type: 'arrive', bearing_before: 0 } },
  ]);
});

test('the geometries agree, and an overview leaves out what is straight', async () => {
  const lineOf = async (options) => (await ask(`/route/v1/car/0,0;0.018,0?${options}`)).routes[0].geometry;
  const full = [NODES.a, NODES.b, NODES.e];
  const swapped = (points) => points.map(([first, second]) => [second, first]);
  expect(await lineOf('overview=full&geometries=geojson')).toEqual({ type: 'LineString', coordinates: full });
  expect(swapped(polyline.decode(await lineOf('overview=full&geometries=polyline6'), 6))).toEqual(full);
  expect(swapped(polyline.decode(await lineOf('')))).toEqual([NODES.a, NODES.e]);
  expect(await lineOf('overview=false')).toBeUndefined();
  const encoded = encodeURIComponent(polyline.encode(swapped(full)));
  expect((await ask(`/route/v1/car/polyline(${encoded}).json`)).routes[0].legs).toHaveLength(2);
});

test.each(['0,0;0,0', '0.004,0;0.004,0'])('the route %s goes nowhere', async (places) => {
  const [{ duration, legs }] = (await ask(`/route/v1/car/${places}?steps=true`)).routes;
  expect([duration, legs[0].steps.map(({ maneuver }) => maneuver.type)]).toEqual([0, ['depart', 'arrive']]);
});

test.each([
  ['unrestricted', 0],
  ['curb', 0],
  ['opposite', 180],
])('with the approach %s, a route arrives heading %i°', async (approach, bearing) => {
  const { routes } = await ask(`/route/v1/car/${TRIP}?steps=true&approaches=;${approach}`);
  expect(routes[0].legs[0].steps.at(-1).maneuver.bearing_before).toBe(bearing);
});

test('a table has the chosen rows and columns, and null where there is no route', async () => {
  const table = await ask(
    '/table/v1/car/0,0;0,0.009;0.018,0;1,1?sources=1;0&destinations=0;2;3&annotations=duration,distance',
  );
  expect(table.durations).toEqual([
    [130, 300, null],
    [0, 200, null],
  ]);
  expect(table.distances).toEqual([
    [1000, 3000, null],
    [0, 2000, null],
  ]);
  expect(table.sources.map(({ location }) => location)).toEqual([NODES.d, NODES.a]);
});

test('nearest lists streets by their distance, within any radius', async () => {
  const namesOf = async (options) =>
    (await ask(`/nearest/v1/car/0.002,0.001?${options}`)).waypoints.map(({ name }) => name);
  expect(await namesOf('number=3')).toEqual(['South Street', 'West Street', 'East Street']);
  expect(await namesOf('number=3&radiuses=150')).toEqual(['South Street']);
});

test('a radius may reach past the snap distance', async () => {
  expect((await ask('/route/v1/car/-0.1,0;0.009,0?radiuses=unlimited;')).routes[0].duration).toBe(100);
});

test.each([
  ['', 630, { 0: 0 }],
  ['source=first&destination=last', 800, { 0: 0, 3: 3 }],
  ['destination=last', 630, { 3: 3 }],
  ['roundtrip=false&source=first', 430, { 0: 0, 1: 3, 2: 1, 3: 2 }],
  ['roundtrip=false&source=first&destination=last', 600, { 0: 0, 1: 1, 2: 2, 3: 3 }],
  ['roundtrip=false&destination=last', 430, { 1: 0, 0: 1, 2: 2, 3: 3 }],
  ['roundtrip=false', 430, {}],
])('the trip with "%s" takes %i s', async (options, duration, positions) => {
  const { trips, waypoints } = await ask(`/trip/v1/car/0,0;0.018,0;0,0.009;0.009,0.009?${options}`);
  const order = waypoints.map(({ waypoint_index }) => waypoint_index);
  expect(order.toSorted()).toEqual([0, 1, 2, 3]);
  expect({ ...order }).toMatchObject(positions);
  expect(trips[0].duration).toBe(duration);
});

test('a trip of two places needs no search', async () => {
  expect((await ask('/trip/v1/car/0,0;0.018,0?source=first&destination=last')).trips[0].duration).toBe(400);
});

test.each([
  ['driving', 'car'],
  ['hgv', 'truck'],
  ['cycling', 'bike'],
  ['walking', 'foot'],
])("on an extract, %s is the planner's %s, and the steps add up", async (name, profile) => {
  const [from, to] = [
    [3.00556, 55.01393],
    [3.01854, 55],
  ];
  const { cost, distance } = await (await plannerFor(harbourMap, { workers: 0 })).route({
    from,
    to,
    profile,
  });
  const [route] = (await askHarbour(`/route/v1/${name}/${from};${to}?steps=true`)).routes;
  const { steps } = route.legs[0];
  for (const total of [route.duration, sum(steps.map((step) => step.duration))])
    expect(total).toBeCloseTo(cost, 0);
  for (const total of [route.distance, sum(steps.map((step) => step.distance))])
    expect(total).toBeCloseTo(distance, 0);
});

test('a map whose costs are lengths needs a speed', async () => {
  const map = graph({
    geographic: true,
    nodes: [
      { id: 1, at: NODES.a },
      { id: 2, at: NODES.b },
    ],
    edges: [{ from: 1, to: 2 }],
  });
  await expect(createHandler(map)).rejects.toThrow('needs a speed');
  const handler = await createHandler(map, { workers: 0, speed: '36km/h' });
  onTestFinished(handler.close);
  const { durations, distances } = await asking(handler)(
    '/table/v1/car/0,0;0.009,0?annotations=duration,distance',
  );
  expect([durations[0][1], distances[0][1]]).toEqual([100.1, 1000.8]);
});

test.each([
  ['/route/v1/car', 'InvalidUrl', 'expected an address'],
  ['/route/v1/car/%E0', 'InvalidUrl', '%'],
  [`/fly/v1/car/${TRIP}`, 'InvalidService', 'fly'],
  [`/route/v2/car/${TRIP}`, 'InvalidVersion', 'v2'],
  [`/route/v1/walking/${TRIP}`, 'InvalidValue', 'walking'],
  ['/route/v1/car/0,0;0,', 'InvalidQuery', 'coordinate 1'],
  ['/route/v1/car/0,0;0,91', 'InvalidValue', 'coordinate 1'],
  ['/route/v1/car/0,0', 'InvalidOptions', 'at least 2'],
  [`/route/v1/car/${TRIP}?colour=red`, 'InvalidQuery', 'colour'],
  [`/route/v1/car/${TRIP}?steps=yes`, 'InvalidOptions', 'steps'],
  [`/route/v1/car/${TRIP}?radiuses=5`, 'InvalidOptions', 'radiuses'],
  [`/route/v1/car/${TRIP}?radiuses=20;5`, 'NoSegment', 'coordinate 1'],
  [`/table/v1/car/${TRIP}?sources=2`, 'InvalidOptions', 'sources'],
  ['/route/v1/car/0,0;1,1', 'NoRoute', 'waypoint 0'],
  ['/trip/v1/car/0,0;0.009,0;1,1', 'NoTrips', 'coordinate 2'],
  [`/table/v1/car/${'0,0;'.repeat(8)}0,0`, 'TooBig', '9 places'],
  [`/match/v1/car/${TRIP}`, 'NotImplemented', 'match'],
  [`/route/v1/car/${TRIP}?exclude=toll`, 'NotImplemented', 'exclude'],
  [`/route/v1/car/${TRIP}?bearings=90,10;`, 'NotImplemented', 'bearings'],
  [`/route/v1/car/${TRIP};0,0?continue_straight=true`, 'NotImplemented', 'continue_straight'],
])('%s is refused with %s', async (path, code, words) => {
  expect(await ask(path)).toEqual({ status: 400, code, message: expect.stringContaining(words) });
});
