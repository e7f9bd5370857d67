import type { Round } from './evaluator/round.js';
import type { Vehicle } from './evaluator/rules.js';
import { RELOAD } from './model.js';

/**
 * A round that grows only at its end, in constant time. The evaluator judges each job as the whole round of a vehicle
 * that sets out from the last stop, with what is left of its limits. That errs toward refusing, and proves nothing legal.
 */
export class OpenRound {
  readonly vehicle: Vehicle;
  readonly stops: number[] = [];
  private readonly rest: { -readonly [Key in keyof Vehicle]: Vehicle[Key] };
  /** As if all that the trip delivers and collects were on board at once, beside its largest shipment. */
  private room: number[];
  private readonly shipped: number[];
  private readonly trial: Round;

  /** Many may share one `trial`. */
  constructor(trial: Round, vehicle: Vehicle) {
    this.trial = trial;
    this.vehicle = vehicle;
    this.rest = { ...vehicle };
    this.room = [...vehicle.capacity];
    this.shipped = vehicle.capacity.map(() => 0);
  }

  /** Whether it can serve a job next and still end. With `isAdding`, it then does. */
  takes(job: number, isAdding: boolean): boolean {
    const { trial, rest, vehicle } = this;
    const { rules } = trial;
    const delivery = rules.partnerOf(job);
    const isFull = this.room.some(
      (room, dimension) =>
        this.amountOf(job, dimension) + (delivery < 0 ? this.shipped[dimension] : 0) > room,
    );
    if (rest.from > rules.latest[job] || (isFull && !vehicle.reload)) return false;
    const visits = delivery < 0 ? [job] : [job, delivery];
    if (isFull) visits.unshift(RELOAD);
    trial.become(rest);
    trial.assign(visits);
    if (trial.isLegal && isAdding) this.add(job, visits);
    return trial.isLegal;
  }

  private add(job: number, visits: readonly number[]): void {
    const { trial, rest, shipped } = this;
    const { rules, timeline, places } = trial;
    const { length } = visits;
    this.stops.push(...visits);
    if (visits[0] === RELOAD) {
      this.room = [...rest.capacity];
      shipped.fill(0);
    }
    for (let dimension = 0; dimension < shipped.length; dimension++) {
      const amount = this.amountOf(job, dimension);
      if (rules.partnerOf(job) < 0) this.room[dimension] -= amount;
      else shipped[dimension] = Math.max(shipped[dimension], amount);
    }
    for (let position = 0; position < length; position++) {
      rest.maxDistance -= rest.driving.lengthBetween(places[position], places[position + 1]);
      rest.maxTravelTime -= trial.times[position];
    }
    const { leaves, departure, breaksAhead } = timeline.progressAt(length);
    const hasPickups = trial.size > length;
    rest.start = places[length];
    rest.maxStops -= trial.served;
    rest.from = leaves;
    rest.breaks = breaksAhead;
    rest.underWay = { departure, isLoaded: false, hasPickups };
  }

  private amountOf(job: number, dimension: number): number {
    const { demands, pickups, dimensions } = this.trial.rules.model;
    return Math.max(
      demands[dimensions * job + dimension],
      pickups ? pickups[dimensions * job + dimension] : 0,
    );
  }
}
