import { expect, test } from 'vitest';
import { grid } from 'wayfleet';
import { generate, randomPoints } from 'wayfleet/generate';
import { pause, plannerFor } from '../support/harness.js';
import { times } from '../support/random.js';
import { steppedPlanner } from '../support/stepped-planner.js';
import { costlyMaps } from './indexes/costly-maps.js';

const SIDE = 160;
const LAST = [SIDE - 1, SIDE - 1];
const { terrain, streets } = costlyMaps(SIDE);
const yard = generate('obstacles', { size: 500 });
const points = times(200, randomPoints(yard)).sort(([x, y], [otherX, otherY]) => x + y - otherX - otherY);

const cells = times(12, (index) => [13 * index, SIDE - 1 - 7 * index]);
const nodes = times(12, (index) => 2000 * index);
const across = { from: [0, 0], to: LAST };
const FRAMES = new Map<object, object>([
  [terrain, { from: [3, 3], to: [40, 30] }],
  [streets, { from: 3, to: 3000 }],
  [yard, { from: points[20], to: points[21] }],
]);
const costsOf = (matrix) => [...matrix.costs];
const costOf = (route) => route.cost;

/** Each gives numbers that any damage to its search would change. */
const JOBS = [
  [
    'a field on a grid',
    terrain,
    (planner) => planner.field({ to: LAST }).then((field) => cells.map((cell) => field.cost(cell))),
  ],
  [
    'a field on a graph',
    streets,
    (planner) => planner.field({ to: 0 }).then((field) => nodes.map((node) => field.cost(node))),
  ],
  ['a matrix on a grid', terrain, (planner) => planner.matrix([[0, 0]], cells).then(costsOf)],
  [
    'a matrix with turnCost',
    terrain,
    (planner) => planner.matrix([[0, 0]], cells, { turnCost: 1 }).then(costsOf),
  ],
  ['a matrix on a graph', streets, (planner) => planner.matrix([1], nodes).then(costsOf)],
  ['a matrix on a plane', yard, (planner) => planner.matrix([points[0]], points).then(costsOf)],
  [
    'a search on a grid',
    terrain,
    (planner) => planner.route({ ...across, algorithm: 'dijkstra' }).then(costOf),
  ],
  ['a search with turnCost', terrain, (planner) => planner.route({ ...across, turnCost: 3 }).then(costOf)],
  [
    'a search on a graph',
    streets,
    (planner) => planner.route({ from: 0, to: 25_000, algorithm: 'dijkstra' }).then(costOf),
  ],
] as const;

async function finish(step, promise) {
  let isOver = false;
  const settled = promise.finally(() => (isOver = true));
  settled.catch(() => {});
  while (!isOver) await step();
  return settled;
}

/** From now on each reading of the clock takes a tenth of a millisecond, and `act` follows it. */
function onEachReading(clock, act) {
  let isActing = false;
  clock.onReading = () => {
    if (isActing) return;
    isActing = true;
    clock.now += 0.1;
    act();
    isActing = false;
  };
}

test.each(JOBS)(
  'frames are answered in the middle of %s, and neither spoils the other',
  async (_, map, start) => {
    const trip = FRAMES.get(map);
    const { planner, clock, step } = await steppedPlanner(map, {}, trip.from);
    const alone = await finish(step, start(planner));
    const { cost } = await finish(step, planner.route(trip));
    const queue = planner.queue();
    const waits = [];
    let [askedAt, nextAt, routes] = [undefined, clock.now + 3, 0];
    onEachReading(clock, () => {
      if (askedAt === undefined && clock.now >= nextAt) {
        [askedAt, routes] = [clock.now, planner.stats().routes];
        queue.request(waits.length, trip);
      } else if (askedAt !== undefined && planner.stats().routes > routes) {
        waits.push(clock.now - askedAt);
        [askedAt, nextAt] = [undefined, clock.now + 1];
      }
    });
    const beside = await finish(step, start(planner));
    clock.onReading = () => {};
    const costs = [];
    queue.drain((_key, route) => costs.push(route.cost));
    expect([beside].flat()).toEqual([alone].flat().map((value) => expect.closeTo(value, 6)));
    expect(waits.length).toBeGreaterThan(1);
    expect(costs).toEqual(costs.map(() => expect.closeTo(cost, 6)));
    expect(costs.length).toBeGreaterThanOrEqual(waits.length);
    // The frame's own search takes one of these milliseconds.
    expect(Math.max(...waits)).toBeLessThan(6);
  },
);

