import { type Arrays, allocate } from '../../../core/arrays.js';
import type { Steps } from '../../../core/steps.js';
import { CLUSTER_SIDE, CLUSTER_STEP, Clustering } from '../arrays/clusters.js';
import { bitOf, EAST, type Layout, SOUTH } from '../arrays/geometry.js';
import { costMask, type GridView } from '../arrays/grid-data.js';
import type { Cluster, PortalGraph } from '../indexes/definitions.js';
import { ClusterSweep, packTree, TREE_BYTES } from './cluster-sweep.js';

/**
 * A portal is a cell on a border between clusters. Each stretch of up to this many open cells has one. It goes by
 * the moves, since the way aside to a portal costs more without diagonal steps.
 */
const STRETCH = { 4: 7, 6: 7, 8: 9 };
/**
 * Its number is `MOST_PER_BORDER * border + rank`. A cluster's top border is `2 * cluster`, its left the next. The
 * ends of links are portals too, numbered after those in the order of `linkEnds`.
 */
export const MOST_PER_BORDER: number = CLUSTER_SIDE;
/** Each end of a link takes a tree, so a map with more than this many in one cluster gets no portals. */
const MOST_LINK_ENDS = 128;

export function firstLinkPortal({ count, columns }: Clustering): number {
  return 2 * MOST_PER_BORDER * (count + columns);
}

/** Every cell that is or may become a portal: those on borders by their `borderNumberOf`, and then the ends of links. */
export function portalCells(layout: Layout, { arrays: { linkEnds } }: GridView): Int32Array {
  const clustering = new Clustering(layout);
  const cells = new Int32Array(clustering.borderCells + linkEnds.length);
  for (let y = 0; y < layout.height; y++) {
    for (let x = 0; x < layout.width; x += y % CLUSTER_STEP === 0 ? 1 : CLUSTER_STEP)
      cells[clustering.borderNumberOf(x, y)] = layout.cellAt(x, y);
  }
  cells.set(linkEnds, clustering.borderCells);
  return cells;
}

export function clusterIn(graph: PortalGraph, cluster: number): Cluster {
  const start = graph.portalStarts[cluster];
  const end = graph.portalStarts[cluster + 1];
  return {
    portals: graph.portals.subarray(start, end),
    cells: graph.cells.subarray(start, end),
    distances: graph.distances.subarray(graph.distanceStarts[cluster], graph.distanceStarts[cluster + 1]),
    trees: graph.trees.subarray(TREE_BYTES * start, TREE_BYTES * end),
  };
}

export function* buildPortalGraph(
  layout: Layout,
  view: GridView,
  spare: Arrays,
): Steps<PortalGraph | undefined> {
  const builder = new ClusterBuilder(layout, view);
  if (builder.hasTooManyLinks) return undefined;
  const { count } = builder.clustering;
  const portalStarts = allocate(Int32Array, count + 1, spare.portalStarts);
  const distanceStarts = allocate(Int32Array, count + 1, spare.distanceStarts);
  for (let cluster = 0; cluster < count; cluster++) {
    const portals = builder.findPortals(cluster).length;
    portalStarts[cluster + 1] = portalStarts[cluster] + portals;
    distanceStarts[cluster + 1] = distanceStarts[cluster] + portals ** 2;
    if (cluster % 100 === 0) yield;
  }
  yield 16 * count + (8 + TREE_BYTES) * portalStarts[count] + 8 * distanceStarts[count];
  const graph: PortalGraph = {
    portalStarts,
    distanceStarts,
    editedAt: allocate(Int32Array, count, spare.editedAt),
    twoWay: allocate(Int32Array, count, spare.twoWay),
    portals: allocate(Int32Array, portalStarts[count], spare.portals),
    cells: allocate(Int32Array, portalStarts[count], spare.cells),
    distances: allocate(Float64Array, distanceStarts[count], spare.distances),
    trees: allocate(Uint8Array, TREE_BYTES * portalStarts[count], spare.trees),
  };
  graph.editedAt.set(view.arrays.editedAt);
  for (let number = 0; number < count; number++) {
    const cluster = builder.outline(number, clusterIn(graph, number));
    for (let index = 0; index < cluster.portals.length; index++)
      yield void builder.grow(number, cluster, index);
    yield { share: number / count };
    graph.twoWay[number] = Number(cluster.portals.length === 0 || builder.sweep.isTwoWay);
  }
  return graph;
}

interface Portal {
  readonly portal: number;
  readonly cell: number;
}

