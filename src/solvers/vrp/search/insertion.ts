import type { Random } from '../../../core/random.js';
import type { Round } from '../evaluator/round.js';
import { hasAmount, type Rules, WORK_PER_ROUND } from '../evaluator/rules.js';
import { ABOARD, withSlack } from '../model.js';
import { Choice, NONE, type Reloading } from './choice.js';
import type { FleetPlan } from './fleet-plan.js';
import type { Prices } from './prices.js';
import { SEARCH } from './settings.js';

/** Prices a job's positions in the rounds that it is shown, by joining the evaluator's segments, and offers them to its choice. */
export class Insertion {
  readonly choice: Choice;
  /** Marks the rounds that the present job has been tried in. */
  count = 0;
  private readonly rules: Rules;
  private readonly prices: Prices;
  private readonly isSymmetric: boolean;
  /** The places of a job that go in a row, with any reload. */
  private readonly visits: Int32Array = new Int32Array(3);

  constructor(plan: FleetPlan, random: Random, isSymmetric: boolean) {
    this.rules = plan.rules;
    this.prices = plan.prices;
    this.isSymmetric = isSymmetric;
    this.choice = new Choice(plan, random);
  }

  /** Only a position that costs less than `most` will do. */
  begin(job: number, most: number): void {
    this.count++;
    this.choice.begin(job, most);
  }

  consider(round: Round): void {
    if (round.triedFor === this.count) return;
    round.triedFor = this.count;
    const { rules, prices, choice } = this;
    rules.work += WORK_PER_ROUND;
    const { job, delivery } = choice;
    const { vehicle } = round;
    if (round.served + (delivery < 0 ? 1 : 2) > vehicle.maxStops) return;
    if (rules.skillsLacking(vehicle, job) > 0) return;
    let base = round.isUsed ? 0 : vehicle.fixedCost;
    if (rules.hasPlainLoads) {
      const overload = round.cargo.overloadFrom(job);
      if (overload > 0) base += prices.overload * overload;
      if (base === Infinity || (base >= choice.best.price && round.faults === 0)) return;
    }
    const isShort = round.size <= SEARCH.mostWalkedStops;
    // It rides from the start through any reloads, which the segments do not follow.
    const isAboard = rules.aboard?.[job] === ABOARD.shipment;
    if (isAboard || prices.faultsOf(round) > 0 || (isShort && choice.faultPrice < Infinity)) {
      this.tryByWalking(round, isShort || isAboard);
      return;
    }
    if (rules.homes && rules.homes[job] >= 0 && rules.homes[job] !== round.earlier) base += prices.change;
    rules.work += round.size;
    if (delivery < 0) this.tryStop(round, base);
    else this.tryShipment(round, base);
    if (vehicle.reload) this.tryReloads(round, base, vehicle.reload.place);
  }

  /** Segments say nothing of a broken round. In a long one, only the missing legs are tried. */
  private tryByWalking(round: Round, isEverywhere: boolean): void {
    const { choice } = this;
    for (let position = 0; position <= round.size; position++) {
      if (!isEverywhere && round.legs[position] < Infinity) continue;
      if (choice.delivery < 0) choice.walk(round, position, NONE, 'none');
      else
        for (let second = position; second <= (isEverywhere ? round.size : position); second++)
          choice.walk(round, position, second, 'none');
    }
  }

  private tryStop(round: Round, base: number): void {
    const { rules, isSymmetric } = this;
    const { job: stop, best } = this.choice;
    const { isTimed } = rules;
    const { driving } = round.vehicle;
    const { costs } = driving;
    const { places, legs } = round;
    const { leaves, deadlines } = round.timeline;
    const { costPerDistance: rate, costPerLength } = round.vehicle;
    const closes = withSlack(rules.latest[stop]);
    const ready = -withSlack(-rules.earliest[stop] - rules.services[stop]);
    // Reading straight from a whole table, where there is one, doubles the speed of this loop.
    const { table } = costs;
    const row = stop * costs.places;
    const last = round.lastPositionFor(stop);
    let position = round.firstPositionFor(stop);
    while (isTimed && position < last && deadlines[position + 1] < ready) position++;
    let into = isSymmetric ? costs.between(stop, places[position]) : costs.between(places[position], stop);
    for (; position <= last && !(isTimed && leaves[position] > closes); position++) {
      const next = places[position + 1];
      const onward = table && next >= 0 ? table[row + next] : costs.between(stop, next);
      const detour = into + onward - legs[position];
      let price = base + rate * detour;
      if (costPerLength > 0) price += round.lengthPriceVia(position, stop, stop);
      if (price < best.price) {
        // Most cheap positions are late, and this tells without the rest of the rules.
        const leavesStop = isTimed
          ? this.leaving(stop, leaves[position] + driving.timeOf(places[position], stop, into))
          : 0;
        if (!isTimed || leavesStop + driving.timeOf(stop, next, onward) <= dueBy(deadlines[position + 1]))
          this.tryInARow(round, position, price, detour, 'none');
      }
      into = isSymmetric ? onward : costs.between(next, stop);
    }
  }

