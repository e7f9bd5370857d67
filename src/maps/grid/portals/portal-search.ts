import { bytesOf } from '../../../core/arrays.js';
import { giveWay } from '../../../core/give-way.js';
import type { BoundedCache } from '../../../core/structures/bounded-cache.js';
import { indexIn } from '../../index-definition.js';
import { CLUSTER_SIDE, Clustering } from '../arrays/clusters.js';
import * as geometry from '../arrays/geometry.js';
import { type CellArrays, costMask } from '../arrays/grid-data.js';
import {
  BORDER_LANDMARK_INDEX,
  type Cluster,
  LANDMARK_INDEX,
  type PortalGraph,
} from '../indexes/definitions.js';
import { LandmarkTable } from '../indexes/landmark-table.js';
import { LandmarkBound } from '../search/landmark-bound.js';
import type { SearchContext } from '../search/search-context.js';
import { StepList } from '../search/step-list.js';
import * as clusterSweep from './cluster-sweep.js';
import * as portalGraph from './portal-graph.js';
import type { PortalLabels } from './portal-labels.js';

const { DELTA_X, DELTA_Y, STRAIGHT } = geometry;
const { AT_ROOT, directionAt, packTree, TREE_BYTES, TREE_CELLS, UNREACHED } = clusterSweep;
const { ClusterBuilder, clusterIn, firstLinkPortal, MOST_PER_BORDER } = portalGraph;

const NONE = -1;
/** Trusting the estimate a little too much saves many expansions and adds little cost. */
const HEURISTIC_WEIGHT = 1.06;
/** Landmarks know nothing of layers, so the more these add, the more the estimate may be raised. */
const WEIGHT_PER_LAYER_COST = 0.35;
/** Some trips meet no layer at all, and must not suffer much. */
const MOST_LAYER_COST = 0.2;
const LAYER_SAMPLES = 256;
/** What a step adds to a cell's position in a tree. */
const TREE_OFFSETS = DELTA_X.map((deltaX, direction) => deltaX + CLUSTER_SIDE * DELTA_Y[direction]);

/** How many portal numbers a grid's borders take, with one more for the goal. */
export function portalCount(layout: geometry.Layout): number {
  return firstLinkPortal(new Clustering(layout)) + 1;
}

/** A worker's views of the shared graph's clusters. */
export type ClusterCache = (Cluster | undefined)[];

/** A cluster that a worker built for itself, with the version of the edit that it reflects. */
export interface Repair {
  readonly cluster: Cluster;
  readonly editedAt: number;
}

/**
 * A* from portal to portal. A cluster that was edited after the shared graph was built is repaired here, one
 * tree at a time as searches need them, so no request waits for a rebuild.
 */
export class PortalSearch {
  private readonly context: SearchContext;
  private readonly graph: PortalGraph;
  private readonly cache: ClusterCache;
  private readonly repairs: BoundedCache<Repair>;
  private readonly labels: PortalLabels;
  private readonly wayBack: StepList = new StepList();
  private readonly opening: StepList = new StepList();
  private readonly clustering: Clustering;
  private readonly firstLink: number;
  private readonly heuristicWeight: number;
  /** The number that stands for the goal. */
  private readonly arrival: number;
  /** The start's own tree, where those of its cluster's portals do not serve. */
  private startTree: Uint8Array | undefined;
  /** The goals of the present search, by cluster. */
  private readonly ends: Map<number, number[]> = new Map();
  /** The goal that `walkToAny` found. */
  private nearestEnd = NONE;
  private readonly isEnd: Uint8Array = new Uint8Array(TREE_CELLS);
  /** For a map that has landmarks only on the borders of its clusters. */
  private readonly coarse: LandmarkBound | undefined;
  private madeBuilder: portalGraph.ClusterBuilder | undefined;

