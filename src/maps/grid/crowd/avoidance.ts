// Optimal reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha 2011), and the separation of bodies that
// overlap all the same.
import { FLAG, STATE, TICKS_PER_SECOND } from './agents.js';
import * as neighbours from './neighbours.js';
import type { Scene } from './scene.js';

const { MOST_NEIGHBOURS } = neighbours;

/** Agents avoid the collisions of the next second, and undo an overlap in a tick. */
const PER_HORIZON = 1;
const PER_PARTING = TICKS_PER_SECOND;
/** Each agent's half-plane gives way by this share of the speed. The strict form locks a dense crowd solid. */
const SLACK = 0.25;
/** A body that walks along a wall keeps this much farther from it than it must, where there is room. */
const WALL_MARGIN = 0.08;
/** An agent that is opposed veers by 17°, always to the same side, so that streams pass in lanes. */
const VEER = { cosine: 0.9563, sine: 0.2924, gap: 1 };
/** A pass corrects this share of an overlap, and at most so many cells. At a half, a crowd vibrates. */
const SEPARATION = { passes: 4, share: 0.35, most: 0.2, tolerance: 0.02 };

/** Chooses velocities. The constraints are half-planes of velocities, each a unit normal and the least speed along it. */
export class Avoidance {
  /** What an agent would like on entry to `choose`, and what it gets on leaving. */
  x = 0.5;
  y = 0.5;
  private wantedX = 0.5;
  private wantedY = 0.5;
  private speed = 0.5;
  private planeCount = 0;
  private readonly planes: Float64Array = new Float64Array(3 * (MOST_NEIGHBOURS + 2));
  private readonly scene: Scene;

  constructor(scene: Scene) {
    this.scene = scene;
  }

  /** `mayVeer` is false for the last steps to a goal. An agent that stands makes way only for those that move. */
  choose(slot: number, speed: number, mayVeer: boolean): void {
    const { agents, neighbours } = this.scene;
    const { x, y, velocityX, velocityY, radius, state } = agents;
    const { slots, gaps } = neighbours;
    const first = MOST_NEIGHBOURS * slot;
    const end = first + neighbours.counts[slot];
    const isMoving = state[slot] === STATE.moving;
    for (let entry = first; mayVeer && entry < end && gaps[entry] < VEER.gap; entry++) {
      const other = slots[entry];
      const isAhead = (x[other] - x[slot]) * this.x + (y[other] - y[slot]) * this.y > 0;
      const opposes = (agents.aimX[other] - x[other]) * this.x + (agents.aimY[other] - y[other]) * this.y < 0;
      if (!isAhead || !opposes || state[other] !== STATE.moving) continue;
      const turned = VEER.cosine * this.x - VEER.sine * this.y;
      this.y = VEER.sine * this.x + VEER.cosine * this.y;
      this.x = turned;
      break;
    }
    this.speed = speed;
    this.planeCount = 0;
    this.keepOffWalls(slot, mayVeer);
    for (let entry = first; entry < end; entry++) {
      const other = slots[entry];
      if (!isMoving && state[other] !== STATE.moving) continue;
      const across = x[other] - x[slot];
      const down = y[other] - y[slot];
      const closingX = velocityX[slot] - velocityX[other];
      const closingY = velocityY[slot] - velocityY[other];
      const reach = radius[slot] + radius[other];
      const squared = across * across + down * down;
      const isApart = squared > reach * reach;
      const rate = isApart ? PER_HORIZON : PER_PARTING;
      // From the centre of the disc that cuts off the cone of colliding velocities.
      let normalX = closingX - rate * across;
      let normalY = closingY - rate * down;
      const along = normalX * across + normalY * down;
      const offCentre = normalX * normalX + normalY * normalY;
      let needed: number;
      if (!isApart || (along < 0 && along * along > reach * reach * offCentre)) {
        if (offCentre === 0) continue;
        const length = Math.sqrt(offCentre);
        normalX /= length;
        normalY /= length;
        needed = rate * reach - length;
      } else {
        const leg = (across * normalY > down * normalX ? 1 : -1) * Math.sqrt(squared - reach * reach);
        normalX = (-down * leg - across * reach) / squared;
        normalY = (across * leg - down * reach) / squared;
        needed = -closingX * normalX - closingY * normalY;
      }
      const least = velocityX[slot] * normalX + velocityY[slot] * normalY + needed / 2 - SLACK * speed;
      if (least > -speed) this.require(normalX, normalY, least);
    }
  }

