import { expect, test } from 'vitest';
import { plane } from 'wayfleet';
import { readMap } from 'wayfleet/formats';
import { fileAt } from '../../../dist/src/formats/files.js';
import { TripFile } from '../../../dist/src/formats/problems/trips.js';
import { collect, DATA, sharedPlanners } from '../../support/harness.js';
import { expectClose } from '../../support/oracles/grid-oracle.js';
import { apart, enters, grown, randomScene, shortest, square } from '../../support/oracles/plane-oracle.js';
import { seeded, times } from '../../support/random.js';
import { drainAll } from '../../support/threads.js';

const plannerFor = sharedPlanners();
/** Set WAYFLEET_SCENES for a longer run. */
const SCENES = Number(process.env.WAYFLEET_SCENES ?? 150);

test('both methods agree with a brute-force visibility graph', { timeout: 600_000 }, async () => {
  for (let seed = 0; seed < SCENES; seed++) {
    const { description, scene, scale, scaled, nextPoint, nextRimPoint } = randomScene(seeded(seed));
    const planner = await plannerFor(plane(description));
    await planner.prepared();
    for (const [from, to] of [
      ...times(3, () => times(2, nextPoint)),
      ...times(2, () => times(2, nextRimPoint)),
      [nextRimPoint(), nextPoint()],
      [nextPoint(), nextRimPoint()],
    ]) {
      const best = shortest(scene, from, to);
      const entry = (await planner.matrix([from, to].map(scaled))).get(0, 1) / scale;
      expect(entry, `seed ${seed}, from ${from} to ${to}`).toBeCloseTo(best.cost ?? Infinity, 4);
      for (const route of await planner.routes([{ algorithm: 'corners' }, { algorithm: 'visibility' }], {
        from: scaled(from),
        to: scaled(to),
      })) {
        const about = `seed ${seed}, from ${from} to ${to}`;
        expect(route.status, about).toBe(best.status);
        if (!route.path) continue;
        expect(Math.abs(route.cost / scale - best.cost), about).toBeLessThan(1e-6 * best.cost + 2e-6);
        const points = route.path.points().map((point) => point.map((value) => value / scale));
        const cuts = scene.shapes.filter((ring) =>
          points.slice(1).some((end, index) => enters(grown(ring, -1e-7), points[index], end)),
        );
        expect([cuts, planner.isClear(route)], about).toEqual([[], true]);
      }
    }
    await planner.close();
  }
});

test('on an open plane, trips from all round a corner go round the obstacle', async () => {
  const planner = await plannerFor(plane({ obstacles: [{ rect: [15, 4, 3, 5] }] }));
  // Steps of the lattice, so that some ends fall on the very vertices and edges of the swollen outline.
  const offsets = [-22, -21, -20, -1, 0, 1, 20, 21, 22, 42].map((units) => units * 1e-11);
  const ends = offsets.flatMap((across) => offsets.map((down) => [18 + across, 9 + down]));
  const trips = ends.flatMap((end) => [
    { from: end, to: [10, 5] },
    { from: [10, 5], to: end },
  ]);
  for (const { cost } of await planner.routes(trips)) expect(cost).toBeCloseTo(3 + Math.sqrt(41), 7);
});

test('nearest ends no farther from the goal than any reachable point, and can start the next trip', async () => {
  for (let seed = 0; seed < 60; seed++) {
    const { description, scaled, nextPoint } = randomScene(seeded(seed));
    const planner = await plannerFor(plane(description));
    const [from, ...others] = times(40, () => scaled(nextPoint()));
    const routes = await planner.routes(others.map((to) => ({ from, to, nearest: true })));
    const reachable = others.filter((_, index) => routes[index].status === 'found');
    for (const { index, path, cost } of routes.filter(({ status }) => status === 'partial')) {
      const end = path.points().at(-1);
      expect(apart(end, others[index])).toBeLessThanOrEqual(
        1.000001 * Math.min(...[from, ...reachable].map((point) => apart(point, others[index]))),
      );
      expect((await planner.route({ from: end, to: from })).cost).toBeLessThanOrEqual(1.000001 * cost);
    }
  }
});

