import { expect, test } from 'vitest';
import { grid } from 'wayfleet';
import { generate } from 'wayfleet/generate';
import { sharedPlanners } from '../../support/harness.js';
import { expectClose, GridOracle } from '../../support/oracles/grid-oracle.js';
import { randomCell, randomEdit, randomGrid, randomPassages, seeded, times } from '../../support/random.js';

const plannerFor = sharedPlanners();

function patchyGrid(random) {
  const description = randomGrid(random, { side: 22, styles: ['uniform', 'dear'] });
  for (let patches = random.below(4); patches > 0; patches--) {
    const [left, top] = randomCell(random, description);
    const [side, cost] = [random.pick([1, 1, 3, 8]), random.pick([1e-9, 0.25, 1.1, 3, 1e9])];
    for (const row of description.costs.slice(top, top + side)) {
      for (let x = left; x < left + side; x++) if (row[x] < Infinity) row[x] = cost;
    }
  }
  const { barriers, links } = randomPassages(random, description);
  return { ...description, barriers: barriers.slice(0, 5), links };
}

test.each([
  ['scanning', { expectedTrips: 0 }],
  ['prepared', {}],
])('jumps are exact among patches, barriers and links, %s', async (_, options) => {
  for (let seed = 0; seed < 120; seed++) {
    const random = seeded(seed);
    const description = patchyGrid(random);
    const oracle = new GridOracle(description);
    const planner = await plannerFor(grid(description), options);
    await planner.prepared();
    const edits = times(seed % 3, () => randomEdit(random, description, true));
    if (edits.length > 0) planner.edit(edits);
    oracle.edit(edits);
    const from = randomCell(random, description);
    const costs = oracle.costsFrom(from);
    const trips = times(40, (index) => ({
      from,
      toAny: times(index < 25 ? 1 : random.pick([2, 5, 70]), () => randomCell(random, description)),
      algorithm: 'jps',
    }));
    for (const route of await planner.routes(trips)) {
      const least = Math.min(...trips[route.index].toAny.map((goal) => costs.get(`${goal}`) ?? Infinity));
      expectClose(route.cost ?? Infinity, least);
      if (route.path && route.index % 8 === 0) expectClose(oracle.priceOf(route.path.cells()), least);
    }
    const near = { from, to: randomCell(random, description), within: 3, algorithm: 'jps' };
    oracle.check(near, await planner.route(near));
    await planner.close();
  }
});

test.each([
  ['scanning', { expectedTrips: 0 }],
  ['prepared', {}],
])('jumps are exact along the corridors of a maze with loops, %s', async (_, options) => {
  const side = 21;
  for (let seed = 0; seed < 12; seed++) {
    const random = seeded(seed);
    const { walls } = generate('maze', { size: side, seed }).cells;
    const costAt = (cell) => (random.below(40) === 0 ? random.pick([1, 2.5]) : walls[cell] ? Infinity : 1);
    const costs = times(side, (y) => times(side, (x) => costAt(y * side + x)));
    const description = { costs, ...[{}, { moves: 4 }, { corners: 'cut' }][seed % 3] };
    const oracle = new GridOracle(description);
    const planner = await plannerFor(grid(description), options);
    await planner.prepared();
    const room = () => times(2, () => 1 + 2 * random.below(side >> 1));
    const trips = times(6, (index) => ({
      from: room(),
      to: room(),
      within: 2 * (index % 2),
      algorithm: 'jps',
    }));
    for (const route of await planner.routes(trips)) oracle.check(trips[route.index], route);
    const cut = await planner.route({ from: [1, 1], to: [19, 19], algorithm: 'jps', maxExpansions: 3 });
    expect(cut).toMatchObject({ status: 'limit-reached', expansions: 3 });
    await planner.close();
  }
});

const OPEN_FIELD = { costs: times(100, () => times(100, () => 1)) };
const painted = (cost) => ({ costs: OPEN_FIELD.costs.with(0, OPEN_FIELD.costs[0].with(0, cost)) });

test.each([
  ['a very cheap cell', painted(1e-6), {}],
  ['a very dear cell', painted(1e6), {}],
  ['a link', { links: [{ from: [1, 1], to: [90, 71], cost: 0 }] }, {}],
  ['a barrier', { barriers: [{ from: [1, 1], to: [2, 1] }] }, {}],
  ['a wide goal', {}, { within: 6 }],
  ['many goals', {}, { to: undefined, toAny: times(20, (index) => [95, 5 * index]) }],
])('%s does not turn jumps off', async (_, extra, options) => {
  const planner = await plannerFor(grid({ ...OPEN_FIELD, ...extra }), { expectedTrips: 0 });
  const route = await planner.route({ from: [10, 95], to: [90, 70], ...options });
  expect(route.status).toBe('found');
  expect(route.expansions).toBeLessThan(10);
});
