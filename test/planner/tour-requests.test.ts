import { expect, test } from 'vitest';
import { grid } from 'wayfleet';
import { collect, plannerFor as ownPlanner, sharedPlanners } from '../support/harness.js';
import { distanceOf, scorePlan } from '../support/oracles/tour-oracle.js';
import { randomProblem } from '../support/problems/tour-problems.js';
import { seeded, times } from '../support/random.js';
import { drainAll } from '../support/threads.js';

const plannerFor = sharedPlanners();
const scattered = (count, random = seeded(count)) => ({
  depot: [0, 0],
  stops: times(count, () => ({ at: [random.fraction(), random.fraction()] })),
});

test('with iterations and a seed, the plan does not depend on the workers', async () => {
  const fleet = randomProblem(seeded(3), 150);
  const plans = [];
  for (const workers of [1, 3]) {
    const planner = await ownPlanner(null, { workers });
    plans.push(
      await collect(planner.tours([scattered(400), fleet], { iterations: 200, seed: 7, ordered: true })),
    );
  }
  expect(plans[1]).toEqual(plans[0]);
});

test('a long solve reports ever better plans, and ends on a signal', async () => {
  const planner = await ownPlanner(null);
  const costs = [];
  const plan = await planner.tour(scattered(2000), {
    iterations: 500,
    onProgress: ({ cost }) => costs.push(cost),
  });
  expect(costs.length).toBeGreaterThan(1);
  expect(costs).toEqual(costs.toSorted((first, second) => second - first));
  expect(costs.at(-1)).toBe(plan.cost);
  const controller = new AbortController();
  const onProgress = () => controller.abort(new Error('enough'));
  await expect(
    planner.tour(scattered(500), { timeLimitMs: 1e6, signal: controller.signal, onProgress }),
  ).rejects.toThrow('enough');
  scorePlan(scattered(3000), await planner.tour(scattered(3000), { timeLimitMs: 0 }), distanceOf({}));
});

test('frame requests are answered during a long solve', async () => {
  const planner = await ownPlanner(grid({ width: 30, height: 30 }), { workers: 1 });
  const queue = planner.queue();
  await new Promise((onProgress) => {
    planner
      .tour(
        { depot: [0, 0], stops: times(30, (x) => ({ at: [x, (x * 7) % 30] })) },
        { timeLimitMs: 1e6, onProgress },
      )
      .catch(() => {});
  });
  queue.request('unit', { from: [0, 0], to: [5, 0] });
  expect(await drainAll(queue)).toMatchObject([['unit', { cost: 5 }]]);
});

test.each([
  [
    { stops: [{ id: 'a', at: [0, 0], window: [5, 2] }] },
    /stops\[0\] \("a"\): window: \[5, 2\] closes before it opens/,
  ],
  [{ stops: [{ at: [0, 0], demand: -1 }] }, /stops\[0\]: demand: expected a number of at least 0/],
  [
    {
      stops: [
        { id: 1, at: [0, 0] },
        { id: '1', at: [0, 0] },
      ],
    },
    /stops\[1\]: the id "1" is used twice/,
  ],
  [{ stops: [{ at: [0, 0], window: ['08:00', '09:00'] }] }, /need a speed/],
  [{ stops: [{ at: [0, 0], colour: [] }] }, /unknown field "colour"/],
  [{ stops: [{ at: 'home' }] }, /stops\[0\]: at: expected two finite numbers/],
])('in a batch, %j is reported and the others are solved', async (fields, message) => {
  const plans = await collect(
    (await plannerFor(null)).tours([{ depot: [0, 0], ...fields }, scattered(3)], { ordered: true }),
  );
  expect(plans).toMatchObject([
    { index: 0, error: { code: 'invalid-problem', message: expect.stringMatching(message) } },
    { index: 1, exact: true },
  ]);
});
