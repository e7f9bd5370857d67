import { expect, test } from 'vitest';
import { graph } from 'wayfleet';
import { parseMap } from 'wayfleet/formats';
import { sharedPlanners } from '../../support/harness.js';
import { toXml } from '../../support/osm-files.js';

const plannerFor = sharedPlanners();
/** About so many metres east and north. */
const at = (east, north) => [east / 111_195, north / 111_195];

function townOf(points, ways, relations = [], options = {}) {
  const nodes = Object.entries(points).map(([id, point]) => ({
    id,
    lon: at(...point)[0],
    lat: at(...point)[1],
  }));
  const listed = ways.map(([refs, tags], index) => ({
    id: 100 + index,
    refs,
    tags: { highway: 'residential', ...tags },
  }));
  return parseMap(toXml({ nodes, ways: listed, relations }), { name: 'town.osm', ...options });
}

/** A square, with a footpath across it. */
const square = () =>
  townOf({ 1: [0, 0], 2: [500, 0], 3: [500, 500], 4: [0, 600], 5: [250, 250] }, [
    [[1, 2, 3], { name: 'Große Straße' }],
    [[1, 4, 3], { name: 'Long Lane' }],
    [[1, 5, 3], { highway: 'footway' }],
  ]);

test('a closure by way or by name holds for every profile, also once the map is saved', async () => {
  const planner = await plannerFor(await square());
  const waysOf = async (on) =>
    (await on.routes(['car', 'truck', 'foot'].map((profile) => ({ from: 1, to: 3, profile })))).map(
      ({ path }) => path?.nodes()[1],
    );
  expect(await waysOf(planner)).toEqual([2, 2, 5]);
  const walk = await planner.route({ from: 1, to: 3, profile: 'foot' });
  planner.edit([{ block: 102 }, { block: 'grosse  strasse' }]);
  expect([await waysOf(planner), planner.isClear(walk)]).toEqual([[4, 4, 4], false]);
  const saved = await plannerFor(graph(JSON.parse(JSON.stringify(planner.map()))));
  expect(await waysOf(saved)).toEqual([4, 4, 4]);
  saved.edit([{ open: '102' }, { open: 100 }]);
  expect(await waysOf(saved)).toEqual([2, 2, 5]);
  expect((await saved.route({ from: 1, to: 3 })).path.streets()).toEqual(['Große Straße', 'Große Straße']);
  expect(() => saved.edit([{ block: 'Nowhere Road' }])).toThrow(/no way or street has that id or name/);
});

test("a node on another profile's way is known, and out of reach", async () => {
  const planner = await plannerFor(await square());
  const routes = await planner.routes(['car', 'foot'].map((profile) => ({ from: 1, to: 5, profile })));
  expect(routes.map(({ status }) => status)).toEqual(['unreachable', 'found']);
});

const pointsOf = (round) => round.legs.flatMap(({ path }) => path.points());
/** Whether the vehicle drives east as it comes to its first stop, and as it leaves. */
const eastAtStop = ({ legs: [there, back] }) =>
  [there.path.points().slice(-2), back.path.points()].map(([from, to]) => to[0] > from[0]);

/** A straight road from 1 to 4, with a block at each end to drive round. */
const road = (highway, options) =>
  townOf(
    {
      1: [0, 0],
      2: [300, 0],
      3: [600, 0],
      4: [900, 0],
      5: [0, 200],
      6: [-200, 0],
      7: [900, 200],
      8: [1100, 0],
    },
    [[[1, 2, 3, 4], { highway, name: 'High Road' }], [[1, 5, 6, 1]], [[4, 7, 8, 4]]],
    [],
    options,
  );

test.each([
  ['primary', {}, {}, -10, [true, true]],
  ['primary', {}, {}, 10, [false, false]],
  ['primary', { drivingSide: 'left' }, {}, 10, [true, true]],
  ['residential', {}, {}, 10, [true, false]],
  ['residential', {}, { kerbside: true }, 10, [false, false]],
])('a stop on a %s road, %j %j, %d m to the north', async (highway, options, stop, north, east) => {
  const planner = await plannerFor(await road(highway, options));
  const { rounds } = await planner.tour({ depot: 1, stops: [{ at: at(450, north), ...stop }] });
  expect([eastAtStop(rounds[0]), rounds[0].stops[0].street]).toEqual([east, 'High Road']);
  // It turns round at neither of the nodes that only shape the road.
  if (east[0] === east[1])
    expect(Math.max(...pointsOf(rounds[0]).map(([x]) => x))).toBeGreaterThanOrEqual(at(899, 0)[0]);
  expect(rounds[0].legs[0].cost + rounds[0].legs[1].cost).toBeCloseTo(rounds[0].cost, 6);
});

test('before a closed road a vehicle may turn round', async () => {
  const planner = await plannerFor(await road('primary'));
  planner.edit([{ block: '100:2' }]);
  const { rounds } = await planner.tour({ depot: 1, stops: [{ at: at(450, -10) }] });
  expect(eastAtStop(rounds[0])).toEqual([true, false]);
});

test.each([[2], [at(0, 3)]])('a stop at %j does not cancel a ban', async (place) => {
  const members = [
    ['way', 100, 'from'],
    ['node', 2, 'via'],
    ['way', 101, 'to'],
  ].map(([type, ref, role]) => ({ type, ref, role }));
  const town = await townOf(
    { 1: [0, -300], 2: [0, 0], 3: [-300, 0], 4: [0, 300] },
    [
      [[1, 2], { oneway: 'yes' }],
      [[2, 3], { oneway: 'yes' }],
      [[2, 4, 3, 1], { oneway: 'yes' }],
    ],
    [{ id: 1, members, tags: { type: 'restriction', restriction: 'no_left_turn' } }],
  );
  const { rounds } = await (await plannerFor(town)).tour({
    vehicles: [{ start: 1, end: 3 }],
    stops: [{ at: place }],
  });
  expect(rounds[0].legs.flatMap(({ path }) => path.nodes())).toContain(4);
});

test('a stop is served from where its footpath leads, and not from across the water', async () => {
  const town = await townOf(
    { 1: [0, 0], 2: [900, 0], 3: [2000, 0], 4: [900, 300], 5: [400, 120], 6: [1500, 400], 7: [1600, 400] },
    [[[1, 2, 3]], [[2, 4, 5], { highway: 'footway' }], [[6, 7]]],
  );
  const stops = [
    { id: 'hut', at: at(400, 125) },
    { id: 'island', at: at(1550, 405) },
  ];
  const { rounds, unassigned } = await (await plannerFor(town)).tour({ depot: 1, stops });
  expect(rounds[0].legs[0].path.nodes().at(-1)).toBe(2);
  expect(unassigned).toMatchObject([{ id: 'island', reason: 'unreachable' }]);
});
