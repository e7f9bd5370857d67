import { expect, test } from 'vitest';
import { grid } from 'wayfleet';
import { generate, randomCells } from 'wayfleet/generate';
import { sharedPlanners } from '../../support/harness.js';
import { expectClose, GridOracle } from '../../support/oracles/grid-oracle.js';
import {
  randomCell,
  randomGameTrip,
  randomGrid,
  randomPassages,
  seeded,
  times,
} from '../../support/random.js';

const plannerFor = sharedPlanners();
const STYLES = ['uniform', 'dear', 'digits', 'fractions'];

async function eachRandomGrid(count, action) {
  for (let seed = 0; seed < count; seed++) {
    const random = seeded(seed);
    const description = randomGrid(random, { side: 11, styles: STYLES });
    if (seed % 3 === 0) Object.assign(description, randomPassages(random, description));
    const planner = await plannerFor(grid(description), seed % 4 === 1 ? { expectedTrips: 0 } : {});
    await planner.prepared();
    await action({ random, description, planner, oracle: new GridOracle(description) });
  }
}

test.each([1, 2, 4])('random sets of %i options agree with brute force', (count) =>
  eachRandomGrid(80, async ({ random, description, planner, oracle }) => {
    const trips = times(10, () => randomGameTrip(random, description, count));
    for (const route of await planner.routes(trips)) {
      const trip = trips[route.index];
      const { cost } = oracle.check(trip, route);
      if (cost === undefined) continue;
      expect(route.exact).toBe(!trip.smooth && !trip.approximate);
      expect(route.cost).toBeLessThanOrEqual(cost * (1 + 1e-6));
      expect(planner.isClear(route)).toBe(true);
    }
  }),
);

test('crowds get the cheapest routes, through barriers and links and at any size', () =>
  eachRandomGrid(60, async ({ random, description, planner, oracle }) => {
    const goals = times(2, () => ({ to: randomCell(random, description), size: random.pick([1, 1, 2]) }));
    const trips = times(50, (index) => ({ from: randomCell(random, description), ...goals[index % 2] }));
    for (const route of await planner.routes(trips)) oracle.check(trips[route.index], route);
  }));

test('fields and tables agree with brute force', () =>
  eachRandomGrid(80, async ({ random, description, planner, oracle }) => {
    const size = random.pick([1, 1, 2]);
    const maxCost = random.pick([Infinity, 4.1234]);
    const places = times(30, () => randomCell(random, description));
    const reach = places.map((place) => oracle.costsFrom(place, { size }));
    const cost = (from, to) => reach[from].get(`${places[to]}`) ?? Infinity;
    const inRange = (value) => (value <= maxCost ? value : Infinity);
    const matrix = await planner.matrix(places, { size });
    const flow = await planner.field({ to: places.slice(0, 2), maxCost, size });
    const range = await planner.field({ from: places[0], maxCost, size });
    expect(range.places()).toHaveLength([...reach[0].values()].filter((value) => value <= maxCost).length);
    for (const [index, place] of places.entries()) {
      for (const other of places.keys()) expectClose(matrix.get(index, other), cost(index, other));
      expectClose(range.cost(place), inRange(cost(0, index)));
      expectClose(flow.cost(place), inRange(Math.min(cost(index, 0), cost(index, 1))));
      const next = flow.next(place);
      if (next) expectClose(oracle.priceOf([place, next], { size }) + flow.cost(next), flow.cost(place));
      else expect([0, Infinity]).toContain(flow.cost(place));
    }
  }));

test('a ray hits exactly when its line touches a wall', () =>
  eachRandomGrid(60, ({ random, description, planner, oracle }) => {
    if (description.barriers) return;
    for (const [from, to] of times(20, () => times(2, () => randomCell(random, description)))) {
      const hit = planner.raycast(from, to);
      expect(hit === null).toBe(oracle.lineCost(from, to) < Infinity);
      if (hit) expect(oracle.fits(hit.cell)).toBe(false);
    }
  }));

test('a ray stops at the first wall, and says where', async () => {
  const planner = await plannerFor(grid({ rows: ['...#.#'] }));
  expect(planner.raycast([0, 0], [5, 0])).toEqual({ cell: [3, 0], point: [2.5, 0], distance: 2.5 });
  expect(planner.raycast([1, 0], [-7, 0])).toMatchObject({ cell: [-1, 0], distance: 1.5 });
});

