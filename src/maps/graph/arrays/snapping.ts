import Flatbush from 'flatbush';
import { distanceBetween, METRES_PER_DEGREE } from '../../../core/earth.js';
import { cosineOfDegrees } from '../../../core/trigonometry.js';
import { PLACE_NUMBERS, type Query } from '../../query.js';
import {
  coursesLike,
  edgesLike,
  nodesLike,
  originalCourse,
  originalEdge,
  originalNode,
  PARTED,
} from '../turns/copies.js';
import type { GraphFacts, Network } from './network.js';
import { penaltyAt, penaltyOf, quantised } from './penalties.js';
import { IN_NETWORK } from './small-components.js';

/** A point this near an edge is meant to be on it, even where stopping is not allowed. */
const ON_EDGE_METRES = 0.5;

export const AT_NODE = -1;
/** Edges that are equally near but for rounding, such as the two directions of a street, are all joined. */
const TIE = 1 + 1e-9;

/** Where a place joins the graph: at a node, or `share` of the way along an edge. */
export interface Snap {
  readonly edge: number;
  readonly share: number;
  readonly node: number;
  /** The distance from the place to the snap. */
  readonly hop: number;
  /** For a place that is passed in one direction: the course, perhaps of a copy of the edge, by which a route leaves it. */
  readonly course?: number | undefined;
}

/** A place on an edge that routes reach and leave in one direction. */
export class HeadedPlace {
  /** Written as a node is, but below 0. The share is halved, so that 1 does not count as the next course. */
  readonly written: readonly [number, number];

  constructor({ course = 0, share }: Snap) {
    this.written = [-1 - course - share / 2, Number.NaN];
  }
}

/** The two ways in which a place can join the graph. They are one list unless it is a point on a small component. */
export interface Footing {
  /** On the nearest edge. */
  readonly own: Snap[];
  /** On the nearest street from which it can get somewhere. */
  readonly joined: Snap[];
  readonly component: number;
}

/** A place stays on its small component if the other end of its trip is there too. */
export function snapsFacing({ own, joined, component }: Footing, others: readonly Footing[]): Snap[] {
  return own === joined || others.some((other) => other.component === component) ? own : joined;
}

/** A node where a search begins or ends, and the cost between it and its snap. */
export interface Gate {
  readonly node: number;
  readonly cost: number;
  /** The part of that cost that is a penalty. */
  readonly penalty?: number;
  readonly snap: Snap;
}

export function nodeSnap(node: number, hop = 0): Snap {
  return { edge: AT_NODE, share: 0, node, hop };
}

/** The gates through which a route leaves the snaps, or with `arriving` reaches them. */
export function gatesOf(network: Network, snaps: readonly Snap[], arriving: boolean): Gate[] {
  const { ends, oneWay, edgeCosts, courses, edgeCopies } = network;
  const gates: Gate[] = [];
  for (const snap of snaps) {
    const { edge, share } = snap;
    if (edge === AT_NODE) {
      if (arriving) for (const node of nodesLike(network, snap.node)) gates.push({ node, cost: 0, snap });
      else gates.push({ node: originalNode(network, snap.node), cost: 0, snap });
      continue;
    }
    const cost = edgeCosts[edge] - penaltyOf(network, edge);
    const add = (node: number, end: number): void => {
      const penalty = penaltyAt(network, 2 * edge + end);
      gates.push({
        node,
        cost: quantised(network, (end === 0 ? share : 1 - share) * cost) + penalty,
        penalty,
        snap,
      });
    };
    if (snap.course !== undefined) {
      const [course, head] = [originalCourse(network, snap.course), ends[snap.course ^ 1]];
      if (cost === Infinity) continue;
      if (!arriving) add(head, 1 - (course & 1));
      // A route that has begun a banned walk must not come out of the stop as if it had not.
      else
        for (const like of coursesLike(network, course))
          if (ends[like ^ 1] === head) add(ends[like], course & 1);
      continue;
    }
    if (arriving || !oneWay[edge]) add(ends[2 * edge], 0);
    if (!arriving || !oneWay[edge]) add(ends[2 * edge + 1], 1);
    if (arriving)
      for (const copy of edgesLike(network, edge).slice(1)) add(ends[2 * copy], courses[copy] & 1);
    else if (oneWay[edge] === PARTED) add(ends[2 * edgeCopies[edge] + 1], 0);
  }
  return gates;
}