export class ClusterBuilder {
  readonly clustering: Clustering;
  readonly sweep: ClusterSweep;
  private readonly layout: Layout;
  private readonly view: GridView;
  private readonly linkEnds: Map<number, Portal[]> = new Map();

  constructor(layout: Layout, view: GridView) {
    this.layout = layout;
    this.view = view;
    this.clustering = new Clustering(layout);
    this.sweep = new ClusterSweep(layout, view);
    for (const [end, cell] of view.arrays.linkEnds.entries()) {
      const cluster = this.clustering.clusterHolding(cell);
      if (!this.linkEnds.has(cluster)) this.linkEnds.set(cluster, []);
      this.linkEnds.get(cluster)?.push({ portal: firstLinkPortal(this.clustering) + end, cell });
    }
  }

  get hasTooManyLinks(): boolean {
    return [...this.linkEnds.values()].some((ends) => ends.length > MOST_LINK_ENDS);
  }

  findPortals(cluster: number): Portal[] {
    const { layout, clustering } = this;
    const { left, top, right, bottom } = clustering.boxOf(cluster);
    const along = (border: number, x: number, y: number): Portal[] =>
      this.portalsAlong(
        layout.cellAt(x, y),
        border % 2 ? SOUTH : EAST,
        border % 2 ? bottom - top : right - left,
      ).map((cell, rank) => ({ portal: MOST_PER_BORDER * border + rank, cell }));
    return [
      ...(top > 0 ? along(2 * cluster, left, top) : []),
      ...(left > 0 ? along(2 * cluster + 1, left, top) : []),
      ...(bottom === top + CLUSTER_STEP ? along(2 * (cluster + clustering.columns), left, bottom) : []),
      ...(right === left + CLUSTER_STEP ? along(2 * (cluster + 1) + 1, right, top) : []),
      ...(this.linkEnds.get(cluster) ?? []),
    ];
  }

  /** A cluster with its portals and no tree yet, in the given arrays or in new ones. */
  outline(number: number, into?: Cluster): Cluster {
    const found = this.findPortals(number);
    const count = found.length;
    const cluster = into ?? {
      portals: new Int32Array(count),
      cells: new Int32Array(count),
      distances: new Float64Array(count ** 2),
      trees: new Uint8Array(count * TREE_BYTES),
    };
    cluster.distances.fill(Infinity);
    for (const [index, { portal, cell }] of found.entries()) {
      cluster.portals[index] = portal;
      cluster.cells[index] = cell;
    }
    return cluster;
  }

  /** Fills in the tree and the distances of one portal. */
  grow(number: number, { cells, distances, trees }: Cluster, index: number): void {
    const { sweep, clustering } = this;
    packTree(sweep.grow(number, cells[index]), trees, TREE_BYTES * index);
    for (let other = 0; other < cells.length; other++)
      distances[cells.length * index + other] = sweep.distances[clustering.positionIn(number, cells[other])];
  }

  /**
   * The cheapest cell of each stretch, so that roads get portals; of equals, the one nearest its middle. A stretch
   * can be walked both ways, so its portal serves whoever crosses it.
   */
  private portalsAlong(first: number, direction: number, last: number): number[] {
    const { open, costs, steps } = this.view.arrays;
    const offset = this.layout.offsets[direction];
    const leadsOn = (cell: number): boolean =>
      (steps[cell] & bitOf(direction)) !== 0 && (steps[cell + offset] & bitOf(direction + 4)) !== 0;
    const costAt = (along: number): number => costs[(first + along * offset) & costMask(costs)];
    const cells: number[] = [];
    for (let start = 0, end = 0; start <= last; start = end) {
      end++;
      if (!open[first + start * offset]) continue;
      while (end <= last && leadsOn(first + (end - 1) * offset)) end++;
      const stretches = Math.ceil((end - start) / STRETCH[this.view.facts.moves]);
      for (let stretch = 0; stretch < stretches; stretch++) {
        const [from, to] = [stretch, stretch + 1].map(
          (index) => start + Math.floor((index * (end - start)) / stretches),
        );
        const middle = (from + to) >> 1;
        let best = middle;
        for (let along = from; along < to; along++) {
          const isNearer = Math.abs(along - middle) < Math.abs(best - middle);
          if (costAt(along) < costAt(best) || (costAt(along) === costAt(best) && isNearer)) best = along;
        }
        cells.push(first + best * offset);
      }
    }
    return cells;
  }
}
