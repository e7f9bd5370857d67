import { expect, test } from 'vitest';
import { grid } from 'wayfleet';
import { parseProblems } from 'wayfleet/formats';
import { sharedPlanners } from '../support/harness.js';
import { checkPlan } from '../support/oracles/fleet-checker.js';
import { DAY_RULES, dayProblem } from '../support/problems/days.js';
import { seeded, times } from '../support/random.js';

const plannerFor = sharedPlanners();
const RULES = Object.keys(DAY_RULES);

test('days with each rule and with all are served in full, and evaluate agrees', async () => {
  const planner = await plannerFor(null);
  for (const [seed, rules] of [...RULES.map((rule) => ['lunch', rule]), RULES].entries()) {
    const problem = dayProblem(70, rules, seed);
    const plan = await planner.tour(problem, { iterations: 300 });
    checkPlan(problem, plan);
    expect(plan.unassigned).toEqual([]);
    expect(await planner.evaluate(problem, plan.rounds)).toEqual({ ...plan, violations: [] });
  }
});

test('with no time for a search, the plan keeps every rule and serves most', async () => {
  const problem = dayProblem(2000, RULES);
  Object.assign(problem.vehicles[0], { count: Infinity, reload: { service: 900, last: true } });
  const plan = await (await plannerFor(null)).tour(problem, { timeLimitMs: 0 });
  checkPlan(problem, plan);
  expect(plan.unassigned).toEqual([]);
  expect(plan.rounds.length).toBeLessThan(400);
});

test('with no limit, the plan depends only on the problem and the seed', async () => {
  const problem = dayProblem(24, ['lunch', 'reloads']);
  const [one, none] = [await plannerFor(null), await plannerFor(null, { pool: undefined, workers: 0 })];
  expect(await one.tour(problem)).toEqual(await none.tour(problem));
});

test('a last reload takes the bins to the tip', async () => {
  const stops = [10, 11, 12, 13].map((x) => ({ id: x, at: [x, 0], pickup: 1 }));
  const problem = { stops, vehicles: [{ start: [0, 0], capacity: 2, reload: { at: [30, 0], last: true } }] };
  const planner = await plannerFor(null);
  const plan = await planner.tour(problem);
  checkPlan(problem, plan);
  expect(plan.cost).toBe(96);
  const [round] = plan.rounds;
  const { violations } = await planner.evaluate(problem, [{ vehicle: 0, stops: round.stops.slice(0, -1) }]);
  expect(violations).toEqual([{ rule: 'unload', vehicle: 0, by: 1 }]);
  for (let now = 1; now < 100; now += 7) {
    const later = await planner.tour(problem, { initial: plan, now, iterations: 20 });
    expect([now, later.cost, later.violations]).toEqual([now, 96, []]);
  }
});

test('a setup is paid once for the stops of one place, also when planning again', async () => {
  const stops = [5, 5, 9, 5].map((x, id) => ({ id, at: [x, 0], setup: 10, service: 1 }));
  const problem = { stops, vehicles: [{ start: [0, 0], shift: [0, 42] }] };
  const planner = await plannerFor(null);
  const plan = await planner.tour(problem);
  checkPlan(problem, plan);
  expect([plan.unassigned, plan.rounds[0].duration]).toEqual([[], 42]);
  for (let now = 1; now < 42; now += 3) {
    const later = await planner.tour(problem, { initial: plan, now, iterations: 20 });
    expect([now, later.rounds[0].finish, later.unassigned]).toEqual([now, 42, []]);
  }
});

test('a table gives setups', async () => {
  const [{ problem }] = await parseProblems('x;y;Setup time (min);Service (min)\n1;2;5;1\n', {
    name: 'day.csv',
  });
  expect(problem.stops).toMatchObject([{ setup: 300, service: 60 }]);
});

test.each([
  ['a few', 5, {}, null],
  ['many', 30, {}, null],
  ['a fleet', 30, { capacity: 26, count: 3, shift: [0, 500] }, null],
  ['a grid', 5, {}, grid({ width: 6, height: 1 })],
])('on a dead-end road each house is called at once: %s', async (_, houses, vehicle, map) => {
  const random = seeded(houses);
  const stops = times(2 * houses, (parcel) => ({
    at: [1 + (parcel % houses), 0],
    demand: 1,
    rank: random.fraction(),
  }))
    .sort((first, second) => first.rank - second.rank)
    .map(({ rank, ...stop }) => stop);
  const vehicles = [{ start: [0, 0], capacity: 100, ...vehicle }];
  const { rounds } = await (await plannerFor(map)).tour({ stops, vehicles });
  const calls = rounds.flatMap((round) =>
    round.stops.map(({ id }) => stops[id].at[0]).filter((x, index, all) => x !== all[index - 1]),
  );
  expect(calls).toHaveLength(houses);
});