test('smoothing turns a staircase into one segment', async () => {
  const planner = await plannerFor(grid({ width: 30, height: 30, moves: 4 }));
  const route = await planner.route({ from: [0, 0], to: [24, 7], smooth: true });
  expect(route.path.points()).toEqual([
    [0, 0],
    [24, 7],
  ]);
  expect(route.cost).toBeCloseTo(25, 9);
});

test.each([4, 8])(
  'approximate routes with %i moves are legal, truly priced and near the best, through edits',
  async (moves) => {
    const random = seeded(moves);
    const map = grid({ ...generate('terrain', { size: [161, 130], seed: moves }).toJSON(), moves });
    const oracle = new GridOracle({ costs: times(130, (y) => times(161, (x) => map.costAt([x, y]))), moves });
    const planner = await plannerFor(map, { deterministic: true });
    const nextCell = randomCells(map);
    const excesses = [];
    for (let round = 0; round < 8; round++) {
      const trips = times(40, () => ({ from: nextCell(), to: nextCell() }));
      const [rough, exact] = await Promise.all([
        planner.routes(trips, { approximate: true }),
        planner.routes(trips),
      ]);
      for (const [index, route] of rough.entries()) {
        expect(route.status).toBe(exact[index].status);
        if (!route.path) continue;
        const cells = route.path.cells();
        expect([route.exact, cells[0], cells.at(-1)]).toEqual([false, trips[index].from, trips[index].to]);
        expectClose(
          route.cost,
          cells.slice(1).reduce((sum, cell, step) => sum + oracle.step(cells[step], cell), 0),
        );
        excesses.push(route.cost / exact[index].cost - 1 || 0);
      }
      const along = 32 * (1 + random.below(3)) + random.below(2);
      const edits = [
        { block: [along, random.below(40), 1, 90] },
        { open: [random.below(60), along, 100, 2] },
        { paint: [40, along, 90, 1], cost: 0.5 },
      ];
      planner.edit(edits);
      oracle.edit(edits);
    }
    expect(Math.max(...excesses)).toBeGreaterThan(0);
    expect(Math.max(...excesses)).toBeLessThan(0.15);
  },
);

test('trace lists the cells that were searched', async () => {
  const planner = await plannerFor(grid({ rows: ['.2..'] }));
  expect((await planner.route({ from: [0, 0], to: [3, 0], trace: true })).trace).toEqual([
    [0, 0],
    [1, 0],
    [2, 0],
  ]);
});

test('places follow firstCell, and world positions snap to cells and back', async () => {
  const options = {
    rows: ['..', '#.'],
    firstCell: [-5, 3],
    cellSize: 0.1,
    origin: [10, 20],
    links: [{ from: [-4, 4], to: [-5, 3], cost: 0.5 }],
  };
  const map = grid(JSON.parse(JSON.stringify(grid(options))));
  expect(map.toCell([9.51, 20.3])).toEqual([-5, 3]);
  expect(map.toWorld([-5, 3])).toEqual([9.55, 20.35]);
  const planner = await plannerFor(map);
  expect((await planner.route({ from: [-5, 3], to: [-4, 4] })).path.cells()).toEqual([
    [-5, 3],
    [-4, 3],
    [-4, 4],
  ]);
  planner.edit([{ block: [-4, 3] }]);
  expect((await planner.field({ to: [-5, 3] })).next([-4, 4])).toEqual([-5, 3]);
});

test.each([
  [{ toAny: [[0, 0]] }, 'to and toAny'],
  [{ turnCost: 1, smooth: true }, 'turnCost and smooth'],
  [{ turnCost: 1, algorithm: 'bfs' }, 'turnCost and algorithm "bfs"'],
  [{ size: 2, algorithm: 'jps' }, 'algorithm "jps" and size'],
  [{ approximate: true, algorithm: 'dfs' }, 'approximate and algorithm "dfs"'],
])('%j is an error that names both', async (fields, names) => {
  const planner = await plannerFor(grid({ rows: ['..'] }));
  await expect(planner.route({ from: [0, 0], to: [1, 0], ...fields })).rejects.toThrow(
    `${names} cannot be used together`,
  );
});
