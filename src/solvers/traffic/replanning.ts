import { Random } from '../../core/random.js';
import type { Steps } from '../../core/steps.js';
import { arcBetween, NONE } from '../../core/structures/agent-graph.js';
import type { Budget } from '../budget.js';
import { FIXED, type Fleet, PLAN_LENGTH, PRESENT } from './fleet.js';
import type { Floor } from './floor.js';
import { type Part, remainingCost } from './guidance.js';
import type { Guide } from './guides.js';
import { PlanSearch, type Scene } from './plan-search.js';
import type { Reservations } from './reservations.js';
import { HORIZON, STEP, T } from './settings.js';

/** With no limit, a step makes this many attempts for each robot, after the first. */
const USUAL_ATTEMPTS = 8;
/** The most robots that one with right of way may displace, directly or through others. */
const LONGEST_CHAIN = 128;
const ATTEMPTS_PER_CLOCK_READING = 8;

/** What one worker has made of a step. */
export interface Replanned {
  readonly robots: Int32Array;
  /** The plans of the whole fleet. Only those of `robots` are new. */
  readonly plans: Int32Array;
  /** For each of `robots`, its `remainingCost`. */
  readonly remaining: Float64Array;
}

/** Bands of equal distance from a landmark, with equally many robots. They lie elsewhere in each step. */
function regionOf(
  { landmarks }: Floor,
  { traits, plans, time }: Fleet,
  { index, count }: Part,
): Pick<Scene, 'levels' | 'lowest' | 'highest'> {
  const levels = landmarks[time % landmarks.length];
  if (count === 1) return { levels, lowest: 0, highest: 2 ** 30 };
  const sorted = Int32Array.from(traits.keys())
    .filter((robot) => traits[robot] & PRESENT)
    .map((robot) => levels[plans[robot * PLAN_LENGTH] >> 2])
    .sort();
  // A lone robot must not always stand on the border, so that moves about, and now and then is gone.
  const shift = new Random(time).between(-3, 3);
  const border = (band: number): number =>
    band === 0 ? 0 : band === count ? 2 ** 30 : sorted[Math.floor((band * sorted.length) / count)] + shift;
  return { levels, lowest: border(index), highest: border(index + 1) };
}

/**
 * Improves the plans by annealing. In one attempt a robot takes a new plan, those that it displaces take theirs, and so
 * on, as in PIBT. The attempt is undone if one finds none or the sum is too much worse, so the plans are always legal.
 */
export class Replanning {
  private readonly scene: Scene;
  private readonly search: PlanSearch;
  private readonly robots: number[] = [];
  private readonly remaining: number[] = [];
  private readonly movable: number[] = [];
  /** `NaN` until it is needed. */
  private readonly costs: Float64Array;
  private readonly weights: Float64Array;
  /** The robots of the present attempt, with their plans and costs before it. */
  private readonly chain: Int32Array = new Int32Array(LONGEST_CHAIN + HORIZON + 1);
  private readonly oldPlans: Int32Array = new Int32Array(this.chain.length * PLAN_LENGTH);
  private readonly oldCosts: Float64Array = new Float64Array(this.chain.length);
  private length = 0;

  /** `reservations` must be empty. */
  constructor(
    floor: Floor,
    given: Fleet,
    allGuides: readonly Guide[],
    reservations: Reservations,
    part: Part,
    seed: number,
  ) {
    const fleet = { ...given, plans: given.plans.slice() };
    const { traits, plans, stalls } = fleet;
    const region = regionOf(floor, fleet, part);
    const guides = new Array<Guide | undefined>(traits.length).fill(undefined);
    const locks = new Uint8Array(traits.length).fill(1);
    this.costs = new Float64Array(traits.length).fill(Number.NaN);
    this.weights = new Float64Array(traits.length);
    for (let robot = 0; robot < traits.length; robot++) {
      if (!(traits[robot] & PRESENT)) continue;
      reservations.assign(plans, robot, robot);
      const level = region.levels[plans[robot * PLAN_LENGTH] >> 2];
      if (level < region.lowest || level >= region.highest) continue;
      const remaining = remainingCost(floor, fleet, allGuides[robot], robot);
      this.robots.push(robot);
      this.remaining.push(remaining);
      if (traits[robot] & FIXED) continue;
      this.movable.push(robot);
      locks[robot] = 0;
      if (remaining < Infinity) guides[robot] = allGuides[robot];
      this.weights[robot] =
        (1 + T.grow * Math.min(stalls[robot], 64)) *
        (remaining < Infinity ? ((100 * STEP) / (remaining + T.y * STEP + STEP)) ** T.near : 1);
    }
    const random = new Random(seed + 2 ** 32 * ((fleet.time * part.count + part.index) % 2 ** 20));
    this.scene = { floor, fleet, reservations, random, guides, locks, ...region };
    this.search = new PlanSearch(this.scene);
  }

