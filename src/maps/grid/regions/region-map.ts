import { giveWay } from '../../../core/give-way.js';
import { CLUSTER_SIDE, CLUSTER_STEP, Clustering } from '../arrays/clusters.js';
import type { Layout } from '../arrays/geometry.js';
import type { GridArrays } from '../arrays/grid-data.js';
import type { Movement } from '../arrays/movement.js';
import { type ClusterRegions, NO_REGION, RegionFinder, RIM } from './cluster-regions.js';
import { Islands, type Region } from './islands.js';

/** With more edited clusters than this, finding the islands again is cheaper than checking that they hold. */
const MOST_CLUSTERS_TO_CHECK = 32;
/** About what a region takes, with its doors. */
const REGION_BYTES = 200;

/** One version of a grid. Its arrays must not change while it is asked about. */
export interface Ground {
  readonly movement: Movement;
  readonly arrays: GridArrays;
}

/**
 * One thread's regions of a grid. A cluster is divided when it is first looked at, and again
 * when its `editedAt` differs, so an edit itself costs nothing.
 */
export class RegionMap {
  readonly layout: Layout;
  readonly clustering: Clustering;
  readonly islands: Islands = new Islands();
  bytes = 0;
  private readonly finder: RegionFinder;
  private readonly clusters: (ClusterRegions | undefined)[];
  private readonly editedAt: Int32Array;
  private ground: Ground | undefined;

  constructor(layout: Layout) {
    this.layout = layout;
    this.clustering = new Clustering(layout);
    this.finder = new RegionFinder(layout, this.clustering);
    this.clusters = new Array(this.clustering.count).fill(undefined);
    this.editedAt = new Int32Array(this.clustering.count);
  }

  /** Moves to another version, earlier or later. */
  follow(ground: Ground): void {
    if (ground === this.ground) return;
    this.ground = ground;
    const edited = this.takeEditedClusters(ground);
    if (edited.size === 0) return;
    let islandsHold = edited.size <= MOST_CLUSTERS_TO_CHECK;
    for (const cluster of edited) {
      const before = this.clusters[cluster] as ClusterRegions;
      this.clusters[cluster] = undefined;
      this.bytes -= bytesOf(before);
      islandsHold &&= this.inherit(before, this.regionsOf(cluster));
    }
    if (islandsHold) this.islands.forgetVerdicts();
    else this.islands.part();
  }

  regionsOf(cluster: number): ClusterRegions {
    return this.clusters[cluster] ?? this.divide(cluster);
  }

  /** Nothing at a wall. */
  regionAt(cell: number): Region | undefined {
    const y = this.layout.yOf(cell);
    const x = cell - this.layout.cellAt(0, y);
    const { labels, regions } = this.regionsOf(this.clustering.clusterAt(x, y));
    const label = labels[(x % CLUSTER_STEP) + CLUSTER_SIDE * (y % CLUSTER_STEP)];
    return label === NO_REGION ? undefined : regions[label];
  }

  private divide(cluster: number): ClusterRegions {
    const { arrays } = this.ground as Ground;
    const found = this.finder.divide(cluster, arrays);
    this.clusters[cluster] = found;
    this.bytes += bytesOf(found);
    giveWay();
    return found;
  }

  /** Those that have been divided. */
  private takeEditedClusters({ arrays: { editedAt } }: Ground): Set<number> {
    const edited = new Set<number>();
    for (let cluster = 0; cluster < editedAt.length; cluster++) {
      if (editedAt[cluster] === this.editedAt[cluster]) continue;
      this.editedAt[cluster] = editedAt[cluster];
      if (this.clusters[cluster]) edited.add(cluster);
    }
    return edited;
  }

  /** Puts new regions on the islands of the old. False if the edits may have parted an island. */
  private inherit(before: ClusterRegions, after: ClusterRegions): boolean {
    const heirs: Map<number, number> = new Map();
    for (const position of RIM) {
      const label = before.labels[position];
      if (label === NO_REGION) continue;
      const heir = after.labels[position];
      if (heir === NO_REGION || (heirs.get(label) ?? heir) !== heir) return false;
      heirs.set(label, heir);
    }
    for (const [label, heir] of heirs) this.islands.join(before.regions[label], after.regions[heir]);
    return true;
  }
}

function bytesOf({ labels, regions }: ClusterRegions): number {
  return labels.byteLength + REGION_BYTES * regions.length;
}