test('holes, spirals and walls with no width are handled', async () => {
  const spiral = [
    [0, 0],
    [9, 0],
    [9, 9],
    [2, 9],
    [2, 4],
    [5, 4],
    [5, 5],
    [3, 5],
    [3, 8],
    [8, 8],
    [8, 1],
    [0, 1],
  ];
  const planner = await plannerFor(
    plane({
      obstacles: [
        { polygon: square(20, 0, 6), holes: [square(22, 2, 2)] },
        { polygon: spiral },
        { rect: [40, -3, 0, 7] },
      ],
    }),
  );
  const routes = await planner.routes([
    { from: [22, 2], to: [24, 4] },
    { from: [23, 3], to: [30, 3], nearest: true },
    { from: [4, 6], to: [4, 10], algorithm: 'corners' },
    { from: [36, 0], to: [44, 0] },
    {
      from: [36, 0],
      toAny: [
        [23, 3],
        [44, 0],
        [36, 11],
        [21, 1],
      ],
    },
  ]);
  expect(routes.map(({ status }) => status)).toEqual(['found', 'partial', 'found', 'found', 'found']);
  for (const [index, cost] of [Math.sqrt(8), 1, 9 + Math.SQRT2 + Math.sqrt(5), 10, 10].entries())
    expectClose(routes[index].cost, cost);
  expect(routes[4].goal).toBe(1);
});

test('rays stop at obstacles, seams and bounds, but run along edges', async () => {
  const planner = await plannerFor(
    plane({
      bounds: [0, 0, 10, 10],
      obstacles: [{ id: 'a', rect: [2, 2, 2, 2] }, { rect: [6, 4, 1, 1] }, { rect: [6, 5, 1, 1] }],
    }),
  );
  expect(planner.raycast([0, 3], [9, 3])).toMatchObject({
    point: [expect.closeTo(2, 9), 3],
    obstacle: { id: 'a' },
  });
  expect(planner.raycast([0, 2], [9, 2])).toBeNull();
  expect(planner.raycast([4, 3], [5, 3])).toBeNull();
  expect(planner.raycast([0, 5], [9, 5]).distance).toBeCloseTo(6, 6);
  expect(planner.raycast([1, 1], [1, 20])).toMatchObject({
    distance: expect.closeTo(9, 6),
    obstacle: undefined,
  });
});

test('edits reach routes, isClear, the queue, tables and tours', async () => {
  const planner = await plannerFor(plane({ obstacles: [{ id: 'a', rect: [4, -10, 2, 13] }] }));
  await planner.prepared();
  const trip = { from: [0, 0], to: [10, 0] };
  const route = await planner.route(trip);
  const queue = planner.queue();
  queue.request('unit', trip);
  await expect.poll(() => planner.stats().routes).toBe(2);
  expect(() => planner.edit([{ remove: 'a' }, { remove: 'a' }])).toThrow(
    'edit 1: remove: unknown obstacle "a"',
  );
  planner.edit([
    {
      add: {
        id: 'b',
        polygon: [
          [4, 3],
          [2, 30],
          [0, 30],
        ],
      },
    },
  ]);
  expect(planner.isClear(route)).toBe(false);
  expect(await drainAll(queue)).toMatchObject([['unit', { cost: 2 + 2 * Math.sqrt(116), version: 1 }]]);
  planner.edit([{ remove: 'b' }]);
  expect([planner.isClear(route), (await planner.matrix([trip.from, trip.to])).get(1, 0)]).toEqual([
    true,
    12,
  ]);
  expect((await planner.tour({ depot: trip.from, stops: [{ at: trip.to }] })).cost).toBe(24);
  expect(planner.map().toJSON().obstacles).toEqual([{ id: 'a', rect: [4, -10, 2, 13] }]);
});

test.each([
  [
    {
      obstacles: [
        {
          id: 'x',
          polygon: [
            [0, 0],
            [1, 1],
          ],
        },
      ],
    },
    /obstacles\[0\] \("x"\): polygon has 2 points/,
  ],
  [
    {
      obstacles: [
        {
          polygon: [
            [0, 0],
            [1, 1],
            [Number.NaN, 0],
          ],
        },
      ],
    },
    /obstacles\[0\]: polygon\[2\]: .*NaN/,
  ],
  [{ bounds: [0, 0, 0, 1] }, /bounds: expected/],
])('%j is refused', (options, message) => expect(() => plane(options)).toThrow(message));

test.skipIf(!DATA).each(['iron-harvest', 'rectangles-100', 'rectangles-1000'])(
  '%s has its best costs by both methods',
  async (name) => {
    const planner = await plannerFor(await readMap(`${DATA}/planes/${name}.json`));
    const entries = (await collect(new TripFile(fileAt(`${DATA}/planes/${name}.trips.csv`)))).flat();
    await planner.prepared();
    for (const algorithm of ['corners', 'visibility']) {
      for (const route of await planner.routes(
        entries.map(({ trip }) => trip),
        { algorithm },
      ))
        expectClose(route.cost ?? Infinity, entries[route.index].best);
    }
  },
);
