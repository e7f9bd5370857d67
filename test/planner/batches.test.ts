import { expect, test } from 'vitest';
import { grid } from 'wayfleet';
import { generate } from 'wayfleet/generate';
import { collect, pause, plannerFor } from '../support/harness.js';
import { times } from '../support/random.js';

const corridor = grid({ rows: ['.'.repeat(50)] });
const along = (index) => ({ from: [0, 0], to: [index % 50, 0] });
const field = generate('random', { size: 400, density: 0 });
const slowTrips = times(100_000, () => ({ from: [0, 0], to: [399, 399], algorithm: 'dijkstra' }));

test('routes come in input order, across many pages', async () => {
  const planner = await plannerFor(corridor);
  const routes = await planner.routes(times(20_000, along));
  expect(routes.map(({ index, cost }) => [index, cost])).toEqual(
    times(20_000, (index) => [index, index % 50]),
  );
  expect(await planner.routes([])).toEqual([]);
});

test('a stream gives each route once, from arrays and from lazy sources', async () => {
  const planner = await plannerFor(corridor);
  async function* lazy() {
    yield* times(10_000, along);
  }
  const wanted = times(10_000, (index) => [index, index % 50]);
  const pairs = async (stream) => (await collect(stream)).map(({ index, cost }) => [index, cost]);
  expect(
    (await pairs(planner.stream(times(10_000, along)))).sort(([first], [second]) => first - second),
  ).toEqual(wanted);
  expect(await pairs(planner.stream(lazy(), { ordered: true }))).toEqual(wanted);
  expect(await collect(planner.stream([]))).toEqual([]);
});

test('options give defaults for any field, and a trip overrides them', async () => {
  const planner = await plannerFor(corridor);
  const routes = await planner.routes([{ to: [4, 0] }, { to: [4, 0], from: [3, 0], algorithm: 'auto' }], {
    from: [0, 0],
    algorithm: 'dfs',
  });
  expect(routes).toMatchObject([
    { cost: 4, exact: false },
    { cost: 1, exact: true },
  ]);
});

test('a path stays valid while later batches reuse the buffers', async () => {
  const planner = await plannerFor(corridor);
  const route = await planner.route(along(7));
  for (let round = 0; round < 5; round++) await planner.routes(times(5000, along));
  expect(route.path.points()).toEqual([
    [0, 0],
    [7, 0],
  ]);
});

test("later changes to the caller's arrays do not reach the planner", async () => {
  const walls = [0, 0, 0];
  const planner = await plannerFor(grid({ width: 3, height: 1, walls }));
  const trip = along(2);
  const stream = planner.stream([trip]);
  walls[1] = trip.to[0] = 1;
  expect(await collect(stream)).toMatchObject([{ cost: 2 }]);
});

test('a slow reader holds the workers back, and leaving the loop closes the source', async () => {
  const planner = await plannerFor(corridor);
  let pulled = 0;
  let closed = false;
  function* endless() {
    try {
      for (;;) yield along(pulled++);
    } finally {
      closed = true;
    }
  }
  for await (const _ of planner.stream(endless())) {
    await pause(200);
    break;
  }
  await pause();
  expect(pulled).toBeLessThan(5000);
  expect(closed).toBe(true);
});

test('a signal or a break cancels the rest, and the planner goes on', async () => {
  const planner = await plannerFor(field);
  const reason = new Error('enough');
  const controller = new AbortController();
  const { signal } = controller;
  const calls = [planner.routes(slowTrips, { signal }), collect(planner.stream(slowTrips, { signal }))];
  await pause(20);
  controller.abort(reason);
  calls.push(planner.routes(slowTrips, { signal }), collect(planner.stream(slowTrips, { signal })));
  expect(await Promise.allSettled(calls)).toEqual(times(4, () => ({ status: 'rejected', reason })));
  for await (const _ of planner.stream(slowTrips)) break;
  expect((await planner.route(along(3))).cost).toBe(3);
});

test('a small request does not wait for a large batch, and closing rejects the batch', async () => {
  const planner = await plannerFor(field, { workers: 1 });
  const large = planner.routes(slowTrips).catch((error) => error);
  expect((await planner.route(along(3))).cost).toBe(3);
  await planner.close();
  expect((await large).code).toBe('closed');
  for (const call of [
    planner.route(along(1)),
    planner.routes([]),
    planner.prepared(),
    collect(planner.stream([])),
  ]) {
    await expect(call).rejects.toMatchObject({ code: 'closed' });
  }
});

test.each([
  [{ from: ['0', 0], to: [1, 0] }, /trip 1: from: expected .*, got \["0", 0\]/],
  [{ from: [0, 0], to: [Number.NaN, 0] }, /trip 1: to: .*NaN/],
  [{ from: [0, 0] }, /trip 1: to: .*nothing/],
  [{ ...along(1), algoritm: 'bfs' }, /trip 1: unknown field "algoritm"/],
  [{ ...along(1), heuristic: 'taxi' }, /trip 1: heuristic: expected one of/],
  [{ ...along(1), algorithm: 'corners' }, /trip 1: algorithm: "corners" does not fit/],
  [null, /trip 1: expected an object/],
])('the malformed trip %j rejects the call', async (trip, message) => {
  const planner = await plannerFor(grid({ rows: ['.2'] }), { workers: 1 });
  const wanted = {
    name: 'WayfleetError',
    code: 'invalid-trip',
    index: 1,
    message: expect.stringMatching(message),
  };
  await expect(planner.routes([along(1), trip])).rejects.toMatchObject(wanted);
  await expect(collect(planner.stream([along(1), trip]))).rejects.toMatchObject(wanted);
});
