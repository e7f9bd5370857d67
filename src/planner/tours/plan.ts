import { NOWHERE } from '../../solvers/tsp/distances.js';
import { type Schedule, schedulerFor } from '../../solvers/vrp/evaluator/schedule.js';
import { infeasibilityFinder } from '../../solvers/vrp/infeasibility.js';
import { breakMark, RELOAD, type TourModel } from '../../solvers/vrp/model.js';
import type { CheckedProblem } from './problem.js';
import type { Day, DayRound } from './replanning/day.js';
import { amountOf } from './replanning/goods.js';
import type { Plan, TourRound, Unassigned, Violation, Visit } from './types.js';

export interface Rounds {
  readonly exact: boolean;
  readonly rounds: readonly DayRound[];
}

/** The streets of the places, on the map of one table. */
interface Named {
  readonly streets: readonly (string | undefined)[];
}

/** The places that a round passes, from its start to its end. A break repeats the place before it. */
export function placesOfRound(
  { fleets }: Pick<TourModel, 'fleets'>,
  { fleet, stops, begun }: DayRound,
): number[] {
  const { start, reload } = fleets[fleet];
  const { end } = begun ?? fleets[fleet];
  const places = [start];
  for (const stop of stops)
    places.push(stop >= 0 ? stop : stop === RELOAD && reload ? reload.place : places[places.length - 1]);
  if (end !== NOWHERE) places.push(end);
  // With no start, the first leg goes nowhere.
  const first = places.find((place) => place !== NOWHERE) ?? 0;
  return places.map((place) => (place === NOWHERE ? first : place));
}

/** Puts solutions in the user's terms. Every time and cost is the evaluator's. */
export class PlanWriter {
  readonly schedule: (round: DayRound) => Schedule;
  private readonly problem: CheckedProblem;
  private readonly model: TourModel;
  private readonly day: Day | undefined;
  private readonly sites: readonly Named[];
  private infeasibilityOf: ReturnType<typeof infeasibilityFinder> | undefined;

  constructor(problem: CheckedProblem, model: TourModel, day?: Day, sites: readonly Named[] = []) {
    this.problem = problem;
    this.model = day?.model ?? model;
    this.day = day;
    this.sites = sites;
    const schedule = schedulerFor(model);
    this.schedule = ({ fleet, stops, begun }) =>
      begun ? begun.schedule(stops, schedule) : schedule(this.model.fleets[fleet], stops);
  }

  plan(solution: Rounds): Plan<never> {
    const { calls, fields } = this.problem;
    const rounds = solution.rounds.map((round) => this.round(round));
    const settled = new Uint8Array(calls.length);
    for (const { stops, begun } of solution.rounds) {
      for (const stop of stops) if (stop >= 0) settled[stop] = 1;
      // Its goods have become shipments of their own.
      if (begun?.isStopped) for (const stop of begun.aboard) settled[stop] = 1;
    }
    const forgone = calls.reduce((sum, { prize = 0 }, stop) => (settled[stop] ? sum : sum + prize), 0);
    return {
      ...(fields.name !== undefined && { name: String(fields.name) }),
      cost: rounds.reduce((sum, { cost }) => sum + cost, 0) + forgone,
      exact: solution.exact,
      rounds,
      unassigned: settled.includes(0) ? this.unassigned(settled) : [],
      ...(this.day?.hasBegun && { violations: this.violations(solution.rounds) }),
    };
  }

  violations(rounds: readonly DayRound[]): Violation[] {
    const vehiclesLeft = this.problem.vehicles.map(({ count }) => count);
    return rounds.flatMap((round) => {
      const vehicle = this.problem.vehicleIds.list[round.fleet];
      const violations = this.schedule(round).violations.map(
        ({ rule, stop, by }): Violation => ({
          rule,
          vehicle,
          ...(stop !== undefined && { id: this.nameOf(round.fleet, stop).id }),
          by,
        }),
      );
      if (--vehiclesLeft[round.fleet] < 0) violations.push({ rule: 'count', vehicle, by: 1 });
      return violations;
    });
  }

  private round(round: DayRound): TourRound<never> {
    const { calls, vehicleIds } = this.problem;
    const { cost, departure, finish, duration, distance, visits, violations } = this.schedule(round);
    const isCutOff = violations.some(({ rule, stop }) => rule === 'unreachable' && stop === undefined);
    const nothing: number[] = new Array(this.model.dimensions).fill(0);
    const undelivered = round.begun?.undelivered(round.stops) ?? [];
    const { table = 0, reload } = this.model.fleets[round.fleet];
    let served = nothing;
    const stops = visits.map(({ stop, arrival, wait, departure: leaves, load }): Visit => {
      const call = stop >= 0 ? calls[stop] : undefined;
      const { id, kind } = this.nameOf(round.fleet, stop);
      const demand = kind ? undefined : call?.unloaded;
      served = (stop === RELOAD ? nothing : served).map((amount, part) => amount + (demand?.[part] ?? 0));
      const visit: Visit = kind
        ? { id, kind, arrival, wait, departure: leaves, load: amountOf(served) }
        : { id, arrival, wait, departure: leaves, load: amountOf(served) };
      const street = this.sites[table]?.streets[stop === RELOAD && reload ? reload.place : stop];
      if (street !== undefined) visit.street = street;
      if (this.model.pickups) visit.carrying = amountOf(load);
      if (call?.transfer) visit.from = vehicleIds.list[call.transfer.fleet];
      if (call?.data !== undefined) visit.data = call.data;
      return visit;
    });
    return {
      ...{ vehicle: vehicleIds.list[round.fleet], cost, departure, finish, duration, distance, stops },
      ...(undelivered.length > 0 && { undelivered }),
      ...(round.begun?.isStopped && { stopped: true }),
      ...(round.begun && isCutOff && { stranded: true }),
    };
  }

  private nameOf(fleet: number, stop: number): { id: Visit['id']; kind: Visit['kind'] } {
    const { problem } = this;
    if (stop >= 0) return { id: problem.calls[stop].id, kind: problem.calls[stop].kind };
    if (stop === RELOAD) return { id: 'reload', kind: 'reload' };
    return { id: problem.vehicles[fleet].breaks[breakMark(stop)].id, kind: 'break' };
  }

  private unassigned(settled: Uint8Array): Unassigned[] {
    const { problem, day } = this;
    this.infeasibilityOf ??= infeasibilityFinder(this.model, 'best');
    const { infeasibilityOf } = this;
    return problem.calls.flatMap(({ id, kind, transfer, prize, data }, stop): Unassigned | [] => {
      const last = kind === 'pickup' ? stop + 1 : stop;
      const carrier = day?.carrierOf(last);
      if (kind === 'delivery' || settled[last] || (settled[stop] && !carrier)) return [];
      const isShipment = problem.calls[transfer?.goods ?? stop].kind !== undefined;
      const otherwise = prize === undefined || carrier ? 'no-vehicle' : 'not-worth-it';
      const street = this.sites.map(({ streets }) => streets[stop]).find(Boolean);
      return {
        id,
        ...(isShipment && problem.stopIds.indexOf(id) >= 0 && { kind: 'shipment' }),
        // Goods on board are delivered wherever there is a way, however late.
        reason: carrier?.canDeliver(last) ? 'unreachable' : (infeasibilityOf(stop) ?? otherwise),
        ...(street !== undefined && { street }),
        ...(data !== undefined && { data }),
      };
    });
  }
}
