import type { Round } from '../evaluator/round.js';
import type { Rules } from '../evaluator/rules.js';
import { Sequence } from '../evaluator/sequence.js';
import type { PlannedRound, Solution } from '../model.js';
import type { Objective } from '../objective.js';
import { Prices } from './prices.js';
import { Vehicles } from './vehicles.js';

/** A round as it was when the iteration began. */
interface Saved {
  round: Round;
  readonly sequence: Sequence;
  price: number;
  cost: number;
  isOverloaded: boolean;
}

/** A plan under a search. The changes of an iteration end in `commit` or `undo`. */
export class FleetPlan {
  readonly objective: Objective;
  readonly rules: Rules;
  readonly vehicles: Vehicles;
  readonly prices: Prices;
  /** Those that the search may serve. */
  readonly jobs: readonly number[];
  readonly roundOf: (Round | undefined)[];
  /** The rounds that this iteration has changed. */
  readonly touched: Round[] = [];
  /** No round is opened past this number. */
  mostRounds = Infinity;
  /** These are as of the last commit. */
  readonly unserved: number[] = [];
  readonly positionOf: Int32Array;
  missed: number[] = [];
  cost = 0;
  used = 0;
  overloaded = 0;
  private forgone = 0;
  /** Each job's index in `unserved`, or -1. */
  private readonly slots: Int32Array;
  private readonly saved: Saved[] = [];
  /** The jobs that this iteration has put in or taken out. */
  private readonly handled: number[] = [];
  private readonly handledIn: Int32Array;
  private readonly isLeaving: Uint8Array;
  private readonly tally: Int32Array;
  private iteration = 1;

  constructor(objective: Objective, jobs: readonly number[]) {
    const { rules } = objective;
    this.objective = objective;
    this.rules = rules;
    this.jobs = jobs;
    this.vehicles = new Vehicles(rules);
    this.prices = new Prices(objective.changeCost);
    this.roundOf = new Array(rules.stops).fill(undefined);
    this.positionOf = new Int32Array(rules.stops);
    this.slots = new Int32Array(rules.stops);
    this.handledIn = new Int32Array(rules.stops);
    this.isLeaving = new Uint8Array(rules.places);
    this.tally = new Int32Array(objective.levels);
  }

  restore(planned: readonly PlannedRound[]): void {
    const { rounds } = this.vehicles;
    this.vehicles.restore(planned);
    this.roundOf.fill(undefined);
    for (const round of rounds) this.claim(round);
    this.slots.fill(-1);
    this.unserved.length = 0;
    for (const job of this.jobs) if (!this.roundOf[job]) this.slots[job] = this.unserved.push(job) - 1;
    const { cost, shortfall = [] } = this.objective.solutionOf(planned, false);
    this.missed = shortfall.slice(0, this.objective.levels);
    this.cost = cost;
    this.forgone = rounds.reduce((rest, round) => rest - this.costOf(round), cost);
    this.used = planned.length;
    this.overloaded = 0;
  }

  isUnserved(job: number): boolean {
    return this.slots[job] >= 0;
  }

  isTouched(round: Round): boolean {
    return round.savedIn === this.iteration;
  }

  mayOpen(): boolean {
    if (this.mostRounds === Infinity) return true;
    let { used } = this;
    for (let index = 0; index < this.touched.length; index++)
      used += Number(this.touched[index].isUsed) - Number(this.saved[index].sequence.isUsed);
    return used < this.mostRounds;
  }

  /** Comes before any change to a round. */
  save(round: Round): void {
    if (this.isTouched(round)) return;
    round.savedIn = this.iteration;
    const index = this.touched.push(round) - 1;
    this.saved[index] ??= {
      round,
      sequence: new Sequence(this.rules),
      price: 0,
      cost: 0,
      isOverloaded: false,
    };
    const saved = this.saved[index];
    saved.round = round;
    saved.sequence.copy(round);
    saved.price = this.prices.of(round);
    saved.cost = this.costOf(round);
    saved.isOverloaded = round.cargo.overload > 0;
  }

  /** Gives a round other visits. No job may enter or leave the plan this way. */
  assign(round: Round, stops: readonly number[]): void {
    this.save(round);
    round.assign(stops);
    for (const stop of stops) if (stop >= 0) this.roundOf[stop] = round;
  }

  /** Notes that a job is now in a round, or in none. */
  place(job: number, round: Round | undefined): void {
    const partner = this.rules.partnerOf(job);
    this.roundOf[job] = round;
    if (partner > job) this.roundOf[partner] = round;
    if (this.handledIn[job] !== this.iteration) this.handled.push(job);
    this.handledIn[job] = this.iteration;
  }

