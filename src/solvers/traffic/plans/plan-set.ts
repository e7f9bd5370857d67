import * as agentGraph from '../../../core/structures/agent-graph.js';
import { FIXED, type Fleet, PLAN_LENGTH, PRESENT, QUEUEING } from '../fleet.js';
import type { Floor } from '../floor/floor.js';
import { remainingCost } from '../guides/guidance.js';
import type { Guide } from '../guides/guides.js';
import * as settings from '../settings.js';
import type { Choices } from './choices.js';
import type { Region } from './region.js';

const { NONE } = agentGraph;
const { HORIZON, STEP } = settings;

/** How much of a robot's choices has been listed. Most robots get a plan that loses nothing, so those come first. */
const [NOTHING, GOOD_ONES, ALL] = [0, 1, 2];
/** A robot that has been kept from leaving a dead end for this many steps gets right of way, below that of any stuck one. */
const OUTBOUND = { stall: 3, precedence: 0.5 };
/** A robot's loss weighs more the longer it has stalled, up to a limit, and the nearer it is to its goal. */
const WEIGHT = { perStall: 0.05, mostStall: 64, nearness: 20 * STEP };

/** What one worker has made of a step. */
export interface Replanned {
  readonly robots: Int32Array;
  /** The plans of the whole fleet. Only those of `robots` are new. */
  readonly plans: Int32Array;
  /** For each of `robots`, its `remainingCost`. */
  readonly remaining: Float64Array;
}

/** The robots in one worker's region, with the choice that each has and how much it matters. */
export class PlanSet {
  readonly choices: Choices;
  readonly fleet: Fleet;
  readonly movable: number[] = [];
  /** For each robot, its range of the choices' ranking. */
  readonly firsts: Int32Array;
  readonly ends: Int32Array;
  readonly chosen: Int32Array;
  readonly weights: Float64Array;
  private readonly robots: number[] = [];
  private readonly remaining: number[] = [];
  private readonly guides: (Guide | undefined)[];
  private readonly listed: Uint8Array;

  constructor(floor: Floor, given: Fleet, guides: readonly Guide[], region: Region, choices: Choices) {
    const { traits, plans } = given;
    const count = traits.length;
    this.choices = choices;
    this.fleet = { ...given, plans: plans.slice(), precedence: given.precedence.slice() };
    this.firsts = new Int32Array(count);
    this.ends = new Int32Array(count);
    this.chosen = new Int32Array(count).fill(NONE);
    this.weights = new Float64Array(count).fill(1);
    this.guides = new Array(count).fill(undefined);
    this.listed = new Uint8Array(count);
    choices.begin(floor, this.fleet, region);
    for (let robot = 0; robot < count; robot++) {
      if (!(traits[robot] & PRESENT) || !region.has(plans[robot * PLAN_LENGTH] >> 2)) continue;
      const remaining = remainingCost(floor, given, guides[robot], robot);
      this.robots.push(robot);
      this.remaining.push(remaining);
      if (traits[robot] & FIXED) continue;
      this.movable.push(robot);
      if (remaining < Infinity && !(traits[robot] & QUEUEING))
        this.follow(floor, robot, guides[robot], remaining);
    }
  }

  /** The robot's present choice. Listing all its choices gives that a new number. */
  choiceOf(robot: number, needsAll: boolean): number {
    const { choices, chosen, listed } = this;
    if (listed[robot] === ALL || (listed[robot] !== NOTHING && !needsAll)) return chosen[robot];
    this.writePlan(robot);
    this.firsts[robot] = choices.count;
    choices.list(robot, this.guides[robot], needsAll ? Infinity : this.goodCostOf(robot));
    this.ends[robot] = choices.count;
    listed[robot] = needsAll ? ALL : GOOD_ONES;
    chosen[robot] = choices.present;
    return chosen[robot];
  }

  hasBest(robot: number): boolean {
    const choice = this.choiceOf(robot, false);
    const { costs, ranking } = this.choices;
    const mayMissBetter = this.listed[robot] !== ALL && costs[choice] > this.goodCostOf(robot);
    return !mayMissBetter && costs[choice] <= costs[ranking[this.firsts[robot]]];
  }

  result(): Replanned {
    for (const robot of this.movable) this.writePlan(robot);
    return {
      robots: Int32Array.from(this.robots),
      plans: this.fleet.plans,
      remaining: Float64Array.from(this.remaining),
    };
  }

  private follow({ graph: { spots }, waysOut }: Floor, robot: number, guide: Guide, remaining: number): void {
    const { plans, stalls, precedence } = this.fleet;
    const node = plans[robot * PLAN_LENGTH] >> 2;
    const { perStall, mostStall, nearness } = WEIGHT;
    this.guides[robot] = guide;
    this.weights[robot] =
      (1 + perStall * Math.min(stalls[robot], mostStall)) * Math.sqrt(nearness / (remaining + nearness));
    if (stalls[robot] < OUTBOUND.stall || waysOut[node] === NONE) return;
    if (guide.leastFrom(spots[waysOut[node]]) < guide.leastFrom(spots[node]))
      precedence[robot] ||= OUTBOUND.precedence;
  }

  private goodCostOf(robot: number): number {
    return this.guides[robot] ? STEP : 0;
  }

  private writePlan(robot: number): void {
    const choice = this.chosen[robot];
    if (choice === NONE) return;
    for (let step = 0; step < HORIZON; step++)
      this.fleet.plans[robot * PLAN_LENGTH + step + 1] = this.choices.poses[choice * HORIZON + step];
  }
}
