import { ABOARD, breakMark, type PlannedRound, withSlack } from '../model.js';
import { Cargo } from './cargo.js';
import { type Vehicle, WORK_PER_ROUND } from './rules.js';
import { type Observer, Sequence } from './sequence.js';
import { Timeline } from './timeline.js';

/** The evaluator: one vehicle's visits, what they cost and which rules they break. `judge` follows any change. */
export class Round extends Sequence {
  readonly timeline: Timeline = new Timeline(this);
  readonly cargo: Cargo = new Cargo(this);
  /** The costs of the legs that exist. */
  travel = 0;
  distance = 0;
  /** Right only where the rules mind it. */
  duration = 0;
  cost = 0;
  /** The visits that are stops. */
  served = 0;
  /** The position of the first reload, or of the end. */
  firstReload = 1;
  /** The position of the last reload, or of the start. */
  lastReload = 0;
  /** The jobs that an earlier plan gave to another round. */
  moved = 0;
  /** How many rules are broken, other than the capacity. That shipments are whole is the caller's care. */
  faults = 0;
  /** For a search: the iteration that last saved it, and the insertion that last tried it. */
  savedIn = -1;
  triedFor = -1;
  private planned: PlannedRound | undefined = undefined;

  get isLegal(): boolean {
    return this.faults === 0 && this.cargo.overload === 0;
  }

  assign(stops: readonly number[]): void {
    this.setVisits(stops);
    this.judge();
  }

  judge(observer?: Observer): void {
    const { rules, vehicle, timeline } = this;
    this.planned = undefined;
    this.faults = 0;
    // A last reload is added wherever one is due, but a round that is checked as it is given must list its own.
    if (vehicle.reload?.last && this.endsWithPickups()) {
      if (observer) observer.violation('unload', 1);
      else this.insertAfter(this.size, vehicle.reload.place);
    }
    const { size, legs } = this;
    rules.work += size + WORK_PER_ROUND;
    if (!this.isUsed) legs[0] = this.times[0] = 0;
    let travel = 0;
    for (let position = 0; position <= size; position++) {
      if (legs[position] < Infinity) travel += legs[position];
      else {
        this.faults++;
        observer?.violation('unreachable', 1, position < size ? this.stopAt(position + 1) : undefined);
      }
    }
    this.travel = travel;
    this.distance = vehicle.driving.lengths ? this.measure() : travel;
    this.served = size;
    this.firstReload = size + 1;
    this.lastReload = 0;
    if (rules.model.skills || rules.homes || vehicle.reload) this.checkStops(observer);
    if (this.served > vehicle.maxStops) {
      this.faults++;
      observer?.violation('maxStops', this.served - vehicle.maxStops);
    }
    if (this.distance > withSlack(vehicle.maxDistance)) {
      this.faults++;
      observer?.violation('maxDistance', this.distance - vehicle.maxDistance);
    }
    if (vehicle.maxTravelTime < Infinity) this.checkTravelTime(observer);
    this.cargo.update(observer);
    if (rules.isTimed) {
      timeline.update(observer);
      this.faults += timeline.faults;
      this.duration = timeline.finish - timeline.departure;
    }
    this.cost = this.isUsed ? this.costFor(vehicle) : 0;
  }

  /** At this vehicle's prices. */
  costFor({ fixedCost, costPerDistance, costPerLength, costPerTime }: Vehicle): number {
    return (
      fixedCost + costPerDistance * this.travel + costPerLength * this.distance + costPerTime * this.duration
    );
  }

  /** What it pays for the length of the leg after a position. */
  lengthPriceAt(position: number): number {
    const { rules, vehicle, places } = this;
    return this.isUsed ? rules.lengthPrice(vehicle, places[position], places[position + 1]) : 0;
  }

  /** What that price grows by, if the leg goes to `first` and on from `last`. The way between those is not counted. */
  lengthPriceVia(position: number, first: number, last: number): number {
    const { rules, vehicle, places } = this;
    return (
      rules.lengthPrice(vehicle, places[position], first) +
      rules.lengthPrice(vehicle, last, places[position + 1]) -
      this.lengthPriceAt(position)
    );
  }

  /** The first position that a stop may follow: the vehicle must have loaded its goods. */
  firstPositionFor(stop: number): number {
    return this.rules.needsReload(this.vehicle, stop) ? this.firstReload : 0;
  }

  /** The last position that it may follow: a demand that is aboard would be put down at a reload. */
  lastPositionFor(stop: number): number {
    return this.rules.aboard?.[stop] === ABOARD.demand ? this.firstReload - 1 : this.size;
  }

  /** Its visits, with the breaks among them. */
  toPlanned(): PlannedRound {
    if (this.planned) return this.planned;
    const { vehicle, earlier, timeline } = this;
    const stops: number[] = [];
    timeline.placeBreaks();
    for (let position = 0; position <= this.size; position++) {
      if (position > 0) stops.push(this.stopAt(position));
      for (let index = 0; index < vehicle.breaks.length; index++)
        if (timeline.breakAfter[index] === position) stops.push(breakMark(index));
    }
    this.planned = earlier < 0 ? { fleet: vehicle.fleet, stops } : { fleet: vehicle.fleet, stops, earlier };
    return this.planned;
  }

  private endsWithPickups(): boolean {
    const { rules, places } = this;
    for (let position = this.size; position > 0; position--) {
      if (places[position] >= rules.stops) return false;
      if (rules.collects(places[position])) return true;
    }
    return this.vehicle.underWay?.hasPickups === true;
  }

  private measure(): number {
    const { vehicle, places, legs, size } = this;
    let distance = 0;
    for (let position = 0; position <= size && this.isUsed; position++)
      if (legs[position] < Infinity)
        distance += vehicle.driving.lengthBetween(places[position], places[position + 1]);
    return distance;
  }

  private checkTravelTime(observer?: Observer): void {
    const { maxTravelTime } = this.vehicle;
    let time = 0;
    for (let position = 0; position <= this.size; position++) time += this.times[position];
    if (time <= withSlack(maxTravelTime)) return;
    this.faults++;
    observer?.violation('maxTravelTime', time - maxTravelTime);
  }

  private checkStops(observer?: Observer): void {
    const { rules, places, vehicle } = this;
    this.moved = 0;
    for (let position = 1; position <= this.size; position++) {
      const stop = places[position];
      if (stop >= rules.stops) {
        this.served--;
        this.firstReload = Math.min(this.firstReload, position);
        this.lastReload = position;
        continue;
      }
      if (
        vehicle.underWay &&
        (position <= this.firstPositionFor(stop) || position > this.lastPositionFor(stop))
      )
        this.faults++;
      if (rules.jobOf(stop) !== stop) continue;
      if (rules.homes && rules.homes[stop] >= 0 && rules.homes[stop] !== this.earlier) this.moved++;
      const lacking = rules.skillsLacking(vehicle, stop);
      if (lacking === 0) continue;
      this.faults++;
      observer?.violation('skills', lacking, stop);
    }
  }
}