/** The cost between two snaps without leaving their edge, or `Infinity`. */
export function costAlongEdge(network: Network, from: Snap, to: Snap): number {
  if (from.edge === AT_NODE || from.edge !== to.edge) return Infinity;
  const ahead = to.share - from.share;
  const [leaving, arriving] = [from, to].map(({ course }) =>
    course === undefined ? undefined : originalCourse(network, course) & 1,
  );
  const side = leaving ?? arriving ?? (network.oneWay[from.edge] === 1 ? 0 : Number(ahead < 0));
  const isPossible = (arriving ?? side) === side && (side === 0 ? ahead >= 0 : ahead <= 0);
  return isPossible
    ? quantised(network, Math.abs(ahead) * (network.edgeCosts[from.edge] - penaltyOf(network, from.edge)))
    : Infinity;
}

/** Finds the snaps of places. A place is written as `[node, NaN]`, as a `HeadedPlace` is, or as a point. */
export class Snapping {
  private readonly network: Network;
  readonly facts: GraphFacts;
  private readonly tree: Flatbush | undefined;

  constructor(network: Network, facts: GraphFacts) {
    this.network = network;
    this.facts = facts;
    this.tree = network.tree.length > 0 ? Flatbush.from(network.tree.buffer) : undefined;
  }

  /** None for a point that is too far from every open edge. */
  snapsAt(values: Float64Array, start: number, reach: number = this.facts.snapDistance): Snap[] {
    if (Number.isNaN(values[start + 1])) return [this.namedSnap(values[start])];
    const snaps = this.nearest(values[start], values[start + 1], () => true);
    if (!(snaps[0]?.hop <= reach)) return [];
    const isOnEdge = snaps[0].hop <= (this.facts.geographic ? ON_EDGE_METRES : 0);
    const mayStop =
      this.network.noStopping.length === 0 ||
      snaps.every(({ edge }) => edge !== AT_NODE && this.allowsStops(edge));
    if (isOnEdge || mayStop) return snaps;
    const allowed = this.nearest(values[start], values[start + 1], (edge) => this.allowsStops(edge));
    return allowed[0]?.hop <= reach ? allowed : snaps;
  }

  footingAt(values: Float64Array, start: number, reach: number = this.facts.snapDistance): Footing {
    const own = this.snapsAt(values, start, reach);
    const { smallComponents } = this.network;
    if (smallComponents.length === 0 || own.length === 0) return { own, joined: own, component: IN_NETWORK };
    const component = own.reduce(
      (least, { edge, node }) =>
        Math.min(least, edge === AT_NODE ? smallComponents[node] : this.componentOf(edge)),
      Infinity,
    );
    if (component === IN_NETWORK || Number.isNaN(values[start + 1])) return { own, joined: own, component };
    const joined = this.nearest(
      values[start],
      values[start + 1],
      (edge) => this.allowsStops(edge) && this.componentOf(edge) === IN_NETWORK,
    );
    return { own, joined: joined[0]?.hop <= reach ? joined : own, component };
  }

  /** With `snapStart`, a start that has only closed edges at hand joins the nearest open one, however far. */
  startOf({ settings, values, from }: Query): Footing {
    const footing = this.footingAt(values, from);
    if (!settings.snapStart) return footing;
    const [x, y] = this.positionAt(values, from);
    const { snapDistance } = this.facts;
    const isShutIn = Number.isNaN(values[from + 1])
      ? values[from] >= 0 && !this.hasOpenEdge(values[from])
      : footing.own.length === 0 &&
        this.edgesAround(x, y, snapDistance).some((edge) => this.closestOn(edge, x, y).hop <= snapDistance);
    const moved = isShutIn ? this.footingAt(Float64Array.of(x, y), 0, Infinity) : footing;
    return moved.own.length > 0 ? moved : footing;
  }

  private namedSnap(written: number): Snap {
    if (written >= 0) return nodeSnap(written | 0);
    const course = Math.floor(-1 - written);
    return {
      edge: originalEdge(this.network, course >> 1),
      share: 2 * (-1 - written - course),
      node: AT_NODE,
      hop: 0,
      course,
    };
  }

  private hasOpenEdge(node: number): boolean {
    const { starts, arcCosts } = this.network;
    return nodesLike(this.network, node)
      .flatMap((copy) => [copy, this.facts.nodes + copy])
      .some((list) => arcCosts.subarray(starts[list], starts[list + 1]).some(Number.isFinite));
  }

  private allowsStops(edge: number): boolean {
    return !this.network.noStopping[edge];
  }

  private componentOf(edge: number): number {
    return this.network.smallComponents[this.facts.nodes + edge];
  }

