import type { Random } from '../../../core/random.js';
import type { Steps } from '../../../core/steps.js';
import * as agentGraph from '../../../core/structures/agent-graph.js';
import { drawAllowance } from '../../annealing.js';
import type { Budget } from '../../budget.js';
import * as fleets from '../fleet.js';
import * as settings from '../settings.js';
import { impatienceOf } from './choices.js';
import type { PlanSet, Replanned } from './plan-set.js';
import * as reserving from './reservations.js';

const { NONE } = agentGraph;
const { PLAN_LENGTH } = fleets;
const { SEVERAL } = reserving;
const { HORIZON, STEP } = settings;

/** With no limit, a step makes this many attempts for each robot, after the first. */
const USUAL_ATTEMPTS = 8;
const ATTEMPTS_PER_CLOCK_READING = 8;
/** How many times one attempt may displace a robot: in the first pass, in annealing, and for a robot with right of way. */
const PUSHES = { first: 16, annealing: 30, urgent: 256 };
const TRIES_PER_ROBOT = 2;
/** In annealing, a plan that displaces somebody is passed over with this chance, so that attempts differ. */
const SKIP_CHANCE = 0.3;
/** Costs that differ by less are equal. */
const ROUNDING = 1e-3;
const LOCKED = 2 ** 30;

/**
 * Improves the plans by annealing. In one attempt a robot takes a new plan, the one that it displaces takes another, and
 * so on, with backtracking as in PIBT. Only whole chains are kept, so the plans are legal whenever time runs out.
 */
export class Replanning {
  private readonly set: PlanSet;
  private readonly reservations: reserving.Reservations;
  private readonly random: Random;
  /** The last attempt that displaced each robot and how often it did, or `LOCKED` for one that cannot be displaced now. */
  private readonly triedIn: Int32Array;
  private readonly tries: Uint8Array;
  private attempts = 0;
  private pushesLeft = 0;
  /** That of the robot that began the attempt. */
  private precedence = 0;
  private skipChance = 0;

  constructor(set: PlanSet, reservations: reserving.Reservations, random: Random) {
    this.set = set;
    this.reservations = reservations;
    this.random = random;
    this.triedIn = new Int32Array(set.chosen.length).fill(LOCKED);
    this.tries = new Uint8Array(set.chosen.length);
    for (const robot of set.movable) this.triedIn[robot] = 0;
    reservations.reset(set.fleet);
  }

  *run(budget: Budget): Steps<Replanned> {
    const { set, random } = this;
    const { movable, fleet } = set;
    random.shuffle(movable);
    const urgent = movable.filter((robot) => fleet.precedence[robot] > 0);
    for (const [index, robot] of [...urgent, ...movable].entries()) {
      if (!set.hasBest(robot)) this.attempt(robot, 0, false);
      if (index % ATTEMPTS_PER_CLOCK_READING === 0 && budget.shouldPause()) yield;
      if (budget.isLate && index >= urgent.length + ATTEMPTS_PER_CLOCK_READING) return set.result();
    }
    budget.restart(USUAL_ATTEMPTS * movable.length);
    const shareLeft = 1 - budget.shareSpent;
    for (let index = 0, content = 0; content < movable.length; index = (index + 1) % movable.length) {
      const robot = movable[index];
      content = set.hasBest(robot) ? content + 1 : 0;
      if (content > 0) continue;
      const temperature = (STEP * impatienceOf(fleet, robot) * (1 - budget.shareSpent)) / shareLeft;
      if (!budget.spend()) break;
      this.attempt(robot, drawAllowance(temperature, random), true);
      if (budget.iterations % ATTEMPTS_PER_CLOCK_READING === 0 && budget.shouldPause()) yield;
    }
    return set.result();
  }

  /** `slack` is how much worse the plans may become. A robot with right of way takes any gain, whatever others lose. */
  private attempt(robot: number, slack: number, isAnnealing: boolean): void {
    const { set, reservations } = this;
    const { choices } = set;
    const isUrgent = set.fleet.precedence[robot] > 0;
    // A stalled robot has to see its detours at once: in a jam, time may run out before the annealing begins.
    const choice = set.choiceOf(robot, isAnnealing || isUrgent || set.fleet.stalls[robot] > 0);
    this.attempts++;
    this.precedence = set.fleet.precedence[robot];
    this.pushesLeft = isUrgent ? PUSHES.urgent : isAnnealing ? PUSHES.annealing : PUSHES.first;
    this.skipChance = isAnnealing ? SKIP_CHANCE : 0;
    reservations.assign(choices.poses, choice * HORIZON, NONE);
    const isReplaced = isUrgent
      ? this.replace(robot, Infinity, choices.costs[choice] - ROUNDING)
      : this.replace(robot, slack + ROUNDING, Infinity);
    if (!isReplaced) reservations.assign(choices.poses, choice * HORIZON, robot);
  }

  /** Gives a robot whose plan has been freed another, which costs it at most `most`. If it finds none, nothing has changed. */
  private replace(robot: number, slack: number, most: number): boolean {
    const { set, reservations, triedIn, tries, attempts } = this;
    const { choices } = set;
    const node = set.fleet.plans[robot * PLAN_LENGTH] >> 2;
    const old = set.chosen[robot];
    const weight = set.weights[robot];
    const allowance = slack + weight * choices.costs[old];
    tries[robot] = triedIn[robot] === attempts ? tries[robot] + 1 : 1;
    triedIn[robot] = LOCKED;
    for (
      let rank = set.firsts[robot], end = set.ends[robot];
      rank < end && set.chosen[robot] === old;
      rank++
    ) {
      const choice = choices.ranking[rank];
      const left = allowance - weight * choices.costs[choice];
      if (left < 0 || choices.costs[choice] > most) break;
      const blocker = choice === old ? SEVERAL : reservations.blocker(node, choices.poses, choice * HORIZON);
      if (blocker === NONE) reservations.assign(choices.poses, choice * HORIZON, robot);
      else if (blocker === SEVERAL || !this.mayPush(blocker) || !this.push(robot, choice, blocker, left))
        continue;
      set.chosen[robot] = choice;
    }
    triedIn[robot] = attempts;
    return set.chosen[robot] !== old;
  }

  private mayPush(robot: number): boolean {
    const triedIn = this.triedIn[robot];
    const isFresh =
      triedIn < this.attempts || (triedIn === this.attempts && this.tries[robot] < TRIES_PER_ROBOT);
    return isFresh && this.pushesLeft > 0 && this.random.fraction() >= this.skipChance;
  }

  /** Reserves a choice if its blocker finds another plan. One with more precedence must not lose by that. */
  private push(robot: number, choice: number, blocker: number, slack: number): boolean {
    const { set, reservations } = this;
    const { choices } = set;
    const displaced = set.choiceOf(blocker, true);
    this.pushesLeft--;
    reservations.assign(choices.poses, displaced * HORIZON, NONE);
    reservations.assign(choices.poses, choice * HORIZON, robot);
    if (
      this.replace(
        blocker,
        slack,
        set.fleet.precedence[blocker] > this.precedence ? choices.costs[displaced] : Infinity,
      )
    )
      return true;
    reservations.assign(choices.poses, choice * HORIZON, NONE);
    reservations.assign(choices.poses, displaced * HORIZON, blocker);
    return false;
  }
}
