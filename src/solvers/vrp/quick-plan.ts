import { Round } from './evaluator/round.js';
import { hasDeadlines, hasOneVehicle, isBetter, type PlannedRound, RELOAD, type Solution } from './model.js';
import type { Objective } from './objective.js';
import { OpenRound } from './open-round.js';
import { alongCurve, fromNearest, nearestFirst } from './quick-orders.js';
import { sortedBy } from './radix-sort.js';
import { indexBySkills } from './skill-index.js';

/** A stop is offered to this many of the newest rounds, and to this many kinds of vehicle. */
const MOST_TRIES = 16;
/** Each order that is tried has groups this many times as large as the one before. */
const GROUP_GROWTH = 16;

/** A legal plan from a few passes over the stops, for a time limit that is too short for a search's first plan. It adds to `kept`. */
export function quickPlan(
  objective: Objective,
  stops: readonly number[],
  kept: readonly PlannedRound[],
): Solution {
  const { model, vehicles } = objective.rules;
  const { earliest, latest } = model;
  const { start, driving } = vehicles[0];
  const distances = driving.costs;
  const costs = distances.source;
  const bySpace =
    'points' in costs
      ? fromNearest(distances, start, alongCurve(costs.points, stops))
      : nearestFirst(distances, start, stops);
  let best = serveInOrder(objective, bySpace, kept);
  const isAlone = hasOneVehicle(model);
  if (!hasDeadlines(model) || (isAlone && best.rounds[0]?.stops.length >= stops.length)) return best;
  const horizon = latest.reduce(
    (most, time, stop) => Math.max(most, time < Infinity ? time : earliest[stop]),
    0,
  );
  const byTime = sortedBy(bySpace, (stop) => earliest[stop] + Math.min(latest[stop], horizon));
  // One vehicle crosses the area once in each period. In a fleet, each district is served in order of time.
  const [outer, inner] = isAlone ? [byTime, bySpace] : [bySpace, byTime];
  for (let size = isAlone ? 2 : 2 * GROUP_GROWTH; size < stops.length; size *= GROUP_GROWTH) {
    const solution = serveInOrder(objective, inGroups(outer, inner, size, model.stops), kept);
    if (isBetter(solution, best)) best = solution;
  }
  return best;
}

/** Cuts the order `outer` into groups, and puts each group in the order `inner`. */
function inGroups(outer: Int32Array, inner: Int32Array, size: number, stopCount: number): Int32Array {
  const groupOf = new Int32Array(stopCount);
  for (let index = 0; index < outer.length; index++) groupOf[outer[index]] = index / size;
  const filled = new Int32Array(Math.ceil(outer.length / size));
  const order = new Int32Array(outer.length);
  for (const stop of inner) order[size * groupOf[stop] + filled[groupOf[stop]]++] = stop;
  return order;
}

/** Adds each job to the end of a recent round, or else starts a new one with it. Higher priorities go first. */
function serveInOrder(objective: Objective, given: Int32Array, kept: readonly PlannedRound[]): Solution {
  const { rules, levels } = objective;
  const { vehicles } = rules;
  const isRanked = levels > 1 || rules.model.prizes;
  const order = isRanked ? sortedBy(given, (stop) => objective.rankOf(stop)) : given;
  const rounds: OpenRound[] = [];
  const trial = new Round(rules);
  const spare = vehicles.map(({ count }) => count);
  for (const { fleet } of kept) spare[fleet]--;
  const idle = vehicles
    .filter(({ fleet }) => spare[fleet] > 0)
    .map((vehicle) => new OpenRound(trial, vehicle));
  const newest: (OpenRound | undefined)[] = vehicles.map(() => undefined);
  const ableFor = indexBySkills(rules);
  let turn = 0;
  function startRound(job: number): boolean {
    const firstTurn = turn;
    let chosen = -1;
    let least = Infinity;
    for (; turn < firstTurn + Math.min(idle.length, MOST_TRIES); turn++) {
      const round = idle[turn % idle.length];
      const leg = round.vehicle.driving.costs.between(round.vehicle.start, job);
      if (leg >= least || !round.takes(job, false)) continue;
      chosen = turn % idle.length;
      least = leg;
    }
    return chosen >= 0 && setOut(chosen, job);
  }
  function setOut(chosen: number, job: number): boolean {
    const round = idle[chosen];
    newest[round.vehicle.fleet] = round;
    rounds.push(round);
    if (--spare[round.vehicle.fleet] > 0) idle[chosen] = new OpenRound(trial, round.vehicle);
    else idle.splice(chosen, 1);
    return round.takes(job, true);
  }
  let skilledTurn = 0;
  /** A rare skill is seldom found among the few vehicles whose turn it is. */
  function giveToSkilled(job: number): boolean {
    const able = ableFor(job);
    for (
      let tries = 0;
      able !== vehicles && tries < Math.min(able.length, MOST_TRIES);
      tries++, skilledTurn++
    ) {
      const vehicle = able[skilledTurn % able.length];
      if (newest[vehicle.fleet]?.takes(job, true)) return true;
      const chosen = spare[vehicle.fleet] > 0 ? idle.findIndex((round) => round.vehicle === vehicle) : -1;
      if (chosen >= 0 && idle[chosen].takes(job, false)) return setOut(chosen, job);
    }
    return false;
  }
  let older = 0;
  for (const job of order) {
    let isServed = rules.jobOf(job) !== job;
    for (let back = 1; !isServed && back <= Math.min(rounds.length, MOST_TRIES); back++)
      isServed = rounds[rounds.length - back].takes(job, true);
    isServed ||= giveToSkilled(job) || startRound(job);
    // With no vehicle to spare, the older rounds take turns.
    for (let tries = 0; !isServed && rounds.length > MOST_TRIES && tries < MOST_TRIES; tries++) {
      isServed = rounds[older].takes(job, true);
      if (!isServed) older = (older + 1) % rounds.length;
    }
  }
  return objective.solutionOf([...kept, ...rounds.flatMap((round) => legalPart(objective, round))], false);
}

/** The evaluator has the last word: a round loses jobs from its end, ever more at once, until it is legal. */
function legalPart(objective: Objective, { vehicle: { fleet }, stops }: OpenRound): PlannedRound[] {
  const { rules } = objective;
  for (let cut = 1; stops.length > 0; cut *= 2) {
    if (objective.judge({ fleet, stops }).isLegal) return [{ fleet, stops }];
    stops.length = Math.max(0, stops.length - cut);
    const last = stops.at(-1) ?? RELOAD;
    if (last === RELOAD || rules.partnerOf(last) > last) stops.pop();
  }
  return [];
}
