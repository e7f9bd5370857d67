import { NumberList } from '../../core/structures/number-list.js';
import type { SmallRoundParameters } from '../../jobs/tours/small-round.js';
import type { RouteOn } from '../../jobs/types.js';
import { PLACE_NUMBERS } from '../../maps/query.js';
import type { MapTypes } from '../../maps/types.js';
import { NOWHERE } from '../../solvers/tsp/distances.js';
import {
  type Feature,
  isOneRound,
  MOST_EXACT_STOPS,
  type TourModel,
  usesOnly,
} from '../../solvers/vrp/model.js';
import { JobBatcher, type Ticket } from '../job-batcher.js';
import type { Session } from '../session.js';
import type { Version } from '../versions/map-store.js';
import { PlanWriter, placesOfRound } from './plan.js';
import type { CheckedProblem } from './problem.js';
import type { Plan } from './types.js';

interface Waiting extends Ticket {
  resolve(result: Float64Array | undefined): void;
  reject(reason: unknown): void;
}

/** These leave the best order as it is. */
const SUPPORTED: readonly Feature[] = ['setups', 'priorities', 'fixedCost', 'costPerDistance'];
/** Long enough for a batch to put many problems into one job. */
const LINGER_MS = 50;

/** The strategy for one vehicle that serves all of a few stops: a worker orders them by lower bounds, as one item. */
export class SmallRounds<Types extends MapTypes> {
  private readonly session: Session<Types>;
  private readonly version: Version<Types>;
  private readonly item: NumberList = new NumberList();
  private readonly batcher: JobBatcher<Types, Waiting>;

  constructor(session: Session<Types>, version: Version<Types>, signal: AbortSignal | undefined) {
    const parameters: SmallRoundParameters = { isReversible: version.isReversible };
    this.session = session;
    this.version = version;
    this.batcher = new JobBatcher(session, {
      request: { kind: 'smallRound', lane: 'batch', parameters, signal },
      lingerMs: LINGER_MS,
      listen: (_, tickets) => ({
        onResult: (item, value) => tickets[item].resolve(value as Float64Array | undefined),
        onFailure: (item, error) => tickets[item].reject(error),
      }),
      onCancel: (ticket, reason) => ticket.reject(reason),
    });
  }

  async solve(
    problem: CheckedProblem,
    written: Float64Array,
    onProgress: ((plan: Plan<never>) => void) | undefined,
  ): Promise<Plan<RouteOn<Types>> | undefined> {
    const { model } = problem;
    const isSmall =
      model.stops > 0 && model.stops <= MOST_EXACT_STOPS.round && model.fleets[0].start !== NOWHERE;
    const isSupported = isSmall && usesOnly(model, SUPPORTED) && isOneRound(model, [...problem.calls.keys()]);
    const found = isSupported && (await this.order(model, written));
    if (!found) return undefined;
    const round = { fleet: 0, stops: found.order };
    const places = problem.places.length;
    const matrix = new Float64Array(places ** 2);
    const passed = placesOfRound(model, round);
    for (const [index, leg] of found.legs.entries())
      matrix[places * passed[index] + passed[index + 1]] = 'cost' in leg ? leg.cost : Infinity;
    const costs = { places, matrix };
    const newPlan = (): Plan<never> =>
      new PlanWriter(problem, { ...model, tables: [{ costs }] }).plan({ exact: true, rounds: [round] });
    onProgress?.(newPlan());
    const plan: Plan<RouteOn<Types>> = newPlan();
    plan.rounds[0].legs = found.legs;
    return plan;
  }

  /** The best order of the stops and its legs. Nothing if it takes a whole table after all. */
  private async order(
    { stops, fleets: [fleet] }: Omit<TourModel, 'tables'>,
    places: Float64Array,
  ): Promise<{ order: number[]; legs: RouteOn<Types>[] } | undefined> {
    const { session, version, item } = this;
    const submittedAt = performance.now();
    item.length = 0;
    for (const number of [stops, places.length / PLACE_NUMBERS, fleet.start, fleet.end]) item.push(number);
    item.append(places, 0, places.length);
    const result = await new Promise<Float64Array | undefined>((resolve, reject) =>
      this.batcher.add(version, { job: undefined, item: 0, resolve, reject }, item.values, 0, item.length),
    );
    if (!result) return undefined;
    const legs: RouteOn<Types>[] = [];
    for (let position = stops, end = 0; position < result.length; position = end) {
      end = position + 1 + (result[position] | 0);
      const leg = version.routes.read(legs.length, result, position + 1, end);
      session.tally.count(leg.expansions, session.scheduler.receivedAt - submittedAt);
      legs.push(leg);
    }
    return { order: Array.from({ length: stops }, (_, index) => result[index] | 0), legs };
  }

  close(): void {
    this.batcher.seal();
  }
}
