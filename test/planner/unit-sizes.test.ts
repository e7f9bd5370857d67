// A unit's size is a derived map. Every answer is checked against a search of its version afresh.
import { expect, test } from 'vitest';
import { grid } from 'wayfleet';
import { generate } from 'wayfleet/generate';
import { collect, pause, sharedPlanners } from '../support/harness.js';
import { expectClose, GridOracle } from '../support/oracles/grid-oracle.js';
import {
  randomCell,
  randomEdit,
  randomGrid,
  randomPassages,
  randomTrips,
  seeded,
  times,
} from '../support/random.js';
import { drainAll } from '../support/threads.js';

const plannerFor = sharedPlanners();

async function leastLimit(map) {
  const { message } = await plannerFor(map, { memoryLimit: 1 }).catch((error) => error);
  return Number(/need ([\d,]+) bytes/.exec(message)[1].replaceAll(',', ''));
}

test.each(times(18, (seed) => [['roomy', 'tight', 'deterministic'][seed % 3], seed]))(
  'a %s planner is right for every size through edits, by seed %i',
  async (style, seed) => {
    const random = seeded(seed);
    const description = randomGrid(random);
    description.costs = times(11, () =>
      times(13, () => (random.below(14) === 0 ? Infinity : 1 + (seed % 2) * random.below(4))),
    );
    if (seed % 4 > 1) Object.assign(description, randomPassages(random, description));
    const map = grid(description);
    const memoryLimit = style === 'tight' ? await leastLimit(map) : undefined;
    const planner = await plannerFor(map, { memoryLimit, deterministic: style === 'deterministic' });
    const versions = [new GridOracle(description)];
    const queue = planner.queue();
    const [asked, checks, found] = [[], [], []];
    const newSize = () => random.pick([1, 2, 2, 3, 4, 1 + random.below(14)]);
    const newTrips = () => randomTrips(random, description, 5).map((trip) => ({ ...trip, size: newSize() }));
    function submit(start) {
      const [trips, version] = [newTrips(), versions.length - 1];
      const check = (route) => {
        expect(route.version).toBe(version);
        versions[version].check(trips[route.index], route);
        if (route.path) found.push([trips[route.index], route]);
      };
      checks.push(start(trips).then((routes) => expect(routes.map(check)).toHaveLength(trips.length)));
    }
    async function* slowly(trips) {
      for (const trip of trips) yield await pause().then(() => trip);
    }
    const isWalkable = (trip, route) => versions.at(-1).priceOf(route.path.cells(), trip) < Infinity;
    function onRoute(key, route) {
      versions[route.version].check(asked[key], route);
      expect(route.status).toBe(versions.at(-1).answer(asked[key]).status);
      if (route.path) expect(isWalkable(asked[key], route)).toBe(true);
    }
    function edit() {
      const edits = times(1 + random.below(3), () => randomEdit(random, description, true));
      versions.push(versions.at(-1).copy());
      versions.at(-1).edit(edits);
      planner.edit(edits);
    }
    const actions = [
      edit,
      edit,
      () => submit((trips) => planner.routes(trips)),
      () => submit((trips) => collect(planner.stream(trips))),
      () => submit((trips) => collect(planner.stream(slowly(trips)))),
      () => {
        for (const trip of newTrips()) queue.request(asked.push(trip) - 1, trip);
      },
      () => queue.drain(onRoute),
      () => planner.prepared(),
      async () => {
        const [from, to, size] = [
          randomCell(random, description),
          randomCell(random, description),
          newSize(),
        ];
        const [matrix, field] = await Promise.all([
          planner.matrix([from], [to], { size }),
          planner.field({ to, size }),
        ]);
        for (const cost of [matrix.get(0, 0), field.cost(from)])
          expectClose(cost, versions.at(-1).answer({ from, to, size }).cost ?? Infinity);
      },
    ];
    for (let step = 0; step < 40; step++) await random.pick(actions)();
    await drainAll(queue, onRoute);
    await Promise.all(checks);
    expect(found.length).toBeGreaterThan(0);
    for (const [trip, route] of found) expect(planner.isClear(route)).toBe(isWalkable(trip, route));
  },
);

