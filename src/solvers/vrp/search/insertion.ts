import type { Random } from '../../../core/random.js';
import { Round } from '../evaluator/round.js';
import { hasAmount, type Rules } from '../evaluator/rules.js';
import { ABOARD, withSlack } from '../model.js';
import type { FleetPlan } from './fleet-plan.js';
import type { Prices } from './prices.js';

/** In a longer round, trying every position with a whole walk is too slow. */
export const MOST_WALKED_STOPS = 16;
/** For a job of one stop. */
const NONE = -1;

/** Where a job's reload goes, if it brings one. */
type Reloading = 'none' | 'before' | 'after';

/**
 * Finds a job's cheapest position among the rounds that it is shown. Joining the evaluator's segments prices most
 * positions. Where that gives only a bound, a position that may be the best is judged whole.
 */
export class Insertion {
  /** It overlooks about one good position in this many, which varies the plans. 0 overlooks none. */
  blinkInterval = 0;
  /** If finite, a position may break a rule at this price, in the hope that a later one mends it. */
  faultPrice = Infinity;
  /** Mending a fault is worth this much. */
  repairPrice = 0;
  round: Round | undefined = undefined;
  private price = Infinity;
  private position = 0;
  private deliveryPosition = NONE;
  private reloading: Reloading = 'none';
  private job = 0;
  private delivery = NONE;
  private count = 0;
  private untilBlink = 0;
  private readonly plan: FleetPlan;
  private readonly rules: Rules;
  private readonly prices: Prices;
  private readonly random: Random;
  private readonly isSymmetric: boolean;
  private readonly trial: Round;

  constructor(plan: FleetPlan, random: Random, isSymmetric: boolean) {
    this.plan = plan;
    this.rules = plan.rules;
    this.prices = plan.prices;
    this.random = random;
    this.isSymmetric = isSymmetric;
    this.trial = new Round(plan.rules);
  }

  /** Only a position that costs less than `most` will do. */
  begin(job: number, most: number): void {
    this.count++;
    this.job = job;
    this.delivery = this.rules.partnerOf(job) > job ? this.rules.partnerOf(job) : NONE;
    this.round = undefined;
    this.price = most;
  }

  consider(round: Round): void {
    if (round.triedFor === this.count) return;
    round.triedFor = this.count;
    const { rules, prices, job, delivery } = this;
    const { vehicle } = round;
    if (round.served + (delivery < 0 ? 1 : 2) > vehicle.maxStops) return;
    if (rules.skillsLacking(vehicle, job) > 0) return;
    let base = round.isUsed ? 0 : vehicle.fixedCost;
    if (rules.hasPlainLoads) {
      const overload = round.cargo.overloadFrom(job);
      if (overload > 0) base += prices.overload * overload;
      if (base === Infinity || (base >= this.price && round.faults === 0)) return;
    }
    const isShort = round.size <= MOST_WALKED_STOPS;
    // It rides from the start through any reloads, which the segments do not follow.
    const isAboard = rules.aboard?.[job] === ABOARD.shipment;
    if (isAboard || prices.faultsOf(round) > 0 || (isShort && this.faultPrice < Infinity)) {
      this.tryByWalking(round, isShort || isAboard);
      return;
    }
    if (rules.homes && rules.homes[job] >= 0 && rules.homes[job] !== round.earlier) base += prices.change;
    if (delivery < 0) this.tryStop(round, base);
    else this.tryShipment(round, base);
    if (vehicle.reload) this.tryReloads(round, base, vehicle.reload.place);
  }

  /** Puts the job where it is best, if there is such a place. */
  finish(): boolean {
    const { round } = this;
    if (!round) return false;
    this.plan.save(round);
    this.insert(round, this.position, this.deliveryPosition, this.reloading);
    this.plan.place(this.job, round);
    return true;
  }

  private insert(round: Round, position: number, deliveryPosition: number, reloading: Reloading): void {
    const place = round.vehicle.reload?.place ?? 0;
    if (reloading === 'after') round.insertAfter(Math.max(position, deliveryPosition), place);
    if (deliveryPosition !== NONE) round.insertAfter(deliveryPosition, this.delivery);
    round.insertAfter(position, this.job);
    if (reloading === 'before') round.insertAfter(position, place);
    round.judge();
  }

  private offer(
    round: Round,
    price: number,
    position: number,
    deliveryPosition: number,
    reloading: Reloading,
  ): void {
    if (!(price < this.price)) return;
    // A job's only chance is never overlooked.
    if (this.round && this.blinkInterval > 0 && this.untilBlink-- <= 0) {
      this.untilBlink = this.random.below(2 * this.blinkInterval);
      return;
    }
    this.round = round;
    this.price = price;
    this.position = position;
    this.deliveryPosition = deliveryPosition;
    this.reloading = reloading;
  }

  private judge(round: Round, position: number, deliveryPosition: number, reloading: Reloading): void {
    const { trial, prices } = this;
    trial.copy(round);
    this.insert(trial, position, deliveryPosition, reloading);
    const faults = prices.faultsOf(trial) - prices.faultsOf(round);
    const forFaults = faults * (faults > 0 ? this.faultPrice : this.repairPrice);
    this.offer(round, prices.of(trial) - prices.of(round) + forFaults, position, deliveryPosition, reloading);
  }

