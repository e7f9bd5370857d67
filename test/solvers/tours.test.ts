import { expect, test } from 'vitest';
import { collect, sharedPlanners } from '../support/harness.js';
import { expectClose } from '../support/oracles/grid-oracle.js';
import { bestPlan, distanceOf, scorePlan } from '../support/oracles/tour-oracle.js';
import { randomProblem } from '../support/problems/tour-problems.js';
import { seeded, times } from '../support/random.js';

const plannerFor = sharedPlanners();

test.each([
  ['small problems, solved exactly', 150, (seed) => seed % 7, false],
  ['tight problems, solved by search', 40, (seed) => 9 + (seed % 2), true],
])('%s, agree with brute force', async (_, count, sizeOf, isTight) => {
  const problems = times(count, (seed) => randomProblem(seeded(seed), sizeOf(seed), isTight));
  for (const plan of await collect((await plannerFor(null)).tours(problems))) {
    const problem = problems[plan.index];
    const best = bestPlan(problem, distanceOf(problem));
    const cost = scorePlan(problem, plan, distanceOf(problem));
    if (!isTight) expect(plan.exact).toBe(true);
    // Insertion cannot always reach a plan that needs one stop as a stepping stone to another.
    if (isTight && problem.matrix) continue;
    expect(problem.stops.length - plan.unassigned.length).toBe(best.served);
    expectClose(cost, best.cost);
  }
});

test('larger problems with every constraint get legal plans', async () => {
  const problems = times(24, (seed) => randomProblem(seeded(seed), 14 + 6 * seed));
  for (const plan of await collect((await plannerFor(null)).tours(problems, { iterations: 300 }))) {
    scorePlan(problems[plan.index], plan, distanceOf(problems[plan.index]));
  }
});

test.each([undefined, null, 20])('the search finds a hidden best round, with the end %s', async (end) => {
  const planner = await plannerFor(null);
  for (const isOneWay of [false, true]) {
    const random = seeded(5);
    const stops = times(60, (at) => at)
      .filter((at) => at !== 0 && at !== end)
      .map((at) => ({ at, key: random.fraction() }));
    const order = [
      0,
      ...stops.toSorted((first, second) => first.key - second.key).map(({ at }) => at),
      ...(end === null ? [] : [end ?? 0]),
    ];
    const matrix = times(60, () => times(60, () => 1.05 + 9 * random.fraction()));
    for (const [index, to] of order.slice(1).entries()) matrix[order[index]][to] = 1;
    const both = matrix.map((row, from) => row.map((cost, to) => Math.min(cost, matrix[to][from])));
    const plan = await planner.tour({
      vehicles: [{ start: 0, end }],
      stops: stops.map(({ at }) => ({ at })),
      matrix: isOneWay ? matrix : both,
    });
    expect(plan.cost).toBe(order.length - 1);
  }
});

test('stops on one line or one spot are ordinary, and an open round ends at the far one', async () => {
  const planner = await plannerFor(null);
  const stops = times(300, (index) => ({ at: [(index * 7) % 100, 0] }));
  expect((await planner.tour({ depot: [0, 0], stops })).cost).toBe(198);
  expect((await planner.tour({ vehicles: [{ start: [10, 0], end: null }], stops })).cost).toBe(109);
  expect((await planner.tour({ depot: [1, 1], stops: times(40, () => ({ at: [1, 1] })) })).cost).toBe(0);
  expect(await planner.tour({ depot: [0, 0], stops: [] })).toEqual({
    cost: 0,
    exact: true,
    rounds: [],
    unassigned: [],
  });
  expect((await planner.tour({ depot: [0, 0], stops: [{ at: [0, 1] }], geographic: true })).cost).toBeCloseTo(
    222_390,
    0,
  );
});

test('each stop that is left out has its reason, and clock times are seconds', async () => {
  const stops = [
    { id: 'heavy', at: 1, demand: 9 },
    { id: 'early', at: 1, window: ['07:00', '07:30'] },
    { id: 'island', at: 3 },
    { id: 'near', at: 1, demand: 4, window: ['08:30', null] },
    { id: 'far', at: 2, demand: 4 },
  ];
  const matrix = [
    [0, 1000, 2000, null],
    [1000, 0, 1000, null],
    [2000, 1000, 0, null],
    [1, 1, 1, 0],
  ];
  const plan = await (await plannerFor(null)).tour({
    vehicles: [{ start: 0, capacity: 5, shift: ['08:00', '17:00'] }],
    stops,
    matrix,
    speed: '36km/h',
  });
  expect(plan.rounds[0].stops).toEqual([
    { id: 'near', arrival: 30_600, wait: 0, departure: 30_600, load: 4 },
  ]);
  expect(plan.rounds[0]).toMatchObject({ departure: 30_500, finish: 30_700, duration: 200, distance: 2000 });
  expect(plan.unassigned.map(({ reason }) => reason)).toEqual([
    'capacity',
    'window',
    'unreachable',
    'no-vehicle',
  ]);
});
