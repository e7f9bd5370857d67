import { expect, test } from 'vitest';
import { collect, sharedPlanners } from '../support/harness.js';
import { bruteForce } from '../support/oracles/fleet-brute-force.js';
import { checkPlan, compareScores } from '../support/oracles/fleet-checker.js';
import { bestPlan, distanceOf } from '../support/oracles/tour-oracle.js';
import { FEATURES, fleetProblem } from '../support/problems/fleet-problems.js';
import { seeded, times } from '../support/random.js';

const plannerFor = sharedPlanners();
/** Multiplies the number of problems, and prints the counts. */
const SCALE = Number(process.env.WAYFLEET_FLEET_SCALE ?? 1);
const NAMES = Object.keys(FEATURES);
const SIZES = [4, 5, 6, 7, 8, 9, 10, 11];

test('the two brute forces agree', () => {
  for (let seed = 0; seed < 30; seed++) {
    const problem = fleetProblem(seeded(seed), 5, ['capacity', 'window', 'shift']);
    const { served, cost } = bestPlan(problem, distanceOf(problem));
    expect(bruteForce(problem).best).toEqual([5 - served, 0, cost]);
  }
});

test('with each feature and pairs of them, every plan is valid and 99% are the best', {
  timeout: 60_000 * SCALE,
}, async () => {
  const cases = times(6 * NAMES.length * SCALE, (seed) => {
    const random = seeded(seed);
    const turn = Math.floor(seed / NAMES.length);
    const features = [NAMES[seed % NAMES.length], ...(turn % 3 > 0 ? [random.pick(NAMES)] : [])];
    const size = random.pick(SIZES);
    return {
      name: `seed ${seed}, ${size} stops, ${features}`,
      problem: fleetProblem(random, size, features),
    };
  });
  const [invalid, worse, better] = [[], [], []];
  for await (const plan of (await plannerFor(null)).tours(cases.map(({ problem }) => problem))) {
    const { name, problem } = cases[plan.index];
    try {
      if (plan.error) throw plan.error;
      const [score, { best, servable, servableAlone }] = [checkPlan(problem, plan), bruteForce(problem)];
      // A window or limit is judged by the direct legs. Another stop or a reload may offer a quicker way.
      for (const { id, reason } of plan.unassigned)
        if (
          (['unreachable', 'skills', 'capacity'].includes(reason) && servable.has(id)) ||
          (['window', 'limit'].includes(reason) &&
            servableAlone.has(id) &&
            !problem.vehicles.some(({ reload }) => reload))
        )
          invalid.push(`${name}: ${id} is not ruled out by ${reason}`);
      const gap = compareScores(score, best);
      // The brute force may leave after a break and finish later, to take less time. A plan's vehicles never do.
      const mayLeaveLater = problem.vehicles.some(
        ({ breaks, costPerTime }) => breaks && (costPerTime || problem.balance),
      );
      if (gap < 0 || (gap > 0 && !mayLeaveLater))
        (gap < 0 ? better : plan.exact ? invalid : worse).push(`${name}: ${score} against ${best}`);
    } catch (error) {
      invalid.push(`${name}: ${error.message}`);
    }
  }
  if (process.env.WAYFLEET_FLEET_SCALE) console.log({ problems: cases.length, invalid, worse, better });
  expect(invalid).toEqual([]);
  expect(better).toEqual([]);
  expect(worse.length, worse.join('\n')).toBeLessThanOrEqual(cases.length / 100);
});

test('with many features at once, larger plans are valid, and evaluate agrees with them', async () => {
  const problems = times(24, (seed) => {
    const random = seeded(seed);
    return fleetProblem(
      random,
      8 + seed,
      NAMES.filter(() => random.below(2) === 0),
    );
  });
  const planner = await plannerFor(null);
  for (const { index, ...plan } of await collect(planner.tours(problems, { iterations: 200 }))) {
    checkPlan(problems[index], plan);
    expect(await planner.evaluate(problems[index], plan.rounds)).toEqual({
      ...plan,
      exact: false,
      violations: [],
    });
  }
});
