// Holds a plan against every rule of its problem, by the times that it states. It shares no code with the product.
import assert from 'node:assert/strict';
import { distanceOf, vehiclesOf } from './tour-oracle.js';

const SLACK = 1e-6;
export const parts = (amount) => [amount ?? []].flat();
const same = (said, real, what) =>
  assert.ok(Math.abs(said - real) <= SLACK * Math.max(1, real), `${what} is ${real}, not ${said}`);
const atMost = (value, most, what) =>
  assert.ok(value <= (most ?? Infinity) + SLACK, `${what}: ${value} is past ${most}`);

/** The stops and the shipments' ends, alike. A key names each. */
export function callsOf({ stops = [], shipments = [] }) {
  const withWindows = (call) => ({ ...call, windows: call.windows ?? [call.window ?? [0, Infinity]] });
  return [
    ...stops.map((stop, index) => ({ ...stop, id: stop.id ?? index, kind: 'stop' })),
    ...shipments.flatMap(({ pickup, delivery, id, ...shared }, index) => [
      { ...shared, ...pickup, id: id ?? index, kind: 'pickup' },
      { ...shared, ...delivery, id: id ?? index, kind: 'delivery' },
    ]),
  ].map((call) => ({ ...withWindows(call), key: `${call.kind} ${call.id}` }));
}

export function travelOf(problem, { profile = problem.profile, speedFactor = 1 }, given) {
  const table = problem.matrices?.[profile] ?? problem;
  const distance = given ?? distanceOf(table);
  const { durations } = table;
  const usual = durations
    ? distanceOf({ matrix: durations })
    : (from, to) => distance(from, to) / (problem.speed ?? 1);
  const time = (from, to) => usual(from, to) / speedFactor;
  return (from, to) => (to === null ? [0, 0] : [distance(from, to), time(from, to)]);
}

function checkLoads(vehicle, calls) {
  for (const [part, most] of parts(vehicle.capacity).entries()) {
    const sizeOf = (amount) => parts(amount)[part] ?? 0;
    const demandFrom = (first) => {
      const end = calls.findIndex(({ kind }, index) => index >= first && kind === 'reload');
      return calls
        .slice(first, end < 0 ? undefined : end)
        .reduce((sum, { demand }) => sum + sizeOf(demand), 0);
    };
    let [goods, shipped] = [demandFrom(0), 0];
    atMost(goods, most, 'the load at the start');
    for (const [index, { kind, demand, pickup, amount }] of calls.entries()) {
      if (kind === 'reload') goods = demandFrom(index + 1);
      else if (kind === 'stop') goods += sizeOf(pickup) - sizeOf(demand);
      else shipped += kind === 'pickup' ? sizeOf(amount) : -sizeOf(amount);
      atMost(goods + shipped, most, 'the load');
    }
  }
}