  /** An agent that walks into a wall at a slant goes on along it at its full speed. */
  private keepOffWalls(slot: number, keepsSpeed: boolean): void {
    const { x, y, radius } = this.scene.agents;
    const floor = this.scene.floorOf(slot);
    const { walls } = floor;
    const count = floor.findWalls(x[slot], y[slot]);
    const room = floor.clearanceOf(radius[slot]) + (keepsSpeed ? WALL_MARGIN : 0);
    this.wantedX = this.x;
    this.wantedY = this.y;
    if (count === 0) return;
    const wanted = Math.sqrt(this.x * this.x + this.y * this.y);
    for (let wall = 0; wall < count; wall++)
      this.require(
        walls[3 * wall],
        walls[3 * wall + 1],
        Math.min(0, TICKS_PER_SECOND * (room - walls[3 * wall + 2])),
      );
    const left = Math.sqrt(this.x * this.x + this.y * this.y);
    if (!keepsSpeed || left === wanted || left === 0) return;
    this.wantedX = (this.x * wanted) / left;
    this.wantedY = (this.y * wanted) / left;
    this.x = this.wantedX;
    this.y = this.wantedY;
    this.planeCount = 0;
    for (let wall = 0; wall < count; wall++)
      this.require(walls[3 * wall], walls[3 * wall + 1], this.planes[3 * wall + 2]);
  }

  /**
   * Moves the velocity to the closest to the wanted one that also keeps this half-plane. Where none does, it keeps as
   * much of it as the earlier ones allow, which are those of walls and of nearer agents.
   */
  private require(normalX: number, normalY: number, given: number): void {
    const { planes, speed, planeCount } = this;
    const now = this.x * normalX + this.y * normalY;
    let least = given;
    for (let tries = 0; now < least; tries++) {
      // The boundary is the point `least` along the normal, plus any multiple of the normal turned a quarter.
      const halfChord = speed * speed - least * least;
      let high = halfChord < 0 ? -1 : Math.sqrt(halfChord);
      let low = -high;
      for (let plane = 0; plane < 3 * planeCount && low <= high; plane += 3) {
        const slope = planes[plane + 1] * normalX - planes[plane] * normalY;
        const lack = planes[plane + 2] - least * (planes[plane] * normalX + planes[plane + 1] * normalY);
        if (slope > 1e-9) low = Math.max(low, lack / slope);
        else if (slope < -1e-9) high = Math.min(high, lack / slope);
        else if (lack > 0) low = Infinity;
      }
      if (low <= high) {
        const aside = Math.min(Math.max(this.wantedY * normalX - this.wantedX * normalY, low), high);
        this.x = least * normalX - aside * normalY;
        this.y = least * normalY + aside * normalX;
        break;
      }
      least = tries === 0 ? (now + least) / 2 : now;
    }
    planes[3 * planeCount] = normalX;
    planes[3 * planeCount + 1] = normalY;
    planes[3 * planeCount + 2] = least;
    this.planeCount++;
  }
}

/** Pushes overlapping bodies apart, the smaller one more. `close` lists the agents that may touch another. */
export function* separate(
  scene: Scene,
  close: Int32Array,
  count: number,
  pushes: Float64Array,
): Generator<undefined> {
  for (let pass = 0; pass < SEPARATION.passes && measurePushes(scene, close, count, pushes); pass++) {
    const { x, y, radius, flags } = scene.agents;
    for (let index = 0; index < count; index++) {
      const [slot, byX, byY] = [close[index], pushes[2 * index], pushes[2 * index + 1]];
      if ((byX === 0 && byY === 0) || flags[slot] & FLAG.buried) continue;
      const scale = Math.min(1, SEPARATION.most / Math.sqrt(byX * byX + byY * byY));
      const floor = scene.floorOf(slot);
      floor.move(x[slot], y[slot], scale * byX, scale * byY, radius[slot]);
      x[slot] = floor.x;
      y[slot] = floor.y;
    }
    yield;
  }
}

/** Returns whether any agent is pushed. */
function measurePushes(scene: Scene, close: Int32Array, count: number, pushes: Float64Array): boolean {
  const { x, y, radius } = scene.agents;
  const { slots, counts, gaps } = scene.neighbours;
  let isAnyPushed = false;
  for (let index = 0; index < count; index++) {
    const slot = close[index];
    let [byX, byY] = [0, 0];
    const first = MOST_NEIGHBOURS * slot;
    for (let entry = first, end = first + counts[slot]; entry < end && gaps[entry] < TOUCHING_GAP; entry++) {
      const other = slots[entry];
      let across = x[slot] - x[other];
      let down = y[slot] - y[other];
      const reach = radius[slot] + radius[other];
      const touching = (1 - SEPARATION.tolerance) * reach;
      let squared = across * across + down * down;
      if (squared >= touching * touching) continue;
      const depth = (1 - SEPARATION.tolerance / 2) * reach - Math.sqrt(squared);
      if (squared === 0) {
        // Agents on one point part in directions that their slots decide.
        across = ((slot * 37) % 101) - ((other * 37) % 101) + (slot < other ? 0.5 : -0.5);
        down = ((slot * 59) % 103) - ((other * 59) % 103);
        squared = across * across + down * down;
      }
      const push = (2 * SEPARATION.share * depth * radius[other]) / (reach * Math.sqrt(squared));
      byX += push * across;
      byY += push * down;
      isAnyPushed = true;
    }
    pushes[2 * index] = byX;
    pushes[2 * index + 1] = byY;
  }
  return isAnyPushed;
}

/** Bodies with a wider gap at the start of a tick are taken not to touch at its end. */
export const TOUCHING_GAP = 0.5;