  /** Takes out the jobs from `first` to `last`, but for those from `gap` up to `gapEnd`, and adds them to `removed`. */
  remove(round: Round, first: number, last: number, removed: number[], gap = 0, gapEnd = 0): void {
    const { rules, isLeaving } = this;
    const before = removed.length;
    this.save(round);
    for (let position = first; position <= last; position++) {
      const stop = round.places[position];
      if ((position >= gap && position < gapEnd) || stop >= rules.stops || isLeaving[stop]) continue;
      const job = rules.jobOf(stop);
      this.place(job, undefined);
      this.mark(job, 1);
      removed.push(job);
    }
    round.removeMarked(isLeaving);
    for (let index = before; index < removed.length; index++) this.mark(removed[index], 0);
    round.judge();
    if (round.served === 0 && round.size > 0) round.assign([]);
  }

  /** What the changes have added to the rounds' prices. */
  priceChange(): number {
    let change = 0;
    for (let index = 0; index < this.touched.length; index++)
      change += this.prices.of(this.touched[index]) - this.saved[index].price;
    return change;
  }

  /** The same with prizes, but `Infinity` for a fault or a worse choice of jobs, and `-Infinity` for a better one. */
  change(): number {
    if (this.hasFaults()) return Infinity;
    const { tally, rules } = this;
    let change = this.priceChange();
    tally.fill(0);
    for (const job of this.handled) {
      const lost = this.lossOf(job);
      if (lost === 0) continue;
      const level = this.objective.levelOf[job];
      if (level >= 0) tally[level] += lost;
      else change += lost * this.prices.prizeFactor * rules.prizeOf(job);
    }
    for (let level = 0; level < tally.length; level++) if (tally[level] !== 0) return tally[level] * Infinity;
    return change;
  }

  hasFaults(): boolean {
    for (const round of this.touched) if (this.prices.faultsOf(round) > 0) return true;
    return false;
  }

  commit(): void {
    const { unserved, slots } = this;
    for (let index = 0; index < this.touched.length; index++) {
      const { round, sequence, cost, isOverloaded } = this.saved[index];
      this.cost += this.costOf(round) - cost;
      this.used += Number(round.isUsed) - Number(sequence.isUsed);
      this.overloaded += Number(round.cargo.overload > 0) - Number(isOverloaded);
      this.claim(round);
    }
    for (const job of this.handled) {
      const lost = this.lossOf(job);
      if (lost === 0) continue;
      const level = this.objective.levelOf[job];
      const prize = level < 0 ? lost * this.rules.prizeOf(job) : 0;
      if (level >= 0) this.missed[level] += lost;
      this.cost += prize;
      this.forgone += prize;
      if (lost > 0) slots[job] = unserved.push(job) - 1;
      else {
        const last = unserved[unserved.length - 1];
        unserved[slots[job]] = last;
        slots[last] = slots[job];
        slots[job] = -1;
        unserved.pop();
      }
    }
    this.finish();
  }

  undo(): void {
    for (const job of this.handled) this.place(job, undefined);
    for (let index = 0; index < this.touched.length; index++) {
      const { round, sequence } = this.saved[index];
      round.copy(sequence);
      round.judge();
      this.claim(round);
    }
    this.finish();
  }

  longest(): number {
    let longest = 0;
    for (const { duration } of this.vehicles.rounds) longest = Math.max(longest, duration);
    return longest;
  }

  shortfall(): readonly number[] {
    return this.rules.model.balance ? [...this.missed, this.longest()] : this.missed;
  }

  /** Also rids `cost` of the rounding that it has gathered. */
  toSolution(): Solution {
    const used = this.vehicles.rounds.filter(({ isUsed }) => isUsed);
    this.cost = used.reduce((sum, round) => sum + this.costOf(round), this.forgone);
    // A round may be left with nothing but reloads, which no vehicle should set out for.
    const useful = used.filter(
      ({ served, size, vehicle }) => served > 0 || size === 0 || vehicle.underWay?.hasPickups,
    );
    return {
      cost: useful.reduce((sum, round) => sum + this.costOf(round), this.forgone),
      exact: false,
      rounds: useful.map((round) => round.toPlanned()),
      shortfall: [...this.shortfall()],
    };
  }

  private costOf(round: Round): number {
    return round.cost + this.prices.change * round.moved;
  }

  /** 1 if this iteration has dropped a job, and -1 if it has gained it. */
  private lossOf(job: number): number {
    return (this.roundOf[job] ? 0 : 1) - (this.slots[job] >= 0 ? 1 : 0);
  }

  private mark(job: number, value: number): void {
    this.isLeaving[job] = value;
    if (this.rules.partnerOf(job) > job) this.isLeaving[this.rules.partnerOf(job)] = value;
  }

  private claim(round: Round): void {
    const { roundOf, positionOf } = this;
    const { places, size } = round;
    for (let position = 1; position <= size; position++) {
      if (places[position] >= positionOf.length) continue;
      roundOf[places[position]] = round;
      positionOf[places[position]] = position;
    }
  }

  private finish(): void {
    this.iteration++;
    while (this.touched.length > 0) this.touched.pop();
    while (this.handled.length > 0) this.handled.pop();
  }
}
