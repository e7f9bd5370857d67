import { Rules } from '../../../solvers/vrp/evaluator/rules.js';
import { schedulerFor } from '../../../solvers/vrp/evaluator/schedule.js';
import type { Fleet, PlannedRound, TourModel } from '../../../solvers/vrp/model.js';
import type { Remainder } from '../../../solvers/vrp/replanning/replan.js';
import { isOrder, type ReadRound } from '../input/rounds.js';
import type { CheckedProblem } from '../problem.js';
import { BegunRound } from './begun-round.js';
import type { Replanning } from './options.js';
import { Clock, type TimedRound, withTimes } from './times.js';

/** A round of a plan. If its vehicle has left, `stops` begin with its past. */
export interface DayRound extends PlannedRound {
  readonly begun?: BegunRound | undefined;
}

export function timeRounds(model: TourModel, rounds: readonly ReadRound[]): TimedRound[] {
  const rules = new Rules(model);
  const schedule = schedulerFor(model);
  return rounds.map((round) => withTimes(round, new Clock(rules, round.fleet), schedule));
}

export function hasLeft({ departure, fields }: TimedRound, now: number): boolean {
  return departure <= now || fields.stopped === true;
}

/** Given rounds, divided at `now` into what has happened and what may still change. */
export class Day {
  /** The given rounds as they stand. */
  readonly rounds: readonly DayRound[];
  /** Its fleets are the vehicles that have not left, and then one for each that is under way and can go on. */
  readonly model: TourModel;
  /** Whether the day has a `now`. */
  readonly hasBegun: boolean;
  /** The calls whose goods are on board, and the rounds that have them. */
  private readonly carriers: Map<number, BegunRound> = new Map();
  private readonly fleetOf: Map<BegunRound | undefined, number> = new Map();
  /** The rounds that a search may change. */
  private readonly open: readonly DayRound[];
  private readonly changeCost: number | undefined;

  /** With `mayChange`, the rounds are the start of a new plan. Without, they are checked as they are. */
  constructor(
    problem: CheckedProblem,
    model: TourModel,
    given: readonly ReadRound[],
    { now, stopped, changeCost }: Replanning,
    mayChange: boolean,
  ) {
    const rules = new Rules(model);
    const fleets: Fleet[] = model.fleets.map((fleet, index) => ({
      ...fleet,
      from: Math.max(fleet.from, now),
      count: stopped.has(index) ? 0 : fleet.count,
    }));
    this.rounds = timeRounds(model, given).flatMap((round): DayRound | [] => {
      const { fleet, visits } = round;
      if (!hasLeft(round, now)) {
        const stops = visits.flatMap(({ stop }) => stop ?? []);
        return stops.some((stop) => stop >= 0) && !stopped.has(fleet) ? { fleet, stops } : [];
      }
      // A round that lists no order was never driven, unless it says when it left.
      if (!visits.some(isOrder) && round.fields.departure === undefined) return [];
      const begun = new BegunRound(problem, rules, round, now, mayChange);
      const stops = [...begun.progress.visits.map(({ stop }) => stop), ...begun.given];
      const { finish = Infinity, place } = begun.progress;
      const isBack = finish <= now && place === fleets[fleet].start && !begun.isStopped;
      if (mayChange && isBack && stops.every((stop) => stop < 0)) return [];
      fleets[fleet] = { ...fleets[fleet], count: Math.max(0, fleets[fleet].count - 1) };
      const vehicle = begun.progress.goesOn && begun.vehicle(true);
      if (vehicle && vehicle.from < Infinity) this.fleetOf.set(begun, fleets.push(vehicle) - 1);
      for (const call of begun.aboard) this.carriers.set(call, begun);
      return { fleet, stops, begun };
    });
    const vehiclesLeft = fleets.map(({ count }) => count);
    this.open = this.rounds.filter(({ fleet, begun }) =>
      begun ? this.fleetOf.has(begun) : vehiclesLeft[fleet]-- > 0,
    );
    this.model = { ...model, fleets };
    this.hasBegun = now > -Infinity;
    this.changeCost = changeCost;
  }

  /** The round that has a call's goods on board. */
  carrierOf(call: number): BegunRound | undefined {
    return this.carriers.get(call);
  }

  /** What a search may change. */
  remainder(): Remainder {
    const carriers = new Int32Array(this.model.stops).fill(-1);
    const closed = new Set(
      this.rounds.flatMap(({ begun }) => begun?.progress.visits.map(({ stop }) => stop) ?? []),
    );
    for (const [call, begun] of this.carriers) {
      if (begun.canDeliver(call) && this.fleetOf.has(begun) && !closed.has(call))
        carriers[call] = this.fleetOf.get(begun) as number;
      else closed.add(call);
    }
    return {
      stops: [...carriers.keys()].filter((stop) => !closed.has(stop)),
      carriers,
      changeCost: this.changeCost,
      rounds: this.open.map(({ fleet, stops, begun }) => ({
        fleet: this.fleetOf.get(begun) ?? fleet,
        stops: begun?.given ?? stops,
      })),
    };
  }

  /** Whole rounds, from those that a search has found for the remainder. */
  join(found: readonly PlannedRound[]): DayRound[] {
    const successors = new Map(found.map((round) => [this.open[round.earlier ?? -1], round]));
    const carriedOn = this.rounds.flatMap((round): DayRound | [] => {
      const { fleet, begun } = round;
      if (!begun) return successors.get(round) ?? [];
      const { stops = [] } = successors.get(round) ?? {};
      return {
        fleet,
        begun,
        stops: [...begun.fixedVisits(stops.length > 0).map(({ stop }) => stop), ...stops],
      };
    });
    return [...carriedOn, ...found.filter(({ earlier }) => earlier === undefined)];
  }
}
