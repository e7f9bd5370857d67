import { createPlanner, type Planner, type TourOptions, type TourProblem } from 'wayfleet';
import { checkPlan } from '../../test/support/oracles/fleet-checker.js';
import { DAY_RULES, dayProblem } from '../../test/support/problems/days.js';
import { DATA } from '../support/inputs.js';
import { printTable, type Row, timed } from '../support/measure.js';

const ITERATIONS = 8000;
const SIZES = DATA ? [24, 100, 300, 1000, 3000] : [24, 100];
const LONG_MS = DATA ? 30_000 : 3000;

async function solve(planner: Planner, problem: TourProblem, options?: TourOptions) {
  const [ms, plan] = await timed(() => planner.tour(problem, options));
  checkPlan(problem, plan);
  return { ms, cost: plan.cost, unserved: plan.unassigned.length };
}

async function compareRules(): Promise<void> {
  const planner = await createPlanner(null, { workers: 2 });
  async function timeOf(rules: string[]): Promise<number> {
    const problem = dayProblem(300, rules);
    await solve(planner, problem, { iterations: ITERATIONS / 8 });
    return (await solve(planner, problem, { iterations: ITERATIONS })).ms;
  }
  const names = Object.keys(DAY_RULES);
  await timeOf([]);
  const plain = await timeOf([]);
  const rows: Row[] = [];
  for (const [index, rule] of names.entries()) {
    const row: Row = { rule, alone: (await timeOf([rule])) / plain };
    for (const other of names.slice(0, index)) row[`with ${other}`] = (await timeOf([other, rule])) / plain;
    rows.push(row);
  }
  rows.push({ rule: 'all', alone: (await timeOf(names)) / plain });
  await planner.close();
  const microseconds = Math.round((1000 * plain) / ITERATIONS);
  printTable(`An iteration on 300 stops, in times that with windows alone (${microseconds} µs)`, rows);
}

async function compareDefaults(): Promise<void> {
  const rows: Row[] = [];
  for (const stops of SIZES) {
    const planner = await createPlanner(null, { workers: 2 });
    const problem = dayProblem(stops, ['lunch', 'reloads']);
    const usual = await solve(planner, problem);
    const long = await solve(planner, problem, { timeLimitMs: LONG_MS, seed: 2 });
    await planner.close();
    rows.push({
      stops,
      seconds: usual.ms / 1000,
      '% above the long search': 100 * (usual.cost / long.cost - 1),
      unserved: usual.unserved,
      'by the long search': long.unserved,
    });
  }
  printTable(
    `Days with lunch and reloads by default, against ${LONG_MS / 1000} s, on two cold workers`,
    rows,
  );
}

export async function run(): Promise<void> {
  await compareRules();
  await compareDefaults();
}
