// The times and distances of a round's steps, as VROOM's output counts them.
import { distanceBetween } from '../../core/earth.js';
import { inputError } from '../../core/errors.js';
import { parseTime } from '../../core/units.js';
import { addressOf } from '../../planner/tours/input/reading.js';
import type { TourProblem, TourRound, Visit } from '../../planner/tours/types.js';
import type { Roster } from '../output/roster.js';
import type { ForcedTime, VroomRequest } from '../problems/entries.js';
import type { RouteLine } from '../types.js';

export interface Cause {
  cause: string;
  duration?: number;
}

interface TimedStep {
  type: string;
  /** Of its label. */
  key: string;
  at: unknown;
  visit: Visit | undefined;
  /** For a step with forced times: how it misses its own windows. */
  missed: Cause[] | undefined;
  setup: number;
  service: number;
  waiting_time: number;
  arrival: number;
  /** The time driven so far. */
  duration: number;
  distance: number | undefined;
}

function missedBy(key: string, begins: number, { before, windows }: ForcedTime): Cause[] {
  if (Math.round(begins) > before)
    throw inputError(`steps: ${key} cannot begin by ${before}, but only at ${Math.round(begins)}`);
  const misses = windows.map(([opens, closes]) =>
    Math.round(Math.max(0, begins - closes) - Math.max(0, opens - begins)),
  );
  const [least] = misses.sort((first, second) => Math.abs(first) - Math.abs(second));
  return least ? [{ cause: least > 0 ? 'delay' : 'lead_time', duration: Math.abs(least) }] : [];
}

/** Gives the length of a leg of the round, if lengths are known. */
function measurerOf(
  problem: TourProblem,
  profile: string | undefined,
  { legs }: TourRound<RouteLine>,
): ((leg: number, from: unknown, to: unknown) => number) | undefined {
  if (legs)
    return legs.some(({ distance }) => distance !== undefined)
      ? (leg) => legs[leg]?.distance ?? 0
      : undefined;
  const { matrix, distances } = profile === undefined ? problem : (problem.matrices?.[profile] ?? problem);
  if (distances) return (_, from, to) => (from === to ? 0 : (distances[from as number][to as number] ?? 0));
  if (matrix || !problem.geographic) return undefined;
  return (_, from, to) => distanceBetween(...(from as [number, number]), ...(to as [number, number]), true);
}

export function timedSteps(
  problem: TourProblem,
  roster: Roster,
  round: TourRound<RouteLine>,
  vroom: VroomRequest | undefined,
): TimedStep[] {
  const { vehicle, stops } = round;
  const { start, profile = problem.profile } = roster.vehicleOf(vehicle);
  const end = roster.endOf(round);
  const measure = measurerOf(problem, profile, round);
  const steps: TimedStep[] = [];
  let [here, clock, duration, distance] = [start, round.departure, 0, 0];
  function add(
    type: string,
    key: string,
    at: unknown,
    times: Pick<Visit, 'arrival' | 'wait' | 'departure'>,
    visit?: Visit,
  ): void {
    const { arrival, wait, departure } = times;
    const isThere = type === 'break' || (here !== null && addressOf(here) === addressOf(at));
    const stay = departure - arrival - wait;
    const ownSetup = parseTime((visit && roster.callOf(visit)?.setup) ?? 0, 'setup');
    const setup = isThere ? 0 : Math.round(Math.min(stay, ownSetup));
    const leg = visit ? stops.indexOf(visit) : stops.length;
    if (measure && !isThere && here !== null) distance += measure(leg, here, at);
    duration += Math.max(0, arrival - clock);
    clock = departure;
    if (type !== 'break') here = at;
    const forced = vroom?.forced.get(key);
    steps.push({
      ...{ type, key, at, visit, setup },
      missed: forced && missedBy(key, arrival + wait, forced),
      service: Math.round(stay) - setup,
      waiting_time: Math.round(wait),
      arrival: Math.round(arrival),
      duration: Math.round(duration),
      distance: measure && Math.round(distance),
    });
  }
  // A plan leaves as late as it can. A vehicle that is made to leave sooner waits at its first step.
  const early = Math.max(0, round.departure - (vroom?.forced.get(`start ${vehicle}`)?.before ?? Infinity));
  const leaves = round.departure - early;
  clock = leaves;
  if (start !== null)
    add('start', `start ${vehicle}`, start, { arrival: leaves, wait: 0, departure: leaves });
  for (const [index, visit] of stops.entries()) {
    const { id, kind = 'job', arrival, wait, departure } = visit;
    const key = kind === 'break' ? `break ${vehicle} ${id}` : `${kind} ${id}`;
    const sooner = index === 0 ? early : 0;
    add(
      kind,
      key,
      roster.callOf(visit)?.at,
      { arrival: arrival - sooner, wait: wait + sooner, departure },
      visit,
    );
  }
  let { finish } = round;
  for (const { id, duration: rest } of vroom?.lastBreaks.get(vehicle) ?? []) {
    add('break', `break ${vehicle} ${id}`, undefined, { arrival: clock, wait: 0, departure: clock + rest });
    finish += rest;
  }
  const wait = Math.max(0, (vroom?.forced.get(`end ${vehicle}`)?.after ?? 0) - finish);
  if (end !== null) add('end', `end ${vehicle}`, end, { arrival: finish, wait, departure: finish + wait });
  return steps;
}