/** A break may fall anywhere along a leg. */
function checkRound(vehicle, round, known, travel) {
  const { breaks = [], shift = [0, Infinity], reload } = vehicle;
  const rested = new Set();
  const calls = [];
  let [place, time, distance, driven] = [vehicle.start, round.departure, 0, 0];
  const driveTo = (at, arrival) => {
    const [length, takes] = travel(place, at);
    assert.ok(length + takes < Infinity, `there is a way from ${place} to ${at}`);
    atMost(driven, takes, 'the drive before a break');
    same(arrival, time + takes - driven, 'an arrival');
    [place, driven] = [at, 0];
    distance += length;
  };
  for (const { id, kind = 'stop', arrival, wait, departure } of round.stops) {
    let call = known.get(`${kind} ${id}`);
    let setup = 0;
    if (kind === 'reload')
      call = { kind, at: vehicle.start, ...reload, windows: reload ? [[0, Infinity]] : [] };
    if (kind === 'break') {
      assert.ok(!rested.has(id), 'a break is taken once');
      rested.add(id);
      call = { windows: [breaks[id].window], service: breaks[id].duration };
      atMost(time, arrival, 'the time before a break');
      driven += arrival - time;
    } else {
      if (String(place) !== String(call.at)) setup = call.setup ?? 0;
      driveTo(call.at, arrival);
      calls.push(call);
    }
    const begins = arrival + wait;
    assert.ok(
      wait >= 0 &&
        call.windows.some(([opens, closes]) => begins >= opens - SLACK && begins <= closes + SLACK),
      `${kind} ${id} begins at ${begins}, within a window`,
    );
    same(departure, begins + setup + (call.service ?? 0), 'a departure');
    time = departure;
  }
  driveTo(vehicle.end, round.finish);
  for (const [id, { window }] of breaks.entries())
    assert.ok(
      rested.has(id) || round.finish <= window[1] + SLACK || round.departure >= window[1] - SLACK,
      `break ${id} is taken`,
    );
  const served = calls.filter(({ kind }) => kind !== 'reload');
  for (const [index, { id, kind, skills = [] }] of served.entries()) {
    assert.ok(
      skills.every((skill) => vehicle.skills?.includes(skill)),
      `the vehicle has the skills for ${id}`,
    );
    if (kind === 'pickup')
      assert.ok(
        served.slice(index).some(({ key }) => key === `delivery ${id}`),
        `${id} is delivered later`,
      );
  }
  checkLoads(vehicle, calls);
  const lastTrip = calls.slice(calls.findLastIndex(({ kind }) => kind === 'reload') + 1);
  const collects = ({ kind, pickup }) => kind === 'stop' && parts(pickup).some(Boolean);
  assert.ok(!(reload?.last && lastTrip.some(collects)), 'its pickups are unloaded');
  same(round.distance, distance, 'the distance');
  same(round.duration, round.finish - round.departure, 'the duration');
  atMost(shift[0], round.departure, 'the start of the shift');
  atMost(round.finish, shift[1], 'the finish');
  atMost(served.length, vehicle.maxStops, 'the stops');
  atMost(distance, vehicle.maxDistance, 'the distance');
  atMost(round.duration, vehicle.maxDuration, 'the duration');
  same(round.cost, costOf(vehicle, distance, round.duration), "a round's cost");
  return served;
}

export function costOf({ fixedCost = 0, costPerDistance = 1, costPerTime = 0 }, distance, duration) {
  return fixedCost + costPerDistance * distance + costPerTime * duration;
}

/** What plans are ranked by: the orders left out at each priority, the highest first, the longest round, and the cost. */
export function scoreOf(problem, calls, isServed, longest, cost) {
  const orders = calls.filter(({ kind }) => kind !== 'delivery');
  const left = orders.filter((call) => !isServed(call));
  const levels = [...new Set(orders.map(({ priority = 0 }) => priority))].sort(
    (first, second) => second - first,
  );
  return [
    ...levels.map(
      (level) => left.filter(({ priority = 0, prize }) => priority === level && prize === undefined).length,
    ),
    problem.balance ? longest : 0,
    left.reduce((sum, { prize = 0 }) => sum + prize, cost),
  ];
}

/** Below 0 if the first is better. */
export function compareScores(first, second) {
  return first.map((value, index) => value - second[index]).find((gap) => Math.abs(gap) > SLACK) ?? 0;
}

/** Throws unless the plan is legal and tells the truth about itself. Returns its score. */
export function checkPlan(problem, plan, distance) {
  const calls = callsOf(problem);
  const known = new Map(calls.map((call) => [call.key, call]));
  const served = plan.rounds.flatMap((round) => {
    const vehicle = vehiclesOf(problem).find(({ id }) => id === round.vehicle);
    atMost(plan.rounds.filter((other) => other.vehicle === vehicle.id).length, vehicle.count, 'the vehicles');
    return checkRound(vehicle, round, known, travelOf(problem, vehicle, distance));
  });
  const left = plan.unassigned.flatMap(({ id, kind }) =>
    !kind && known.has(`stop ${id}`) ? `stop ${id}` : [`pickup ${id}`, `delivery ${id}`],
  );
  assert.deepEqual(
    [...served.map(({ key }) => key), ...left].sort(),
    [...known.keys()].sort(),
    'all appear once',
  );
  const longest = Math.max(0, ...plan.rounds.map(({ duration }) => duration));
  const cost = plan.rounds.reduce((sum, round) => sum + round.cost, 0);
  const score = scoreOf(problem, calls, (call) => served.includes(call), longest, cost);
  same(plan.cost, score.at(-1), "the plan's cost");
  return score;
}
