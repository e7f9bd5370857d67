import type { Round } from '../evaluator/round.js';
import { SEARCH } from './settings.js';

/** What the search minimises: the true cost, and terms that steer it. */
export class Prices {
  /** For each unit over a capacity. `Infinity` makes that a fault. */
  overload = Infinity;
  /** For each unit of time by which a round is longer than `target`. */
  overtime = 0;
  target = Infinity;
  /** Prizes count this many times. */
  prizeFactor = 1;
  readonly change: number;

  constructor(change: number) {
    this.change = change;
  }

  of(round: Round): number {
    const overload = this.overload < Infinity ? this.overload * round.cargo.overload : 0;
    return round.cost + this.change * round.moved + overload + this.ofOvertime(round.duration);
  }

  ofOvertime(duration: number): number {
    const over = duration - this.target;
    return over > 0 ? this.overtime * over * (1 + over / (SEARCH.balance.doubling * this.target)) : 0;
  }

  faultsOf(round: Round): number {
    return round.faults + (this.overload === Infinity && round.cargo.overload > 0 ? 1 : 0);
  }
}