test('a field leaves its worker between steps, as a browser needs, and can be cancelled there', async () => {
  const { planner, step } = await steppedPlanner(terrain);
  await finish(step, planner.field({ to: LAST, maxCost: 1 }));
  const before = planner.stats().memory.scratchBytes;
  const controller = new AbortController();
  const field = planner.field({ to: LAST, signal: controller.signal });
  for (let slice = 0; slice < 4; slice++) await step();
  const queue = planner.queue();
  queue.request('unit', FRAMES.get(terrain));
  await step();
  expect(queue.drain(() => {})).toBe(1);
  expect(planner.stats().memory.scratchBytes).toBeGreaterThan(before + 8 * SIDE * SIDE);
  controller.abort(new Error('enough'));
  await expect(field).rejects.toThrow('enough');
  expect(await finish(step, planner.route(across))).toMatchObject({ status: 'found' });
});

test('a job that is cancelled while it gives way keeps its map until its search is over', async () => {
  const { planner, clock, step } = await steppedPlanner(terrain);
  await finish(step, planner.matrix([[0, 0]], [[1, 1]]));
  const controller = new AbortController();
  const cancelAt = clock.now + 4;
  onEachReading(clock, () => clock.now > cancelAt && controller.abort(new Error('enough')));
  const matrix = planner.matrix([[0, 0]], [LAST, LAST], { algorithm: 'dijkstra', signal: controller.signal });
  await expect(finish(step, matrix)).rejects.toThrow('enough');
  await step();
  expect(planner.stats().queueDepth).toBe(0);
  expect(await finish(step, planner.route(across))).toMatchObject({ status: 'found' });
});

test('on a real thread, frames that are new to the worker pass a search that it has begun', async () => {
  const planner = await plannerFor(grid({ width: 1500, height: 1500 }), { workers: 1, expectedTrips: 0 });
  const queue = planner.queue();
  // Only a frame that has interrupted a search makes the second scratch. Searches go on until one has.
  let [frame, mostScratch] = [0, 0];
  while (mostScratch <= 2 * 16 * 1500 ** 2) {
    let isOver = false;
    const long = planner
      .routes([{ from: [0, 0], to: [1499, 1499], algorithm: 'dijkstra' }])
      .finally(() => (isOver = true));
    while (!isOver) {
      planner.edit([{ block: [700 + (frame++ % 700), 5] }]);
      queue.request('unit', { from: [0, 0], to: [9, 0] });
      await pause(5);
      queue.drain((_, route) => expect(route.cost).toBe(9));
      mostScratch = Math.max(mostScratch, planner.stats().memory.scratchBytes);
    }
    expect((await long)[0].cost).toBeCloseTo(1499 * Math.SQRT2, 2);
  }
});

test('a first repair, which is expected to be short, lets frames pass once it proves long', async () => {
  const { planner, clock, step } = await steppedPlanner(terrain, { expectedTrips: 1e6 });
  const exact = () => finish(step, planner.route(across));
  await exact();
  await finish(step, planner.prepared());
  const queue = planner.queue();
  planner.edit([{ paint: [60, 60, 30, 30], cost: 1 }]);
  let isRepaired = false;
  void planner.prepared().then(() => (isRepaired = true));
  const [routes, waits] = [[], []];
  while (!isRepaired) {
    const began = clock.now;
    queue.request('unit', FRAMES.get(terrain));
    while (queue.drain((_, route) => routes.push(route)) === 0) await step();
    waits.push(clock.now - began);
    for (let idle = 0; idle < 5; idle++) await step();
  }
  expect(Math.max(...waits)).toBeLessThan(10);
  expect(waits.length).toBeGreaterThan(3);
  const expected = await finish(step, planner.route({ ...FRAMES.get(terrain), algorithm: 'dijkstra' }));
  for (const { cost } of routes) expect(cost).toBeCloseTo(expected.cost, 9);
});
