import { expect, test } from 'vitest';
import { graph, grid, plane } from 'wayfleet';
import { collect, plannerFor as ownPlanner, sharedPlanners } from '../../support/harness.js';
import { seeded, times } from '../../support/random.js';

const plannerFor = sharedPlanners();
const steps = ([x, y], [toX, toY]) => Math.abs(toX - x) + Math.abs(toY - y);

test.each([0, 2])(
  'a request sees the changes made before it and no later ones, with %i workers',
  async (workers) => {
    const random = seeded(workers);
    const planner = await ownPlanner(grid({ width: 60, height: 60, moves: 4 }), { workers });
    const [goals, model, checks] = [planner.goals(), new Map(), []];
    const cell = () => [random.below(60), random.below(60)];
    for (let change = 0; change < 1500; change++) {
      const removed = random.below(10) < (change < 700 ? 2 : 9) ? random.pick([...model.keys()]) : undefined;
      if (removed) goals.remove(removed);
      else goals.add(`item ${change}`, model.set(`item ${change}`, cell()).get(`item ${change}`));
      model.delete(removed);
      const [from, places] = [cell(), new Map(model)];
      const cost = Math.min(...[...places.values()].map((place) => steps(from, place)));
      const check = (route) =>
        expect([route.cost ?? Infinity, route.path?.points().at(-1)]).toEqual([cost, places.get(route.goal)]);
      checks.push(
        change % 9
          ? planner.route({ from, toAny: goals }).then(check)
          : check(planner.routeSync({ from, toAny: goals })),
      );
      expect(goals.size).toBe(model.size);
    }
    await Promise.all(checks);
  },
);

test('queues, streams and defaults take a set', async () => {
  const planner = await plannerFor(grid({ width: 9, height: 1 }));
  const goals = planner.goals();
  goals.add('west', [0, 0]);
  goals.add(7, [7, 0, 2, 1]);
  const trips = [{ from: [2, 0] }, { from: [6, 0] }];
  expect((await planner.routes(trips, { toAny: goals })).map(({ goal }) => goal)).toEqual(['west', 7]);
  expect((await collect(planner.stream(trips, { toAny: goals }))).map(({ goal }) => goal).sort()).toEqual([
    7,
    'west',
  ]);
  const [queue, delivered] = [planner.queue(), []];
  queue.request('unit', { from: [6, 0], toAny: goals });
  await expect.poll(() => queue.drain((_, route) => delivered.push(route.goal))).toBe(1);
  expect(delivered).toEqual([7]);
});

test.each([
  ['graph', () => graph({ edges: times(4, (node) => ({ from: node, to: node + 1, cost: 1 })) }), [1, 0, 4]],
  ['plane', () => plane({ obstacles: [] }), times(3, (index) => [[1, 0, 4][index], 0.5])],
])('a %s has sets too', async (_, map, [from, near, far]) => {
  const planner = await plannerFor(map());
  const toAny = planner.goals();
  toAny.add('far', far);
  toAny.add('near', near);
  expect(await planner.route({ from, toAny })).toMatchObject({ goal: 'near', cost: 1 });
  toAny.remove('near');
  expect(await planner.route({ from, toAny })).toMatchObject({ goal: 'far', cost: 3 });
});

test('misuse is refused, and changes nothing', async () => {
  const [planner, other] = await Promise.all(times(2, () => plannerFor(grid({ width: 3, height: 3 }))));
  const toAny = planner.goals();
  toAny.add('ore', [2, 2]);
  expect(() => toAny.add('ore', [1, 1])).toThrow('already a goal with the id "ore"');
  expect(() => toAny.add('gem', [1, 1, 0, 2])).toThrow(/goals: add: place/);
  expect(() => toAny.remove('gem')).toThrow('no goal has the id "gem"');
  await expect(other.route({ from: [0, 0], toAny })).rejects.toThrow('belongs to another planner');
  const pending = planner.route({ from: [0, 0], toAny });
  toAny.close();
  expect((await pending).goal).toBe('ore');
  await expect(planner.route({ from: [0, 0], toAny })).rejects.toThrow('the goal set is closed');
});
