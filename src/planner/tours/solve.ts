import { checking } from '../../core/errors.js';
import { onAbort } from '../../core/signals.js';
import type { TourParameters } from '../../jobs/tours/tour.js';
import type { RouteOn } from '../../jobs/types.js';
import type { MapTypes } from '../../maps/types.js';
import { steadied } from '../../solvers/tsp/distances.js';
import { isBetter, type Solution } from '../../solvers/vrp/model.js';
import { stopRuleOf } from '../solver-options.js';
import type { Version } from '../versions/map-store.js';
import { PlanWriter, type Rounds } from './plan.js';
import { poseDay, poseGiven, type TourRequest } from './pose.js';
import type { CheckedProblem } from './problem.js';
import { checkDay, checkReplanning } from './replanning/options.js';
import { mindsLengths } from './sites.js';
import { SmallRounds } from './small-rounds.js';
import type { EvaluatedPlan, Plan } from './types.js';

type OnProgress = ((plan: Plan<never>) => void) | undefined;

/** A quicker way than a whole table of costs, for some problems on a map. */
interface TourStrategy<Types extends MapTypes> {
  /** Nothing if the problem is not one of them. `places` are as the map writes them. */
  solve(
    problem: CheckedProblem,
    places: Float64Array,
    onProgress: OnProgress,
  ): Promise<Plan<RouteOn<Types>> | undefined>;
  close(): void;
}

/** Solves the problems of one request. */
export interface TourSolver<Types extends MapTypes> {
  /** `name` is what messages call the problem. */
  solve(given: unknown, name: string, onProgress: OnProgress): Promise<Plan<RouteOn<Types>>>;
  evaluate(given: unknown, rounds: unknown): Promise<EvaluatedPlan<RouteOn<Types>>>;
  /** No more problems will come. */
  close(): void;
}

/** A larger problem gets several independent searches, and the best of them wins. */
const MOST_STOPS_FOR_ONE_SEARCH = 100;
/** Without a time limit their number is fixed, so that the result does not depend on the workers. */
const REPEATABLE_SEARCHES = 2;
const SEEDS_APART = 2 ** 33;
/** Kept back from a time limit, to bring a solution home and turn it into a plan. */
const STOPS_PLANNED_PER_MS = 1000;
/** On a map, the search gets this share of a time limit however long the table of costs took. */
const LEAST_SEARCH_SHARE = 0.5;

export function openSolver<Types extends MapTypes>(request: TourRequest<Types>): TourSolver<Types> {
  const { session, limits } = request;
  const byMap = new Map<Version<Types>, TourStrategy<Types>[]>();
  function strategiesFor(version: Version<Types>): TourStrategy<Types>[] {
    const strategies =
      byMap.get(version) ??
      (version.store.map.capabilities.lowerBounds ? [new SmallRounds(session, version, limits.signal)] : []);
    byMap.set(version, strategies);
    return strategies;
  }
  return {
    solve: (given, name, onProgress) => solveProblem(request, strategiesFor, given, name, onProgress),
    evaluate: (given, rounds) => evaluateRounds(request, given, rounds),
    close() {
      for (const strategy of [...byMap.values()].flat()) strategy.close();
    },
  };
}

