import { lengthOf } from '../../exact-math.js';
import { Clustering } from '../arrays/clusters.js';
import { bitOf, directionOf } from '../arrays/geometry.js';
import * as gridPath from '../model/grid-path.js';
import { CORRIDOR_POINTS, FLAG, STATE, TICKS_PER_SECOND } from './agents.js';
import { type Floor, lineAt } from './floor.js';
import type { Scene } from './scene.js';

const { BY_LINK, packPoint, pointX, pointY } = gridPath;

/** An agent steers for a point this many cells ahead, or for two ticks of its walk if that is more. */
const LOOKAHEAD = 4;
/** It turns for the next segment this near to a corner, if it can see it. In a crowd it does so from farther away. */
const TURNING = { alone: 1.5, crowded: 5, beyond: 1.5, neighbours: 3 };
/** Farther than this from its segment, it makes for the segment's end and not back to the line. */
const ON_LINE = 0.75;

/** Keeps agents on the points of their routes. A corridor's segment `cursor` ends at the point of that number. */
export class Corridors {
  private readonly scene: Scene;

  constructor(scene: Scene) {
    this.scene = scene;
  }

  /** Takes up a path whose points run from its end back to its start, after one other number. */
  adopt(slot: number, path: Float64Array, length: number): void {
    const { agents } = this.scene;
    const { points, segmentCosts } = agents;
    const floor = this.scene.floorOf(slot);
    const first = CORRIDOR_POINTS * slot;
    let beyond = 0;
    points[first] = points[first + 1] = path[length - 1] & ~BY_LINK;
    segmentCosts[first + 1] = 0;
    for (let index = 1; index < length - 1; index++) {
      const [from, to] = [path[length - index] | 0, path[length - 1 - index] | 0];
      if (index > 1) beyond += lengthBetween(from, to);
      if (index >= CORRIDOR_POINTS) continue;
      points[first + index] = to;
      segmentCosts[first + index] = costBetween(floor, from, to);
    }
    agents.pointCount[slot] = Math.min(Math.max(length - 1, 2), CORRIDOR_POINTS);
    agents.flags[slot] =
      (agents.flags[slot] & ~FLAG.truncated) | (length - 1 > CORRIDOR_POINTS ? FLAG.truncated : 0);
    agents.beyond[slot] = beyond;
    agents.cursor[slot] = 1;
  }

  /** Takes up the route that another agent has just planned. */
  copy(leader: number, slot: number): void {
    const { agents } = this.scene;
    const first = CORRIDOR_POINTS * leader;
    agents.points.copyWithin(CORRIDOR_POINTS * slot, first, first + CORRIDOR_POINTS);
    agents.segmentCosts.copyWithin(CORRIDOR_POINTS * slot, first, first + CORRIDOR_POINTS);
    for (const name of [
      'pointCount',
      'cursor',
      'beyond',
      'endX',
      'endY',
      'goalX',
      'goalY',
      'goalWidth',
      'goalHeight',
      'group',
      'targetSerial',
    ] as const)
      agents[name][slot] = agents[name][leader];
    const ofRoute = FLAG.truncated | FLAG.partial;
    agents.flags[slot] = (agents.flags[slot] & ~ofRoute) | (agents.flags[leader] & ofRoute);
  }

  isOnLastSegment(slot: number): boolean {
    const { cursor, pointCount, flags } = this.scene.agents;
    return cursor[slot] === pointCount[slot] - 1 && (flags[slot] & FLAG.truncated) === 0;
  }

  /** The length of the way that is left. */
  leftOf(slot: number): number {
    const { x, y, points, cursor, beyond } = this.scene.agents;
    const { offset } = this.scene.floorOf(slot);
    const point = points[CORRIDOR_POINTS * slot + cursor[slot]];
    if (point & BY_LINK) return beyond[slot];
    return beyond[slot] + lengthOf(pointX(point) + offset - x[slot], pointY(point) + offset - y[slot]);
  }