  constructor(
    context: SearchContext,
    graph: PortalGraph,
    cache: ClusterCache,
    repairs: BoundedCache<Repair>,
    labels: PortalLabels,
  ) {
    this.repairs = repairs;
    this.labels = labels;
    this.context = context;
    this.graph = graph;
    this.cache = cache;
    this.clustering = new Clustering(context.layout);
    this.firstLink = firstLinkPortal(this.clustering);
    this.heuristicWeight =
      HEURISTIC_WEIGHT + WEIGHT_PER_LAYER_COST * meanLayerCost(context.view.arrays, graph);
    const borders = indexIn(context.view, LANDMARK_INDEX)
      ? undefined
      : indexIn(context.view, BORDER_LANDMARK_INDEX);
    this.coarse = borders && new LandmarkBound(new LandmarkTable(borders), context.view);
    this.arrival = this.firstLink + context.view.arrays.linkEnds.length;
  }

  /**
   * Writes the path to a cheap goal if it costs under `limit`, or returns false. No goal may lie in the start's cluster, and
   * the estimate must be aimed.
   */
  run(start: number, goals: readonly number[], limit: number): boolean {
    const { labels, arrival, firstLink, ends } = this;
    const { budget, heuristic } = this.context;
    labels.begin(arrival + 1);
    const { costs, parents } = labels;
    const first = this.clustering.clusterHolding(start);
    ends.clear();
    for (const goal of goals) {
      const number = this.clustering.clusterHolding(goal);
      if (!ends.get(number)?.push(goal)) ends.set(number, [goal]);
    }
    this.aimCoarsely();
    this.setOut(first, start);
    let goal = NONE;
    for (let portal = labels.next(); portal !== NONE; portal = labels.next()) {
      if (portal === arrival) {
        this.writePath(start, goal);
        return true;
      }
      const cost = labels.settle(portal);
      if (cost + labels.rests[portal] / this.heuristicWeight >= limit) continue;
      if (this.isLinkEntry(portal)) {
        this.takeLink(portal, cost);
        continue;
      }
      const parent = parents[portal];
      const behind = parent === NONE ? first : this.clusterBeside(parent >> 1, parent & 1);
      // Going on through the cluster behind is never cheaper than crossing it in one go.
      const side = portal < firstLink && this.clusterBeside(portal, 0) === behind ? 1 : 0;
      const ahead = this.clusterBeside(portal, side);
      const cluster = this.cluster(ahead);
      const { portals, cells, distances } = cluster;
      if (this.hasUnreached(portals)) heuristic.prefetch(cells);
      const index = this.treeOf(portal, ahead, cluster);
      if (!budget.spendOn(cells[index])) break;
      for (let other = 0, row = index * portals.length; other < portals.length; other++) {
        const reached = cost + distances[(row + other) | 0];
        if (reached < costs[portals[other]])
          this.reach(portals[other], cells[other], reached, 2 * portal + side);
      }
      const here = ends.get(ahead);
      const total = here ? cost + this.walkToAny(ahead, cluster, index, here) : Infinity;
      if (total >= Math.min(costs[arrival], limit)) continue;
      goal = this.nearestEnd;
      if (costs[arrival] === Infinity) labels.open(arrival, 0);
      costs[arrival] = total;
      parents[arrival] = 2 * portal + side;
      labels.offer(arrival);
    }
    return false;
  }

  private get builder(): portalGraph.ClusterBuilder {
    this.madeBuilder ??= new ClusterBuilder(this.context.layout, this.context.view);
    return this.madeBuilder;
  }

  /** The goals have no landmarks of their own then, so it aims at the portals around them. */
  private aimCoarsely(): void {
    if (!this.coarse) return;
    const { layout } = this.context;
    const [rows, onward]: number[][] = [[], []];
    for (const [number, goals] of this.ends) {
      const cluster = this.cluster(number);
      for (const [index, cell] of cluster.cells.entries()) {
        const cost = this.walkToAny(number, cluster, this.grown(number, cluster, index), goals);
        if (cost === Infinity) continue;
        rows.push(this.rowOf(cluster.portals[index], layout.xOf(cell), layout.yOf(cell)));
        onward.push(cost);
      }
    }
    this.coarse.aim(rows, onward);
  }

  private rowOf(portal: number, x: number, y: number): number {
    const { clustering, firstLink } = this;
    return portal < firstLink ? clustering.borderNumberOf(x, y) : clustering.borderCells + portal - firstLink;
  }