/** Unless a strategy takes the problem: the table of costs, then the order, then the legs. */
async function solveProblem<Types extends MapTypes>(
  request: TourRequest<Types>,
  strategiesFor: (version: Version<Types>) => readonly TourStrategy<Types>[],
  given: unknown,
  name: string,
  onProgress: OnProgress,
): Promise<Plan<RouteOn<Types>>> {
  const { limits } = request;
  const { iterations, deadline } = stopRuleOf(limits);
  const first = await poseGiven(request, given, name);
  const replanning = checking('invalid-option', 'options', () =>
    checkReplanning(first.problem, limits.fields),
  );
  const [site] = first.sites?.all ?? [];
  if (site && !first.sites?.hasLoosePlaces && !replanning)
    for (const strategy of strategiesFor(site.version)) {
      const plan = await strategy.solve(first.problem, site.written, onProgress);
      if (plan) return plan;
    }
  const { problem, sites, model, day } = replanning
    ? await poseDay(first, replanning, 'skip')
    : { ...first, model: await first.model(), day: undefined };
  const rule = {
    iterations,
    deadline: deadline - model.stops / STOPS_PLANNED_PER_MS,
    leastMs: sites ? LEAST_SEARCH_SHARE * limits.timeLimitMs : 0,
  };
  const writer = new PlanWriter(problem, model, day, sites?.all);
  const remainder = day?.remainder();
  const whole = (found: Solution): Rounds => (day ? { exact: false, rounds: day.join(found.rounds) } : found);
  const tables = model.tables.map(({ costs, durations, lengths }) => ({
    costs: sites && 'matrix' in costs ? { ...costs, matrix: costs.matrix.map(steadied) } : costs,
    durations,
    // Lengths that only a listener needs must not steer the search.
    lengths: mindsLengths(model) ? lengths : undefined,
  }));
  const solution = await search(
    request,
    { model: { ...(day?.model ?? model), tables }, remainder, rule },
    onProgress && ((better) => onProgress(writer.plan(whole(better)))),
  );
  return sites ? sites.plan(writer, whole(solution)) : writer.plan(whole(solution));
}

async function evaluateRounds<Types extends MapTypes>(
  request: TourRequest<Types>,
  given: unknown,
  rounds: unknown,
): Promise<EvaluatedPlan<RouteOn<Types>>> {
  const first = await poseGiven(request, given, 'problem');
  const replanning = checking('invalid-option', 'evaluate', () =>
    checkDay(first.problem, rounds, 'rounds', request.limits.fields),
  );
  const { problem, sites, model, day } = await poseDay(first, replanning, 'refuse');
  const writer = new PlanWriter(problem, model, day, sites?.all);
  const solution = { exact: false, rounds: day.rounds };
  const plan = sites ? await sites.plan(writer, solution) : writer.plan(solution);
  return { ...plan, violations: plan.violations ?? writer.violations(day.rounds) };
}

function search(
  { session, limits, workers }: TourRequest<MapTypes>,
  parameters: TourParameters,
  onBetter: ((solution: Solution) => void) | undefined,
): Promise<Solution> {
  const isLarge = parameters.model.stops > MOST_STOPS_FOR_ONE_SEARCH;
  const searches = limits.timeLimitMs < Infinity ? workers : isLarge ? REPEATABLE_SEARCHES : 1;
  const solutions: Solution[] = [];
  let best: Solution | undefined;
  let stopWatching: (() => void) | undefined;
  return new Promise<Solution>((resolve, reject) => {
    const wrapUp = (): void => {
      if (!best) return;
      resolve(best);
      job.cancel(limits.wrapUp?.reason);
    };
    const hear = (value: unknown): void => {
      if (!isBetter(value as Solution, best)) return;
      best = value as Solution;
      try {
        onBetter?.(best);
      } catch (error) {
        job.cancel(error);
      }
      if (limits.wrapUp?.aborted) wrapUp();
    };
    const job = session.open(
      { kind: 'tour', lane: 'batch', isLong: true, parameters, items: searches, signal: limits.signal },
      {
        onProgress: (_, value) => hear(value),
        onResult(item, value) {
          solutions[item] = value as Solution;
          hear(value);
        },
        onFailure: (_, error) => job.cancel(error),
        onDone: () =>
          resolve(solutions.reduce((winner, solution) => (isBetter(solution, winner) ? solution : winner))),
        onCancel: reject,
      },
    );
    for (let item = 0; item < searches; item++)
      job.add(Float64Array.of(limits.seed + SEEDS_APART * item), 0, 1);
    job.seal();
    stopWatching = onAbort(limits.wrapUp, wrapUp);
  }).finally(() => stopWatching?.());
}
