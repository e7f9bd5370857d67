import { checking } from '../../core/errors.js';
import type { RouteOn } from '../../jobs/types.js';
import type { MapTypes } from '../../maps/types.js';
import { type TourModel, uses } from '../../solvers/vrp/model.js';
import type { Session } from '../session.js';
import { withTables } from './cost-sources.js';
import type { PlanWriter, Rounds } from './plan.js';
import type { CheckedProblem } from './problem.js';
import type { DayRound } from './replanning/day.js';
import { Site } from './site.js';
import type { TourMaps } from './tour-maps.js';
import type { Plan } from './types.js';

/** Whether the choice of a plan depends on how long its legs are. */
export function mindsLengths(model: Omit<TourModel, 'tables'>): boolean {
  return uses(model, 'maxDistance', 'costPerLength');
}

/** A problem on every map that its vehicles use. */
export class Sites<Types extends MapTypes> {
  /** In the order of the model's tables. */
  readonly all: readonly Site<Types>[];
  /** Whether any place has `within`. */
  readonly hasLoosePlaces: boolean;
  private readonly byFleet: readonly Site<Types>[];
  private readonly problem: CheckedProblem;

  /** Throws for a vehicle or a place that does not fit the map. */
  constructor(
    session: Session<Types>,
    maps: TourMaps<Types>,
    problem: CheckedProblem,
    signal: AbortSignal | undefined,
  ) {
    const { fields, calls, vehicles, places } = problem;
    const isKerbside = calls.some((call) => call.isKerbside);
    // What is wrong with the problem's own fields is not put down to a vehicle.
    maps.keyOf({ profile: undefined, size: {} }, fields.profile, isKerbside);
    const keys = vehicles.map((vehicle) =>
      checking('invalid-problem', vehicle.entry, () => maps.keyOf(vehicle, fields.profile, isKerbside)),
    );
    const used = [...new Set(keys)];
    this.all = used.map((key) => {
      const own = vehicles.filter((_, fleet) => keys[fleet] === key);
      return new Site(session, maps.versionFor(key), problem, own, signal);
    });
    this.byFleet = keys.map((key) => this.all[used.indexOf(key)]);
    this.problem = problem;
    this.hasLoosePlaces = places.some(({ within }) => within !== undefined);
  }

  async model(needsLengths: boolean): Promise<TourModel> {
    const tables = await Promise.all(this.all.map((site) => site.table(needsLengths)));
    return withTables(this.problem, this.byFleet, tables);
  }

  /** Finds the spots of rounds under way as their plan did. The tables are then out of date. */
  async resume(writer: PlanWriter, rounds: readonly DayRound[]): Promise<void> {
    await Promise.all(this.all.map((site) => site.resume(writer, this.roundsOn(site, rounds))));
  }

  /** The plan with its legs, each on its own vehicle's map. */
  async plan(writer: PlanWriter, { exact, rounds }: Rounds): Promise<Plan<RouteOn<Types>>> {
    const found = await Promise.all(this.all.map((site) => site.legsOf(writer, this.roundsOn(site, rounds))));
    const plan: Plan<RouteOn<Types>> = writer.plan({ exact: exact && !this.hasLoosePlaces, rounds });
    const taken = this.all.map(() => 0);
    for (const [index, round] of plan.rounds.entries()) {
      const table = this.all.indexOf(this.byFleet[rounds[index].fleet]);
      const { legs, distance = round.distance } = found[table][taken[table]++];
      Object.assign(round, { legs, distance });
    }
    return plan;
  }

  private roundsOn(site: Site<Types>, rounds: readonly DayRound[]): DayRound[] {
    return rounds.filter(({ fleet }) => this.byFleet[fleet] === site);
  }
}