  /** Reaches the portals of the start's cluster. Their trees serve every start in it, unless a step is one-way. */
  private setOut(number: number, start: number): void {
    const cluster = this.cluster(number);
    const { portals, cells } = cluster;
    this.context.heuristic.prefetch(cells);
    const sweep = this.isTwoWay(number) ? undefined : this.builder.sweep;
    this.startTree = sweep && packTree(sweep.grow(number, start), new Uint8Array(TREE_BYTES), 0);
    for (let index = 0; index < portals.length; index++) {
      const cost = sweep
        ? sweep.distances[this.clustering.positionIn(number, cells[index])]
        : this.walk(number, cluster, this.grown(number, cluster, index), start, true);
      if (cost < Infinity) this.reach(portals[index], cells[index], cost, NONE);
    }
  }

  /** A quick guess, from the two ends of the list. */
  private hasUnreached(portals: Int32Array): boolean {
    const { costs } = this.labels;
    return costs[portals[0]] === Infinity || costs[portals[portals.length - 1]] === Infinity;
  }

  private isTwoWay(number: number): boolean {
    return this.isIntact(number)
      ? this.graph.twoWay[number] === 1
      : this.context.view.arrays.barred.length === 0;
  }

  private isLinkEntry(portal: number): boolean {
    return portal >= this.firstLink && ((portal - this.firstLink) & 1) === 0;
  }

  private takeLink(entry: number, cost: number): void {
    const { linkEnds, linkCosts, open } = this.context.view.arrays;
    const end = entry - this.firstLink;
    const reached = cost + STRAIGHT * linkCosts[end >> 1];
    if (open[linkEnds[end + 1]] && reached < this.labels.costs[entry + 1])
      this.reach(entry + 1, linkEnds[end + 1], reached, 2 * entry);
  }

  private reach(portal: number, cell: number, cost: number, parent: number): void {
    const { labels } = this;
    const { layout, heuristic } = this.context;
    if (labels.costs[portal] === Infinity) {
      // One division serves both coordinates.
      const y = layout.yOf(cell);
      const x = cell - layout.cellAt(0, y);
      const { coarse } = this;
      const rest = heuristic.at(cell, x, y);
      labels.open(
        portal,
        this.heuristicWeight *
          (coarse ? Math.max(rest, coarse.unit * coarse.gapAt(this.rowOf(portal, x, y))) : rest),
      );
    }
    labels.costs[portal] = cost;
    labels.parents[portal] = parent;
    labels.offer(portal);
  }

  /** Side 0 is the cluster below or to the right of the portal's border. The end of a link has only that side. */
  private clusterBeside(portal: number, side: number): number {
    if (portal >= this.firstLink)
      return this.clustering.clusterHolding(this.context.view.arrays.linkEnds[portal - this.firstLink]);
    const border = (portal / MOST_PER_BORDER) | 0;
    return (border >> 1) - side * (border & 1 ? 1 : this.clustering.columns);
  }

  private isIntact(number: number): boolean {
    return this.graph.editedAt[number] === this.context.view.arrays.editedAt[number];
  }

  private cluster(number: number): Cluster {
    if (this.isIntact(number)) {
      this.cache[number] ??= clusterIn(this.graph, number);
      return this.cache[number];
    }
    const editedAt = this.context.view.arrays.editedAt[number];
    const repair = this.repairs.get(number);
    if (repair?.editedAt === editedAt) return repair.cluster;
    const cluster = this.builder.outline(number);
    this.repairs.set(number, { cluster, editedAt }, bytesOf({ ...cluster }));
    return cluster;
  }

  /** A portal's index in a cluster. Its tree is grown if it was not. */
  private treeOf(portal: number, number: number, cluster: Cluster): number {
    const { portals } = cluster;
    // Faster than `indexOf` on so short a typed array.
    let index = 0;
    while (portals[index] !== portal) index++;
    return this.grown(number, cluster, index);
  }

  private grown(number: number, cluster: Cluster, index: number): number {
    if (cluster.distances[index * cluster.portals.length + index] === 0) return index;
    this.builder.grow(number, cluster, index);
    giveWay();
    return index;
  }

