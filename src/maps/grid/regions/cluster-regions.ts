import { join } from '../../../core/structures/disjoint-sets.js';
import * as clusters from '../arrays/clusters.js';
import * as geometry from '../arrays/geometry.js';
import type { GridArrays } from '../arrays/grid-data.js';
import { Region } from './islands.js';

const { CLUSTER_SIDE, CLUSTER_STEP } = clusters;
const { bitOf, DELTA_X, DELTA_Y, EAST, lowestBit, NORTH, SOUTH, WEST } = geometry;

const POSITIONS = CLUSTER_SIDE * CLUSTER_SIDE;
const OFFSETS = DELTA_X.map((deltaX, direction) => deltaX + DELTA_Y[direction] * CLUSTER_SIDE);
/** West, north-west, north and north-east: the neighbours with lower positions. */
const EARLIER_NEIGHBOURS = 0b11110000;
const TO_NORTH = bitOf(NORTH);
const TO_WEST_AND_NORTH = bitOf(WEST) | bitOf(NORTH);
const TO_WEST_AND_EAST = bitOf(WEST) | bitOf(EAST);
export const NO_REGION = -1;

/** Each side of a cluster: the way out, its first position, and the direction in which it runs. */
const SIDES = [
  { outward: WEST, first: 0, along: SOUTH },
  { outward: NORTH, first: 0, along: EAST },
  { outward: EAST, first: CLUSTER_STEP, along: SOUTH },
  { outward: SOUTH, first: CLUSTER_STEP * CLUSTER_SIDE, along: EAST },
];

/** The positions that a cluster may share with its neighbours. */
export const RIM: readonly number[] = SIDES.flatMap(({ first, along }) =>
  Array.from({ length: CLUSTER_SIDE }, (_, step) => first + step * OFFSETS[along]),
);

export interface ClusterRegions {
  /** For each position in the cluster, the number of its region, or `NO_REGION` at a wall. */
  readonly labels: Int16Array;
  readonly regions: readonly Region[];
}

/** Divides a cluster into regions. The result depends on the cluster's own cells alone. */
export class RegionFinder {
  private readonly layout: geometry.Layout;
  private readonly clustering: clusters.Clustering;
  /** By position: the steps that stay in the cluster, and those of them that can be taken back. */
  private readonly steps: Uint8Array = new Uint8Array(POSITIONS);
  private readonly twoWaySteps: Uint8Array = new Uint8Array(POSITIONS);
  private readonly parents: Int32Array = new Int32Array(POSITIONS);
  /** For each cluster, the indexes in `linkEnds` that lie in it. */
  private linksByCluster: Map<number, number[]> = new Map();
  private sortedEnds: Int32Array | undefined;

  constructor(layout: geometry.Layout, clustering: clusters.Clustering) {
    this.layout = layout;
    this.clustering = clustering;
  }

  divide(cluster: number, arrays: GridArrays): ClusterRegions {
    const box = this.clustering.boxOf(cluster);
    const hasBarriers = arrays.barred.length > 0;
    this.readSteps(box, arrays);
    const twoWaySteps = hasBarriers ? this.keepTwoWaySteps() : this.steps;
    this.joinNeighbours(twoWaySteps);
    const found = this.label(cluster);
    this.addDoors(cluster, found, twoWaySteps);
    if (hasBarriers) this.addOneWaySteps(box, found);
    this.addLinks(cluster, found, arrays.linkEnds);
    return found;
  }

  private readSteps({ left, top, right, bottom }: geometry.Box, arrays: GridArrays): void {
    const { steps, parents, layout } = this;
    const { open, steps: cellSteps } = arrays;
    steps.fill(0);
    parents.fill(NO_REGION);
    for (let y = top; y <= bottom; y++) {
      const first = (y - top) * CLUSTER_SIDE;
      const last = first + right - left;
      const inside = ~((y === top ? toward(NORTH) : 0) | (y === bottom ? toward(SOUTH) : 0));
      for (let position = first, cell = layout.cellAt(left, y); position <= last; position++, cell++) {
        if (open[cell] === 0) continue;
        parents[position] = position;
        steps[position] = cellSteps[cell] & inside;
      }
      steps[first] &= ~toward(WEST);
      steps[last] &= ~toward(EAST);
    }
  }

  private keepTwoWaySteps(): Uint8Array {
    const { steps, twoWaySteps } = this;
    twoWaySteps.fill(0);
    for (let position = 0; position < POSITIONS; position++) {
      for (let rest = steps[position] & EARLIER_NEIGHBOURS; rest !== 0; rest &= rest - 1) {
        const direction = lowestBit(rest);
        const next = position + OFFSETS[direction];
        if ((steps[next] & bitOf(direction + 4)) === 0) continue;
        twoWaySteps[position] |= bitOf(direction);
        twoWaySteps[next] |= bitOf(direction + 4);
      }
    }
    return twoWaySteps;
  }