  /** Waits in a link for as long as it costs, and then comes out. Returns whether the agent is in one. */
  takesLink(slot: number): boolean {
    const { scene } = this;
    const { points, cursor, segmentCosts, linkTicks, speed } = scene.agents;
    const entry = CORRIDOR_POINTS * slot + cursor[slot];
    if ((points[entry] & BY_LINK) === 0) return false;
    const floor = scene.floorOf(slot);
    const exit = [pointX(points[entry]) + floor.offset, pointY(points[entry]) + floor.offset] as const;
    if (linkTicks[slot] === 0 && !this.isAt(slot, points[entry - 1])) {
      scene.agents.aimX[slot] = pointX(points[entry - 1]) + floor.offset;
      scene.agents.aimY[slot] = pointY(points[entry - 1]) + floor.offset;
      return false;
    }
    if (++linkTicks[slot] < (TICKS_PER_SECOND * segmentCosts[entry]) / speed[slot]) return true;
    linkTicks[slot] = 0;
    scene.put(slot, ...exit);
    // What is left of the link is a segment of no length.
    points[entry - 1] = points[entry] &= ~BY_LINK;
    segmentCosts[entry] = 0;
    this.aim(slot);
    return true;
  }

  /** Chooses the point to steer for. Returns false if the agent has lost sight of its route. */
  aim(slot: number): boolean {
    const { scene } = this;
    const { agents } = scene;
    const { points, cursor, pointCount } = agents;
    const floor = scene.floorOf(slot);
    const [x, y] = [agents.x[slot], agents.y[slot]];
    const first = CORRIDOR_POINTS * slot;
    while (cursor[slot] < pointCount[slot] - 1 && this.mayTurn(slot, floor, first + cursor[slot])) {
      cursor[slot]++;
      agents.beyond[slot] -= lengthBetween(points[first + cursor[slot] - 1], points[first + cursor[slot]]);
    }
    if (agents.flags[slot] & FLAG.truncated && cursor[slot] >= pointCount[slot] - 2) scene.askForRoute(slot);
    const [from, to] = [points[first + cursor[slot] - 1], points[first + cursor[slot]]];
    if (to & BY_LINK) return this.sees(slot, floor, pointX(from) + floor.offset, pointY(from) + floor.offset);
    const isLast = this.isOnLastSegment(slot);
    const [fromX, fromY] = [pointX(from) + floor.offset, pointY(from) + floor.offset];
    const toX = isLast ? agents.endX[slot] : pointX(to) + floor.offset;
    const toY = isLast ? agents.endY[slot] : pointY(to) + floor.offset;
    const length = lengthOf(toX - fromX, toY - fromY);
    const distance = lengthOf(toX - x, toY - y);
    const reach = Math.max(
      LOOKAHEAD,
      (2 * agents.speed[slot]) / (TICKS_PER_SECOND * floor.costOf(floor.cellAt(x, y))),
    );
    const [alongX, alongY] = [(toX - fromX) / (length || 1), (toY - fromY) / (length || 1)];
    const passed = Math.min(length, Math.max(0, (x - fromX) * alongX + (y - fromY) * alongY));
    const [lineX, lineY] = [fromX + passed * alongX, fromY + passed * alongY];
    const next = Math.min(length, passed + Math.SQRT2);
    if (
      floor.view.facts.corners === 'squeeze' &&
      this.slipsToward(slot, floor, fromX + next * alongX, fromY + next * alongY)
    )
      return true;
    if (distance <= reach) {
      if (this.cutsTo(slot, floor, toX, toY, lineX, lineY)) return true;
    } else if (Math.abs((x - fromX) * alongY - (y - fromY) * alongX) > ON_LINE) {
      const share = Math.min(1, (2 * reach) / distance);
      if (this.cutsTo(slot, floor, x + share * (toX - x), y + share * (toY - y), lineX, lineY)) return true;
    }
    for (let ahead = reach; ahead >= 1; ahead /= 2) {
      const along = Math.min(length, passed + ahead);
      if (this.cutsTo(slot, floor, fromX + along * alongX, fromY + along * alongY, lineX, lineY)) return true;
    }
    // A line that grazes a corner may hide every point ahead of an agent that is beside it.
    const along = Math.min(length, passed + 1);
    if (this.stepsToward(slot, floor, fromX + along * alongX, fromY + along * alongY)) return true;
    return lengthOf(lineX - x, lineY - y) > 0.5 && this.sees(slot, floor, lineX, lineY);
  }

