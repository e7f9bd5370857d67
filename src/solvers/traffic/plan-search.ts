import type { Random } from '../../core/random.js';
import * as agentGraph from '../../core/structures/agent-graph.js';
import { Heap } from '../../core/structures/heap.js';
import * as fleets from './fleet.js';
import type { Floor } from './floor.js';
import * as guiding from './guides.js';
import { type Reservations, SEVERAL } from './reservations.js';
import * as settings from './settings.js';

const { NONE, arcBetween } = agentGraph;
const { PLAN_LENGTH, TURNS } = fleets;
const { OFF_GUIDE } = guiding;
const { HORIZON, STEP, T } = settings;

const MOST_LABELS = 4096;
/** A label's `rest` while the robot is on its way. After that, it counts the steps that it still has to dwell. */
const TRAVELLING = -1;
/** What a step costs a robot without a goal, so that it stands still unless it is in the way. */
const IDLE_COST = STEP / 8;
const OFF_GUIDE_COST = 3 * STEP;
/** For a robot without a goal to take an arc from which no way leads back. */
const EXIT_COST = 100 * STEP;
const WAIT_COST = T.wait * STEP;
/** A loss counts for less the later it comes, since the plan may change before then. */
const DISCOUNTS = Float64Array.from({ length: PLAN_LENGTH }, (_, time) => 1 - T.disc * time);

/** What one step's searches have in common. */
export interface Scene {
  readonly floor: Floor;
  readonly fleet: fleets.Fleet;
  readonly reservations: Reservations;
  readonly random: Random;
  /** For each robot, its guide if it has one that serves. */
  readonly guides: readonly (guiding.Guide | undefined)[];
  /** For each robot, 1 if its plan may not be displaced. */
  readonly locks: Uint8Array;
  /** The nodes that this worker may use are those whose level is from `lowest` to below `highest`. */
  readonly levels: Uint16Array | Int32Array;
  readonly lowest: number;
  readonly highest: number;
}

/**
 * Finds one robot's plan by Dijkstra's method over poses and times. A plan's cost is the time that it loses against the
 * robot's guide. It may displace the plans of a few other robots, at a price.
 */
export class PlanSearch {
  pushCost = 0;
  /** The first time at which another robot may be displaced. */
  earliestPush = 1;
  mostPushes = 1;
  /** The cost of the plan that was found last, without the price of its pushes. */
  cost = 0;
  private readonly scene: Scene;
  private readonly heap: Heap = new Heap();
  private readonly poses: Int32Array = new Int32Array(MOST_LABELS);
  private readonly times: Int32Array = new Int32Array(MOST_LABELS);
  private readonly parents: Int32Array = new Int32Array(MOST_LABELS);
  private readonly rests: Int32Array = new Int32Array(MOST_LABELS);
  /** The guide's cost from the label's pose. */
  private readonly values: Int32Array = new Int32Array(MOST_LABELS);
  private readonly pushed: Int32Array = new Int32Array(MOST_LABELS);
  private readonly pushes: Int32Array = new Int32Array(MOST_LABELS);
  private readonly costs: Float64Array = new Float64Array(MOST_LABELS);
  /** The best label so far, by a hash of its pose and time. Stale entries are told by what they point to. */
  private readonly known: Int16Array = new Int16Array(MOST_LABELS);
  private labels = 0;
  private robot = 0;
  private guide: guiding.Guide | undefined;
  private bound = 0;

  constructor(scene: Scene) {
    this.scene = scene;
  }

  /** The cost of the robot's present plan. */
  measure(robot: number): number {
    const { floor, fleet } = this.scene;
    this.begin(robot);
    for (let time = 1; time < PLAN_LENGTH; time++) {
      const pose = fleet.plans[robot * PLAN_LENGTH + time];
      const from = this.poses[time - 1] >> 2;
      this.write(time, time - 1, pose, from === pose >> 2 ? NONE : arcBetween(floor.graph, from, pose >> 2));
    }
    return Math.min(this.costs[HORIZON], EXIT_COST);
  }

  /** Writes the best plan that costs less than `bound` over the robot's own, which must not be reserved. */
  find(robot: number, bound: number): boolean {
    const { heap, poses, times, rests } = this;
    const { floor, fleet } = this.scene;
    const { starts } = floor.graph;
    const { heads } = floor.graph;
    const turns = (fleet.traits[robot] & TURNS) > 0;
    this.begin(robot);
    this.bound = bound;
    heap.size = 0;
    let label = 0;
    for (; times[label] < HORIZON; label = heap.pop()) {
      const pose = poses[label];
      const node = pose >> 2;
      const blocker = this.scene.reservations.ownerOf(node, times[label] + 1);
      if (this.mayUse(label, node, node, NONE)) {
        this.offer(label, pose, NONE, blocker);
        if (turns) {
          this.offer(label, 4 * node + ((pose + 1) & 3), NONE, blocker);
          this.offer(label, 4 * node + ((pose + 3) & 3), NONE, blocker);
        }
      }
      for (let arc = starts[node]; arc < starts[node + 1] && rests[label] <= 0; arc++) {
        if ((turns && floor.headings[arc] !== (pose & 3)) || !this.mayUse(label, node, heads[arc], arc))
          continue;
        this.offer(
          label,
          4 * heads[arc] + (pose & 3),
          arc,
          this.scene.reservations.blocker(node, heads[arc], arc, times[label] + 1),
        );
      }
      if (heap.size === 0) return false;
    }
    this.cost = this.costs[label];
    for (; label > 0; label = this.parents[label])
      fleet.plans[robot * PLAN_LENGTH + times[label]] = poses[label];
    return true;
  }

