import { Heap } from '../../../core/structures/heap.js';
import { CLUSTER_SIDE, CLUSTER_STEP } from '../arrays/clusters.js';
import { type Box, gapToBox } from '../arrays/geometry.js';
import { NO_REGION } from './cluster-regions.js';
import type { Region } from './islands.js';
import { type Ground, RegionMap } from './region-map.js';

/** Looking up what is known of the two ends costs about as much as a turn of the search. */
const TURNS_PER_LOOK = 16;

/** One end of a search among regions. It takes first the region that lies closest to the other end. */
interface Front {
  readonly isForward: boolean;
  readonly target: number;
  readonly found: Region[];
  readonly queue: Heap;
}

/**
 * Says exactly whether a route exists, on any version of one grid and on any thread. It searches among the regions of
 * clusters from both ends, so a sealed place is found out from its smaller side, and it keeps what it learns.
 */
export class Connectivity {
  private readonly queues: readonly Heap[] = [new Heap(), new Heap()];
  /** Made on first use. */
  private map!: RegionMap;
  private searches = 0;

  get bytes(): number {
    return this.map?.bytes ?? 0;
  }

  /** False also at a wall. Both cells must be on the grid. */
  reaches(ground: Ground, start: number, goal: number): boolean {
    const map = this.mapOf(ground);
    const from = map.regionAt(start);
    const to = map.regionAt(goal);
    return from !== undefined && to !== undefined && this.leads(from, to);
  }

  /** Whether a cell within the squared distance `gap` of a box can be reached. The box may be off the grid. */
  reachesNear(ground: Ground, start: number, box: Box, gap: number): boolean {
    const map = this.mapOf(ground);
    const from = map.regionAt(start);
    if (!from) return false;
    const { left, top, right, bottom } = map.layout.around(box, Math.floor(Math.sqrt(gap)));
    for (let row = top; row <= bottom; row = nextClusterAfter(row)) {
      for (let column = left; column <= right; column = nextClusterAfter(column)) {
        const { labels, regions } = map.regionsOf(map.clustering.clusterAt(column, row));
        const isReached = regions.map((region) => this.leads(from, region));
        if (!isReached.includes(true)) continue;
        for (let cellY = row; cellY <= bottom && cellY < nextClusterAfter(row); cellY++) {
          for (let cellX = column; cellX <= right && cellX < nextClusterAfter(column); cellX++) {
            const label = labels[(cellX % CLUSTER_STEP) + CLUSTER_SIDE * (cellY % CLUSTER_STEP)];
            if (label !== NO_REGION && isReached[label] && gapToBox(box, cellX, cellY) <= gap) return true;
          }
        }
      }
    }
    return false;
  }

  private mapOf(ground: Ground): RegionMap {
    this.map ??= new RegionMap(ground.movement.layout);
    this.map.follow(ground);
    return this.map;
  }

  private leads(from: Region, to: Region): boolean {
    const { islands } = this.map;
    const known = islands.verdictOn(from, to);
    if (known !== undefined) return known;
    const verdict = this.search(from, to);
    islands.noteVerdict(from, to, verdict);
    return verdict;
  }

  private search(from: Region, to: Region): boolean {
    this.searches++;
    const fronts = [from, to].map((end, side): Front => {
      const queue = this.queues[side];
      queue.size = 0;
      const front = { isForward: side === 0, target: (side === 0 ? to : from).cluster, found: [], queue };
      this.visit(front, end);
      return front;
    });
    for (let side = 0, turn = 0; fronts[side].queue.size > 0; side ^= 1) {
      if (this.advance(fronts[side])) return true;
      if (turn++ % TURNS_PER_LOOK !== 0) continue;
      // Either end may have joined an island that is known.
      const known = this.map.islands.verdictOn(from, to);
      if (known !== undefined) return known;
    }
    return false;
  }

  /** True if the fronts meet. */
  private advance(front: Front): boolean {
    const { map } = this;
    const region = front.found[front.queue.pop()];
    const { doors } = region;
    for (let door = 0; door < doors.length; door += 2) {
      const { labels, regions } = map.regionsOf(doors[door]);
      const next = regions[labels[doors[door + 1]]];
      // Half the doors lead back, and joining across them again would teach nothing.
      if ((front.isForward ? next.seenForward : next.seenBackward) === this.searches) continue;
      map.islands.join(region, next);
      if (this.visit(front, next)) return true;
    }
    const cells = front.isForward ? region.exits : region.entries;
    for (let index = 0; cells && index < cells.length; index++) {
      const next = map.regionAt(cells[index]);
      if (next && this.visit(front, next)) return true;
    }
    return false;
  }

  /** True if the other front has been there. */
  private visit({ isForward, target, found, queue }: Front, region: Region): boolean {
    const { searches } = this;
    if ((isForward ? region.seenForward : region.seenBackward) === searches) return false;
    if (isForward) region.seenForward = searches;
    else region.seenBackward = searches;
    const { columns } = this.map.clustering;
    const across = (region.cluster % columns) - (target % columns);
    const down = ((region.cluster / columns) | 0) - ((target / columns) | 0);
    queue.push(found.push(region) - 1, across * across + down * down);
    return region.seenForward === region.seenBackward;
  }
}

function nextClusterAfter(coordinate: number): number {
  return coordinate - (coordinate % CLUSTER_STEP) + CLUSTER_STEP;
}
