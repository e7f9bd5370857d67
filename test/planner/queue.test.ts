import { expect, test } from 'vitest';
import { grid } from 'wayfleet';
import { plannerFor } from '../support/harness.js';
import { times } from '../support/random.js';
import { drainAll, stayBusy, until } from '../support/threads.js';

const field = grid({ width: 200, height: 200 });
const quick = (x) => ({ from: [0, 0], to: [x, 0] });
const slow = (y) => ({ from: [0, 0], to: [199, y % 200], algorithm: 'dijkstra' });

async function queueFor(map, options, queueOptions) {
  const planner = await plannerFor(map, { workers: 1, ...options });
  await planner.prepared();
  return { planner, queue: planner.queue(queueOptions) };
}

test('workers answer while this thread never yields', async () => {
  const { planner, queue } = await queueFor(field);
  planner.edit([{ block: [9, 9] }]);
  for (let key = 0; key < 1500; key++) queue.request(key, quick(key % 200));
  const costs = [];
  while (queue.pending > 0) {
    stayBusy(20);
    queue.drain((key, route) => (costs[key] = route.cost));
  }
  expect(costs).toEqual(times(1500, (key) => key % 200));
});

test('a unit that repeats its request before every drain gets its route', async () => {
  const { queue } = await queueFor(field);
  await until(() => {
    queue.request('a', slow(1));
    return queue.drain(() => {}) > 0;
  });
  expect(queue.pending).toBe(0);
});

test('a budget leaves the rest, and so does a callback that throws', async () => {
  const { planner, queue } = await queueFor(field);
  for (let key = 0; key < 5; key++) queue.request(key, quick(key));
  await until(() => planner.stats().routes === 5);
  expect(queue.drain(() => {}, { budgetMs: 0 })).toBe(1);
  expect(() => queue.drain(() => JSON.parse('{'))).toThrow(SyntaxError);
  expect((await drainAll(queue)).map(([key]) => key)).toEqual([2, 3, 4]);
});

test('answers that an edit made wrong are planned again', async () => {
  const { planner, queue } = await queueFor(grid({ rows: ['...#.', '...##'], moves: 4 }));
  queue.request('cut', quick(2));
  queue.request('sealed', quick(4));
  queue.request('walled', quick(3));
  await until(() => planner.stats().routes === 3);
  planner.edit([{ block: [1, 0] }, { open: [3, 0] }]);
  expect(Object.fromEntries(await drainAll(queue))).toMatchObject({
    cut: { cost: 4 },
    walled: { cost: 5 },
    sealed: { cost: 6 },
  });
});

test('a refusal is delivered although a wall comes down before every drain', async () => {
  const { planner, queue } = await queueFor(
    grid({ rows: times(40, () => `${'.'.repeat(40)}#${'.'.repeat(40)}`) }),
  );
  const statuses = [];
  queue.request('a', quick(80));
  for (let frame = 0; frame < 4 && queue.pending > 0; frame++) {
    await until(() => planner.stats().queueDepth === 0);
    planner.edit([{ open: [5 + (frame % 2), 5] }, { block: [6 - (frame % 2), 5] }]);
    queue.drain((_, route) => statuses.push(route.status));
  }
  expect(statuses).toEqual(['unreachable']);
});

test('a deterministic queue delivers in request order', async () => {
  const { queue } = await queueFor(field, { workers: 2, deterministic: true });
  for (let key = 0; key < 60; key++) queue.request(key, key % 7 ? quick(key) : slow(key), { priority: key });
  expect((await drainAll(queue)).map(([key]) => key)).toEqual(times(60, (key) => key));
});

test('a malformed request throws and leaves the earlier one in place', async () => {
  const { queue } = await queueFor(field);
  queue.request('a', quick(1));
  expect(() => queue.request('a', quick(Number.NaN))).toThrow(/to: expected a cell/);
  expect(() => queue.request('a', quick(2), { priority: 'high' })).toThrow(/priority: expected/);
  expect(await drainAll(queue)).toMatchObject([['a', { cost: 1 }]]);
});
