import { expect, test } from 'vitest';
import { graph, grid } from 'wayfleet';
import { sharedPlanners } from '../../support/harness.js';
import { expectClose, GridOracle } from '../../support/oracles/grid-oracle.js';
import { randomCell, randomEdit, randomGrid, randomPassages, seeded, times } from '../../support/random.js';

const plannerFor = sharedPlanners();
const SCALE = Number(process.env.WAYFLEET_SCENES ?? 1);

test(
  'a live field equals a new one after any edits, and meanwhile leads into no wall',
  async () => {
    for (let seed = 0; seed < 70 * SCALE; seed++) {
      const random = seeded(seed);
      const description = randomGrid(random, { side: 24, styles: ['uniform', 'digits', 'fractions'] });
      if (seed % 3 === 0) Object.assign(description, randomPassages(random, description));
      const oracle = new GridOracle(description);
      const planner = await plannerFor(grid(description), { deterministic: seed % 7 === 0 });
      const goals = times(1 + random.below(2), () => [...randomCell(random, description), 2, 1]);
      const options = {
        ...random.pick([
          { to: goals },
          { to: goals, within: 3, inSight: seed % 2 === 0 },
          { from: goals[0] },
        ]),
        size: random.pick([1, 1, 2]),
        maxCost: random.pick([Infinity, Infinity, 12.345]),
      };
      const field = await planner.field({ ...options, live: true });
      const cells = description.costs.flatMap((row, y) => row.map((_, x) => [x, y]));
      for (let round = 0; round < 6; round++) {
        for (const edit of times(1 + random.below(3), () => randomEdit(random, description, true))) {
          planner.edit([edit]);
          oracle.edit([edit]);
        }
        expect(
          cells.map((cell) => field.next(cell)).filter((next) => next && !oracle.fits(next, options.size)),
        ).toEqual([]);
        await field.updated();
        const fresh = await planner.field(options);
        expect([field.version, field.status], `seed ${seed}`).toEqual([fresh.version, fresh.status]);
        const isWrong = (cell) => {
          const [cost, next] = [field.cost(cell), field.next(cell)];
          const step = next && oracle.priceOf(options.to ? [cell, next] : [next, cell], options);
          const wanted = [fresh.cost(cell), next ? step + field.cost(next) : cost < Infinity ? 0 : cost];
          return wanted.some((value) => value !== cost && !(Math.abs(value - cost) < 1e-6 * cost));
        };
        expect(cells.filter(isWrong), `seed ${seed}`).toEqual([]);
      }
      await planner.close();
    }
  },
  60_000 * SCALE,
);

test('it follows the layers and tags of its profile', async () => {
  const planner = await plannerFor(
    grid({ width: 9, height: 1, profiles: { wary: { layers: { danger: 1 } } } }),
  );
  const field = await planner.field({ to: [8, 0], profile: 'wary', live: true });
  planner.edit([{ layer: 'danger', area: [3, 0, 2, 1], values: 5 }]);
  await field.updated();
  expect(field.cost([0, 0])).toBe((await planner.route({ from: [0, 0], to: [8, 0], profile: 'wary' })).cost);
  expect(field.cost([0, 0])).toBeGreaterThan(8);
});

test('it follows without being asked, until it is closed', async () => {
  const planner = await plannerFor(grid({ width: 5, height: 2 }));
  const field = await planner.field({ to: [4, 0], live: true });
  planner.edit([{ block: [2, 0] }]);
  expect([field.version, field.next([1, 0]), field.direction([1.2, 0])]).toEqual([0, null, null]);
  await expect.poll(() => field.version).toBe(1);
  expect(field.next([1, 0])).toEqual([1, 1]);
  field.close();
  planner.edit([{ open: [2, 0] }]);
  await expect(field.updated()).rejects.toMatchObject({ code: 'closed' });
  expect(field.version).toBe(1);
});

test('a direction is a unit vector that brings a moving point to the goal', async () => {
  const planner = await plannerFor(grid({ rows: ['...#...', '.#.#.#.', '.#...#.'] }));
  const field = await planner.field({ to: [6, 2] });
  let point = [0.3, 2.4];
  for (let direction = field.direction(point); direction; direction = field.direction(point)) {
    expectClose(Math.hypot(...direction), 1);
    point = point.map((value, axis) => value + 0.1 * direction[axis]);
  }
  expect(point.map(Math.round)).toEqual([6, 2]);
});

test('on a graph it leads along no closed edge', async () => {
  const edges = [
    { id: 'direct', from: 'a', to: 'c', cost: 1 },
    { from: 'a', to: 'b', cost: 2 },
    { from: 'b', to: 'c', cost: 2 },
  ];
  const planner = await plannerFor(graph({ edges }));
  const field = await planner.field({ to: 'c', live: true });
  planner.edit([{ block: 'direct' }]);
  expect(field.next('a')).toBe(null);
  await field.updated();
  expect([field.next('a'), field.cost('a')]).toEqual(['b', 4]);
});
