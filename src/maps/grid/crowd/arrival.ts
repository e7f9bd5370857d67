import { lengthOf } from '../../exact-math.js';
import { isInSight } from '../arrays/sight.js';
import { GoalRegion } from '../search/goals.js';
import { FLAG, GOAL, STATE, TICKS_PER_SECOND } from './agents.js';
import type { Corridors } from './corridor.js';
import { lineAt } from './floor.js';
import { MOST_NEIGHBOURS } from './neighbours.js';
import type { Scene } from './scene.js';

/** The share of the ground that a settled group covers. */
const DENSITY = 0.65;
/** Bodies with a smaller gap touch. */
const TOUCHING = 0.15;
/** After so many ticks without progress, an agent settles beside its group or near its goal, and is stuck elsewhere. */
const PATIENCE = { settling: 1.5 * TICKS_PER_SECOND, stuck: 10 * TICKS_PER_SECOND };
/** In a queue that moves somewhere near it, an agent's patience lasts this many times as long. */
const QUEUE_PATIENCE = 12;
/** It is also stuck if it loses its route this often without getting any farther than before. */
const MOST_SETBACKS = 40;
/** Progress is half a cell, or for a slow agent what it walks in half a second. */
const PROGRESS = 0.5;
/** A follower plans again when its target has moved by this share of the way that is left, and at least by a cell. */
const TARGET_DRIFT = 0.25;
/** Within this distance it walks straight at a target that it can see, and needs no route. */
const CHASING_RANGE = 12;

/** Decides when agents have arrived or are stuck, and keeps followers on their targets. */
export class Arrival {
  private readonly scene: Scene;
  private readonly corridors: Corridors;
  /** For each group, the sum of the squared radii of those that have settled, as of a tick. */
  private readonly settled: Map<number, number> = new Map();
  private settledAt = -1;

  constructor(scene: Scene, corridors: Corridors) {
    this.scene = scene;
    this.corridors = corridors;
  }

  /** For an agent that is moving along a route. */
  judge(slot: number): void {
    const { scene, corridors } = this;
    const { agents } = scene;
    const left = corridors.leftOf(slot);
    this.noteProgress(slot, left);
    const isStalled = agents.stalled[slot] > PATIENCE.settling;
    if (agents.goalKind[slot] !== GOAL.agent && corridors.isOnLastSegment(slot)) {
      const distance = lengthOf(agents.endX[slot] - agents.x[slot], agents.endY[slot] - agents.y[slot]);
      if (distance < 0.02 || (isStalled && distance < 1)) {
        scene.setState(slot, STATE.arrived);
        return;
      }
    }
    if (this.touchesSettled(slot) && (isStalled || this.isAmongGroup(slot)))
      scene.setState(slot, STATE.arrived);
    else if (agents.stalled[slot] > PATIENCE.stuck) scene.setState(slot, STATE.stuck);
  }

  noteSetback(slot: number): void {
    const { scene } = this;
    if (scene.agents.waitsSince[slot] >= 0) return;
    if (++scene.agents.setbacks[slot] > MOST_SETBACKS) scene.setState(slot, STATE.stuck);
    else scene.askForRoute(slot);
  }

  /** For an agent that follows another, in any state. Returns true if it is to walk straight at its aim. */
  follow(slot: number, mayLook: boolean): boolean {
    const { scene } = this;
    const { agents } = scene;
    const { x, y, goalX, goalY, state } = agents;
    const target = agents.target[slot];
    if (state[target] === STATE.free || agents.serial[target] !== agents.targetSerial[slot]) {
      agents.goalKind[slot] = GOAL.none;
      scene.setState(slot, STATE.unreachable);
      return false;
    }
    const distance = lengthOf(x[target] - x[slot], y[target] - y[slot]);
    const range = Math.max(agents.within[slot], agents.radius[slot] + agents.radius[target] + TOUCHING);
    // A route's range is measured between cells, so a wall may hold the agent a little farther off.
    const isHeld =
      state[slot] === STATE.moving && agents.stalled[slot] > PATIENCE.settling && distance < range + 1.5;
    const drift = lengthOf(x[target] - goalX[slot], y[target] - goalY[slot]);
    const isInRange = distance <= range + (state[slot] === STATE.arrived ? TOUCHING : 0);
    if ((isInRange || isHeld) && ((agents.flags[slot] & FLAG.inSight) === 0 || this.sees(slot, target))) {
      scene.setState(slot, STATE.arrived);
      goalX[slot] = x[target];
      goalY[slot] = y[target];
      return false;
    }
    if (state[slot] !== STATE.moving && drift < (state[slot] === STATE.arrived ? TOUCHING : 1)) return false;
    const hasRoute = agents.pointCount[slot] > 0;
    const floor = scene.floorOf(slot);
    if (distance < CHASING_RANGE + range && (mayLook || !hasRoute)) {
      const cheapest = floor.costOf(floor.cellAt(x[slot], y[slot])) * (1 + 2 * distance);
      const isAtEnd = hasRoute && this.corridors.leftOf(slot) < 1 && drift < 1;
      if (isAtEnd || floor.lineCost(x[slot], y[slot], x[target], y[target]) <= cheapest) {
        this.chase(slot, target, distance, isAtEnd);
        return true;
      }
    }
    const isOutdated = !hasRoute || drift > Math.max(1, TARGET_DRIFT * this.corridors.leftOf(slot));
    if (isOutdated && (state[slot] === STATE.moving || mayLook)) {
      goalX[slot] = x[target];
      goalY[slot] = y[target];
      agents.leastEver[slot] = Infinity;
      scene.askForRoute(slot);
    }
    return false;
  }

