import { Heap } from '../../../core/structures/heap.js';
import { squared } from '../../exact-math.js';
import { CLUSTER_SIDE, CLUSTER_STEP } from '../arrays/clusters.js';
import { type Box, covers, type Layout } from '../arrays/geometry.js';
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

  /** Like `reaches`, for many cells of which most lie together. It holds until the next question about other ground. */
  reachedFrom(ground: Ground, start: number): (cell: number) => boolean {
    const map = this.mapOf(ground);
    const from = map.regionAt(start);
    let latest = from;
    let verdict = from !== undefined;
    return (cell) => {
      const to = map.regionAt(cell);
      if (to !== latest) verdict = from !== undefined && to !== undefined && this.leads(from, to);
      latest = to;
      return verdict;
    };
  }

  /** Of the cells that can be reached from an open one, or with none of all open cells, those closest to any of the boxes. */
  closestTo(
    ground: Ground,
    start: number | undefined,
    boxes: readonly Box[],
  ): { cells: number[]; gap: number } {
    const map = this.mapOf(ground);
    const { layout, clustering } = map;
    const from = start === undefined ? undefined : map.regionAt(start);
    const closest = { cells: [] as number[], gap: Infinity };
    // The margin doubles until no cell beyond it can be closer.
    for (
      let margin = 2, isWhole = false;
      boxes.length > 0 && !isWhole && closest.gap > squared(margin / 2);
      margin *= 2
    ) {
      closest.cells = [];
      isWhole = boxes.every((box) => covers(layout.around(box, margin), layout.whole));
      for (const { box, part, gap } of partsAround(layout, boxes, margin)) {
        if (gap > closest.gap) break;
        const { labels, regions } = map.regionsOf(clustering.clusterAt(part.left, part.top));
        const isReached = regions.map((region) => !from || this.leads(from, region));
        if (!isReached.includes(true)) continue;
        const middle = Math.min(Math.max(box.left, part.left), part.right);
        for (let y = part.top; y <= part.bottom; y++) {
          // The gap only grows on either side of the middle.
          for (let step = -1; step <= 1; step += 2) {
            for (let x = step < 0 ? middle : middle + 1; x >= part.left && x <= part.right; x += step) {
              const label = labels[(x % CLUSTER_STEP) + CLUSTER_SIDE * (y % CLUSTER_STEP)];
              if (label === NO_REGION || !isReached[label]) continue;
              const gap = layout.gapTo(box, x, y);
              if (gap > closest.gap) break;
              if (gap < closest.gap) closest.cells.length = 0;
              closest.gap = gap;
              closest.cells.push(layout.cellAt(x, y));
            }
          }
        }
      }
    }
    return closest;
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

/** The cells within a margin of each box, cut into clusters. No cell of a part is closer than its `gap`, the least first. */
function partsAround(
  layout: Layout,
  boxes: readonly Box[],
  margin: number,
): { box: Box; part: Box; gap: number }[] {
  const parts = [];
  for (const box of boxes) {
    const window = layout.around(box, margin);
    for (let top = window.top; top <= window.bottom; top = nextClusterAfter(top)) {
      for (let left = window.left; left <= window.right; left = nextClusterAfter(left)) {
        const right = Math.min(window.right, nextClusterAfter(left) - 1);
        const bottom = Math.min(window.bottom, nextClusterAfter(top) - 1);
        const across = Math.max(left - box.right, box.left - right, 0);
        const down = Math.max(top - box.bottom, box.top - bottom, 0);
        const gap = layout.stagger ? squared(Math.max(across, down)) : squared(across) + squared(down);
        parts.push({ box, part: { left, top, right, bottom }, gap });
      }
    }
  }
  return parts.sort((first, second) => first.gap - second.gap);
}

function nextClusterAfter(coordinate: number): number {
  return coordinate - (coordinate % CLUSTER_STEP) + CLUSTER_STEP;
}
