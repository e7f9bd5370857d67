import { expect, test } from 'vitest';
import { graph, grid, plane } from 'wayfleet';
import { generate, randomCells } from 'wayfleet/generate';
import { sharedPlanners } from '../../support/harness.js';
import { times } from '../../support/random.js';

const plannerFor = sharedPlanners();

test.each(['dungeon', 'terrain'])(
  'with nearest, maxExpansions gives a legal route toward the goal on a %s',
  async (kind) => {
    const map = generate(kind, { size: [90, 90], seed: 3 });
    const planner = await plannerFor(map, { expectedTrips: 0 });
    const nextCell = randomCells(map);
    const trips = times(200, (index) => ({ from: nextCell(), to: nextCell(), maxExpansions: index % 25 }));
    const [strict, routes] = [await planner.routes(trips), await planner.routes(trips, { nearest: true })];
    const gains = routes.map((route, index) => {
      const { from, to, maxExpansions } = trips[index];
      const gap = ([x, y]) => Math.hypot(x - to[0], y - to[1]);
      expect(route.status).toBe(strict[index].status === 'found' ? 'found' : 'partial');
      expect([planner.isClear(route), route.path.points()[0]]).toEqual([true, from]);
      expect(route.expansions).toBeLessThanOrEqual(maxExpansions);
      return gap(from) - gap(route.path.points().at(-1));
    });
    expect(Math.min(...gains)).toBe(0);
    expect(gains.filter((gain) => gain > 0).length).toBeGreaterThan(100);
  },
);

const road = () =>
  graph({
    nodes: times(9, (id) => ({ id, at: [id, 0] })),
    edges: times(8, (from) => ({ from, to: from + 1, cost: 1 })),
  });

test.each([
  ['grid', () => grid({ width: 9, height: 1 }), { from: [0, 0], to: [8, 0] }, 3],
  ['graph', road, { from: 0, to: 8 }, 3],
  ['plane', () => plane({ obstacles: [] }), { from: [0, 0], to: [8, 0] }, 3.5],
])('maxCost on a %s', async (_, map, trip, partCost) => {
  const planner = await plannerFor(map());
  await planner.prepared();
  expect(await planner.route({ ...trip, maxCost: 8 })).toMatchObject({ status: 'found', cost: 8 });
  expect((await planner.route({ ...trip, maxCost: 7.99 })).status).toBe('limit-reached');
  const part = await planner.route({ ...trip, maxCost: 3.5, nearest: true });
  expect([part.status, part.cost, part.path.points().at(-1)]).toEqual(['partial', partCost, [partCost, 0]]);
  expect(await planner.route({ ...trip, maxCost: 0, nearest: true })).toMatchObject({
    status: 'partial',
    cost: 0,
  });
});

test('a bounded search on a graph or a plane ends nearer to the goal', async () => {
  const walls = times(6, (index) => ({ rect: [2 + 3 * index, index % 2 ? -9 : -1, 1, 10] }));
  const [onRoad, onPlane] = [
    await plannerFor(road()),
    await plannerFor(plane({ obstacles: walls, bounds: [0, -5, 22, 5] })),
  ];
  const bounded = { maxExpansions: 3, nearest: true };
  const routes = [
    await onRoad.route({ from: 0, to: 8, algorithm: 'astar', ...bounded }),
    await onPlane.route({ from: [0, 0], to: [21, 0], ...bounded }),
  ];
  for (const [index, route] of routes.entries()) {
    expect([route.status, route.trace, [onRoad, onPlane][index].isClear(route)]).toEqual([
      'partial',
      undefined,
      true,
    ]);
    expect(route.path.points().at(-1)[0]).toBeGreaterThanOrEqual(2);
  }
});

test('a fractional position is the cell that holds it', async () => {
  const planner = await plannerFor(grid({ rows: ['....#.'] }));
  const route = await planner.route({ from: [-0.5, 0.49], to: [2.5, -0.3] });
  expect(route.path.points()).toEqual([
    [0, 0],
    [3, 0],
  ]);
  expect((await planner.route({ from: [-0.51, 0], to: [1, 0] })).status).toBe('outside');
  expect((await planner.field({ to: [0.2, 0.2] })).cost([2.7, 0.1])).toBe(3);
  expect(planner.raycast([0.3, 0.3], [5.2, -0.2])).toEqual(planner.raycast([0, 0], [5, 0]));
});

test('an edit that reaches over the edge is clipped, and one beyond it is refused', async () => {
  const planner = await plannerFor(grid({ width: 4, height: 3 }));
  planner.edit([{ block: [-2, -2, 3, 4] }, { paint: [3, 2, 9, 9], cost: 2 }]);
  const costs = times(3, (y) => times(4, (x) => planner.map().costAt([x, y])));
  expect(costs).toEqual([
    [Infinity, 1, 1, 1],
    [Infinity, 1, 1, 1],
    [1, 1, 1, 2],
  ]);
  expect(() => planner.edit([{ block: [-2, 0, 2, 2] }])).toThrow('is outside the 4 × 3 grid');
});

test('inSight needs within, and a grid', async () => {
  const planner = await plannerFor(grid({ rows: ['.#', '#.'], corners: 'avoid' }));
  const trip = { from: [0, 0], to: [1, 1], within: 1.5 };
  expect((await planner.routes([trip, { ...trip, inSight: true }])).map(({ status }) => status)).toEqual([
    'found',
    'unreachable',
  ]);
  await expect(planner.route({ ...trip, within: undefined, inSight: true })).rejects.toThrow(
    'inSight needs within',
  );
  await expect(
    (await plannerFor(road())).route({ from: 0, to: 3, within: 1, inSight: true }),
  ).rejects.toThrow('inSight does not apply to a graph');
});
