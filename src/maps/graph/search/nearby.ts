// Where a route may end when it need not reach its goal: for `within` and `nearest`.

import { giveWay } from '../../../core/give-way.js';
import { Pace } from '../../../core/pace.js';
import { Region } from '../../network/region.js';
import { forEachOpenNeighbour } from '../arrays/lay-out.js';
import type { GraphView } from '../arrays/network.js';
import { type Gate, nodeSnap, type Snap, type Snapping } from '../arrays/snapping.js';
import { nodesLike } from '../turns/copies.js';
import type { HierarchyRoutes } from './hierarchy-routes.js';

const KNOWN_REGIONS = 4;

export class Nearby {
  private readonly view: GraphView;
  private readonly snapping: Snapping;
  private readonly hierarchy: HierarchyRoutes | undefined;
  /** The last one used comes first. */
  private known: { starts: readonly Gate[]; region: Region }[] = [];

  constructor(view: GraphView, snapping: Snapping, hierarchy: HierarchyRoutes | undefined) {
    this.view = view;
    this.snapping = snapping;
    this.hierarchy = hierarchy;
  }

  /** The nodes at which a route can first come within `radius` of a point: its starts, and the circle's rim. */
  entrances(starts: readonly Gate[], x: number, y: number, radius: number): Snap[] {
    const { snapping } = this;
    const { ends } = this.view.arrays;
    const isInside = (node: number): boolean => snapping.isWithin(x, y, node, radius);
    const nodes = new Set(starts.map(({ node }) => node).filter(isInside));
    const pace = new Pace();
    for (const edge of snapping.edgesAround(x, y, radius)) {
      if (pace.isDue()) giveWay();
      const isFirstInside = isInside(ends[2 * edge]);
      if (isFirstInside !== isInside(ends[2 * edge + 1])) nodes.add(ends[2 * edge + (isFirstInside ? 0 : 1)]);
    }
    return Array.from(nodes, (node) => nodeSnap(node, snapping.distanceToNode(x, y, node)));
  }

  /** Some nodes of the region around `starts`, among them all that are closest to a point. */
  closestNodes(starts: readonly Gate[], region: Region, x: number, y: number): Snap[] {
    const { snapping } = this;
    const { ends } = this.view.arrays;
    const isReached = (node: number): boolean =>
      nodesLike(this.view.arrays, node).some((copy) => region.has(copy));
    const nodesOf = (edge: number): number[] => [ends[2 * edge], ends[2 * edge + 1]].filter(isReached);
    const snapOf = (node: number): Snap => nodeSnap(node, snapping.distanceToNode(x, y, node));
    // A start may have no edge, and so no place in the tree.
    const likely = starts.map(({ node }) => node);
    const edge = snapping.nearestBox(
      x,
      y,
      (candidate) => isReached(ends[2 * candidate]) || isReached(ends[2 * candidate + 1]),
    );
    if (edge !== undefined) likely.push(...nodesOf(edge));
    const radius = Math.min(...likely.map((node) => snapOf(node).hop));
    return Array.from(new Set([...likely, ...snapping.edgesAround(x, y, radius).flatMap(nodesOf)]), snapOf);
  }

  /** Starts that can reach each other have one region, and the hierarchy tells that with no flood. */
  regionAround(starts: readonly Gate[]): Region {
    const entry = this.known.find(
      (known) =>
        starts.every(({ node }) => known.region.has(node)) &&
        known.starts.every((gate) => this.hierarchy?.surelyConnects(starts, gate)),
    ) ?? { starts, region: this.flood(starts) };
    this.known = [entry, ...this.known.filter((known) => known !== entry)].slice(0, KNOWN_REGIONS);
    return entry.region;
  }

  private flood(starts: readonly Gate[]): Region {
    const { arrays, facts } = this.view;
    const pace = new Pace();
    return Region.around(
      starts.map(({ node }) => node),
      facts.nodes,
      (node, visit) => {
        if (pace.isDue()) giveWay();
        forEachOpenNeighbour(arrays, node, visit);
      },
    );
  }
}
