import type { Random } from '../../../core/random.js';
import { Round } from '../evaluator/round.js';
import { dropReloads } from './exchanges.js';
import type { FleetPlan } from './fleet-plan.js';

/** As the position or the stop of a delivery, for a job of one stop. */
export const NONE = -1;
/** When so many positions wait for a walk, the most promising gets one, which tends to rule out the rest. */
const MOST_PENDING = 8;

/** Where a job's reload goes, if it brings one. */
export type Reloading = 'none' | 'before' | 'after';

class Option {
  round: Round | undefined = undefined;
  price = Infinity;
  position = 0;
  deliveryPosition = NONE;
  reloading: Reloading = 'none';

  set(round: Round, price: number, position: number, deliveryPosition: number, reloading: Reloading): void {
    this.round = round;
    this.price = price;
    this.position = position;
    this.deliveryPosition = deliveryPosition;
    this.reloading = reloading;
  }
}

/**
 * Keeps the cheapest of the positions that are offered for a job. Those that have only a lower bound wait, and are
 * walked in order of it until it passes the best true price.
 */
export class Choice {
  /** It overlooks about one good position in this many, which varies the plans. 0 overlooks none. */
  blinkInterval = 0;
  /** If finite, a position may break a rule at this price, in the hope that a later one mends it. */
  faultPrice = Infinity;
  /** Mending a fault is worth this much. */
  repairPrice = 0;
  job = 0;
  delivery = NONE;
  readonly best: Option = new Option();
  private readonly pending: Option[] = Array.from({ length: MOST_PENDING }, () => new Option());
  private pendingCount = 0;
  private untilBlink = 0;
  private readonly plan: FleetPlan;
  private readonly random: Random;
  private readonly trial: Round;

  constructor(plan: FleetPlan, random: Random) {
    this.plan = plan;
    this.random = random;
    this.trial = new Round(plan.rules);
  }

  /** Only a position that costs less than `most` will do. */
  begin(job: number, most: number): void {
    const partner = this.plan.rules.partnerOf(job);
    this.job = job;
    this.delivery = partner > job ? partner : NONE;
    this.best.round = undefined;
    this.best.price = most;
    this.pendingCount = 0;
  }

  /** For a position that is legal at exactly this price. */
  offer(round: Round, price: number, position: number, deliveryPosition: number, reloading: Reloading): void {
    const { best } = this;
    if (!(price < best.price)) return;
    // A job's only chance is never overlooked.
    if (best.round && this.blinkInterval > 0 && this.untilBlink-- <= 0)
      this.untilBlink = this.random.below(2 * this.blinkInterval);
    else best.set(round, price, position, deliveryPosition, reloading);
  }

  /** For a position that may be legal, at this price or more. */
  propose(
    round: Round,
    bound: number,
    position: number,
    deliveryPosition: number,
    reloading: Reloading,
  ): void {
    if (!(bound < this.best.price)) return;
    this.pending[this.pendingCount++].set(round, bound, position, deliveryPosition, reloading);
    if (this.pendingCount === MOST_PENDING) this.walkNext();
  }

  walk(round: Round, position: number, deliveryPosition: number, reloading: Reloading): void {
    const { trial } = this;
    const { prices } = this.plan;
    trial.copy(round);
    this.insert(trial, position, deliveryPosition, reloading);
    const faults = prices.faultsOf(trial) - prices.faultsOf(round);
    const forFaults = faults * (faults > 0 ? this.faultPrice : this.repairPrice);
    this.offer(round, prices.of(trial) - prices.of(round) + forFaults, position, deliveryPosition, reloading);
  }

  /** Whether any position so far will do. */
  isMade(): boolean {
    while (this.pendingCount > 0) this.walkNext();
    return this.best.round !== undefined;
  }

  /** Puts the job where it is best, if there is such a place. */
  apply(): boolean {
    if (!this.isMade()) return false;
    const { position, deliveryPosition, reloading } = this.best;
    const round = this.best.round as Round;
    this.plan.save(round);
    this.insert(round, position, deliveryPosition, reloading);
    this.plan.place(this.job, round);
    if (reloading !== 'none') dropReloads(this.plan, round);
    return true;
  }

  private walkNext(): void {
    const { pending } = this;
    let next = pending[0];
    for (let index = 1; index < this.pendingCount; index++)
      if (pending[index].price < next.price) next = pending[index];
    if (next.price < this.best.price)
      this.walk(next.round as Round, next.position, next.deliveryPosition, next.reloading);
    next.price = Infinity;
    for (let index = this.pendingCount - 1; index >= 0; index--) {
      const option = pending[index];
      if (option.price < this.best.price) continue;
      pending[index] = pending[--this.pendingCount];
      pending[this.pendingCount] = option;
    }
  }

  private insert(round: Round, position: number, deliveryPosition: number, reloading: Reloading): void {
    const place = round.vehicle.reload?.place ?? 0;
    if (reloading === 'after') round.insertAfter(Math.max(position, deliveryPosition), place);
    if (deliveryPosition !== NONE) round.insertAfter(deliveryPosition, this.delivery);
    round.insertAfter(position, this.job);
    if (reloading === 'before') round.insertAfter(position, place);
    round.judge();
  }
}
