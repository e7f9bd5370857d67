import { checkList, type Fields, isObject } from '../../core/checks.js';
import { expected, inputError } from '../../core/errors.js';
import type { GivenRound } from '../../planner/tours/types.js';
import { readPlanTable } from '../fleets/plan-table.js';
import { readingFile, readText, type Source } from '../source.js';
import { isTable } from '../tables/table.js';
import { parseJsonOrLines } from '../text.js';
import type { ParsedProblem } from './entries.js';
import { parseSolution, ROUTE_LINE } from './solutions.js';

/** VROOM numbers each end of a shipment, where a plan names the shipment. */
function roundsOfVroom(routes: unknown, { vroom }: ParsedProblem): GivenRound[] {
  const orderIds = new Map<string, string>();
  for (const [key, { id }] of vroom?.labels ?? []) {
    const [type, orderId] = key.split(' ');
    if (type === 'pickup' || type === 'delivery') orderIds.set(`${type} ${id}`, orderId);
  }
  return checkList(routes, 'routes').map((route, index) => {
    const { vehicle, steps } = Object(route) as Fields;
    const all = checkList(steps, `routes[${index}]: steps`).map(Object);
    const lastBreaks = vroom?.lastBreaks.get(vehicle) ?? [];
    const stops = all
      .filter(({ type, id }) => type !== 'break' || !lastBreaks.some((rest) => rest.id === id))
      .filter(({ type }) => type !== 'start' && type !== 'end')
      .map(({ type, job, id = job, arrival, waiting_time: wait = 0, setup = 0, service = 0 }) => ({
        ...(type === 'job' ? { id } : { id: orderIds.get(`${type} ${id}`) ?? id, kind: type }),
        arrival,
        wait,
        departure: arrival + wait + setup + service,
      }));
    return {
      vehicle,
      departure: all.find(({ type }) => type === 'start')?.arrival,
      finish: all.find(({ type }) => type === 'end')?.arrival,
      stops,
    } as GivenRound;
  });
}

/** The planner checks the rounds themselves. */
function roundsOf(plan: unknown, entry: ParsedProblem): readonly GivenRound[] {
  if (isObject(plan) && 'routes' in plan) return roundsOfVroom(plan.routes, entry);
  if (!isObject(plan) || !Array.isArray(plan.rounds))
    throw expected(`the plan for ${entry.name}`, 'an object with a list of rounds', plan);
  return plan.rounds;
}

function onePerProblem<Plan>(plans: Plan[], entries: readonly ParsedProblem[]): Plan[] {
  if (plans.length === entries.length) return plans;
  throw inputError(`expected one plan for each problem, but there are ${plans.length} for ${entries.length}`);
}

/** The rounds for each problem, from our own JSON, NDJSON or table, VROOM's answers or a .sol file. */
export function plansIn(
  source: Source,
  entries: readonly ParsedProblem[],
): Promise<(readonly GivenRound[])[]> {
  return readingFile(source, async () => {
    if (isTable(source)) return onePerProblem(await readPlanTable(source), entries);
    const text = await readText(source);
    const isJson = /^\s*[[{]/.test(text);
    if (!isJson && !ROUTE_LINE.test(text))
      throw inputError('expected a plan as --format ndjson, vroom or sol writes it, or a .csv file');
    const json = isJson ? parseJsonOrLines(text) : text;
    const isRounds = Array.isArray(json) && json.every((round) => isObject(round) && 'stops' in round);
    const plans = onePerProblem(isRounds ? [{ rounds: json }] : [json].flat(), entries);
    return entries.map((entry, index) =>
      !entry.problem ? [] : isJson ? roundsOf(plans[index], entry) : parseSolution(text, entry),
    );
  });
}
