import type { Random } from '../../../core/random.js';
import { uses } from '../model.js';
import { dropUnprofitable, dropWorst } from './drops.js';
import { dropReloads, refit } from './exchanges.js';
import type { FleetPlan } from './fleet-plan.js';
import { Insertion } from './insertion.js';
import type { Neighbourhood } from './neighbourhood.js';
import { Ruin } from './ruin.js';
import { SEARCH } from './settings.js';

/** A key for each stop, and the lowest is inserted first. Without keys, the stops stay shuffled. */
type InsertionOrder = ArrayLike<number> | undefined;

/** One step of a search: it removes strings of neighbouring stops and inserts them again. Others judge the result. */
export class RuinAndRecreate {
  readonly insertion: Insertion;
  readonly farthestFirst: Float64Array;
  /** Optional jobs come last. */
  readonly urgentFirst: Int32Array;
  /** What a usual leg costs. */
  usualPrice = 0;
  private readonly plan: FleetPlan;
  private readonly random: Random;
  private readonly ruin: Ruin;
  private readonly neighbours: Neighbourhood['neighbours'];
  /** Each as many times as its weight. */
  private readonly orders: InsertionOrder[];
  private readonly isFew: boolean;
  private readonly boldness: number;
  private readonly hasPrizes: boolean;
  private readonly hasReloads: boolean;
  /** Whether a stop more can make a round cheaper or legal. */
  private readonly hasShortcuts: boolean;

  constructor(plan: FleetPlan, neighbourhood: Neighbourhood, random: Random) {
    const { model } = plan.rules;
    const { demands, pickups, dimensions, earliest, latest } = model;
    const { fromStart } = neighbourhood;
    this.plan = plan;
    this.random = random;
    this.neighbours = neighbourhood.neighbours;
    this.ruin = new Ruin(plan, neighbourhood, random);
    this.insertion = new Insertion(plan, random, neighbourhood.isSymmetric);
    this.isFew = model.stops <= SEARCH.fewStops;
    this.boldness =
      this.isFew || plan.vehicles.kinds.length > 1 || plan.rules.isTimed ? 1 : SEARCH.plainBoldness;
    this.hasPrizes = uses(model, 'prizes');
    this.hasReloads = uses(model, 'reload');
    this.hasShortcuts = !('points' in model.tables[0].costs) || uses(model, 'durations');
    this.farthestFirst = fromStart.map((cost) => -cost);
    this.urgentFirst = plan.objective.levelOf.map((_, stop) => plan.objective.rankOf(stop));
    const heaviestFirst = fromStart.map((_, stop) =>
      dimensions > 0 ? -demands[dimensions * stop] - (pickups?.[dimensions * stop] ?? 0) : 0,
    );
    const tightestFirst = latest.map((time, stop) => Math.min(time - earliest[stop], Number.MAX_VALUE));
    const repeat = (order: InsertionOrder, weight: number): InsertionOrder[] => new Array(weight).fill(order);
    this.orders = [
      ...repeat(heaviestFirst, SEARCH.orders.heaviest),
      ...repeat(this.farthestFirst, SEARCH.orders.farthest),
      ...repeat(fromStart, SEARCH.orders.nearest),
      ...repeat(tightestFirst, latest.some(Number.isFinite) ? SEARCH.orders.tightestWindow : 0),
      ...repeat(undefined, SEARCH.orders.shuffled),
    ];
  }

