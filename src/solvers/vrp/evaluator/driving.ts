import { Distances } from '../../tsp/distances.js';
import type { Table } from '../model.js';

/** What legs cost, take and measure for the vehicles of one table and speed. */
export class Driving {
  /** The same object for all that share the table. */
  readonly costs: Distances;
  readonly durations: Distances | undefined;
  readonly lengths: Distances | undefined;
  /** The cost that is covered in a unit of time, where there are no durations. */
  readonly speed: number;
  private readonly speedFactor: number;

  constructor({ durations, lengths }: Table, costs: Distances, speed: number, speedFactor: number) {
    this.costs = costs;
    this.durations = durations && new Distances(durations);
    this.lengths = lengths && new Distances(lengths);
    this.speed = speed * speedFactor;
    this.speedFactor = speedFactor;
  }

  /** Whether a way through other stops may be quicker or shorter than the direct leg. */
  get mayHaveShortcuts(): boolean {
    return !this.costs.hasNoShortcuts || this.durations !== undefined || this.lengths !== undefined;
  }

  hasLeg(from: number, to: number): boolean {
    return this.costs.between(from, to) + (this.durations?.between(from, to) ?? 0) < Infinity;
  }

  /** How long a leg of this cost takes. */
  timeOf(from: number, to: number, cost: number): number {
    return this.durations ? this.durations.between(from, to) / this.speedFactor : cost / this.speed;
  }

  /** `Infinity` for a leg that does not exist. */
  timeBetween(from: number, to: number): number {
    const cost = this.costs.between(from, to);
    return cost < Infinity ? this.timeOf(from, to, cost) : Infinity;
  }

  lengthBetween(from: number, to: number): number {
    return (this.lengths ?? this.costs).between(from, to);
  }
}
