import { expect, test } from 'vitest';
import { grid } from 'wayfleet';
import { pause, plannerFor } from '../support/harness.js';
import { times } from '../support/random.js';
import { drainAll, stayBusy } from '../support/threads.js';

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
  for (let round = 0; round < 500 && queue.pending > 0; round++) {
    stayBusy(20);
    queue.drain((key, route) => (costs[key] = route.cost));
  }
  expect(costs).toEqual(times(1500, (key) => key % 200));
});

test('the newest request for a key wins, and a cancelled one is never delivered', async () => {
  const { queue } = await queueFor(field);
  queue.request('a', quick(1));
  queue.request('b', quick(2));
  await pause(30);
  queue.request('a', quick(3));
  queue.cancel('b');
  expect(await drainAll(queue)).toMatchObject([['a', { cost: 3 }]]);
});

test('a unit that repeats its request before every drain gets its route', async () => {
  const { queue } = await queueFor(field);
  await expect
    .poll(() => {
      queue.request('a', slow(1));
      return queue.drain(() => {});
    })
    .toBe(1);
});

test('an urgent request passes a backlog, however many versions that spans', async () => {
  const { planner, queue } = await queueFor(field);
  for (let key = 0; key < 200; key++) {
    if (key % 10 === 0) planner.edit([{ paint: [50, 50], cost: key + 1 }]);
    queue.request(key, slow(key));
  }
  planner.edit([{ block: [50, 50] }]);
  queue.request('urgent', quick(1), { priority: 1000 });
  expect((await drainAll(queue)).findIndex(([key]) => key === 'urgent')).toBeLessThan(60);
});

test('age outweighs priority, and a replacement inherits it', async () => {
  const { queue } = await queueFor(field, {}, { ageingMs: 1 });
  queue.request('old', quick(1));
  stayBusy(100);
  for (let key = 0; key < 150; key++) queue.request(key, slow(key), { priority: 20 });
  queue.request('old', quick(2));
  expect((await drainAll(queue)).findIndex(([key]) => key === 'old')).toBeLessThan(50);
});

test('frame requests go ahead of a batch', async () => {
  const { planner, queue } = await queueFor(field);
  planner.routes(times(5000, slow)).catch(() => {});
  await pause(10);
  for (let key = 0; key < 50; key++) queue.request(key, slow(key));
  const before = planner.stats().routes;
  await drainAll(queue);
  expect(planner.stats().routes - before - 50).toBeLessThan(40);
});

test('a budget leaves the rest, and so does a callback that throws', async () => {
  const { planner, queue } = await queueFor(field);
  for (let key = 0; key < 5; key++) queue.request(key, quick(key));
  await expect.poll(() => planner.stats().routes).toBe(5);
  expect(queue.drain(() => {}, { budgetMs: 0 })).toBe(1);
  expect(() => queue.drain(() => JSON.parse('{'))).toThrow(SyntaxError);
  expect((await drainAll(queue)).map(([key]) => key)).toEqual([2, 3, 4]);
});

test('answers that an edit made wrong are planned again', async () => {
  const { planner, queue } = await queueFor(grid({ rows: ['...#.', '...##'], moves: 4 }));
  queue.request('cut', quick(2));
  queue.request('sealed', quick(4));
  queue.request('walled', quick(3));
  await expect.poll(() => planner.stats().routes).toBe(3);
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
  for (let frame = 0; frame < 500 && queue.pending > 0; frame++) {
    await pause(5);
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
  expect(() => queue.request('a', quick(0.5))).toThrow(/to: expected a cell/);
  expect(() => queue.request('a', quick(2), { priority: 'high' })).toThrow(/priority: expected/);
  expect(await drainAll(queue)).toMatchObject([['a', { cost: 1 }]]);
});