  /** Sends those agents another way whose routes have been blocked or made dearer on one of the maps. */
  check(map: number, since: number): void {
    const { scene } = this;
    const { state, points, segmentCosts, cursor, pointCount } = scene.agents;
    const floor = scene.floors[map];
    const { editedAt } = floor.view.arrays;
    const clustering = new Clustering(floor.layout);
    if (!editedAt.some((version) => version > since)) return;
    const isEdited = (from: number, to: number): boolean => {
      const first = clustering.clusterAt(
        Math.min(pointX(from), pointX(to)),
        Math.min(pointY(from), pointY(to)),
      );
      const last = clustering.clusterAt(
        Math.max(pointX(from), pointX(to)),
        Math.max(pointY(from), pointY(to)),
      );
      const width = (last - first) % clustering.columns;
      for (let start = first; start <= last; start += clustering.columns)
        for (let cluster = start; cluster <= start + width; cluster++)
          if (editedAt[cluster] > since) return true;
      return false;
    };
    for (let slot = 0; slot < scene.slots; slot++) {
      if (state[slot] !== STATE.moving || scene.agents.map[slot] !== map) continue;
      const first = CORRIDOR_POINTS * slot;
      for (let entry = first + cursor[slot]; entry < first + pointCount[slot]; entry++) {
        const [from, to] = [points[entry - 1], points[entry]];
        if ((to & BY_LINK) === 0 && !isEdited(from, to)) continue;
        const cost = Math.fround(costBetween(floor, from, to));
        if (cost <= segmentCosts[entry]) continue;
        if (cost === Infinity && entry === first + cursor[slot] && this.leavesBehind(slot, floor, entry))
          continue;
        // It must not walk on into a link that has gone.
        if (to & BY_LINK) pointCount[slot] = 0;
        scene.agents.leastEver[slot] = Infinity;
        scene.askForRoute(slot);
        break;
      }
    }
  }

  /** Begins a blocked segment at the agent instead, if the rest of it is clear. */
  private leavesBehind(slot: number, floor: Floor, entry: number): boolean {
    const { x, y, points, segmentCosts } = this.scene.agents;
    if (points[entry] & BY_LINK) return false;
    const here = packPoint(lineAt(x[slot] - floor.offset), lineAt(y[slot] - floor.offset));
    const cost = costBetween(floor, here, points[entry]);
    if (cost > segmentCosts[entry]) return false;
    points[entry - 1] = here;
    segmentCosts[entry] = cost;
    return true;
  }

  private mayTurn(slot: number, floor: Floor, entry: number): boolean {
    const { agents, neighbours } = this.scene;
    const [x, y, corner, next] = [
      agents.x[slot],
      agents.y[slot],
      agents.points[entry],
      agents.points[entry + 1],
    ];
    if (corner & BY_LINK) return false;
    if (this.isAt(slot, corner)) return true;
    const [cornerX, cornerY] = [pointX(corner) + floor.offset, pointY(corner) + floor.offset];
    const near = neighbours.counts[slot] < TURNING.neighbours ? TURNING.alone : TURNING.crowded;
    if (next & BY_LINK) return false;
    const length = lengthBetween(corner, next);
    const [alongX, alongY] = [
      (pointX(next) - pointX(corner)) / length,
      (pointY(next) - pointY(corner)) / length,
    ];
    const passed = Math.max(0, (x - cornerX) * alongX + (y - cornerY) * alongY);
    const along = Math.min(length, passed + TURNING.beyond);
    const [aimX, aimY] = [cornerX + along * alongX, cornerY + along * alongY];
    const off = lengthOf(
      cornerX + Math.min(length, passed) * alongX - x,
      cornerY + Math.min(length, passed) * alongY - y,
    );
    return off < near + floor.offset && floor.lineCost(x, y, aimX, aimY) < Infinity;
  }

  private isAt(slot: number, point: number): boolean {
    const { x, y } = this.scene.agents;
    const floor = this.scene.floorOf(slot);
    return floor.cellAt(x[slot], y[slot]) === floor.layout.cellAt(pointX(point), pointY(point));
  }