  /** Changes the plan. Returns false once it is clear that the change adds more than `allowance`. */
  vary(allowance: number): boolean {
    const { plan, random, ruin, insertion } = this;
    const { vehicles, unserved } = plan;
    const isRetrying = unserved.length > 0 && this.happens(SEARCH.chances.retry);
    const isCluster = isRetrying && this.happens(SEARCH.chances.cluster);
    const seed =
      isRetrying && (isCluster || random.below(2) === 0) ? random.pick(unserved) : random.pick(plan.jobs);
    const waiting: number[] = [];
    ruin.removeStrings(seed, waiting);
    if (isCluster ? random.below(2) === 0 : this.happens(this.boldness * SEARCH.chances.emptyRound))
      ruin.empty(plan.roundOf[seed] ?? plan.touched[0], waiting);
    if (isCluster && vehicles.rounds.length > 0 && random.below(2) === 0)
      ruin.empty(random.pick(vehicles.rounds), waiting);
    if ((vehicles.kinds.length > 1 || plan.rules.homes) && this.happens(SEARCH.chances.changeVehicle))
      ruin.changeVehicle(waiting);
    if (isRetrying && !isCluster) this.addUnserved(seed, waiting);
    this.sort(waiting);
    if (isCluster) waiting.unshift(...this.clusterAround(seed));
    const isDaring = this.hasShortcuts && (this.isFew || isCluster) && this.happens(SEARCH.chances.dare);
    insertion.choice.faultPrice = isDaring ? 2 * random.fraction() * this.usualPrice : Infinity;
    insertion.choice.blinkInterval = this.isFew ? random.pick(SEARCH.blinks.forFew) : SEARCH.blinks.usual;
    const greed =
      this.hasPrizes && (isCluster || this.happens(SEARCH.chances.overpay)) ? 1 / (1 - random.fraction()) : 1;
    const isOpening =
      isCluster || this.happens(this.isFew ? SEARCH.chances.dare : this.boldness * SEARCH.chances.openRound);
    // As a rule insertions only add cost, so a plan that is too dear already stays so.
    const mayStopEarly = !isRetrying && !this.hasPrizes && !(this.hasShortcuts && this.isFew);
    for (let index = 0; index < waiting.length; index++) {
      const job = waiting[index];
      if (index === 0 && isOpening && this.open(job)) continue;
      const isPlaced = this.insert(job, greed);
      if (mayStopEarly && (!isPlaced || plan.priceChange() > allowance)) return false;
    }
    if (this.hasShortcuts && this.isFew)
      for (const job of waiting) if (!plan.roundOf[job]) this.insert(job, greed);
    this.tidy(isRetrying || this.hasPrizes);
    return true;
  }

  /** Changes the plan, and offers it all the unserved jobs. Returns those left out, unless `isHopeless` ends it. */
  squeeze(isHopeless: (left: readonly number[]) => boolean): number[] | undefined {
    const { plan, random, insertion } = this;
    const waiting = [...plan.unserved];
    this.ruin.removeStrings(random.pick(random.below(2) === 0 ? plan.unserved : plan.jobs), waiting);
    if (plan.vehicles.kinds.length > 1 && this.happens(SEARCH.chances.changeVehicle))
      this.ruin.changeVehicle(waiting);
    this.sort(waiting);
    insertion.choice.faultPrice = Infinity;
    insertion.choice.blinkInterval = SEARCH.blinks.usual;
    const left: number[] = [];
    for (const job of waiting)
      if (!this.insert(job, 1) && left.push(job) && isHopeless(left)) return undefined;
    this.tidy(false);
    return left;
  }

  /**
   * Puts a job where it adds least: in a neighbour's round or a new one, and failing that in any. An optional one
   * may cost `greed` times its prize.
   */
  insert(job: number, greed: number): boolean {
    const { plan, insertion } = this;
    const { vehicles, rules, roundOf } = plan;
    const most = greed === Infinity ? Infinity : greed * plan.prices.prizeFactor * rules.prizeOf(job);
    insertion.begin(job, most);
    const neighbours = this.neighbours[job];
    for (
      let index = 0, asked = Math.min(neighbours.length, SEARCH.neighbours.asked);
      index < asked;
      index++
    ) {
      const round = roundOf[neighbours[index]];
      if (round !== undefined && round.triedFor !== insertion.count) insertion.consider(round);
    }
    if (rules.homes && rules.homes[job] >= 0) insertion.consider(vehicles.rounds[rules.homes[job]]);
    const isEverywhere = this.isFew || rules.partners || plan.prices.overtime > 0;
    if ((isEverywhere && plan.used <= SEARCH.fewStops) || (most === Infinity && !insertion.choice.isMade())) {
      for (const round of vehicles.rounds) if (round.isUsed) insertion.consider(round);
    } else for (const round of plan.touched) if (round.isUsed) insertion.consider(round);
    if (plan.mayOpen()) {
      for (const kind of vehicles.kinds) {
        const idle = vehicles.idle(kind);
        if (idle) insertion.consider(idle);
      }
    }
    return insertion.choice.apply();
  }

