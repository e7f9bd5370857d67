// From what the user gave to a model with its tables of costs.
import { checking } from '../../core/errors.js';
import type { MapTypes } from '../../maps/types.js';
import type { TourModel } from '../../solvers/vrp/model.js';
import type { Session } from '../session.js';
import type { Limits } from '../solver-options.js';
import { ownModel } from './cost-sources.js';
import type { ReadRound, Unknown } from './input/rounds.js';
import { PlanWriter } from './plan.js';
import { type CheckedProblem, checkProblem } from './problem.js';
import { Day, hasLeft, timeRounds } from './replanning/day.js';
import { type Replanning, roundsOf } from './replanning/options.js';
import { isCutShort } from './replanning/progress.js';
import { ifTimed } from './replanning/times.js';
import { withTransfers } from './replanning/transfers.js';
import { mindsLengths, Sites } from './sites.js';
import type { TourMaps } from './tour-maps.js';

export interface TourRequest<Types extends MapTypes> {
  readonly session: Session<Types>;
  /** Missing if the planner has no map. */
  readonly maps: TourMaps<Types> | undefined;
  readonly limits: Limits;
  /** How many workers this problem has to itself. */
  readonly workers: number;
}

/** A checked problem, and where it lies if the planner has a map. */
interface Posed<Types extends MapTypes> {
  readonly problem: CheckedProblem;
  readonly sites: Sites<Types> | undefined;
  /** Its model, with the tables of costs. */
  model(): Promise<TourModel>;
  /** Another problem of the same request. */
  instead(problem: CheckedProblem): Promise<Posed<Types>>;
}

/** `name` is what messages call the problem. */
export async function poseGiven<Types extends MapTypes>(
  { session, maps, limits }: TourRequest<Types>,
  given: unknown,
  name: string,
): Promise<Posed<Types>> {
  const check = <Result>(action: () => Result): Result => checking('invalid-problem', name, action);
  async function pose(problem: CheckedProblem): Promise<Posed<Types>> {
    const sites = maps && check(() => new Sites(session, maps, problem, limits.signal));
    if (sites?.hasLoosePlaces) await Promise.all(sites.all.map((site) => site.approach()));
    for (const site of sites?.all ?? []) check(() => site.settle());
    // The plans that a listener hears of have no legs to take their distances from.
    const needsLengths = mindsLengths(problem.model) || limits.fields.onProgress !== undefined;
    return {
      problem,
      sites,
      model: async () => (sites ? sites.model(needsLengths) : check(() => ownModel(problem))),
      instead: pose,
    };
  }
  return pose(check(() => checkProblem(given, maps && session.store.map.costUnit)));
}

/** Adds what stopped vehicles leave to others, and divides the rounds at `now`. To refuse is to check them as they are. */
export async function poseDay<Types extends MapTypes>(
  first: Posed<Types>,
  replanning: Replanning,
  unknown: Unknown,
): Promise<Pick<Posed<Types>, 'problem' | 'sites'> & { model: TourModel; day: Day }> {
  const { now } = replanning;
  const read = (problem: CheckedProblem, onUnknown: Unknown): ReadRound[] =>
    checking('invalid-option', unknown === 'skip' ? 'options' : 'evaluate', () =>
      roundsOf(problem, replanning, onUnknown),
    );
  const mayTransfer =
    replanning.stopped.size > 0 ||
    Array.from(Object(replanning.rounds)).some((round) => Object(round).stopped);
  const stopped = mayTransfer ? read(first.problem, 'skip').filter(({ isStopped }) => isStopped) : [];
  const stated = stopped.flatMap((round) => ifTimed(round) ?? []);
  const timed = stated.length === stopped.length ? stated : timeRounds(await first.model(), stopped);
  const problem = withTransfers(
    first.problem,
    timed.filter(
      (round) => hasLeft(round, now) && isCutShort(round, now, first.problem.vehicles[round.fleet].end),
    ),
    now,
  );
  const rounds = read(problem, unknown);
  const { sites, model: modelOf } = problem === first.problem ? first : await first.instead(problem);
  async function divide(): Promise<{ model: TourModel; day: Day }> {
    const model = await modelOf();
    return { model, day: new Day(problem, model, rounds, replanning, unknown === 'skip') };
  }
  const { model, day } = await divide();
  const begun = day.rounds.filter((round) => round.begun);
  if (!sites?.hasLoosePlaces || begun.length === 0) return { problem, sites, model, day };
  await sites.resume(new PlanWriter(problem, model), begun);
  return { problem, sites, ...(await divide()) };
}
