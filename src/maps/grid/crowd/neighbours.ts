import type { Agents } from './agents.js';
import { Bins } from './bins.js';

export const MOST_NEIGHBOURS = 10;
/** Agents heed each other when the gap between their bodies is less than this many cells. */
const REACH = 1.7;

/** The nearest others of each agent, nearest first. */
export class Neighbours {
  counts: Int32Array = new Int32Array(0);
  /** `MOST_NEIGHBOURS` entries for each slot. */
  slots: Int32Array = new Int32Array(0);
  gaps: Float32Array = new Float32Array(0);
  readonly bins: Bins = new Bins();
  /** The positions and radii in the order of the bins, which the search reads many times over. */
  private sorted: Float64Array = new Float64Array(0);

  /** Sorts the agents into bins. `find` must then be called for each of them. */
  begin({ x, y, radius }: Agents, slots: number): void {
    if (this.counts.length < slots) {
      this.counts = new Int32Array(x.length);
      this.slots = new Int32Array(MOST_NEIGHBOURS * x.length);
      this.gaps = new Float32Array(MOST_NEIGHBOURS * x.length);
      this.sorted = new Float64Array(3 * x.length);
    }
    const { bins, sorted } = this;
    bins.fill(x, y, 1, slots, REACH + 1);
    this.counts.fill(0, 0, slots);
    for (let index = 0; index < bins.count; index++) {
      const slot = bins.order[index];
      sorted[3 * index] = x[slot];
      sorted[3 * index + 1] = y[slot];
      sorted[3 * index + 2] = radius[slot];
    }
  }

  /** The larger of two agents finds the pair, so one giant does not widen every search. */
  find(first: number, end: number): void {
    const { bins, sorted } = this;
    const { starts, order } = bins;
    for (let index = first; index < end; index++) {
      const x = sorted[3 * index];
      const y = sorted[3 * index + 1];
      const radius = sorted[3 * index + 2];
      const range = 2 * radius + REACH;
      const left = bins.lineOf(x - range);
      const right = bins.lastLine(left, x + range);
      const top = bins.lineOf(y - range);
      for (let row = top, bottom = bins.lastLine(top, y + range); row <= bottom; row++) {
        // A row's bins lie together, unless they go round its end.
        for (let column = left; column <= right; ) {
          const last = Math.min(right, column | (bins.side - 1));
          const stop = starts[bins.binAt(last, row) + 1];
          for (let other = starts[bins.binAt(column, row)]; other < stop; other++) {
            const otherRadius = sorted[3 * other + 2];
            if (other <= index ? otherRadius >= radius : otherRadius > radius) continue;
            const across = sorted[3 * other] - x;
            const down = sorted[3 * other + 1] - y;
            const most = radius + otherRadius + REACH;
            const squared = across * across + down * down;
            if (squared >= most * most) continue;
            const gap = Math.sqrt(squared) - radius - otherRadius;
            this.offer(order[index], order[other], gap);
            this.offer(order[other], order[index], gap);
          }
          column = last + 1;
        }
      }
    }
  }

  private offer(slot: number, other: number, gap: number): void {
    const { counts, slots, gaps } = this;
    const first = MOST_NEIGHBOURS * slot;
    let hole = first + counts[slot];
    if (counts[slot] < MOST_NEIGHBOURS) counts[slot]++;
    else if (gap >= gaps[--hole]) return;
    for (; hole > first && gaps[hole - 1] > gap; hole--) {
      gaps[hole] = gaps[hole - 1];
      slots[hole] = slots[hole - 1];
    }
    gaps[hole] = gap;
    slots[hole] = other;
  }
}
