import { CLUSTER_SIDE, CLUSTER_STEP, Clustering } from './clusters.js';
import * as geometry from './geometry.js';
import { costMask } from './grid-data.js';
import type { Cluster, PortalGraph } from './portal-graph.js';
import * as portalGraph from './portal-graph.js';
import type { SearchKit } from './search-kit.js';

const { DIAGONAL, STEP_LENGTHS, STRAIGHT } = geometry;
const { AT_ROOT, ClusterBuilder, clusterIn, MOST_PER_BORDER, TREE_CELLS, TREE_OFFSETS, UNREACHED } =
  portalGraph;

const NONE = -1;
/** Trusting the estimate a little too much saves many expansions and adds little cost. */
const HASTE = 1.06;

/** A worker's clusters, each with the version of the edit that it reflects. */
export type ClusterCache = ({ cluster: Cluster; editedAt: number } | undefined)[];

/**
 * A* from portal to portal. A cluster that was edited after the shared graph was built is repaired here,
 * when a search first needs it, so no request waits for a rebuild. A portal's parent word is
 * `2 * parent + side`, where `side` says which of the parent's two clusters the way led through.
 */
export class PortalSearch {
  private readonly kit: SearchKit;
  private readonly graph: PortalGraph;
  private readonly cache: ClusterCache;
  private builder: portalGraph.ClusterBuilder | undefined;
  private readonly clustering: Clustering;

  constructor(kit: SearchKit, graph: PortalGraph, cache: ClusterCache) {
    this.kit = kit;
    this.graph = graph;
    this.cache = cache;
    this.clustering = new Clustering(kit.layout);
  }

  /** Writes the trail, or returns false. The ends must lie in different clusters, and the estimate be aimed. */
  run(start: number, goal: number): boolean {
    const { view, otherState: state, effort } = this.kit;
    const { queue } = state;
    const first = this.clusterHolding(start);
    const last = this.clusterHolding(goal);
    state.makeRoom(2 * MOST_PER_BORDER * (this.clustering.count + this.clustering.columns) + 1);
    state.begin(2 * CLUSTER_STEP * DIAGONAL * view.facts.dearest);
    const arrival = 2 * MOST_PER_BORDER * (this.clustering.count + this.clustering.columns);
    const { portals, cells } = this.cluster(first);
    for (let index = 0; index < portals.length; index++) {
      const cost = this.walk(first, index, start);
      if (cost < Infinity && state.improve(portals[index], cost, NONE))
        this.enqueue(portals[index], cells[index]);
    }
    for (let portal = queue.pop(); portal !== NONE; portal = queue.pop()) {
      if (portal === arrival) {
        this.writeTrail(start, goal, arrival);
        return true;
      }
      if (!state.settle(portal)) continue;
      const cost = state.costOf(portal);
      const parent = state.parentOf(portal);
      const behind = parent === NONE ? first : this.clusterBeside(parent >> 1, parent & 1);
      // Going on through the cluster behind is never cheaper than crossing it in one go.
      const side = this.clusterBeside(portal, 0) === behind ? 1 : 0;
      const ahead = this.clusterBeside(portal, side);
      const { portals, cells, distances } = this.cluster(ahead);
      const index = portals.indexOf(portal);
      if (!effort.spendOn(cells[index])) break;
      for (let other = 0, row = index * portals.length; other < portals.length; other++) {
        const reached = cost + distances[row + other];
        if (reached < Infinity && state.improve(portals[other], reached, 2 * portal + side))
          this.enqueue(portals[other], cells[other]);
      }
      const total = ahead === last ? cost + this.walk(last, index, goal) : Infinity;
      if (total < Infinity && state.improve(arrival, total, 2 * portal + side)) this.enqueue(arrival, goal);
    }
    return false;
  }

  private enqueue(portal: number, cell: number): void {
    const { layout, view, otherState: state, estimate } = this.kit;
    const { costs } = view.arrays;
    // Ways between portals pay for half of their last cell, and the estimate expects all of it paid.
    const rest =
      estimate.at(cell, layout.xOf(cell), layout.yOf(cell)) + (STRAIGHT / 2) * costs[cell & costMask(costs)];
    state.queue.push(portal, state.costOf(portal) + HASTE * rest);
  }

  private clusterHolding(cell: number): number {
    return this.clustering.clusterAt(this.kit.layout.xOf(cell), this.kit.layout.yOf(cell));
  }

  /** Side 0 is the cluster below or to the right of the portal's border. */
  private clusterBeside(portal: number, side: number): number {
    const border = (portal / MOST_PER_BORDER) | 0;
    return (border >> 1) - side * (border & 1 ? 1 : this.clustering.columns);
  }

  private cluster(number: number): Cluster {
    const { layout, view } = this.kit;
    const editedAt = view.arrays.editedAt[number];
    const cached = this.cache[number];
    if (cached?.editedAt === editedAt) return cached.cluster;
    const isCurrent = this.graph.editedAt[number] === editedAt;
    if (!isCurrent) this.builder ??= new ClusterBuilder(layout, view);
    const cluster = isCurrent || !this.builder ? clusterIn(this.graph, number) : this.builder.build(number);
    this.cache[number] = { cluster, editedAt };
    return cluster;
  }

  /** Follows a cluster's tree from a cell to one of its portals, and returns the cost. */
  private walk(cluster: number, index: number, from: number, visited?: number[]): number {
    const { layout, view } = this.kit;
    const { costs } = view.arrays;
    const { offsets } = layout;
    const mask = costMask(costs);
    const { trees } = this.cluster(cluster);
    const { left, top } = this.clustering.boxOf(cluster);
    let position = TREE_CELLS * index + layout.xOf(from) - left + CLUSTER_SIDE * (layout.yOf(from) - top);
    if (trees[position] === UNREACHED) return Infinity;
    let twiceTheCost = 0;
    for (let cell = from; trees[position] !== AT_ROOT; ) {
      const direction = trees[position];
      const next = cell + offsets[direction];
      twiceTheCost += STEP_LENGTHS[direction] * (costs[cell & mask] + costs[next & mask]);
      position += TREE_OFFSETS[direction];
      cell = next;
      visited?.push(cell);
    }
    return twiceTheCost / 2;
  }

  private writeTrail(start: number, goal: number, arrival: number): void {
    const { otherState: state, trail } = this.kit;
    const cells = [goal];
    const walkTo = (portal: number, cluster: number, visited: number[]): void => {
      this.walk(cluster, this.cluster(cluster).portals.indexOf(portal), visited[visited.length - 1], visited);
    };
    let portal = arrival;
    for (let word = state.parentOf(portal); word !== NONE; word = state.parentOf(portal)) {
      portal = word >> 1;
      walkTo(portal, this.clusterBeside(portal, word & 1), cells);
    }
    const opening = [start];
    walkTo(portal, this.clusterHolding(start), opening);
    trail.begin(goal);
    cells.push(...opening.reverse());
    trail.backThrough(cells, 1, dropSpurs(cells));
  }
}

/** Drops the steps that lead to a portal only to come straight back, and returns how many cells are left. */
function dropSpurs(cells: number[]): number {
  let length = 0;
  for (const cell of cells) {
    if (length > 1 && cells[length - 2] === cell) length--;
    else if (length === 0 || cells[length - 1] !== cell) cells[length++] = cell;
  }
  return length;
}