  private joinNeighbours(steps: Uint8Array): void {
    const { parents } = this;
    for (let position = 0; position < POSITIONS; position++) {
      const legal = steps[position];
      // On open ground the four earlier neighbours are already joined to each other.
      const isOnOpenGround =
        (legal & TO_WEST_AND_NORTH) === TO_WEST_AND_NORTH &&
        (steps[position - 1] & TO_NORTH) !== 0 &&
        (steps[position - CLUSTER_SIDE] & TO_WEST_AND_EAST) === TO_WEST_AND_EAST;
      if (isOnOpenGround) parents[position] = parents[position - 1];
      else {
        for (let rest = legal & EARLIER_NEIGHBOURS; rest !== 0; rest &= rest - 1)
          join(parents, position, position + OFFSETS[lowestBit(rest)]);
      }
    }
  }

  /** A parent never comes after its child, so it has its label by then. */
  private label(cluster: number): ClusterRegions {
    const { parents } = this;
    const labels = new Int16Array(POSITIONS);
    const regions: Region[] = [];
    for (let position = 0; position < POSITIONS; position++) {
      const parent = parents[position];
      if (parent === position) labels[position] = regions.push(new Region(cluster)) - 1;
      else labels[position] = parent === NO_REGION ? NO_REGION : labels[parent];
    }
    return { labels, regions };
  }

  /** A stretch of the rim along which the unit can go both ways lies in one region on either side. */
  private addDoors(cluster: number, { labels, regions }: ClusterRegions, twoWaySteps: Uint8Array): void {
    const { columns, count } = this.clustering;
    for (const { outward, first, along } of SIDES) {
      const column = (cluster % columns) + DELTA_X[outward];
      const neighbour = cluster + DELTA_X[outward] + DELTA_Y[outward] * columns;
      if (column < 0 || column === columns || neighbour < 0 || neighbour >= count) continue;
      for (let step = 0, position = first; step < CLUSTER_SIDE; step++, position += OFFSETS[along]) {
        if (labels[position] === NO_REGION || twoWaySteps[position] & bitOf(along + 4)) continue;
        regions[labels[position]].doors.push(neighbour, position - CLUSTER_STEP * OFFSETS[outward]);
      }
    }
  }

  private addOneWaySteps({ left, top }: geometry.Box, { labels, regions }: ClusterRegions): void {
    const { steps, twoWaySteps, layout } = this;
    for (let position = 0; position < POSITIONS; position++) {
      for (let rest = steps[position] & ~twoWaySteps[position]; rest !== 0; rest &= rest - 1) {
        const direction = lowestBit(rest);
        const from = regions[labels[position]];
        const to = regions[labels[position + OFFSETS[direction]]];
        if (from === to) continue;
        const cell = layout.cellAt(left + (position % CLUSTER_SIDE), top + ((position / CLUSTER_SIDE) | 0));
        addWay(from, 'exits', cell + layout.offsets[direction]);
        addWay(to, 'entries', cell);
      }
    }
  }

  private addLinks(cluster: number, { labels, regions }: ClusterRegions, linkEnds: Int32Array): void {
    if (linkEnds !== this.sortedEnds) this.linksByCluster = this.sortLinks(linkEnds);
    this.sortedEnds = linkEnds;
    for (const end of this.linksByCluster.get(cluster) ?? []) {
      const label = labels[this.clustering.positionIn(cluster, linkEnds[end])];
      if (label !== NO_REGION) addWay(regions[label], end % 2 === 0 ? 'exits' : 'entries', linkEnds[end ^ 1]);
    }
  }

  private sortLinks(linkEnds: Int32Array): Map<number, number[]> {
    const { layout, clustering } = this;
    const lists = new Map<number, number[]>();
    for (const [end, cell] of linkEnds.entries()) {
      const cluster = clustering.clusterAt(layout.xOf(cell), layout.yOf(cell));
      if (!lists.get(cluster)?.push(end)) lists.set(cluster, [end]);
    }
    return lists;
  }
}

/** A straight direction and the diagonal ones beside it. */
function toward(direction: number): number {
  return bitOf(direction - 1) | bitOf(direction) | bitOf(direction + 1);
}

function addWay(region: Region, list: 'exits' | 'entries', cell: number): void {
  region[list] ??= [];
  region[list].push(cell);
}