  private begin(robot: number): void {
    const { fleet, guides } = this.scene;
    const pose = fleet.plans[robot * PLAN_LENGTH];
    this.robot = robot;
    this.guide = guides[robot];
    this.labels = 1;
    this.poses[0] = pose;
    this.pushed[0] = NONE;
    this.rests[0] = this.guide ? TRAVELLING : 0;
    this.values[0] = this.guide ? this.valueOf(this.guide, pose) : 0;
  }

  private valueOf(guide: guiding.Guide, pose: number): number {
    return guide.costs[guide.find(this.scene.floor.graph.spots[pose >> 2]) + (pose & 3)];
  }

  /** Outside its worker's nodes, a robot may only make the steps that it had planned. So no two workers' plans collide. */
  private mayUse(label: number, from: number, to: number, arc: number): boolean {
    const { floor, fleet } = this.scene;
    const { crossings } = floor.graph;
    const isCrossing = arc !== NONE && crossings.length > 0 && crossings[2 * arc] !== NONE;
    if (
      this.isOwn(from) &&
      this.isOwn(to) &&
      (!isCrossing || (this.isOwn(crossings[2 * arc]) && this.isOwn(crossings[2 * arc + 1])))
    )
      return true;
    const planned = this.robot * PLAN_LENGTH + this.times[label];
    return fleet.plans[planned] >> 2 === from && fleet.plans[planned + 1] >> 2 === to;
  }

  private isOwn(node: number): boolean {
    const { levels, lowest, highest } = this.scene;
    return levels[node] >= lowest && levels[node] < highest;
  }

  private offer(parent: number, pose: number, arc: number, blocker: number): void {
    const { poses, times, costs, pushes, pushed, known, pushCost } = this;
    const label = this.labels;
    const time = times[parent] + 1;
    let count = pushes[parent];
    if (blocker !== NONE) {
      if (blocker === SEVERAL || this.scene.locks[blocker] || time < this.earliestPush) return;
      if (blocker !== pushed[parent] && ++count > this.mostPushes) return;
    }
    if (label === MOST_LABELS) return;
    this.write(label, parent, pose, arc);
    if (costs[label] >= this.bound) return;
    const key = costs[label] + count * pushCost;
    const hash = Math.imul(pose * PLAN_LENGTH + time, 0x9e3779b1) >>> 20;
    const rival = known[hash];
    const isRival = rival < label && poses[rival] === pose && times[rival] === time;
    if (isRival && costs[rival] + pushes[rival] * pushCost <= key) return;
    known[hash] = this.labels++;
    pushes[label] = count;
    pushed[label] = blocker === NONE ? pushed[parent] : blocker;
    // Of equally good labels the latest goes first, and chance picks among those.
    this.heap.push(label, key + NOISE * (this.scene.random.fraction() - time));
  }

  /** Makes `label` the end of a step from `parent`. */
  private write(label: number, parent: number, pose: number, arc: number): void {
    const { guide, rests, values } = this;
    const { floor, fleet } = this.scene;
    const time = this.times[parent] + 1;
    const isWaiting = pose === this.poses[parent];
    let loss: number;
    if (guide && rests[parent] === TRAVELLING) {
      const value = isWaiting ? values[parent] : this.valueOf(guide, pose);
      const cost = arc !== NONE ? floor.costs[arc] : isWaiting ? WAIT_COST : STEP;
      if (value !== OFF_GUIDE) loss = Math.max(cost + value - values[parent], 0);
      else loss = arc !== NONE && floor.exits[arc] ? Infinity : OFF_GUIDE_COST;
      values[label] = value !== OFF_GUIDE ? value : values[parent] + STEP;
      rests[label] = pose >> 2 === fleet.goals[this.robot] ? fleet.dwells[this.robot] : TRAVELLING;
    } else {
      if (arc !== NONE && floor.exits[arc]) loss = fleet.goals[this.robot] === NONE ? EXIT_COST : Infinity;
      else loss = isWaiting ? 0 : IDLE_COST;
      rests[label] = Math.max(rests[parent] - 1, 0);
    }
    this.poses[label] = pose;
    this.times[label] = time;
    this.parents[label] = parent;
    this.costs[label] = this.costs[parent] + DISCOUNTS[time] * loss;
  }
}
const NOISE = T.noise;