  /** Tries all the job's visits after one position. `bound` is the price of their detour. */
  private tryInARow(
    round: Round,
    position: number,
    bound: number,
    detour: number,
    reloading: Reloading,
  ): void {
    const { rules, prices, choice, visits } = this;
    const { job, delivery } = choice;
    const { vehicle, cargo, timeline } = round;
    const { driving } = vehicle;
    if (vehicle.costPerTime > 0 && driving.costs.hasNoShortcuts) {
      const stays = rules.services[job] + (reloading === 'none' ? 0 : (vehicle.reload?.service ?? 0));
      const longer = timeline.segments.busy + detour / driving.speed + stays - round.duration;
      if (bound + vehicle.costPerTime * longer >= choice.best.price) return;
    }
    if (!rules.hasPlainLoads && !cargo.fits(position, job, reloading)) return;
    if (!driving.lengths && round.travel + detour > withSlack(vehicle.maxDistance)) return;
    let price = bound;
    let isEstimate = driving.lengths !== undefined && vehicle.maxDistance < Infinity;
    isEstimate ||= vehicle.maxTravelTime < Infinity;
    if (vehicle.reload) isEstimate ||= this.upsetsReloads(round, position, reloading);
    if (rules.isTimed) {
      let count = 0;
      if (reloading === 'before') visits[count++] = vehicle.reload?.place as number;
      visits[count++] = job;
      if (delivery >= 0) visits[count++] = delivery;
      if (reloading === 'after') visits[count++] = vehicle.reload?.place as number;
      const duration = timeline.segments.durationWith(position, visits, count);
      if (duration === Infinity || duration > withSlack(vehicle.maxDuration)) return;
      if (rules.mindsDuration)
        price +=
          vehicle.costPerTime * (duration - round.duration) +
          prices.ofOvertime(duration) -
          prices.ofOvertime(round.duration);
      isEstimate ||= timeline.segments.isEstimate;
    }
    const second = delivery < 0 ? NONE : position;
    if (isEstimate) choice.propose(round, price, position, second, reloading);
    else choice.offer(round, price, position, second, reloading);
  }

  /** Whether a new reload may put down goods that are aboard, or the job may call for a last one. */
  private upsetsReloads(round: Round, position: number, reloading: Reloading): boolean {
    const { rules } = this;
    const { job, delivery } = this.choice;
    const { reload, underWay } = round.vehicle;
    if (reloading !== 'none' && (underWay || (delivery >= 0 && rules.collects(delivery)))) return true;
    return (
      reload?.last === true && position >= round.lastReload && reloading !== 'after' && rules.collects(job)
    );
  }

