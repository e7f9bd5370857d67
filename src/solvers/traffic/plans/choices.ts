import { doubled } from '../../../core/arrays.js';
import * as agentGraph from '../../../core/structures/agent-graph.js';
import * as fleets from '../fleet.js';
import * as crowding from '../floor/crowding.js';
import * as floors from '../floor/floor.js';
import * as guides from '../guides/guides.js';
import * as settings from '../settings.js';
import type { Region } from './region.js';

const { NONE } = agentGraph;
const { pressureAt } = crowding;
const { PLAN_LENGTH, TURNS } = fleets;
const { NO_HEADING, turnsBetween } = floors;
const { OFF_GUIDE } = guides;
const { HORIZON, STEP } = settings;

/** In place of the steps that a robot has to dwell, while it is on its way. */
const TRAVELLING = -1;
/** What a move costs a robot without a goal, so that it stands still unless it is in the way. */
const IDLE_COST = STEP / 8;
const OFF_GUIDE_COST = 3 * STEP;
/** For a robot without a goal to take an arc from which no way leads back. */
const EXIT_COST = 100 * STEP;
/** A robot without a heading has too many plans to list. Past this many beginnings, it only follows its guide or stops. */
const MOST_BEGINNINGS = 32;
/** A wait on the way uses up this many times as many. */
const BEGINNINGS_PER_WAIT = 8;
/** A loss counts for less the later it comes, since the plan may change before then. */
const DISCOUNT_PER_STEP = 0.03;
const DISCOUNTS = Float64Array.from({ length: PLAN_LENGTH }, (_, time) => 1 - DISCOUNT_PER_STEP * time);
const IMPATIENCE = { least: 1.6, perStall: 0.4, mostStall: 8 };

/**
 * How many times over a step spent standing counts as lost. Within a short plan, waiting looks cheaper than going round,
 * and without this, dense traffic comes to a stop.
 */
export function impatienceOf({ stalls }: fleets.Fleet, robot: number): number {
  return IMPATIENCE.least + IMPATIENCE.perStall * Math.min(stalls[robot], IMPATIENCE.mostStall);
}

/**
 * Lists the plans among which each robot chooses in one step. Of plans that visit the same nodes at the same times, it
 * keeps the one that turns best. A plan's cost is the time that it loses against the robot's guide.
 */
export class Choices {
  /** `HORIZON` poses for each choice. */
  poses: Int32Array = new Int32Array(256 * HORIZON);
  costs: Float32Array = new Float32Array(256);
  /** Each robot's range of this has its choices, cheapest first. */
  ranking: Int32Array = new Int32Array(256);
  count = 0;
  /** Of the robot that was listed last, the choice that visits the nodes of its present plan. */
  present = 0;
  private floor!: floors.Floor;
  private fleet!: fleets.Fleet;
  private region!: Region;
  private guide: guides.Guide | undefined;
  private robot = 0;
  private first = 0;
  private limit = 0;
  private impatience = 0;
  private turns = false;
  private avoidsCrowds = false;
  /** Where the robot stands. */
  private pressure = 0;
  private readonly plan: Int32Array = new Int32Array(PLAN_LENGTH);

  begin(floor: floors.Floor, fleet: fleets.Fleet, region: Region): void {
    [this.floor, this.fleet, this.region, this.count] = [floor, fleet, region, 0];
  }

  /** Adds the robot's choices that cost at most `limit`. Without a guide, it has no aim but to stand still. */
  list(robot: number, guide: guides.Guide | undefined, limit: number): void {
    const { fleet } = this;
    const pose = fleet.plans[robot * PLAN_LENGTH];
    this.robot = robot;
    this.limit = limit;
    this.impatience = impatienceOf(fleet, robot);
    this.guide = guide;
    this.avoidsCrowds = guide !== undefined && fleet.precedence[robot] === 0;
    this.pressure = pressureAt(this.floor, pose >> 2);
    this.first = this.count;
    this.turns = (fleet.traits[robot] & TURNS) > 0;
    const rest = pose >> 2 === fleet.goals[robot] ? 1 + fleet.dwells[robot] : guide ? TRAVELLING : 0;
    this.extend(0, pose, guide ? guide.find(this.floor.graph.spots[pose >> 2]) : 0, rest, 0, 1, true);
  }