  /** Starts a round with a job whatever that costs, as its neighbours may make it pay. */
  private open(job: number): boolean {
    const { plan, insertion } = this;
    const idle = plan.vehicles.anyIdle(this.random);
    insertion.begin(job, Infinity);
    if (idle) insertion.consider(idle);
    return insertion.choice.apply();
  }

  private happens(chance: number): boolean {
    return this.random.fraction() < chance;
  }

  private sort(waiting: number[]): void {
    const { plan, random } = this;
    random.shuffle(waiting);
    const order = random.pick(this.orders);
    if (order) sortFew(waiting, order);
    const isRanked = plan.objective.levels > 1 || this.hasPrizes;
    if (isRanked && !this.happens(SEARCH.chances.ignorePriority)) sortFew(waiting, this.urgentFirst);
  }

  /** Some of the unserved jobs near `seed`, and a few from anywhere. */
  private addUnserved(seed: number, waiting: number[]): void {
    const { plan, random } = this;
    const most = waiting.length + random.between(1, SEARCH.retries.single);
    if (plan.isUnserved(seed)) waiting.push(seed);
    const offer = (job: number): void => {
      if (waiting.length < most && plan.isUnserved(job) && !waiting.includes(job)) waiting.push(job);
    };
    for (const stop of this.neighbours[seed]) if (random.below(3) > 0) offer(plan.rules.jobOf(stop));
    for (let tries = 0; tries < SEARCH.retries.single; tries++) offer(random.pick(plan.unserved));
  }

  /** Unserved jobs, outwards from `seed`. Each is a neighbour of one before it. */
  private clusterAround(seed: number): number[] {
    const { plan, random } = this;
    const most = random.between(2, 2 * Math.min(plan.unserved.length, SEARCH.retries.cluster / 2));
    const cluster = new Set([seed]);
    for (const job of cluster) {
      for (const stop of this.neighbours[job])
        if (cluster.size < most && plan.isUnserved(plan.rules.jobOf(stop)))
          cluster.add(plan.rules.jobOf(stop));
    }
    return [...cluster];
  }

  private tidy(mayDrop: boolean): void {
    const { plan } = this;
    for (let index = plan.touched.length - 1; index >= 0; index--) {
      const round = plan.touched[index];
      if (mayDrop && round.size <= SEARCH.mostWalkedStops)
        while (plan.prices.faultsOf(round) > 0 && dropWorst(plan, round, this.random));
      if (this.hasPrizes && !(this.isFew && this.happens(SEARCH.chances.overpay)))
        dropUnprofitable(plan, round);
      if (this.hasReloads) dropReloads(plan, round);
      if (plan.vehicles.kinds.length > 1 && plan.rules.hasPlainLoads && round.size > 0) refit(plan, round);
    }
  }
}

/** An insertion sort, which on a dozen stops is several times faster than `sort`. */
function sortFew(stops: number[], keys: ArrayLike<number>): void {
  for (let index = 1; index < stops.length; index++) {
    const stop = stops[index];
    let hole = index;
    for (; hole > 0 && keys[stops[hole - 1]] > keys[stop]; hole--) stops[hole] = stops[hole - 1];
    stops[hole] = stop;
  }
}