  /** Steers for a near point, or for the cell beside the agent's from which it can be seen. That takes it round a corner. */
  private stepsToward(slot: number, floor: Floor, aimX: number, aimY: number): boolean {
    if (this.sees(slot, floor, aimX, aimY)) return true;
    const { x, y } = this.scene.agents;
    const { offset } = floor;
    const [hereX, hereY] = [lineAt(x[slot] - offset) + offset, lineAt(y[slot] - offset) + offset];
    const [thereX, thereY] = [lineAt(aimX - offset) + offset, lineAt(aimY - offset) + offset];
    const leadsOn = (sideX: number, sideY: number): boolean =>
      (sideX !== hereX || sideY !== hereY) &&
      floor.lineCost(hereX, hereY, sideX, sideY) + floor.lineCost(sideX, sideY, thereX, thereY) < Infinity &&
      this.steerFor(slot, sideX, sideY);
    return (
      leadsOn(hereX + Math.sign(thereX - hereX), hereY) || leadsOn(hereX, hereY + Math.sign(thereY - hereY))
    );
  }

  /** No body fits between two walls that meet at a corner. Where the map allows that step, it is made at once. */
  private slipsToward(slot: number, floor: Floor, aimX: number, aimY: number): boolean {
    const { x, y } = this.scene.agents;
    const { offset, movement, layout } = floor;
    const [column, row] = [lineAt(x[slot] - offset), lineAt(y[slot] - offset)];
    const [across, down] = [
      Math.sign(lineAt(aimX - offset) - column),
      Math.sign(lineAt(aimY - offset) - row),
    ];
    if (
      across === 0 ||
      down === 0 ||
      movement.fitsAt(column + across, row) ||
      movement.fitsAt(column, row + down)
    )
      return false;
    if ((movement.stepsFrom(layout.cellAt(column, row)) & bitOf(directionOf(across, down))) === 0)
      return false;
    this.scene.put(slot, column + across + offset, row + down + offset);
    return true;
  }

  /** As `sees`, but not over dear ground that the route avoids from its point beside the agent. */
  private cutsTo(
    slot: number,
    floor: Floor,
    aimX: number,
    aimY: number,
    lineX: number,
    lineY: number,
  ): boolean {
    const { x, y } = this.scene.agents;
    const cost = floor.lineCost(x[slot], y[slot], aimX, aimY);
    if (cost === Infinity) return false;
    const price = floor.costOf(floor.cellAt(aimX, aimY));
    const cells = Math.abs(aimX - x[slot]) + Math.abs(aimY - y[slot]) + 2;
    const aside = Math.abs(lineX - x[slot]) + Math.abs(lineY - y[slot]) + 1;
    const isFair = cost <= price * cells || cost <= price * aside + floor.lineCost(lineX, lineY, aimX, aimY);
    return isFair && this.steerFor(slot, aimX, aimY);
  }

  /** Steers for a point if the line to it is clear. */
  private sees(slot: number, floor: Floor, aimX: number, aimY: number): boolean {
    const { x, y } = this.scene.agents;
    return floor.lineCost(x[slot], y[slot], aimX, aimY) < Infinity && this.steerFor(slot, aimX, aimY);
  }

  private steerFor(slot: number, x: number, y: number): true {
    this.scene.agents.aimX[slot] = x;
    this.scene.agents.aimY[slot] = y;
    return true;
  }
}

function lengthBetween(from: number, to: number): number {
  return to & BY_LINK ? 0 : lengthOf(pointX(to) - pointX(from), pointY(to) - pointY(from));
}

function costBetween(floor: Floor, from: number, to: number): number {
  const { layout, movement, offset } = floor;
  const start = layout.cellAt(pointX(from), pointY(from));
  if (!movement.fits(start)) return Infinity;
  if (to & BY_LINK) return movement.linkCost(start, layout.cellAt(pointX(to), pointY(to)));
  return floor.lineCost(
    pointX(from) + offset,
    pointY(from) + offset,
    pointX(to) + offset,
    pointY(to) + offset,
  );
}
