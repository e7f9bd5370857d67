import { NOWHERE } from '../../../solvers/tsp/distances.js';
import { breakMark, RELOAD, withSlack } from '../../../solvers/vrp/model.js';
import type { Clock, TimedRound, TimedVisit, Times } from './times.js';

export interface FixedVisit extends Times {
  readonly stop: number;
  /** If the vehicle has driven the leg to it, the route that the given round has for that. */
  readonly leg?: unknown;
}

/** How far a vehicle that has left has got. */
export interface Progress {
  /** Those that are begun or being driven to. */
  readonly visits: readonly FixedVisit[];
  /** The index of the first of the given round's visits that may still change. */
  readonly next: number;
  /** Where and when it can go on. */
  readonly place: number;
  readonly ready: number;
  /** When its round ends, if it has no visit ahead. */
  readonly finish?: number;
  /** As a visit's `leg`, for the way to its end. */
  readonly lastLeg?: unknown;
  /** How it goes on: from a reload, with the goods that it has, or by way of a new reload. Missing if it does not. */
  readonly goesOn?: 'loading' | 'loaded' | 'reloaded' | undefined;
}

/** How many of its visits the vehicle has got to. All the visits of a round that had stopped before are past. */
export function countReached({ visits, fields }: TimedRound, now: number): number {
  const ahead = fields.stopped ? -1 : visits.findIndex(({ arrival }) => arrival > now);
  return ahead < 0 ? visits.length : ahead;
}

/** Whether the vehicle has stopped short of its end. One that stops once it is back keeps its round as it is. */
export function isCutShort({ isStopped, finish, fields }: TimedRound, now: number, end: number): boolean {
  return (
    isStopped && (finish > now || end === NOWHERE || fields.stopped === true || fields.stranded === true)
  );
}

/**
 * A visit that is gone from the problem has no place, so the vehicle is next found at the visit after it. With
 * `mayRest`, it takes a break on the present leg if that would otherwise be late.
 */
export function progressOf(round: TimedRound, now: number, clock: Clock, mayRest: boolean): Progress {
  const { fleet } = clock;
  const reached = countReached(round, now);
  const legs = Array.isArray(round.fields.legs) ? round.fields.legs : [];
  const visits: FixedVisit[] = [];
  let [place, leftAt, time, isLost] = [fleet.start, round.departure, round.departure, false];
  for (const [index, visit] of round.visits.slice(0, reached).entries()) {
    const { stop, kind, arrival, begins, departure } = visit;
    const isWaiting = begins > now && !round.fields.stopped;
    const times =
      isWaiting && stop !== undefined
        ? clock.visit(stop, arrival, now, place)
        : { arrival, begins, departure };
    time = times.departure;
    if (stop !== undefined) visits.push({ stop, ...times, leg: isLost ? undefined : legs[index] });
    if (kind === 'break') continue;
    isLost = stop === undefined;
    if (stop !== undefined) [place, leftAt] = [clock.placeOf(stop), time];
  }
  const stated = round.finish < Infinity ? round.finish : -Infinity;
  if (isCutShort(round, now, fleet.end)) {
    const finish = round.fields.stopped ? Math.max(time, stated) : time;
    return { visits, next: round.visits.length, place, ready: finish, finish };
  }
  const stateAfter = (stop: number | undefined): Progress['goesOn'] =>
    stop === RELOAD ? 'loading' : 'loaded';
  if (leftAt > now)
    return { visits, next: reached, place, ready: leftAt, goesOn: stateAfter(visits.at(-1)?.stop) };

  const ahead = round.visits.slice(reached);
  const target = ahead.findIndex(({ stop, kind }) => stop !== undefined && kind !== 'break');
  const onLeg = target < 0 ? ahead : ahead.slice(0, target);
  const leg: Leg = { clock, now, place, leftAt, time, past: visits, mayRest };
  // Where the way has closed, the vehicle is taken to be back at its last place.
  const turnedBack: Progress = { visits, next: reached, place, ready: Math.max(now, time), goesOn: 'loaded' };
  if (target < 0 && round.fields.stranded === true) return turnedBack;
  if (target >= 0) {
    const { stop = 0, arrival } = ahead[target];
    const rest = driveTo(leg, stop, arrival, onLeg);
    if (!rest) return turnedBack;
    const { departure: ready } = rest[rest.length - 1];
    const next = reached + target + 1;
    return {
      visits: [...visits, ...rest],
      next,
      place: clock.placeOf(stop),
      ready,
      goesOn: stateAfter(stop),
    };
  }

  const next = round.visits.length;
  isLost ||= onLeg.some(({ kind }) => kind !== 'break');
  const lastLeft = Math.max(time, ...onLeg.map(({ departure }) => (departure < Infinity ? departure : now)));
  if (fleet.end === NOWHERE) {
    const finish = Math.max(lastLeft, stated);
    return {
      visits,
      next,
      place,
      ready: Math.max(now, finish),
      finish,
      goesOn: isLost ? undefined : 'loaded',
    };
  }
  const isHome = round.finish <= now;
  const rest = isHome ? [] : driveTo(leg, undefined, Math.max(stated, lastLeft), onLeg);
  if (!rest) return turnedBack;
  const finish = rest.pop()?.arrival ?? Math.max(stated, lastLeft);
  // A vehicle whose orders are all gone has not used its round.
  const isUnused = visits.every(({ stop }) => stop < 0) && fleet.start === fleet.end;
  return {
    visits: [...visits, ...rest],
    next,
    place: fleet.end,
    ready: Math.max(now, finish),
    finish,
    lastLeg: isHome && !isLost ? legs[next] : undefined,
    goesOn: round.isStopped ? undefined : isUnused ? 'loaded' : fleet.reload && 'reloaded',
  };
}

