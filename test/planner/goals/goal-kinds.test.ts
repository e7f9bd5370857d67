import { expect, test } from 'vitest';
import { grid } from 'wayfleet';
import { sharedPlanners } from '../../support/harness.js';
import { GoalOracle } from '../../support/oracles/goal-oracle.js';
import { expectClose, GridOracle } from '../../support/oracles/grid-oracle.js';
import { HexagonOracle } from '../../support/oracles/hexagon-oracle.js';
import { randomCell, randomGrid, randomPassages, seeded, times } from '../../support/random.js';

const plannerFor = sharedPlanners();
const SCALE = Number(process.env.WAYFLEET_SCENES ?? 1);
const STAGGERS = ['odd-r', 'even-r', 'odd-q', 'even-q'];

function oracleOf(description) {
  const { stagger } = description;
  const ground = new (stagger ? HexagonOracle : GridOracle)(description);
  return new GoalOracle(Object.assign(ground, { stagger, first: [0, 0] }));
}

function randomGoal(random, description) {
  const cell = randomCell(random, description).map(
    (at) => at + (random.below(10) ? 0 : random.pick([-4, 4])),
  );
  return random.below(2) ? cell : [...cell, 1 + random.below(4), 1 + random.below(4)];
}

function randomOrder(random, description) {
  const { stagger, barriers, costs } = description;
  const sometimes = (fields) => (random.below(3) === 0 ? fields : {});
  const goal = () => randomGoal(random, description);
  const within = random.pick([undefined, undefined, 0, 1, 1.5, Math.SQRT2, 3, 6]);
  return {
    ...(random.below(3) ? { to: goal() } : { toAny: times(random.pick([0, 1, 3, 12]), goal) }),
    ...(within === undefined ? {} : { within, inSight: !barriers && random.below(2) === 0 }),
    ...sometimes({ nearest: true }),
    ...sometimes({ maxCost: 0.01234 + random.below(2 * costs.length) }),
    ...sometimes(stagger ? {} : { smooth: true }),
    ...random.pick([{}, {}, { approximate: true }, { algorithm: random.pick(['astar', 'dijkstra']) }]),
  };
}

/** Gives the statuses that came up. Each list of goals is also given as a goal set. */
async function checkOrders(random, description, planner, size, count) {
  const oracle = oracleOf(description);
  const from = times(9, () => randomCell(random, description)).findLast(
    (cell, index) => index === 0 || oracle.ground.fits(cell, size),
  );
  const reached = oracle.reach(from, size);
  const trips = times(count, () => ({ from, size, ...randomOrder(random, description) }));
  const asked = trips.map((trip, index) => {
    if (!trip.toAny || index % 2) return trip;
    const goals = planner.goals();
    for (const [id, goal] of trip.toAny.entries()) goals.add(id, goal);
    return { ...trip, toAny: goals };
  });
  const routes = await planner.routes(asked);
  expect(routes.filter((route) => route.path && !planner.isClear(route))).toEqual([]);
  return routes.map((route, index) => oracle.check(trips[index], route, reached));
}

test.each(['squares', 'passages', 'hexagons'])(
  'every kind of goal agrees with brute force on small %s',
  async (kind) => {
    const statuses = new Set();
    for (let seed = 0; seed < 80 * SCALE; seed++) {
      const random = seeded(seed);
      let description = randomGrid(random, { styles: ['uniform', 'dear', 'digits', 'fractions'] });
      if (kind === 'passages') Object.assign(description, randomPassages(random, description));
      if (kind === 'hexagons')
        description = { costs: description.costs, moves: 6, stagger: random.pick(STAGGERS) };
      const planner = await plannerFor(grid(description));
      if (seed % 2) await planner.prepared();
      const size = kind === 'hexagons' ? 1 : random.pick([1, 1, 2, 3]);
      for (const status of await checkOrders(random, description, planner, size, 16)) statuses.add(status);
      await planner.close();
    }
    expect(statuses.size).toBeGreaterThanOrEqual(6);
  },
  60_000 * SCALE,
);

/** Rooms and rubble, large enough for the hierarchy and the portals. */
function largeGrid(random, isPlain) {
  const patches = times(9, () => times(13, () => (isPlain ? 1 : 1 + random.below(4))));
  const isWall = (x, y) => (x % 23 === 11 || y % 19 === 9 ? (x + 2 * y) % 17 > 6 : random.below(40) === 0);
  return times(70, (y) => times(100, (x) => (isWall(x, y) ? Infinity : patches[y >> 3][x >> 3])));
}

test.each([
  ['plain ground', 1, { isPlain: true }],
  ['plain ground', 2, { isPlain: true, corners: 'cut' }],
  ['terrain', 1, {}],
  ['terrain', 2, {}],
  ['terrain with four moves', 1, { moves: 4 }],
  ['hexagons', 1, { moves: 6, stagger: 'odd-q' }],
])(
  'and with every index, on %s at size %i',
  async (_, size, { isPlain, ...rules }) => {
    for (let seed = 0; seed < SCALE; seed++) {
      const random = seeded(seed + size);
      const description = { costs: largeGrid(random, isPlain), ...rules };
      const planner = await plannerFor(grid(description));
      await planner.prepared({ for: [{ size }, { size, approximate: true }] });
      expect(await checkOrders(random, description, planner, size, 40)).toContain('found');
    }
  },
  60_000 * SCALE,
);

test(
  'a field takes areas, within and inSight',
  async () => {
    for (let seed = 0; seed < 40 * SCALE; seed++) {
      const random = seeded(seed);
      const { costs } = randomGrid(random, { side: 9, styles: ['uniform', 'digits'] });
      const description = seed % 3 ? { costs } : { costs, moves: 6, stagger: random.pick(STAGGERS) };
      const [oracle, planner] = [oracleOf(description), await plannerFor(grid(description))];
      const within = random.pick([undefined, 1.5, 3]);
      const options = { within, inSight: within && seed % 2 === 0, size: seed % 3 ? random.pick([1, 2]) : 1 };
      const goals = times(2, () => randomGoal(random, description));
      const field = await planner.field({ to: goals, ...options });
      for (const from of times(8, () => randomCell(random, description))) {
        const { cost } = oracle.answer({ toAny: goals, ...options }, oracle.reach(from, options.size));
        expectClose(field.cost(from), cost ?? Infinity);
      }
      await planner.close();
    }
  },
  60_000 * SCALE,
);

test('a ray among hexagons hits exactly when its line touches a wall', async () => {
  for (let seed = 0; seed < 40; seed++) {
    const random = seeded(seed);
    const description = { costs: randomGrid(random).costs, moves: 6, stagger: random.pick(STAGGERS) };
    const [oracle, planner] = [oracleOf(description), await plannerFor(grid(description))];
    for (const [from, to] of times(20, () => times(2, () => randomCell(random, description)))) {
      const isClear = [from, ...oracle.touched(from, to).flat()].every((cell) => oracle.ground.fits(cell));
      expect(planner.raycast(from, to) === null, `${seed}: ${from} to ${to}`).toBe(isClear);
    }
  }
});
