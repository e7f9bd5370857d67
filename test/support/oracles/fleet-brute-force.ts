// The best plan for a problem of `fleet-problems.ts`, by trying everything. It shares no code with the product.

import { LAST_OPENING } from '../problems/fleet-problems.js';
import { callsOf, compareScores, costOf, scoreOf, travelOf } from './fleet-checker.js';
import { vehiclesOf } from './tour-oracle.js';

/** Adds an entry to a list unless one is as good, and drops those that it is as good as. */
function keep(list, entry, isAsGood) {
  for (const other of list) if (isAsGood(other, entry)) return false;
  let kept = 0;
  for (const other of list) {
    other.isBeaten = isAsGood(entry, other);
    if (!other.isBeaten) list[kept++] = other;
  }
  list.length = kept;
  return list.push(entry) > 0;
}

const isNoWorse = (way, other) =>
  way.time <= other.time &&
  way.distance <= other.distance &&
  way.left >= other.left &&
  way.peak <= other.peak &&
  way.held <= other.held;
const isNoDearer = (first, second) => first.cost <= second.cost && first.longest <= second.longest;

/** For each set of calls, as bits, the rounds that no other beats. It tries every order and every time of leaving. */
function roundsOf(problem, calls, vehicle) {
  const { capacity = Infinity, breaks = [], reload, shift: [from, until] = [0, Infinity] } = vehicle;
  const { maxStops = Infinity, maxDistance = Infinity, maxDuration = Infinity } = vehicle;
  const travel = travelOf(problem, vehicle);
  const places = [...calls.map(({ at }) => at), vehicle.start, reload?.at ?? null, vehicle.end];
  const legs = places.map((origin) => places.map((to) => (origin === null ? [0, 0] : travel(origin, to))));
  const [START, RELOAD, END] = [calls.length, calls.length + 1, calls.length + 2];
  const rounds = Array.from({ length: 2 ** calls.length }, () => []);
  const waiting = rounds.map(() => []);
  const known = new Map();

  /** `peak` is the most on board since the last reload, and `held` what has been collected and is still there. */
  function reach(set, place, rested, left, time, distance, peak, held) {
    if (time > until || time - left > maxDuration || distance > maxDistance || peak > capacity) return;
    const key = (set * places.length + place) * (breaks.length + 1) + rested;
    if (!known.has(key)) known.set(key, []);
    const way = { place, rested, left, time, distance, peak, held, isBeaten: false };
    if (keep(known.get(key), way, isNoWorse)) waiting[set].push(way);
  }

  /** Calls `arrive` for each number of breaks that fit along the leg. */
  function drive({ place, rested, time, distance }, to, arrive) {
    let [length, rest] = legs[place][to];
    if (length + rest === Infinity) return;
    arrive(rested, time + rest, distance + length);
    for (const { window, duration } of breaks.slice(rested)) {
      if (time > window[1]) return;
      const begins = Math.max(time, window[0]);
      [rest, time] = [Math.max(0, rest - (begins - time)), begins + duration];
      arrive(++rested, time + rest, distance + length);
    }
  }

  const mindsTime = problem.balance || vehicle.costPerTime || maxDuration < Infinity || breaks.length > 0;
  for (let left = mindsTime ? LAST_OPENING : from; left >= from; left--)
    reach(0, START, breaks.filter(({ window }) => window[1] <= left).length, left, left, 0, 0, 0);
  for (let set = 0; set < rounds.length; set++) {
    const members = calls.filter((_, call) => (set >> call) & 1);
    const open = members.filter(
      (call) => call.kind === 'pickup' && !members.includes(calls[calls.indexOf(call) + 1]),
    );
    for (const way of waiting[set]) {
      if (way.isBeaten) continue;
      const { left, peak, held } = way;
      if (set > 0 && open.length === 0 && !(reload?.last && held > 0))
        drive(way, END, (rested, finish, distance) => {
          if (finish > Math.min(until, left + maxDuration, breaks[rested]?.window[1] ?? Infinity)) return;
          const round = {
            cost: costOf(vehicle, distance, finish - left),
            longest: problem.balance ? finish - left : 0,
          };
          if (distance <= maxDistance) keep(rounds[set], round, isNoDearer);
        });
      if (way.place !== RELOAD && reload) {
        const shipped = open.reduce((sum, { amount }) => sum + amount, 0);
        drive(way, RELOAD, (rested, time, distance) =>
          reach(set, RELOAD, rested, left, time + reload.service, distance, shipped, shipped),
        );
      }
      if (members.length >= maxStops) continue;
      for (let next = 0; next < calls.length; next++) {
        const { kind, skills, windows, service = 0, demand = 0, pickup = 0, amount } = calls[next];
        const setup = places[way.place] === places[next] ? 0 : (calls[next].setup ?? 0);
        if ((set >> next) & 1 || (kind === 'delivery' && !((set >> (next - 1)) & 1))) continue;
        if (skills?.some((skill) => !vehicle.skills?.includes(skill))) continue;
        const holds = held + (kind === 'stop' ? pickup : kind === 'pickup' ? amount : -amount);
        drive(way, next, (rested, arrival, distance) => {
          let begins = Infinity;
          for (const [opens, closes] of windows)
            if (arrival <= closes) begins = Math.min(begins, Math.max(arrival, opens));
          if (begins < Infinity)
            reach(
              set + 2 ** next,
              next,
              rested,
              left,
              begins + setup + service,
              distance,
              Math.max(peak + demand, holds),
              holds,
            );
        });
      }
    }
  }
  return rounds;
}

/** The score of the best plan, as `checkPlan` gives it, and the ids of all that a round can serve, and serve alone. */
export function bruteForce(problem) {
  const calls = callsOf(problem);
  const all = 2 ** calls.length - 1;
  let plans = Array.from({ length: all + 1 }, (_, set) => (set === 0 ? [{ cost: 0, longest: 0 }] : []));
  const sets = [];
  for (const vehicle of vehiclesOf(problem)) {
    const rounds = roundsOf(problem, calls, vehicle);
    for (const [set, list] of rounds.entries()) if (list.length > 0) sets.push(set);
    for (let copy = 0; copy < vehicle.count; copy++) {
      const longer = plans.map((list) => [...list]);
      for (let set = 1; set <= all; set++)
        for (let own = set; own > 0; own = (own - 1) & set)
          for (const round of rounds[own])
            for (const { cost, longest } of plans[set - own])
              keep(
                longer[set],
                { cost: cost + round.cost, longest: Math.max(longest, round.longest) },
                isNoDearer,
              );
      plans = longer;
    }
  }
  const best = plans
    .flatMap((list, set) =>
      list.map(({ cost, longest }) =>
        scoreOf(problem, calls, (call) => (set >> calls.indexOf(call)) & 1, longest, cost),
      ),
    )
    .reduce((least, score) => (compareScores(score, least) < 0 ? score : least));
  const ids = sets.map((set) => new Set(calls.filter((_, call) => (set >> call) & 1).map(({ id }) => id)));
  const allIn = (lists) => new Set(lists.flatMap((list) => [...list]));
  return { best, servable: allIn(ids), servableAlone: allIn(ids.filter(({ size }) => size === 1)) };
}
