// Optimal reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha 2011).
import { STATE, TICKS_PER_SECOND } from './agents.js';
import * as neighbours from './neighbours.js';
import type { Scene } from './scene.js';

const { MOST_NEIGHBOURS } = neighbours;

/** Agents avoid the collisions of the next second, and undo an overlap in a tick. */
const PER_HORIZON = 1;
const PER_PARTING = TICKS_PER_SECOND;
/** Each agent's half-plane gives way by this share of the speed. The strict form locks a dense crowd solid. Those who stand in the way are pushed harder. */
const SLACK = { usual: 0.22, standing: 0.6 };
/** A neighbour with a smaller gap is heeded even if it is not coming closer. */
const CLOSE_GAP = 0.5;
/** The share of the way to its wanted velocity that an agent goes in a tick. */
const RESPONSE = 0.7;
/** A body that walks along a wall keeps this much farther from it than it must, where there is room. */
const WALL_MARGIN = 0.08;
/**
 * An agent that meets an oncoming one veers, always to the same side, so that streams pass in lanes. Those behind it veer
 * too, up to `depth` deep, or a dense stream would stay as wide as its corridor. In the thick of it the angle is over 50°.
 */
const VEER = { sineForEachNeighbour: 0.08, depth: 20, margin: 0.3 };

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

  /** `isFar` is false for the last steps to an aim. An agent that stands makes way only for those that move. */
  choose(slot: number, speed: number, isFar: boolean): void {
    const { agents, neighbours } = this.scene;
    const { x, y, velocityX, velocityY, radius, state, group } = agents;
    const { slots, gaps } = neighbours;
    const first = MOST_NEIGHBOURS * slot;
    const end = first + neighbours.counts[slot];
    const isMoving = state[slot] === STATE.moving;
    if (isFar) {
      this.veer(slot, speed);
      const squared = velocityX[slot] * velocityX[slot] + velocityY[slot] * velocityY[slot];
      const scale = (1 - RESPONSE) * (squared > 1.001 * speed * speed ? speed / Math.sqrt(squared) : 1);
      this.x = RESPONSE * this.x + scale * velocityX[slot];
      this.y = RESPONSE * this.y + scale * velocityY[slot];
    } else agents.veering[slot] = 0;
    this.speed = speed;
    this.planeCount = 0;
    this.keepOffWalls(slot, isFar);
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
      // One that is out of reach within the horizon is left until the next tick.
      if (
        gaps[entry] > CLOSE_GAP &&
        PER_HORIZON * gaps[entry] * (gaps[entry] + reach) > closingX * across + closingY * down
      )
        continue;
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
      const makesWay = state[other] !== STATE.moving && group[other] !== group[slot];
      const least =
        velocityX[slot] * normalX +
        velocityY[slot] * normalY +
        needed / 2 -
        (makesWay ? SLACK.standing : SLACK.usual) * speed;
      if (least > -speed) this.require(normalX, normalY, least);
    }
  }

  private veer(slot: number, speed: number): void {
    const { agents, neighbours } = this.scene;
    const { x, y, aimX, aimY, radius, state, group, veering } = agents;
    const first = MOST_NEIGHBOURS * slot;
    let depth = 0;
    for (let entry = first, end = first + neighbours.counts[slot]; entry < end; entry++) {
      const other = neighbours.slots[entry];
      const across = x[other] - x[slot];
      const down = y[other] - y[slot];
      if (across * this.x + down * this.y <= 0 || state[other] !== STATE.moving) continue;
      const isInTheWay =
        Math.abs(across * this.y - down * this.x) < (radius[slot] + radius[other] + VEER.margin) * speed;
      // One that only makes for the same door has its aim ahead of this agent.
      const isOncoming =
        (aimX[other] - x[slot]) * this.x + (aimY[other] - y[slot]) * this.y < 0 &&
        group[other] !== group[slot];
      depth = Math.max(depth, isInTheWay && isOncoming ? VEER.depth : veering[other] - 1);
    }
    veering[slot] = depth;
    if (depth === 0) return;
    const sine = VEER.sineForEachNeighbour * neighbours.counts[slot];
    const cosine = Math.sqrt(1 - sine * sine);
    const turned = cosine * this.x - sine * this.y;
    this.y = sine * this.x + cosine * this.y;
    this.x = turned;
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
