import { NOWHERE } from '../../../solvers/tsp/distances.js';
import type { Rules } from '../../../solvers/vrp/evaluator/rules.js';
import type { Schedule, Scheduler, Violation } from '../../../solvers/vrp/evaluator/schedule.js';
import { breakMark, type Fleet, RELOAD, withSlack } from '../../../solvers/vrp/model.js';
import type { CheckedProblem } from '../problem.js';
import type { Undelivered } from '../types.js';
import { amountOf, type Cargo, cargoOf, partsOf } from './goods.js';
import { type FixedVisit, isCutShort, type Progress, progressOf } from './progress.js';
import { Clock, type TimedRound } from './times.js';

/** These rules are judged on what lies ahead. The others do not depend on times, and are judged on the whole round. */
const RULES_AHEAD: readonly Violation['rule'][] = ['window', 'shift', 'break', 'maxDuration', 'unreachable'];

/** The round of a vehicle that has left: a past that is fixed, and the visits ahead that a plan gives it. */
export class BegunRound {
  readonly round: TimedRound;
  readonly progress: Progress;
  /** The calls whose goods are on board, beside the visit that it is driving to. */
  readonly aboard: readonly number[];
  /** Whether it has stopped short of its end. */
  readonly isStopped: boolean;
  private readonly cargo: Cargo;
  private readonly problem: CheckedProblem;
  private readonly rules: Rules;
  private readonly clock: Clock;

  constructor(problem: CheckedProblem, rules: Rules, round: TimedRound, now: number, mayRest: boolean) {
    this.problem = problem;
    this.rules = rules;
    this.round = round;
    this.clock = new Clock(rules, round.fleet);
    this.isStopped = isCutShort(round, now, this.clock.fleet.end);
    this.progress = progressOf(round, now, this.clock, mayRest);
    const { finish = Infinity, visits } = this.progress;
    this.cargo = cargoOf(problem, round, now, finish <= now && this.end !== NOWHERE);
    const fixed = new Set(visits.map(({ stop }) => stop));
    const deliveries = visits.flatMap(({ stop }) =>
      stop >= 0 && rules.partnerOf(stop) > stop ? stop + 1 : [],
    );
    const calls = new Set([...this.cargo.aboard.flatMap(({ stop }) => stop ?? []), ...deliveries]);
    this.aboard = [...calls].filter((call) => !fixed.has(call));
  }

  get end(): number {
    return this.isStopped ? NOWHERE : this.clock.fleet.end;
  }

  /** What the given round has after its past. */
  get given(): number[] {
    return this.round.visits.slice(this.progress.next).flatMap(({ stop }) => stop ?? []);
  }

  /** Whether it can still deliver something on board. A demand would be put down at a reload. */
  canDeliver(call: number): boolean {
    const { goesOn, finish } = this.progress;
    const isLoaded = goesOn === 'loaded' && (finish === undefined || this.end === NOWHERE);
    return this.rules.partnerOf(call) >= 0 ? goesOn !== undefined : isLoaded;
  }

  /** Its past. If it `hasMore` to do after its round had ended, that includes any reload and the breaks due before. */
  fixedVisits(hasMore: boolean): readonly FixedVisit[] {
    const { clock, progress } = this;
    const { visits, place, ready, finish, goesOn } = progress;
    if (!hasMore || finish === undefined) return visits;
    const all = [...visits];
    const idleFrom = (): number => Math.max(finish, all.at(-1)?.departure ?? finish);
    function reload(): FixedVisit[] {
      if (goesOn !== 'reloaded') return [];
      const depot = clock.placeOf(RELOAD);
      const arrival =
        depot === place ? idleFrom() : clock.arrival(place, Math.max(ready, idleFrom()), depot, []);
      return [{ stop: RELOAD, ...clock.visit(RELOAD, arrival, Math.max(arrival, ready)) }];
    }
    for (const [index, { closes }] of clock.fleet.breaks?.entries() ?? []) {
      const stop = breakMark(index);
      const isDue = closes > this.round.departure && closes < (reload()[0]?.departure ?? ready);
      if (isDue && !all.some((visit) => visit.stop === stop))
        all.push({ stop, ...clock.visit(stop, clock.visit(stop, idleFrom()).begins) });
    }
    return [...all, ...reload()];
  }

