// The times of a given round: those that it states, and the others worked out from them.
import { NOWHERE } from '../../../solvers/tsp/distances.js';
import type { Driving } from '../../../solvers/vrp/evaluator/driving.js';
import type { Rules } from '../../../solvers/vrp/evaluator/rules.js';
import type { Scheduler } from '../../../solvers/vrp/evaluator/schedule.js';
import { breakMark, type Fleet, RELOAD, withSlack } from '../../../solvers/vrp/model.js';
import type { ReadRound, ReadVisit } from '../input/rounds.js';

export interface Times {
  readonly arrival: number;
  readonly begins: number;
  readonly departure: number;
}

/** Its times are `Infinity` if an earlier visit was so late that they no longer hold. */
export type TimedVisit = Omit<ReadVisit, keyof Times> & Times;

export interface TimedRound extends ReadRound {
  readonly departure: number;
  readonly visits: readonly TimedVisit[];
  /** `Infinity` where it is not known. */
  readonly finish: number;
}

const UNKNOWN: Times = { arrival: Infinity, begins: Infinity, departure: Infinity };

/** Works out the times of one fleet's visits. */
export class Clock {
  readonly fleet: Fleet;
  readonly driving: Driving;
  private readonly rules: Rules;

  constructor(rules: Rules, fleet: number) {
    this.rules = rules;
    this.fleet = rules.model.fleets[fleet];
    this.driving = rules.vehicles[fleet].driving;
  }

  placeOf(stop: number): number {
    return stop === RELOAD ? (this.fleet.reload?.place as number) : stop;
  }

  /** The arrival after a leg that has these breaks on it. */
  arrival(from: number, leaves: number, to: number, breaks: readonly Times[]): number {
    return breaks.reduce(
      (arrival, { begins, departure }) => Math.max(arrival, begins) + departure - begins,
      leaves + this.driving.timeBetween(from, to),
    );
  }

  isLate(stop: number, begins: number): boolean {
    return stop >= 0 && begins > withSlack(this.rules.latest[stop]);
  }

  /** A visit that begins as soon as it may, from `ready` on. A stop needs the place that the vehicle comes `from`. */
  visit(stop: number | undefined, arrival: number, ready = arrival, from = NOWHERE): Times {
    const { rules, fleet } = this;
    const rest = stop !== undefined && stop < RELOAD ? fleet.breaks?.[breakMark(stop)] : undefined;
    const isStop = stop !== undefined && stop >= 0;
    const begins = isStop ? rules.beginAt(stop, ready) : Math.max(ready, rest?.opens ?? ready);
    const service = isStop
      ? rules.stayAt(fleet, from, stop)
      : stop === RELOAD
        ? fleet.reload?.service
        : rest?.duration;
    return { arrival, begins, departure: begins + (service ?? 0) };
  }
}

/** The round, if it states all its times and they are in order. */
export function ifTimed(round: ReadRound): TimedRound | undefined {
  const times = [
    round.departure,
    ...round.visits.flatMap(({ arrival, departure }) => [arrival, departure]),
    round.finish,
  ];
  if (!times.every((time, index) => time !== undefined && time >= (times[index - 1] ?? time)))
    return undefined;
  const visits = round.visits.map((visit) => ({
    ...visit,
    begins: Number(visit.arrival) + (visit.wait ?? 0),
  }));
  return { ...round, visits } as TimedRound;
}

export function withTimes(round: ReadRound, clock: Clock, schedule: Scheduler): TimedRound {
  const departure = round.departure ?? departureOf(round, clock.fleet, schedule);
  let [place, leftAt, time] = [clock.fleet.start, departure, departure];
  let breaks: Times[] = [];
  function timesOf(visit: ReadVisit): Times {
    const { stop, kind, wait, departure: leaves = -Infinity } = visit;
    const isDriven = stop !== undefined && kind !== 'break';
    const usual = isDriven ? clock.arrival(place, leftAt, clock.placeOf(stop), breaks) : time;
    const { arrival = usual < Infinity ? usual : time } = visit;
    if (withSlack(arrival) < time || time === Infinity) return UNKNOWN;
    const times = clock.visit(stop, arrival, arrival, place);
    if (leaves < arrival) return times;
    const isWaitTrue = wait !== undefined && wait >= 0 && arrival + wait <= withSlack(leaves);
    return {
      arrival,
      begins: isWaitTrue ? arrival + wait : Math.min(times.begins, leaves),
      departure: leaves,
    };
  }
  const visits = round.visits.map((visit): TimedVisit => {
    const times = timesOf(visit);
    time = times.departure;
    if (visit.kind === 'break') breaks.push(times);
    else if (visit.stop !== undefined) [place, leftAt, breaks] = [clock.placeOf(visit.stop), time, []];
    return { ...visit, ...times };
  });
  const { finish = clock.arrival(place, leftAt, clock.fleet.end, breaks) } = round;
  return { ...round, departure, visits, finish: withSlack(finish) >= time ? finish : Infinity };
}

function departureOf({ visits }: ReadRound, fleet: Fleet, schedule: Scheduler): number {
  const planned = schedule(
    fleet,
    visits.flatMap(({ stop }) => stop ?? []),
  );
  const [first] = visits;
  if (first?.arrival === undefined) return planned.departure;
  const firstLeg = first.stop === undefined ? Infinity : planned.visits[0].arrival - planned.departure;
  return Math.min(first.arrival, Math.max(fleet.from, first.arrival - firstLeg));
}