  /** Each robot gets an attempt, those with right of way several, and the rest go to robots that lose time. */
  *run(budget: Budget): Steps<Replanned> {
    const { movable } = this;
    const { fleet, random } = this.scene;
    random.shuffle(movable);
    const urgent = movable.filter((robot) => fleet.precedence[robot] > 0);
    const queue = [...urgent, ...urgent, ...urgent, ...movable];
    for (let index = 0; index < queue.length && !budget.isLate; index++) {
      this.attempt(queue[index], 0);
      if (index % ATTEMPTS_PER_CLOCK_READING === 0 && budget.shouldPause()) yield;
    }
    budget.restart(USUAL_ATTEMPTS * movable.length);
    const began = budget.shareSpent;
    for (let index = 0, skipped = 0; skipped < movable.length; index = (index + 1) % movable.length) {
      if (this.costOf(movable[index]) === 0) skipped++;
      else if (budget.spend()) {
        skipped = 0;
        this.attempt(movable[index], (T.temp * STEP * (1 - budget.shareSpent)) / (1 - began));
        if (budget.iterations % ATTEMPTS_PER_CLOCK_READING === 0 && budget.shouldPause()) yield;
      } else break;
    }
    return {
      robots: Int32Array.from(this.robots),
      plans: fleet.plans,
      remaining: Float64Array.from(this.remaining),
    };
  }

  private costOf(robot: number): number {
    if (Number.isNaN(this.costs[robot])) this.costs[robot] = this.search.measure(robot);
    return this.costs[robot];
  }

  private attempt(first: number, temperature: number): void {
    const { search, chain, costs, weights } = this;
    const { fleet, random, locks, reservations } = this.scene;
    const { precedence } = fleet;
    if (this.costOf(first) === 0) return;
    const hasRightOfWay = precedence[first] > 0;
    const mostRobots = hasRightOfWay ? LONGEST_CHAIN : T.chain;
    // What the robots of the chain that have no plan yet may cost together.
    let allowance = -temperature * Math.log(1 - random.fraction()) + 1e-6;
    this.length = 0;
    allowance += this.lift(first);
    let placed = 0;
    for (; placed < this.length; placed++) {
      const robot = chain[placed];
      let bound = hasRightOfWay ? Infinity : allowance / weights[robot];
      if (robot === first ? hasRightOfWay : precedence[robot] > precedence[first])
        bound = Math.min(bound, costs[robot] + (robot === first ? -1e-6 : 1e-6));
      search.pushCost = T.push * STEP * random.fraction();
      search.earliestPush = robot === first ? random.between(1, 3) : 1;
      search.mostPushes = this.length >= mostRobots ? 0 : random.between(1, T.victims);
      if (!search.find(robot, bound)) break;
      costs[robot] = search.cost;
      allowance += this.displace(robot) - weights[robot] * search.cost;
      reservations.assign(fleet.plans, robot, robot);
      locks[robot] = 1;
    }
    for (let index = 0; index < placed; index++) locks[chain[index]] = 0;
    if (placed < this.length) this.undo(placed);
  }

  /** Takes a robot's plan out of the reservations, and gives its weighted cost. */
  private lift(robot: number): number {
    const { fleet, reservations } = this.scene;
    const index = this.length++;
    this.chain[index] = robot;
    this.oldCosts[index] = this.costOf(robot);
    for (let time = 0; time < PLAN_LENGTH; time++)
      this.oldPlans[index * PLAN_LENGTH + time] = fleet.plans[robot * PLAN_LENGTH + time];
    reservations.assign(fleet.plans, robot, NONE);
    return this.weights[robot] * this.oldCosts[index];
  }

  /** Lifts the plans that collide with the robot's, and gives their weighted cost. */
  private displace(robot: number): number {
    const { floor, fleet, reservations } = this.scene;
    let sum = 0;
    for (let time = 1; time < PLAN_LENGTH; time++) {
      const from = fleet.plans[robot * PLAN_LENGTH + time - 1] >> 2;
      const to = fleet.plans[robot * PLAN_LENGTH + time] >> 2;
      const blocker = reservations.blocker(
        from,
        to,
        from === to ? NONE : arcBetween(floor.graph, from, to),
        time,
      );
      if (blocker !== NONE) sum += this.lift(blocker);
    }
    return sum;
  }

  private undo(placed: number): void {
    const { chain, oldPlans } = this;
    const { fleet, reservations } = this.scene;
    for (let index = 0; index < placed; index++) reservations.assign(fleet.plans, chain[index], NONE);
    for (let index = 0; index < this.length; index++) {
      const robot = chain[index];
      for (let time = 1; time < PLAN_LENGTH; time++)
        fleet.plans[robot * PLAN_LENGTH + time] = oldPlans[index * PLAN_LENGTH + time];
      this.costs[robot] = this.oldCosts[index];
      reservations.assign(fleet.plans, robot, robot);
    }
  }
}
