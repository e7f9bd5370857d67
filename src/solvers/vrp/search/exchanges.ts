// Changes to whole rounds and their parts, which insertions of single jobs would hardly ever add up to.
import type { Round } from '../evaluator/round.js';
import { brokenShipments } from '../evaluator/schedule.js';
import { withSlack } from '../model.js';
import type { FleetPlan } from './fleet-plan.js';
import { SEARCH } from './settings.js';

/** Gives each of two vehicles the other's round. Either may be idle. Returns false if they cannot or need not. */
export function swapVehicles(plan: FleetPlan, first: Round, second: Round): boolean {
  if (first === second || first.vehicle.underWay || second.vehicle.underWay) return false;
  if (first.vehicle === second.vehicle && !plan.rules.homes) return false;
  const [firstStops, secondStops] = [first.slice(), second.slice()];
  const isRotated = first.vehicle.start !== second.vehicle.start && !plan.rules.partners;
  for (const [round, stops] of [
    [first, secondStops],
    [second, firstStops],
  ] as const) {
    plan.assign(round, stops);
    if (isRotated) rotate(round);
  }
  return true;
}

/** A round from another depot may better begin at another of its stops. */
function rotate(round: Round): void {
  const { places, legs, size, vehicle } = round;
  const { costs } = vehicle.driving;
  let least = legs[0] + legs[size] - costs.between(places[size], places[1]);
  let cut = 0;
  for (let position = 1; position < size; position++) {
    const cost =
      costs.between(vehicle.start, places[position + 1]) +
      costs.between(places[position], vehicle.end) -
      legs[position];
    if (cost < least) [least, cut] = [cost, position];
  }
  if (cut === 0) return;
  const [stops, { faults }] = [round.slice(), round];
  round.assign([...stops.slice(cut), ...stops.slice(0, cut)]);
  if (round.faults > faults) round.assign(stops);
}

/** With plain loads: moves a round to the idle vehicle of its depot that looks cheapest for it, if that is cheaper. */
export function refit(plan: FleetPlan, round: Round): void {
  const { prices, vehicles } = plan;
  const { vehicle, cargo } = round;
  const price = prices.of(round);
  let least = price;
  let best: Round | undefined;
  for (const kind of vehicles.kinds) {
    const { start, end, capacity } = kind.vehicle;
    if (kind.vehicle === vehicle || start !== vehicle.start || end !== vehicle.end) continue;
    const overload = cargo.overloadIn(capacity);
    const extra = kind.vehicle.costPerDistance * round.extraFor(kind.vehicle, 0);
    const estimate = round.costFor(kind.vehicle) + extra + (overload > 0 ? prices.overload * overload : 0);
    const idle = estimate < least ? vehicles.idle(kind) : undefined;
    if (!idle) continue;
    least = estimate;
    best = idle;
  }
  if (best && swapVehicles(plan, round, best) && (prices.faultsOf(best) > 0 || prices.of(best) > price))
    swapVehicles(plan, round, best);
}

/**
 * Lets a stop's round go on with a neighbour and the rest of that one's round, and the other way about (2-opt*),
 * if that looks in time and adds less than `allowance`. It is an iteration's only change.
 */
export function swapTails(
  plan: FleetPlan,
  stop: number,
  neighbours: readonly number[],
  allowance: number,
): boolean {
  const { rules, roundOf, positionOf } = plan;
  const first = roundOf[stop];
  const cut = positionOf[stop];
  if (!first) return false;
  for (let index = 0; index < Math.min(neighbours.length, SEARCH.neighbours.forTails); index++) {
    const second = roundOf[neighbours[index]];
    const otherCut = positionOf[neighbours[index]] - 1;
    if (!second || second === first) continue;
    const added = joinCost(first, cut, second, otherCut) + joinCost(second, otherCut, first, cut);
    // The round's own length for each unit of travel is near enough to pass over the hopeless.
    const { costPerDistance, costPerLength } = first.vehicle;
    const rate = costPerDistance + (costPerLength * first.distance) / (first.travel || 1);
    if (!(rate * added < allowance)) continue;
    const [head, otherHead] = [first.slice(1, cut), second.slice(1, otherCut)];
    if (brokenShipments(rules, head).length + brokenShipments(rules, otherHead).length > 0) continue;
    const [tail, otherTail] = [first.slice(cut + 1), second.slice(otherCut + 1)];
    plan.assign(first, head.concat(otherTail));
    plan.assign(second, otherHead.concat(tail));
    dropReloads(plan, first);
    dropReloads(plan, second);
    return true;
  }
  return false;
}

/** The travel that one round's head and another's tail add, less the head's leg that is cut. `Infinity` if it is late. */
function joinCost(head: Round, cut: number, tail: Round, tailCut: number): number {
  const { rules, vehicle } = head;
  const { driving } = vehicle;
  const hasTail = tailCut < tail.size;
  const from = head.places[cut];
  const to = hasTail ? tail.places[tailCut + 1] : vehicle.end;
  const leg =
    cut > 0 || hasTail || (vehicle.underWay && !vehicle.underWay.finish)
      ? driving.costs.between(from, to)
      : 0;
  const deadline = rules.isTimed && hasTail ? tail.timeline.deadlines[tailCut + 1] : Infinity;
  if (deadline < Infinity && head.timeline.leaves[cut] + driving.timeOf(from, to, leg) > withSlack(deadline))
    return Infinity;
  const [{ rests }, { rests: otherRests }] = [head.timeline, tail.timeline];
  if (rests && otherRests && hasTail) {
    rests.leave(cut);
    rests.drive(driving.timeOf(from, to, leg));
    if (!rests.joins(otherRests, tailCut + 1)) return Infinity;
  }
  const home = hasTail
    ? driving.costs.between(tail.places[tail.size], vehicle.end) - tail.legs[tail.size]
    : 0;
  return leg + tail.extraFor(vehicle, tailCut + 1) + home - head.legs[cut];
}

/** Drops the reloads that a round is no worse without. */
export function dropReloads(plan: FleetPlan, round: Round): void {
  const { prices, rules } = plan;
  for (let position = round.size; position > 0 && round.served < round.size; position--) {
    if (round.places[position] < rules.stops || !round.cargo.fitsWithout(position)) continue;
    const [stops, faults, price, overload] = [
      round.slice(),
      round.faults,
      prices.of(round),
      round.cargo.overload,
    ];
    round.assign(stops.toSpliced(position - 1, 1));
    const isWorse =
      round.faults - faults || round.cargo.overload - overload || prices.of(round) - withSlack(price);
    if (isWorse > 0) round.assign(stops);
  }
}