  /** For each position of the pickup, drives on with it for as long as it fits and makes nothing late. */
  private tryShipment(round: Round, base: number): void {
    const { rules, choice } = this;
    const { job: pickup, delivery, best } = choice;
    const { isTimed } = rules;
    const { driving } = round.vehicle;
    const { costs } = driving;
    const { places, legs, times, size, vehicle, cargo, timeline } = round;
    const { leaves, deadlines } = timeline;
    const rate = vehicle.costPerDistance;
    const isEstimate =
      rules.mindsDuration ||
      (timeline.rests ?? rules.setups) !== undefined ||
      vehicle.maxDistance < Infinity ||
      vehicle.maxTravelTime < Infinity ||
      hasAmount(rules.model, 'pickups', delivery);
    const closes = withSlack(rules.latest[pickup]);
    const ready = -withSlack(-rules.earliest[pickup] - rules.services[pickup]);
    for (
      let first = round.firstPositionFor(pickup);
      first <= size && !(isTimed && leaves[first] > closes);
      first++
    ) {
      if (isTimed && deadlines[first + 1] < ready) continue;
      const into = costs.between(places[first], pickup);
      let time = isTimed
        ? this.leaving(pickup, leaves[first] + driving.timeOf(places[first], pickup, into))
        : 0;
      let place = pickup;
      // The price of all but the leg after `place`, which is still to be chosen.
      let price = base + rate * (into - legs[first]);
      price += rules.lengthPrice(vehicle, places[first], pickup) - round.lengthPriceAt(first);
      for (let second = first; time < Infinity && cargo.fitsShipment(second, delivery); second++) {
        const next = places[second + 1];
        const there = costs.between(place, delivery);
        const onward = costs.between(delivery, next);
        const whole =
          price +
          rate * (there + onward) +
          rules.lengthPrice(vehicle, place, delivery) +
          rules.lengthPrice(vehicle, delivery, next);
        rules.work++;
        if (whole < best.price) {
          const arrival =
            this.leaving(delivery, time + driving.timeOf(place, delivery, there)) +
            driving.timeOf(delivery, next, onward);
          if (!isTimed || arrival <= dueBy(deadlines[second + 1])) {
            if (isEstimate) choice.propose(round, whole, first, second, 'none');
            else choice.offer(round, whole, first, second, 'none');
          }
        }
        if (second === size) break;
        const leg = second === first ? costs.between(pickup, next) : legs[second];
        price += rate * leg + rules.lengthPrice(vehicle, place, next);
        if (price >= best.price) break;
        if (isTimed) {
          time += second === first ? driving.timeOf(pickup, next, leg) : times[second];
          if (time > dueBy(deadlines[second + 1])) break;
          time = rules.beginAt(next, time) + rules.stayAt(vehicle, place, next);
          if (time > withSlack(rules.latest[delivery])) break;
        }
        price -= rate * legs[second + 1] + round.lengthPriceAt(second + 1);
        place = next;
      }
    }
  }

  /** Tries the job as the first of a new trip, and as the last. */
  private tryReloads(round: Round, base: number, depot: number): void {
    const { rules } = this;
    const { job, delivery, best } = this.choice;
    const { isTimed } = rules;
    const { driving } = round.vehicle;
    const { costs } = driving;
    const { places, legs } = round;
    const { leaves, deadlines } = round.timeline;
    const { costPerDistance: rate, costPerLength } = round.vehicle;
    const last = delivery < 0 ? job : delivery;
    const fromDepot = costs.between(depot, job) + costs.between(job, last);
    const toDepot = costs.between(job, last) + costs.between(last, depot);
    // Without shortcuts, the way to the depot and back is the least that either adds beside the leg that it replaces.
    const least = costs.hasNoShortcuts ? Math.min(fromDepot, toDepot) : 0;
    const closes = withSlack(rules.latest[job]);
    const end = round.lastPositionFor(job);
    rules.work += round.size;
    for (let position = 0; position <= end && !(isTimed && leaves[position] > closes); position++) {
      if (base + rate * (least - legs[position]) >= best.price && costPerLength === 0) continue;
      if (isTimed && withSlack(deadlines[position + 1]) < rules.earliest[job]) continue;
      const here = places[position];
      const next = places[position + 1];
      const before = costs.between(here, depot) + fromDepot + costs.between(last, next) - legs[position];
      let price =
        base + rate * before + (costPerLength > 0 ? round.lengthPriceVia(position, depot, last) : 0);
      if (costPerLength > 0)
        price += rules.lengthPrice(round.vehicle, depot, job) + rules.lengthPrice(round.vehicle, job, last);
      if (price < best.price) this.tryInARow(round, position, price, before, 'before');
      const after = costs.between(here, job) + toDepot + costs.between(depot, next) - legs[position];
      price = base + rate * after + (costPerLength > 0 ? round.lengthPriceVia(position, job, depot) : 0);
      if (costPerLength > 0)
        price += rules.lengthPrice(round.vehicle, job, last) + rules.lengthPrice(round.vehicle, last, depot);
      if (price < best.price) this.tryInARow(round, position, price, after, 'after');
    }
  }

  /** When a vehicle that arrives then can leave a stop, at the earliest. `Infinity` if it is late. */
  private leaving(stop: number, arrival: number): number {
    return this.rules.beginInTime(stop, arrival) + this.rules.services[stop];
  }
}

/** Finite, so that no arrival at `Infinity` meets it. */
function dueBy(deadline: number): number {
  return Math.min(withSlack(deadline), Number.MAX_VALUE);
}