  /** The vehicle as it stands after its past. */
  vehicle(hasMore: boolean): Fleet {
    const { rules, progress, clock } = this;
    const { fleet } = clock;
    const visits = this.fixedVisits(hasMore);
    const start =
      visits.length > progress.visits.length && progress.goesOn === 'reloaded'
        ? clock.placeOf(RELOAD)
        : progress.place;
    const stops = visits.map(({ stop }) => stop);
    const trip = stops.filter((stop) => stop === RELOAD).length;
    const collected = stops
      .slice(stops.lastIndexOf(RELOAD) + 1)
      .filter((stop) => stop >= 0 && rules.partnerOf(stop) < stop)
      .map((stop) => this.problem.calls[stop].loaded ?? []);
    const spare = this.cargo.spare
      .filter((entry) => entry.trip === trip)
      .map(({ amount }) => partsOf(amount));
    const places = [
      fleet.start,
      ...stops.flatMap((stop) => (stop < RELOAD ? [] : clock.placeOf(stop))),
      start,
    ];
    const leftOf = (limit: number | undefined, measure: 'lengthBetween' | 'timeBetween'): number =>
      places
        .slice(1)
        .map((to, leg) => clock.driving[measure](places[leg], to))
        .filter(Number.isFinite)
        .reduce((left, leg) => left - leg, limit ?? Infinity);
    return {
      ...fleet,
      count: 1,
      start,
      end: this.end,
      from: Math.max(progress.ready, visits.at(-1)?.departure ?? 0),
      // A vehicle that goes out again is charged for its whole round's time, and has paid for the first part.
      fixedCost:
        -(fleet.costPerTime ?? 0) * ((progress.finish ?? this.round.departure) - this.round.departure),
      maxStops: (fleet.maxStops ?? Infinity) - stops.filter((stop) => stop >= 0).length,
      maxDistance: leftOf(fleet.maxDistance, 'lengthBetween'),
      maxTravelTime: leftOf(fleet.maxTravelTime, 'timeBetween'),
      // A break that closes before the round begins is not due.
      breaks: fleet.breaks?.map((rest, index) =>
        stops.includes(breakMark(index)) ? { ...rest, closes: -Infinity } : rest,
      ),
      stowed: [this.sum([...collected, ...spare])],
      underWay: {
        departure: this.round.departure,
        finish: progress.finish,
        isLoaded: progress.goesOn === 'loaded',
        hasPickups: !this.isStopped && progress.finish === undefined && collected.flat().some(Boolean),
      },
    };
  }

  /** `stops` are all its visits, past and ahead. */
  undelivered(stops: readonly number[]): Undelivered[] {
    const served = new Set(stops);
    const left = this.aboard.filter((call) => !served.has(call)).map((call) => this.problem.calls[call]);
    const { spare, trip } = this.cargo;
    return [
      ...spare,
      ...left.flatMap(({ id, kind, unloaded = [] }) =>
        kind ? [] : { id, amount: amountOf(unloaded), trip },
      ),
    ];
  }

  schedule(stops: readonly number[], scheduler: Scheduler): Schedule {
    const { fleet } = this.clock;
    const [{ departure }, { isStopped }] = [this.round, this];
    const hasMore = stops.length > this.progress.visits.length;
    const fixed = this.fixedVisits(hasMore);
    const stowed: number[][] = [];
    for (const { amount, trip } of this.undelivered(stops))
      stowed[trip] = this.sum([stowed[trip] ?? [], partsOf(amount)]);
    const underWay = { departure, isLoaded: false };
    const whole = scheduler({ ...fleet, end: this.end, costPerTime: 0, stowed, underWay }, stops);
    const ahead = scheduler(this.vehicle(hasMore), stops.slice(fixed.length));
    const times = [
      ...fixed.map((visit) => ({ ...visit, wait: visit.begins - visit.arrival })),
      ...ahead.visits,
    ];
    const positionOf = ({ stop }: Violation): number =>
      stop === undefined ? stops.length : stops.indexOf(stop);
    const isAhead = ({ rule }: Violation): boolean => RULES_AHEAD.includes(rule);
    return {
      ...ahead,
      distance: whole.distance,
      cost: whole.cost + (fleet.costPerTime ?? 0) * ahead.duration,
      load: whole.load,
      visits: times.map((visit, index) => ({ ...visit, load: whole.visits[index].load })),
      violations: [
        // Another vehicle finishes the shipments of one that has stopped.
        ...whole.violations.filter(
          (broken) => !isAhead(broken) && !(isStopped && ['shipment', 'unload'].includes(broken.rule)),
        ),
        ...fixed.flatMap((visit) => this.missedWindow(visit)),
        ...ahead.violations.filter(isAhead),
      ].sort((first, second) => positionOf(first) - positionOf(second)),
    };
  }

  /** How far from its nearest window a visit began, if it began in none. */
  private missedWindow({ stop, begins }: FixedVisit): Violation[] {
    if (stop === RELOAD) return [];
    const rest = stop < 0 ? this.clock.fleet.breaks?.[breakMark(stop)] : undefined;
    const windows = rest ? [[rest.opens, rest.closes]] : this.problem.calls[stop].windows;
    const by = Math.min(...windows.map(([opens, closes]) => Math.max(opens - begins, begins - closes)));
    return begins + by > withSlack(begins) ? [{ rule: rest ? 'break' : 'window', by, stop }] : [];
  }

  private sum(amounts: readonly (readonly number[])[]): number[] {
    return this.clock.fleet.capacity.map((_, dimension) =>
      amounts.reduce((sum, parts) => sum + (parts[dimension] ?? 0), 0),
    );
  }
}