  /** The cost along a portal's tree to the cheapest of some goals. */
  private walkToAny(number: number, cluster: Cluster, index: number, goals: readonly number[]): number {
    const { isEnd, clustering } = this;
    let least = Infinity;
    for (const goal of goals) isEnd[clustering.positionIn(number, goal)] = 1;
    for (const goal of goals) {
      const cost = this.walk(number, cluster, index, goal, false, least);
      if (cost < least) [least, this.nearestEnd] = [cost, goal];
    }
    for (const goal of goals) isEnd[clustering.positionIn(number, goal)] = 0;
    return least;
  }

  /** The cost along a portal's tree, to a cell or from it. `Infinity` if it is over `most`, or passes another goal. */
  private walk(
    number: number,
    { trees }: Cluster,
    index: number,
    end: number,
    isInward: boolean,
    most = Infinity,
  ): number {
    const { layout, view } = this.context;
    const { costs } = view.arrays;
    const { offsets, lengths } = layout;
    const mask = costMask(costs);
    const tree = TREE_BYTES * index;
    let position = this.clustering.positionIn(number, end);
    let direction = directionAt(trees, tree, position);
    if (direction === UNREACHED) return Infinity;
    let cost = 0;
    for (let cell = end; direction !== AT_ROOT; direction = directionAt(trees, tree, position)) {
      const next = (cell + offsets[direction]) | 0;
      cost += lengths[direction] * costs[(isInward ? next : cell) & mask];
      position = (position + TREE_OFFSETS[direction]) | 0;
      if (cost >= most || this.isEnd[position] === 1) return Infinity;
      cell = next;
    }
    return cost;
  }

  /** Adds the steps from a cell to one of its cluster's portals, and returns the portal's cell. */
  private follow(number: number, portal: number, from: number, steps: StepList): number {
    const cluster = this.cluster(number);
    const index = this.treeOf(portal, number, cluster);
    climb(cluster.trees, TREE_BYTES * index, this.clustering.positionIn(number, from), steps);
    return cluster.cells[index];
  }

  private writePath(start: number, goal: number): void {
    const { parents } = this.labels;
    const { pathBuilder, view } = this.context;
    const { wayBack, opening, clustering } = this;
    wayBack.length = opening.length = 0;
    pathBuilder.begin(goal);
    let portal = this.arrival;
    let cell = goal;
    for (let word = parents[portal]; word !== NONE; word = parents[portal]) {
      portal = word >> 1;
      if (this.isLinkEntry(portal)) {
        wayBack.writeTo(pathBuilder);
        wayBack.length = 0;
        cell = view.arrays.linkEnds[portal - this.firstLink];
        pathBuilder.backAlongLink(cell, view.arrays.linkCosts[(portal - this.firstLink) >> 1]);
      } else cell = this.follow(this.clusterBeside(portal, word & 1), portal, cell, wayBack);
    }
    const first = clustering.clusterHolding(start);
    if (this.startTree) climb(this.startTree, 0, clustering.positionIn(first, cell), wayBack);
    else this.follow(first, portal, start, opening);
    wayBack.addReversed(opening);
    wayBack.writeTo(pathBuilder);
  }
}

/** The mean share that layers add to a cell's cost. None counts above 1, since routes go round such cells. */
function meanLayerCost({ costs, baseCosts }: CellArrays, { cells }: PortalGraph): number {
  const samples = Math.min(LAYER_SAMPLES, cells.length);
  if (baseCosts.length === 0 || samples === 0) return 0;
  let sum = 0;
  for (let sample = 0; sample < samples; sample++) {
    const cell = cells[Math.floor((sample * cells.length) / samples)];
    const added = costs[cell & costMask(costs)] - baseCosts[cell];
    if (added > 0) sum += Math.min(added / baseCosts[cell], 1);
  }
  return Math.min(sum / samples, MOST_LAYER_COST);
}

/** Adds the steps from a position in a tree to its root. */
function climb(trees: Uint8Array, tree: number, from: number, steps: StepList): void {
  for (
    let position = from, direction = directionAt(trees, tree, from);
    direction !== AT_ROOT;
    direction = directionAt(trees, tree, position)
  ) {
    steps.add(direction);
    position = (position + TREE_OFFSETS[direction]) | 0;
  }
}