test.each([
  ['random', {}],
  ['terrain', {}],
  ['terrain', { approximate: true }],
])(
  'once prepared, a size on a %s map takes the searches of a map made for it (%o)',
  async (kind, options) => {
    const random = seeded(1);
    const map = generate(kind, { size: 90, ...(kind === 'random' && { density: 0.02 }) });
    const costs = times(90, (y) => times(90, (x) => map.costAt([x, y])));
    const oracle = new GridOracle({ costs });
    const narrowed = costs.map((row, y) =>
      row.map((_, x) => (oracle.fits([x, y], 2) ? oracle.costAt([x, y], 2) : Infinity)),
    );
    const trips = randomTrips(random, { costs }, 30);
    async function expansionsOn(rows, settings) {
      const planner = await plannerFor(grid({ costs: rows }));
      await planner.routes(trips, settings);
      await planner.prepared();
      return (await planner.routes(trips, settings)).map(({ expansions }) => expansions);
    }
    expect(await expansionsOn(costs, { ...options, size: 2 })).toEqual(await expansionsOn(narrowed, options));
  },
);

test('many sizes take turns within the memory limit', async () => {
  const memoryLimit = 3 * 2 ** 20;
  const planner = await plannerFor(grid({ width: 120, height: 120 }), { memoryLimit });
  const trips = times(100, (index) => ({ from: [0, 0], to: [20, 0], size: 1 + index }));
  const routes = await planner.routes(trips);
  for (const trip of trips) routes.push(await planner.route(trip));
  await planner.prepared();
  expect(new Set(routes.map(({ cost }) => cost))).toEqual(new Set([20]));
  const { sharedBytes, scratchBytes } = planner.stats().memory;
  expect(sharedBytes + scratchBytes).toBeLessThan(memoryLimit);
  expect((await planner.route({ ...trips[0], size: 1e9 })).status).toBe('blocked-start');
});

test('a peer that joins late gets the same paths for a size that the others have used', async () => {
  const random = seeded(2);
  const description = { costs: times(60, () => times(60, () => (random.below(30) ? 1 : Infinity))) };
  const trips = randomTrips(random, description, 60).map((trip, index) => ({
    ...trip,
    size: 1 + (index % 11),
  }));
  const early = await plannerFor(grid(description), { deterministic: true });
  await early.routes(trips);
  const late = await plannerFor(early.map(), { deterministic: true });
  await Promise.all([early.prepared(), late.prepared()]);
  for (let round = 0; round < 3; round++) {
    const edits = times(9, () => randomEdit(random, description, false));
    const [first, second] = await Promise.all(
      [early, late].map(async (planner) => {
        planner.edit(edits);
        return (await planner.routes(trips.toReversed())).map(({ path, expansions }) => [
          path?.points(),
          expansions,
        ]);
      }),
    );
    expect(first).toEqual(second);
  }
});

test('a large unit is as near as its nearest cell, from every side', async () => {
  const planner = await plannerFor(grid({ rows: ['..............', '.......#......', '..............'] }));
  const costFrom = async (x) => (await planner.route({ from: [x, 0], to: [7, 1], within: 1, size: 2 })).cost;
  expect([await costFrom(2), await costFrom(11)]).toEqual([3, 3]);
  const narrow = await plannerFor(grid({ rows: ['.....#', '.....#'] }));
  const trip = { from: [0, 0], to: [5, 0], size: 2 };
  expect(await narrow.route({ ...trip, within: 1 })).toMatchObject({ status: 'found', cost: 3 });
  expect((await narrow.field({ to: [5, 1], within: 1, size: 2 })).cost([0, 0])).toBe(3);
  const map = grid({ rows: ['.....#', '.....#'], profiles: { tank: { size: 2 } } });
  const problem = { depot: [0, 0], profile: 'tank', stops: [{ at: [5, 0], within: 1 }] };
  expect((await (await plannerFor(map)).tour(problem)).cost).toBe(6);
});

test('a large unit pays for the dearest cell that it covers, also after edits', async () => {
  const planner = await plannerFor(
    grid({ rows: ['....', '.55.'], profiles: { tank: { size: 2, layers: { danger: 1 } } } }),
  );
  const cost = async () => (await planner.route({ from: [0, 0], to: [2, 0], profile: 'tank' })).cost;
  expect(await cost()).toBe(10);
  planner.edit([
    { paint: [2, 1], cost: 1 },
    { layer: 'danger', area: [3, 1, 1, 1], values: 2 },
  ]);
  expect(await cost()).toBe(8);
});