  private chase(slot: number, target: number, distance: number, keepsRoute: boolean): void {
    const { scene } = this;
    const { agents } = scene;
    const { x, y, goalX, goalY } = agents;
    if (agents.state[slot] !== STATE.moving) agents.leastLeft[slot] = distance;
    scene.setState(slot, STATE.moving);
    agents.aimX[slot] = x[target];
    agents.aimY[slot] = y[target];
    if (!keepsRoute) {
      if (agents.pointCount[slot] > 0) agents.leastLeft[slot] = distance;
      // What the target has added to the way is no fault of its follower.
      agents.leastLeft[slot] +=
        lengthOf(goalX[slot] - x[slot], goalY[slot] - y[slot]) < distance
          ? lengthOf(x[target] - goalX[slot], y[target] - goalY[slot])
          : 0;
      agents.pointCount[slot] = 0;
      agents.waitsSince[slot] = -1;
      goalX[slot] = x[target];
      goalY[slot] = y[target];
    }
    this.noteProgress(slot, distance);
    if (agents.stalled[slot] > PATIENCE.settling && this.touchesSettled(slot))
      scene.setState(slot, STATE.arrived);
    else if (agents.stalled[slot] > PATIENCE.stuck) scene.setState(slot, STATE.stuck);
  }

  private noteProgress(slot: number, left: number): void {
    const { agents, neighbours } = this.scene;
    const { leastLeft, leastEver, stalled, state } = agents;
    const floor = this.scene.floorOf(slot);
    const speed = agents.speed[slot] / floor.costOf(floor.cellAt(agents.x[slot], agents.y[slot]));
    if (left < leastLeft[slot] - PROGRESS * Math.min(1, speed)) {
      leastLeft[slot] = left;
      stalled[slot] = 0;
      if (left < leastEver[slot] - 1) {
        leastEver[slot] = left;
        agents.setbacks[slot] = 0;
      }
      return;
    }
    let isQueueing = false;
    const first = MOST_NEIGHBOURS * slot;
    for (
      let entry = first;
      stalled[slot] > PATIENCE.settling && entry < first + neighbours.counts[slot];
      entry++
    ) {
      const other = neighbours.slots[entry];
      isQueueing ||= state[other] === STATE.moving && stalled[other] < stalled[slot] - 1;
    }
    stalled[slot] += isQueueing ? 1 / QUEUE_PATIENCE : 1;
  }

  private touchesSettled(slot: number): boolean {
    const { agents, neighbours } = this.scene;
    const first = MOST_NEIGHBOURS * slot;
    for (
      let entry = first;
      entry < first + neighbours.counts[slot] && neighbours.gaps[entry] < TOUCHING;
      entry++
    ) {
      const other = neighbours.slots[entry];
      if (agents.state[other] === STATE.arrived && agents.group[other] === agents.group[slot]) return true;
    }
    return false;
  }

  /** Whether an agent is in range of its goal, or within the disc that those who have settled there would fill. */
  private isAmongGroup(slot: number): boolean {
    const { scene, settled } = this;
    const { agents } = scene;
    const { state, group, radius } = agents;
    if (this.settledAt !== scene.tick) {
      this.settledAt = scene.tick;
      settled.clear();
      for (let other = 0; other < scene.slots; other++)
        if (state[other] === STATE.arrived)
          settled.set(group[other], (settled.get(group[other]) ?? 0) + radius[other] * radius[other]);
    }
    const filled = Math.sqrt((settled.get(group[slot]) ?? 0) / DENSITY) + radius[slot];
    const isRanged = agents.within[slot] >= 0 || agents.goalWidth[slot] > 0;
    if (!isRanged || agents.flags[slot] & FLAG.partial) return this.corridors.leftOf(slot) <= filled;
    if (agents.goalKind[slot] === GOAL.agent) return false;
    const { layout, view, offset } = scene.floorOf(slot);
    const values = Float64Array.of(
      lineAt(agents.goalX[slot]),
      lineAt(agents.goalY[slot]),
      agents.goalWidth[slot] || 1,
      agents.goalHeight[slot] || 1,
    );
    const region = new GoalRegion(
      layout,
      view.arrays,
      view.facts.unitSize,
      { values, goals: 0, goalCount: 1, hasAreas: true },
      { within: Math.max(agents.within[slot], 0), inSight: (agents.flags[slot] & FLAG.inSight) !== 0 },
    );
    return region.arrivedAt(lineAt(agents.x[slot] - offset), lineAt(agents.y[slot] - offset)) >= 0;
  }

  private sees(slot: number, target: number): boolean {
    const { x, y } = this.scene.agents;
    const { layout, view, offset } = this.scene.floorOf(slot);
    const { arrays } = view;
    const [left, top] = [lineAt(x[target]), lineAt(y[target])];
    const obstacles = offset > 0 ? { open: arrays.singleOpen, barred: arrays.singleBarred } : arrays;
    const box = { left, top, right: left, bottom: top };
    return isInSight(layout, obstacles, lineAt(x[slot]), lineAt(y[slot]), left, top, box);
  }
}
