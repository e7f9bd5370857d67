import { expect, test } from 'vitest';
import { grid } from 'wayfleet';
import { sharedPlanners } from '../../support/harness.js';
import { expectClose, GridOracle } from '../../support/oracles/grid-oracle.js';
import { randomGrid, randomTrips, seeded, times } from '../../support/random.js';

const plannerFor = sharedPlanners();
const HEURISTICS = [undefined, 'octile', 'manhattan', 'euclidean', 'squared', 'zero'];

function promisesExact({ algorithm, heuristic }, moves, isUniform) {
  if (algorithm === 'dfs' || algorithm === 'greedy') return false;
  if (algorithm === 'bfs') return moves === 4 && isUniform;
  return algorithm === 'dijkstra' || !(heuristic === 'squared' || (heuristic === 'manhattan' && moves === 8));
}

test.each([
  ['without indexes', { expectedTrips: 0 }],
  ['prepared', {}],
])('every algorithm and heuristic agrees with plain Dijkstra, %s', async (_, options) => {
  for (let seed = 0; seed < 200; seed++) {
    const random = seeded(seed);
    const description = randomGrid(random);
    const oracle = new GridOracle(description);
    const isUniform = new Set(description.costs.flat().filter(Number.isFinite)).size <= 1;
    const algorithms = ['auto', 'astar', 'dijkstra', 'bfs', 'dfs', 'greedy', ...(isUniform ? ['jps'] : [])];
    const trips = randomTrips(random, description, 16).map((trip, index) =>
      index < 6 ? trip : { ...trip, algorithm: random.pick(algorithms), heuristic: random.pick(HEURISTICS) },
    );
    const planner = await plannerFor(grid(description), options);
    await planner.prepared();
    for (const route of await planner.routes(trips)) {
      const trip = trips[route.index];
      if (oracle.check(trip, route).cost > 0) {
        expect(route.exact).toBe(promisesExact(trip, description.moves, isUniform));
      }
    }
  }
});

test('jumps and landmarks are exact on maps wider than a bitmap word', async () => {
  for (let seed = 0; seed < 30; seed++) {
    const random = seeded(seed);
    const description = randomGrid(random, { side: 70, styles: ['uniform', 'uniform', 'fractions'] });
    const trips = randomTrips(random, description, 60).map((trip, _, [first]) => ({
      ...trip,
      from: first.from,
    }));
    const costs = new GridOracle(description).costsFrom(trips[0].from);
    for (const options of [{ expectedTrips: 0 }, {}]) {
      const planner = await plannerFor(grid(description), options);
      await planner.prepared();
      for (const route of await planner.routes(trips)) {
        expectClose(route.cost ?? Infinity, costs.get(`${trips[route.index].to}`) ?? Infinity);
      }
    }
  }
});

test('breadth-first search takes the fewest steps, whatever they cost', async () => {
  const planner = await plannerFor(grid({ rows: ['.99.', '....'], moves: 4 }));
  expect(await planner.route({ from: [0, 0], to: [3, 0], algorithm: 'bfs' })).toMatchObject({
    cost: 19,
    exact: false,
  });
});

test('once prepared, an unreachable goal costs no search', async () => {
  const planner = await plannerFor(grid({ rows: times(40, () => `${'.2'.repeat(20)}#..`) }));
  await planner.prepared();
  expect(await planner.route({ from: [0, 0], to: [42, 9] })).toMatchObject({
    status: 'unreachable',
    expansions: 0,
  });
});

test('the longest side and the dearest cost do not overflow', async () => {
  const width = 32_767;
  for (const cost of [1, 1e100, 1e-100]) {
    const rows = ['x'.repeat(width), `${'#'.repeat(width - 1)}x`, 'x'.repeat(width)];
    const planner = await plannerFor(grid({ rows, legend: { x: cost } }));
    await planner.prepared();
    for (const algorithm of ['auto', 'astar']) {
      const route = await planner.route({ from: [0, 0], to: [0, 2], algorithm });
      expectClose(route.cost, 2 * width * cost);
      expect(route.path.points()).toEqual([
        [0, 0],
        [width - 1, 0],
        [width - 1, 2],
        [0, 2],
      ]);
    }
  }
});

test('a route longer than the landmarks can count is still exact', async () => {
  const side = 1201;
  const rows = times(side, (y) =>
    y % 2 === 0 ? '.'.repeat(side) : y % 4 === 1 ? '.'.padStart(side, '#') : '.'.padEnd(side, '#'),
  );
  const planner = await plannerFor(grid({ rows }));
  await planner.prepared();
  const route = await planner.route({ from: [0, 0], to: [side - 1, side - 1], algorithm: 'astar' });
  expect(route.cost).toBe(601 * 1200 + 1200);
});

test('maxExpansions stops a search and says so', async () => {
  const planner = await plannerFor(grid({ rows: ['.2.2.2.2.2'] }));
  const trip = { from: [0, 0], to: [9, 0] };
  expect(await planner.route({ ...trip, maxExpansions: 3 })).toMatchObject({
    status: 'limit-reached',
    expansions: 3,
  });
  expect((await planner.route({ ...trip, maxExpansions: 9 })).status).toBe('found');
});
