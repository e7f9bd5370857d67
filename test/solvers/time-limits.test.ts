import { afterEach, expect, test, vi } from 'vitest';
import { grid } from 'wayfleet';
import { runToEnd } from '../../dist/src/core/steps.js';
import { Session } from '../../dist/src/planner/session.js';
import { ownModel } from '../../dist/src/planner/tours/cost-sources.js';
import { PlanWriter } from '../../dist/src/planner/tours/plan.js';
import { checkProblem } from '../../dist/src/planner/tours/problem.js';
import { Distances } from '../../dist/src/solvers/tsp/distances.js';
import { solveTour } from '../../dist/src/solvers/vrp/solve.js';
import { plannerFor } from '../support/harness.js';
import { distanceOf, scorePlan } from '../support/oracles/tour-oracle.js';
import { seeded, times } from '../support/random.js';

const COSTS_READ_PER_MS = 10_000;
const { between } = Distances.prototype;

afterEach(() => {
  Distances.prototype.between = between;
  vi.restoreAllMocks();
});

/** Solves on this thread, by a clock that starts at 0 and moves only when a cost is read. */
function solveByCount(problem, rule) {
  const checked = checkProblem(problem, false);
  const model = ownModel(checked);
  let reads = 0;
  Distances.prototype.between = function (from, to) {
    reads++;
    return between.call(this, from, to);
  };
  for (const clock of [Date, performance])
    vi.spyOn(clock, 'now').mockImplementation(() => reads / COSTS_READ_PER_MS);
  const solution = runToEnd(solveTour(model, { iterations: Infinity, ...rule }, 1));
  const tookMs = reads / COSTS_READ_PER_MS;
  vi.restoreAllMocks();
  const plan = new PlanWriter(checked, model).plan(solution);
  scorePlan(problem, plan, distanceOf(problem));
  return { tookMs, plan };
}

const random = seeded(1);
const anywhere = () => [1000 * random.fraction(), 1000 * random.fraction()];
const round = (count, stopAt) => ({ depot: [0, 0], stops: times(count, stopAt) });
const fleet = (vehicles) => ({ vehicles, stops: times(10_000, () => ({ at: anywhere(), demand: 1 })) });
const timed = (opens, length) => ({ at: anywhere(), window: [opens, opens + length] });

// The best round through n stops scattered over this square costs about 712 * sqrt(n), and a random one 521 * n.
test.each([
  ['scattered stops', 175_000, () => round(30_000, () => ({ at: anywhere() }))],
  ['wide windows', 175_000, () => round(30_000, () => timed(0, 1e9))],
  ['windows all day', 2e6, () => round(30_000, () => timed(3e6 * random.fraction(), 1e5))],
  ['deadlines alone', 1e6, () => round(10_000, (stop) => timed(0, 3e4 + 100 * stop))],
  ['a line', 20_000, () => round(10_000, (stop) => ({ at: [(stop * 7) % 10_000, 0] }))],
  ['three spots', 4, () => round(10_000, (stop) => ({ at: [stop % 3, 0] }))],
  [
    'clusters',
    4.1e9,
    () => round(10_000, (stop) => ({ at: [1e9 * (stop % 3) + anywhere()[0], anywhere()[1]] })),
  ],
  ['a fleet', 300_000, () => fleet([{ start: [500, 500], capacity: 50, count: Infinity }])],
  ['many depots', 300_000, () => fleet(times(500, () => ({ start: anywhere(), capacity: 25 })))],
  [
    'a matrix',
    20,
    () => ({
      depot: 0,
      stops: times(800, (at) => ({ at })),
      matrix: times(800, () => times(800, () => random.fraction())),
    }),
  ],
])('with %s, a solve ends at its limit and serves every stop for at most %d', (_, most, make) => {
  const { tookMs, plan } = solveByCount(make(), { deadline: 100 });
  expect(tookMs).toBeGreaterThanOrEqual(100);
  expect(tookMs).toBeLessThan(115);
  expect(plan.unassigned).toEqual([]);
  expect(plan.cost).toBeLessThanOrEqual(most);
});

test('a solve that is due some time gets it, though its deadline has passed', () => {
  const problem = round(400, () => ({ at: anywhere() }));
  const hurried = solveByCount(problem, { deadline: -1 });
  const { tookMs, plan } = solveByCount(problem, { deadline: -1, leastMs: 50 });
  expect(hurried.tookMs).toBeLessThan(1);
  expect(tookMs).toBeGreaterThanOrEqual(50);
  expect(plan.cost).toBeLessThan(0.9 * hurried.plan.cost);
});

test('on a map every worker searches, and is due half of the limit whatever the table took', async () => {
  const planner = await plannerFor(grid({ width: 30, height: 30 }), { workers: 2 });
  const open = vi.spyOn(Session.prototype, 'open');
  await planner.tour(
    { depot: [0, 0], stops: times(30, (x) => ({ at: [x, (x * 7) % 30] })) },
    { timeLimitMs: 20 },
  );
  expect(open.mock.calls.map(([request]) => request).filter(({ kind }) => kind === 'tour')).toMatchObject([
    { items: 2, parameters: { rule: { leastMs: 10 } } },
  ]);
});