/** The leg that a vehicle is on. It left `place` at `leftAt`, and has been busy until `time`. */
interface Leg {
  readonly clock: Clock;
  readonly now: number;
  readonly place: number;
  readonly leftAt: number;
  readonly time: number;
  readonly past: readonly FixedVisit[];
  readonly mayRest: boolean;
}

function breaksOnLastLeg(visits: readonly FixedVisit[]): FixedVisit[] {
  return visits.slice(visits.findLastIndex(({ stop }) => stop >= RELOAD) + 1);
}

/**
 * The breaks that are left on the leg, then the visit at its end, or without a `stop` the round's end. The vehicle
 * arrives no earlier than is stated, nor than the present map allows. Nothing if there is no way.
 */
function driveTo(
  { clock, now, place, leftAt, time, past, mayRest }: Leg,
  stop: number | undefined,
  stated: number,
  listed: readonly TimedVisit[],
): FixedVisit[] | undefined {
  const to = stop === undefined ? clock.fleet.end : clock.placeOf(stop);
  const known = (moment: number): number => (moment < Infinity ? moment : now);
  function drive(added: readonly number[]): FixedVisit[] {
    const rests: FixedVisit[] = [];
    const rest = (mark: number, from: number): number => {
      const visit = clock.visit(mark, Math.max(from, now, rests.at(-1)?.departure ?? time));
      rests.push({ stop: mark, ...visit });
      return visit.departure - visit.begins;
    };
    for (const visit of listed) if (visit.stop !== undefined) rest(visit.stop, known(visit.arrival));
    // It drives on until the break's window opens.
    const opens = (mark: number): number => Math.min(clock.visit(mark, now).begins, known(stated));
    const delay = added.reduce((sum, mark) => sum + rest(mark, opens(mark)), 0);
    const usual = clock.arrival(place, leftAt, to, [...breaksOnLastLeg(past), ...rests]);
    const arrival = Math.max(usual, Math.max(now, time, known(stated)) + delay);
    return [...rests, { stop: stop ?? NOWHERE, ...clock.visit(stop, arrival, arrival, place) }];
  }
  const direct = drive([]);
  const { begins, departure } = direct[direct.length - 1];
  if (begins === Infinity) return undefined;
  const taken = new Set([...past, ...direct].map((visit) => visit.stop));
  const due = (clock.fleet.breaks ?? []).flatMap(({ closes }, index) =>
    mayRest && closes >= now && withSlack(closes) < departure && !taken.has(breakMark(index))
      ? breakMark(index)
      : [],
  );
  const rested = drive(due);
  const isLate = (time: number): boolean => stop !== undefined && clock.isLate(stop, time);
  return isLate(rested[rested.length - 1].begins) && !isLate(begins) ? direct : rested;
}