  /** Segments say nothing of a broken round. In a long one, only the missing legs are tried. */
  private tryByWalking(round: Round, isEverywhere: boolean): void {
    for (let position = 0; position <= round.size; position++) {
      if (!isEverywhere && round.legs[position] < Infinity) continue;
      if (this.delivery < 0) this.judge(round, position, NONE, 'none');
      else
        for (let second = position; second <= (isEverywhere ? round.size : position); second++)
          this.judge(round, position, second, 'none');
    }
  }

  private tryStop(round: Round, base: number): void {
    const { rules, isSymmetric, job: stop } = this;
    const { costs, isTimed } = rules;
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
      let price = base + rate * (into + onward - legs[position]);
      if (costPerLength > 0) price += round.lengthPriceVia(position, stop, stop);
      if (price < this.price) {
        const timeInto = isTimed ? rules.timeOf(places[position], stop, into) : 0;
        const timeOnward = isTimed ? rules.timeOf(stop, next, onward) : 0;
        if (
          !isTimed ||
          this.leaving(stop, leaves[position] + timeInto) + timeOnward <= dueBy(deadlines[position + 1])
        )
          this.offerStop(round, position, price, into + onward - legs[position], timeInto, timeOnward);
      }
      into = isSymmetric ? onward : costs.between(next, stop);
    }
  }

  /** For a position that is in time, and priced by its detour alone. */
  private offerStop(
    round: Round,
    position: number,
    bound: number,
    detour: number,
    into: number,
    onward: number,
  ): void {
    const { rules, prices, job } = this;
    const { vehicle } = round;
    if (!rules.hasPlainLoads && !round.cargo.fitsStop(position, job)) return;
    if (!rules.lengths && round.travel + detour > withSlack(vehicle.maxDistance)) return;
    let price = bound;
    let isBound = rules.lengths !== undefined && vehicle.maxDistance < Infinity;
    if (rules.mindsDuration) {
      const duration = round.timeline.durationWith(position, job, into, onward);
      if (duration > withSlack(vehicle.maxDuration)) return;
      price +=
        vehicle.costPerTime * (duration - round.duration) +
        prices.ofOvertime(duration) -
        prices.ofOvertime(round.duration);
      isBound ||= vehicle.breaks.length > 0 || rules.windows !== undefined;
    }
    if (!isBound) this.offer(round, price, position, NONE, 'none');
    else if (price < this.price) this.judge(round, position, NONE, 'none');
  }

  /** For each position of the pickup, drives on with it for as long as it fits and makes nothing late. */
  private tryShipment(round: Round, base: number): void {
    const { rules, job: pickup, delivery } = this;
    const { costs, isTimed } = rules;
    const { places, legs, times, size, vehicle, cargo, timeline } = round;
    const { leaves, deadlines } = timeline;
    const rate = vehicle.costPerDistance;
    const isBound =
      rules.mindsDuration || vehicle.maxDistance < Infinity || hasAmount(rules.model, 'pickups', delivery);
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
        ? this.leaving(pickup, leaves[first] + rules.timeOf(places[first], pickup, into))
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
        if (whole < this.price) {
          const arrival =
            this.leaving(delivery, time + rules.timeOf(place, delivery, there)) +
            rules.timeOf(delivery, next, onward);
          if (!isTimed || arrival <= dueBy(deadlines[second + 1])) {
            if (isBound) this.judge(round, first, second, 'none');
            else this.offer(round, whole, first, second, 'none');
          }
        }
        if (second === size) break;
        const leg = second === first ? costs.between(pickup, next) : legs[second];
        price += rate * leg + rules.lengthPrice(vehicle, place, next);
        if (price >= this.price) break;
        if (isTimed) {
          time += second === first ? rules.timeOf(pickup, next, leg) : times[second];
          if (time > dueBy(deadlines[second + 1])) break;
          time = (next < rules.stops ? rules.beginAt(next, time) : time) + timeline.serviceAt(second + 1);
          if (time > withSlack(rules.latest[delivery])) break;
        }
        price -= rate * legs[second + 1] + round.lengthPriceAt(second + 1);
        place = next;
      }
    }
  }

  /** Tries the job as the first of a new trip, and as the last. */
  private tryReloads(round: Round, base: number, depot: number): void {
    const { job, delivery } = this;
    const { costs, isTimed, latest } = this.rules;
    const { places, legs, vehicle, timeline } = round;
    const last = delivery < 0 ? job : delivery;
    for (let position = 0; position <= round.lastPositionFor(job); position++) {
      if (isTimed && timeline.leaves[position] > withSlack(latest[job])) return;
      const [here, next] = [places[position], places[position + 1]];
      const between = costs.between(job, last) - legs[position];
      const before = costs.between(here, depot) + costs.between(depot, job) + costs.between(last, next);
      const after = costs.between(here, job) + costs.between(last, depot) + costs.between(depot, next);
      const second = delivery < 0 ? NONE : position;
      if (
        base + vehicle.costPerDistance * (before + between) + round.lengthPriceVia(position, depot, last) <
        this.price
      )
        this.judge(round, position, second, 'before');
      if (
        base + vehicle.costPerDistance * (after + between) + round.lengthPriceVia(position, job, depot) <
        this.price
      )
        this.judge(round, position, second, 'after');
    }
  }

  /** When a vehicle that arrives then leaves a stop. `Infinity` if it is late. */
  private leaving(stop: number, arrival: number): number {
    const begins = this.rules.beginAt(stop, arrival);
    return begins > withSlack(this.rules.latest[stop]) ? Infinity : begins + this.rules.services[stop];
  }
}

/** Finite, so that no arrival at `Infinity` meets it. */
function dueBy(deadline: number): number {
  return Math.min(withSlack(deadline), Number.MAX_VALUE);
}
