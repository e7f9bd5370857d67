// Work that must grow no faster than its job, counted and not timed.
import { expect, test } from 'vitest';
import { createPlanner, graph, grid, plane } from 'wayfleet';
import { RankedSet } from '../../src/planner/routes/ranked-set.js';
import { plannerFor } from '../support/harness.js';
import { seeded, times } from '../support/random.js';
import { until } from '../support/threads.js';

test('each answer is ranked once, however many drains it takes', () => {
  const random = seeded(1);
  const ranks = times(3000, () => random.fraction());
  let rankings = 0;
  const set = new RankedSet((member) => ranks[member] + 0 * rankings++);
  for (const member of ranks.keys()) set.add(member);
  const order = ranks.map(() => {
    const [first] = set.byRank();
    set.delete(first);
    return ranks[first];
  });
  expect([order, rankings]).toEqual([ranks.toSorted((first, second) => first - second), ranks.length]);
});

test('drains with no time deliver a backlog one by one, the most urgent first', async () => {
  const planner = await plannerFor(grid({ rows: ['..'] }));
  const queue = planner.queue({ ageingMs: 1e6 });
  for (let key = 0; key < 5000; key++)
    queue.request(key, { from: [0, 0], to: [1, 0] }, { priority: key % 7 });
  await until(() => planner.stats().routes === 5000);
  const keys = [];
  while (queue.pending > 0) queue.drain((key) => keys.push(key), { budgetMs: 0 });
  expect(keys).toEqual(times(5000, (key) => key).sort((first, second) => (second % 7) - (first % 7)));
});

const row = (count) => plane({ obstacles: times(count, (id) => ({ id, rect: [3 * id, 0, 2, 2] })) });

test('a row of aligned rectangles takes memory in step with their number', async () => {
  const bytes = [];
  for (const count of [200, 800]) {
    const planner = await plannerFor(row(count));
    await planner.prepared();
    expect((await planner.route({ from: [-1, 1], to: [3 * count, 1] })).cost).toBeCloseTo(
      3 * count - 1 + 2 * Math.SQRT2,
    );
    bytes.push(planner.stats().memory.sharedBytes);
  }
  expect(bytes[1]).toBeLessThan(4.5 * bytes[0]);
});

test("a plane's edits are packed once for the request that follows them", async () => {
  const map = row(300);
  const live = map.open();
  let packings = 0;
  const journal = { version: 1, noteCost() {}, replace: (name) => name === 'solids' && packings++ };
  for (let id = 0; id < 299; id++) live.checkEdits([{ remove: id }], (_, check) => check())(journal);
  live.catchUp(journal);
  expect(packings).toBe(1);
  const planner = await plannerFor(map, { deterministic: true });
  for (let id = 0; id < 299; id++) planner.edit([{ remove: id }]);
  expect(planner.raycast([-1, 1], [2000, 1]).obstacle.id).toBe(299);
  expect((await planner.route({ from: [-1, 1], to: [800, 1] })).cost).toBe(801);
});

test.each([
  [3000, 'bannedTurns: their junctions have over'],
  [1500, 'memoryLimit: the 2,248,500 turns at the junctions'],
])(
  'a junction of %i edges with banned U-turns is refused before its turns are made',
  async (count, message) => {
    const edges = times(count, (id) => ({ id, from: 'hub', to: id }));
    const map = graph({ edges, bannedTurns: edges.map(({ id }) => [id, id]) });
    await expect(createPlanner(map, { memoryLimit: 50 * 2 ** 20 })).rejects.toThrow(message);
  },
);