  /**
   * Lists the plans that go on from a pose just reached. `position` is its node's in the guide, and `rest` how long the
   * robot has to stay. While `isPresent`, the plan so far is the present one, which is always listed.
   */
  private extend(
    time: number,
    pose: number,
    position: number,
    rest: number,
    cost: number,
    beginnings: number,
    isPresent: boolean,
  ): void {
    const { floor, fleet, region, turns, robot } = this;
    const { starts, heads, spots } = floor.graph;
    const { plans, horizon } = fleet;
    const node = pose >> 2;
    const guide = rest === TRAVELLING ? this.guide : undefined;
    // Outside its worker's region, a robot makes only the steps that it had planned, so workers' plans never collide.
    const isOwn = region.has(node);
    let departure = time;
    while (isPresent && departure < horizon && plans[robot * PLAN_LENGTH + departure + 1] >> 2 === node)
      departure++;
    const stays = isPresent && departure === horizon;
    if (isOwn || stays || time === horizon) this.finish(time, pose, position, guide, cost, stays);
    if (time === horizon) return;
    const plannedHead = isPresent && !stays ? plans[robot * PLAN_LENGTH + departure + 1] >> 2 : NONE;
    const value = guide ? guide.costs[position + (pose & 3)] : 0;
    const breadth = turns ? 1 : beginnings * (starts[node + 1] - starts[node] + 1);
    let hasFollowed = false;
    for (let arc = starts[node]; arc < starts[node + 1]; arc++) {
      const head = heads[arc];
      const heading = turns ? floor.headings[arc] : 0;
      const least = Math.max(turnsBetween(pose, heading), rest);
      if (heading === NO_HEADING || (time + least >= horizon && head !== plannedHead)) continue;
      const next = guide ? guide.find(spots[head]) : 0;
      const nextValue = guide ? guide.costs[next + heading] : 0;
      const isOff = value === OFF_GUIDE || nextValue === OFF_GUIDE;
      const facingValue = guide && !isOff ? guide.costs[position + heading] : value;
      const isAstray = !guide || isOff;
      const loss = isAstray
        ? this.lossAstray(arc, isOff)
        : Math.max(floor.costs[arc] + nextValue - facingValue, 0);
      let isAllowed = isOwn && this.mayTake(arc, isAstray);
      let most = horizon - time - 1;
      if (breadth > MOST_BEGINNINGS && time > 0) {
        isAllowed &&= !hasFollowed && guide !== undefined && loss < STEP / 2;
        hasFollowed ||= isAllowed;
        most = 0;
      }
      const nextRest =
        rest !== TRAVELLING ? 0 : head === fleet.goals[robot] ? fleet.dwells[robot] : TRAVELLING;
      for (let delay = 0; time + delay < horizon; delay++) {
        const isPlanned = head === plannedHead && time + delay === departure;
        if (!isPlanned && (!isAllowed || delay < least || delay > most)) continue;
        const arrival = time + delay + 1;
        const standing = guide ? Math.max(delay * STEP + facingValue - value, 0) : 0;
        const total =
          cost +
          this.impatience * DISCOUNTS[time] * standing +
          DISCOUNTS[arrival] * loss +
          (delay < rest ? EXIT_COST : 0);
        if (total > this.limit && !isPlanned) continue;
        this.stand(time, arrival - 1, pose, heading);
        this.plan[arrival] = 4 * head + heading;
        this.extend(
          arrival,
          4 * head + heading,
          next,
          nextRest,
          total,
          breadth * (delay > 0 && !turns ? BEGINNINGS_PER_WAIT : 1),
          isPlanned,
        );
      }
    }
  }

  /** What a move costs for which no guide gives a cost. */
  private lossAstray(arc: number, hasGuide: boolean): number {
    if (this.floor.exits[arc]) return EXIT_COST;
    return hasGuide ? OFF_GUIDE_COST : IDLE_COST;
  }

  /** A robot with a goal never leaves its guide by an arc from which no way leads back. */
  private mayTake(arc: number, isAstray: boolean): boolean {
    const { floor, fleet, region } = this;
    const { heads, crossings } = floor.graph;
    if (!region.has(heads[arc]) || (isAstray && floor.exits[arc] && fleet.goals[this.robot] !== NONE))
      return false;
    if (crossings.length === 0 || crossings[2 * arc] === NONE) return true;
    return region.has(crossings[2 * arc]) && region.has(crossings[2 * arc + 1]);
  }

  /** Writes the steps after `from` up to `to`, in which the robot turns to a heading and then waits. */
  private stand(from: number, to: number, pose: number, heading: number): void {
    const { plan } = this;
    for (let time = from + 1; time <= to; time++) plan[time] = (pose & ~3) + heading;
    if (from < to && ((heading - pose) & 3) === 2) plan[from + 1] = (pose & ~3) + ((pose + 1) & 3);
  }

  /** Adds the plan that stays on its node from `time` on. */
  private finish(
    time: number,
    pose: number,
    position: number,
    guide: guides.Guide | undefined,
    costSoFar: number,
    isPresent: boolean,
  ): void {
    const left = this.fleet.horizon - time;
    let heading = pose & 3;
    let cost = costSoFar;
    if (guide && left > 0) {
      const { costs } = guide;
      for (let other = 0; other < 4 && this.turns; other++)
        if (turnsBetween(pose, other) <= left && costs[position + other] < costs[position + heading])
          heading = other;
      cost +=
        this.impatience *
        DISCOUNTS[time] *
        Math.max(left * STEP + costs[position + heading] - costs[position + (pose & 3)], 0);
    }
    if (cost > this.limit && !isPresent) return;
    if (this.avoidsCrowds) cost += pressureAt(this.floor, pose >> 2) - this.pressure;
    this.stand(time, HORIZON, pose, heading);
    const choice = this.count++;
    if (choice === this.costs.length)
      [this.poses, this.costs, this.ranking] = [
        doubled(this.poses),
        doubled(this.costs),
        doubled(this.ranking),
      ];
    const { poses, costs, ranking, plan, first } = this;
    for (let step = 0; step < HORIZON; step++) poses[choice * HORIZON + step] = plan[step + 1];
    costs[choice] = cost;
    let rank = choice;
    for (; rank > first && costs[ranking[rank - 1]] > cost; rank--) ranking[rank] = ranking[rank - 1];
    ranking[rank] = choice;
    if (isPresent) this.present = choice;
  }
}