  positionOf({ edge, share, node }: Snap): number[] {
    const { ends, positions } = this.network;
    const [from, to] = edge === AT_NODE ? [node, node] : [ends[2 * edge], ends[2 * edge + 1]];
    return [0, 1].map(
      (axis) => positions[2 * from + axis] + share * (positions[2 * to + axis] - positions[2 * from + axis]),
    );
  }

  footingsAt(values: Float64Array, start: number, count: number): Footing[] {
    const footings: Footing[] = [];
    for (let index = 0; index < count; index++)
      footings.push(this.footingAt(values, start + PLACE_NUMBERS * index));
    return footings;
  }

  positionAt(values: Float64Array, start: number): [number, number] {
    const [x, y] = Number.isNaN(values[start + 1])
      ? this.positionOf(this.namedSnap(values[start]))
      : [values[start], values[start + 1]];
    return [x, y];
  }

  distanceToNode(x: number, y: number, node: number): number {
    const { positions } = this.network;
    return distanceBetween(x, y, positions[2 * node], positions[2 * node + 1], this.facts.geographic);
  }

  /** As comparing `distanceToNode`, but most nodes are told with no trigonometry. */
  isWithin(x: number, y: number, node: number, radius: number): boolean {
    const down = Math.abs(this.network.positions[2 * node + 1] - y);
    return (
      !(this.facts.geographic && down * METRES_PER_DEGREE > radius * TIE) &&
      this.distanceToNode(x, y, node) <= radius
    );
  }

  /** Some edges, open or not, among them all that have an end within `radius` of a point. */
  edgesAround(x: number, y: number, radius: number): number[] {
    const { geographic } = this.facts;
    const down = (radius * TIE) / (geographic ? METRES_PER_DEGREE : 1) + 1e-13 * (Math.abs(x) + Math.abs(y));
    const across = down / this.squeezeAt(Math.min(Math.abs(y) + down, 90));
    const search = (middle: number): number[] =>
      this.tree?.search(middle - across, y - down, middle + across, y + down) ?? [];
    // Longitudes a whole turn apart are one.
    return geographic && across < 720 ? search(x).concat(search(x - 360), search(x + 360)) : search(x);
  }

  /** Of the edges that pass `test`, the one whose box is nearest. */
  nearestBox(x: number, y: number, test: (edge: number) => boolean): number | undefined {
    return this.tree?.neighbors(x, y, 1, Infinity, test)[0];
  }

  /** The closest points on the open edges that pass `test`. */
  nearest(x: number, y: number, test: (edge: number) => boolean): Snap[] {
    const { tree, network, facts } = this;
    const isUsable = (edge: number): boolean => network.edgeCosts[edge] < Infinity && test(edge);
    const likely = this.nearestBox(x, y, isUsable);
    if (!tree || likely === undefined) return [];
    // The nearest box need not hold the nearest edge, but its edge bounds the search. The slack covers curvature.
    const down = (1.05 * this.closestOn(likely, x, y).hop) / (facts.geographic ? METRES_PER_DEGREE : 1);
    const across = down / this.squeezeAt(y);
    const edges = [
      likely,
      ...tree.search(x - across, y - down, x + across, y + down, (edge) => edge !== likely && isUsable(edge)),
    ];
    const snaps = edges
      .map((edge) => this.closestOn(edge, x, y))
      .sort((first, second) => first.hop - second.hop);
    const rounding = 1e-13 * (Math.abs(x) + Math.abs(y)) * (facts.geographic ? METRES_PER_DEGREE : 1);
    return snaps.filter(({ hop }) => hop <= snaps[0].hop * TIE + rounding);
  }

  closestOn(edge: number, x: number, y: number): Snap {
    const { ends, positions } = this.network;
    const [from, to] = [ends[2 * edge], ends[2 * edge + 1]];
    const [fromX, fromY] = [positions[2 * from], positions[2 * from + 1]];
    const [across, down] = [positions[2 * to] - fromX, positions[2 * to + 1] - fromY];
    const weight = this.squeezeAt(y) * this.squeezeAt(y);
    const share =
      (weight * (x - fromX) * across + (y - fromY) * down) / (weight * across * across + down * down);
    if (!(share > 0 && share < 1))
      return nodeSnap(share >= 1 ? to : from, this.distanceToNode(x, y, share >= 1 ? to : from));
    return {
      edge,
      share,
      node: AT_NODE,
      hop: distanceBetween(x, y, fromX + share * across, fromY + share * down, this.facts.geographic),
    };
  }

  /** How much shorter a unit of x is than a unit of y. Never 0, even at a pole. */
  private squeezeAt(y: number): number {
    return this.facts.geographic ? Math.max(cosineOfDegrees(y), Number.EPSILON) : 1;
  }
}
