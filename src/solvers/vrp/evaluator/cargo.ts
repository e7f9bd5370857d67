import { ABOARD, withSlack } from '../model.js';
import type { Rules } from './rules.js';
import type { Observer, Sequence } from './sequence.js';

const NO_LOADS = new Float64Array(0);

/** A round's loads. A trip runs from the start or a reload to the next, and sets out with its stops' demands. */
export class Cargo {
  /** By how much the trips' peaks pass the capacity, added up. */
  overload = 0;
  /** With plain loads: the sum of the demands. */
  readonly totals: Float64Array;
  /** Otherwise, `dimensions` numbers for each position: the load on leaving, and its trip's peak up to and from there. */
  loads: Float64Array = NO_LOADS;
  private peaksBefore: Float64Array = NO_LOADS;
  private peaksAfter: Float64Array = NO_LOADS;
  /** Of those loads: what the next reload would put down, and the demands that the trip has yet to deliver. */
  private collected: Float64Array = NO_LOADS;
  private undelivered: Float64Array = NO_LOADS;
  private readonly rules: Rules;
  private readonly sequence: Sequence;
  private readonly dimensions: number;
  private readonly demands: Float64Array;
  private readonly pickups: Float64Array | undefined;

  constructor(sequence: Sequence) {
    const { model } = sequence.rules;
    this.rules = sequence.rules;
    this.sequence = sequence;
    this.dimensions = model.dimensions;
    this.demands = model.demands;
    this.pickups = model.pickups;
    this.totals = new Float64Array(model.dimensions);
  }

  update(observer?: Observer): void {
    const { dimensions, demands } = this;
    const { places, size, vehicle } = this.sequence;
    this.overload = 0;
    for (let dimension = 0; dimension < dimensions; dimension++) {
      if (!this.rules.hasPlainLoads) {
        this.follow(dimension, observer);
        continue;
      }
      let total = 0;
      for (let position = 1; position <= size; position++)
        total += demands[dimensions * places[position] + dimension];
      this.totals[dimension] = total;
      this.overload += excess(total, vehicle.capacity[dimension]);
    }
  }

  /** With plain loads: what a stop would add to the overload. */
  overloadFrom(stop: number): number {
    const { dimensions, totals, demands } = this;
    const { capacity } = this.sequence.vehicle;
    if (dimensions === 1) return excess(totals[0] + demands[stop], capacity[0]) - this.overload;
    let overload = 0;
    for (let dimension = 0; dimension < dimensions; dimension++)
      overload += excess(totals[dimension] + demands[dimensions * stop + dimension], capacity[dimension]);
    return overload - this.overload;
  }

  /** With plain loads: the overload that they would be for another vehicle. */
  overloadIn(capacity: readonly number[]): number {
    let overload = 0;
    for (let dimension = 0; dimension < this.dimensions; dimension++)
      overload += excess(this.totals[dimension], capacity[dimension]);
    return overload;
  }

  /**
   * Whether a job fits after a position, perhaps with a new reload beside it. A stop's demand rides up to there, and its
   * pickup from there on. A shipment is delivered at once.
   */
  fits(position: number, job: number, reloading: 'none' | 'before' | 'after'): boolean {
    const { dimensions, demands, pickups } = this;
    const isShipment = this.rules.partnerOf(job) >= 0;
    for (let dimension = 0; dimension < dimensions; dimension++) {
      const most = withSlack(this.sequence.vehicle.capacity[dimension]);
      const here = dimensions * position + dimension;
      const own = dimensions * job + dimension;
      const putDown = reloading === 'before' ? this.collected[here] : 0;
      const leftBehind = reloading === 'after' ? this.undelivered[here] : 0;
      const load = this.loads[here] - putDown - leftBehind;
      const before = reloading === 'before' ? load : this.peaksBefore[here] - leftBehind;
      const after = reloading === 'after' || isShipment ? load : this.peaksAfter[here] - putDown;
      if (before + demands[own] > most || (pickups && after + pickups[own] > most)) return false;
    }
    return true;
  }

  /** Whether the trips before and after the reload at a position would fit as one. */
  fitsWithout(position: number): boolean {
    const { dimensions } = this;
    for (let dimension = 0; dimension < dimensions; dimension++) {
      const here = dimensions * position + dimension;
      const first = this.peaksBefore[here - dimensions] + this.undelivered[here];
      const second = this.peaksAfter[here] + this.collected[here - dimensions];
      if (Math.max(first, second) > withSlack(this.sequence.vehicle.capacity[dimension])) return false;
    }
    return true;
  }

  /** Whether a shipment can ride on the leg after a position. */
  fitsShipment(position: number, delivery: number): boolean {
    const { dimensions, demands, loads } = this;
    for (let dimension = 0; dimension < dimensions; dimension++) {
      const load = loads[dimensions * position + dimension] + demands[dimensions * delivery + dimension];
      if (load > withSlack(this.sequence.vehicle.capacity[dimension])) return false;
    }
    return true;
  }

  private follow(dimension: number, observer?: Observer): void {
    const { rules, dimensions, demands, pickups, sequence } = this;
    const { places, size, vehicle } = sequence;
    if (this.loads.length < dimensions * places.length) {
      this.loads = new Float64Array(dimensions * places.length);
      this.peaksBefore = new Float64Array(this.loads.length);
      this.peaksAfter = new Float64Array(this.loads.length);
      this.collected = new Float64Array(this.loads.length);
      this.undelivered = new Float64Array(this.loads.length);
    }
    const { loads, peaksBefore, peaksAfter, collected, undelivered } = this;
    const hasShipments = (rules.partners ?? rules.aboard) !== undefined;
    let shipped = 0;
    for (let position = 1; rules.aboard && position <= size; position++)
      if (rules.aboard[places[position]] === ABOARD.shipment)
        shipped += demands[dimensions * places[position] + dimension];
    for (let first = 0, end = 1, trip = 0; first <= size; first = end++, trip++) {
      let ahead = 0;
      for (; end <= size && places[end] < rules.stops; end++)
        if (!(hasShipments && rules.isShipped(places[end])))
          ahead += demands[dimensions * places[end] + dimension];
      let load =
        shipped + ahead + (trip < vehicle.stowed.length ? (vehicle.stowed[trip]?.[dimension] ?? 0) : 0);
      let peak = load;
      let peakAt = first;
      for (let position = first; position < end; position++) {
        if (position > first) {
          const stop = places[position];
          const own = dimensions * stop + dimension;
          const change = (pickups ? pickups[own] : 0) - demands[own];
          load += change;
          if (hasShipments && rules.isShipped(stop))
            shipped += rules.partnerOf(stop) > stop ? change : -demands[own];
          else ahead -= demands[own];
        }
        if (load > peak) {
          peak = load;
          peakAt = position;
        }
        loads[dimensions * position + dimension] = load;
        peaksBefore[dimensions * position + dimension] = peak;
        undelivered[dimensions * position + dimension] = ahead;
        collected[dimensions * position + dimension] = load - shipped - ahead;
      }
      for (let position = end - 1; position >= first; position--) {
        if (loads[dimensions * position + dimension] > load) load = loads[dimensions * position + dimension];
        peaksAfter[dimensions * position + dimension] = load;
      }
      const over = excess(peak, vehicle.capacity[dimension]);
      this.overload += over;
      if (over > 0) observer?.violation('capacity', over, peakAt > 0 ? sequence.stopAt(peakAt) : undefined);
    }
  }
}

function excess(load: number, most: number): number {
  return load > most && load > withSlack(most) ? load - most : 0;
}
