import { allocate, doubled, shareableCopy } from '../../../core/arrays.js';
import type { Steps } from '../../../core/steps.js';
import { NumberList } from '../../../core/structures/number-list.js';
import { Fronts } from '../../network/hierarchy/fronts.js';
import { LowerTriangles } from '../../network/hierarchy/triangles.js';
import type { Hierarchy } from '../../network/hierarchy/types.js';
import { Weights } from '../../network/hierarchy/weights.js';
import type { Junctions } from './junctions.js';

/**
 * The edges that each arc of a hierarchy stood for when it was built. On streets, finding them by triangles takes five
 * times as long as the search. Repairs leave them alone: an itinerary is followed only if it still adds up to the weight.
 */
export type Itineraries = {
  /**
   * Two numbers for each weight: 1 more than the number of its first half, and the number of its second; or
   * `-1 - start` and `end` of its edges in `runs`; or 0 first, if it has no itinerary.
   */
  parts: Int32Array;
  runs: Int32Array;
};

/** An arc over this many edges or fewer lists them outright, which spares most jumps through memory. */
const LONGEST_RUN = 64;
/** The triangles of a larger front would take longer than the rest of the build. */
const LARGEST_FRONT = 200;
const WORK_PER_STEP = 20_000;
const ARC_WORK = 30;

/** The number of the weight between two positions of a front, of which it owns the lower. */
export function weightBetween(
  fronts: Fronts,
  downward: number,
  front: number,
  from: number,
  to: number,
): number {
  return from < to ? fronts.rowStart(front, from) + to : downward + fronts.rowStart(front, to) + from;
}

export class ItineraryWriter {
  private readonly junctions: Junctions;
  private readonly fronts: Fronts;
  private readonly weights: Weights;
  private readonly triangles: LowerTriangles;
  private readonly spare: Partial<Itineraries>;
  private readonly parts: Int32Array;
  /** How many edges each itinerary has, up to one more than a run. One chain always fits in a run, and until then is its second part. */
  private readonly lengths: Uint8Array;
  private runs: Int32Array = new Int32Array(1024);
  private readonly edges: NumberList = new NumberList();
  private written = 0;
  private work = 0;
  private pausedAt = 0;

  static leastBytes({ weights }: Hierarchy): number {
    return 9 * weights.length;
  }

  constructor(junctions: Junctions, hierarchy: Hierarchy, spare: Partial<Itineraries>) {
    this.junctions = junctions;
    this.fronts = new Fronts(hierarchy);
    this.weights = new Weights(hierarchy);
    this.triangles = new LowerTriangles(this.fronts, this.weights);
    this.spare = spare;
    this.parts = allocate(Int32Array, 2 * hierarchy.weights.length, spare.parts);
    this.lengths = new Uint8Array(hierarchy.weights.length);
  }

  /** Yields the bytes that it needs beside those that are `held`. */
  *run(held: number): Steps<Itineraries> {
    const { fronts, lengths, parts } = this;
    const { downward } = this.weights;
    const nodes: number[] = [];
    for (let front = 0; front < fronts.count; front++) {
      const size = fronts.size(front);
      if (size > LARGEST_FRONT) continue;
      for (let position = 0; position < size; position++)
        nodes[position] = fronts.nodeAtPosition(front, position);
      for (let row = 0; row < fronts.owned(front); row++) {
        for (let column = row + 1; column < size; column++) {
          this.halve(front, row, column, nodes);
          this.halve(front, column, row, nodes);
        }
        if (this.isDue()) yield;
      }
    }
    // From the top down, so that the halves of a run need no room of their own.
    for (let upward = downward - 1; upward >= 0; upward--) {
      for (let arc = upward; arc < lengths.length; arc += downward)
        if (lengths[arc] > 0 && lengths[arc] <= LONGEST_RUN && parts[2 * arc] >= 0) this.writeRun(arc);
      this.work += ARC_WORK;
      if (this.isDue()) yield held + 4 * this.written;
    }
    return { parts, runs: shareableCopy(this.runs.subarray(0, this.written), this.spare.runs) };
  }

  private isDue(): boolean {
    const spent = this.work + this.triangles.work;
    if (spent < this.pausedAt + WORK_PER_STEP) return false;
    this.pausedAt = spent;
    return true;
  }

  private halve(front: number, from: number, to: number, nodes: readonly number[]): void {
    const { junctions, fronts, triangles, parts, lengths } = this;
    const { downward, values } = this.weights;
    const arc = weightBetween(fronts, downward, front, from, to);
    const weight = values[arc];
    this.work += ARC_WORK;
    if (weight === Infinity) return;
    const chain = junctions.cheapestChain(nodes[from], nodes[to]);
    if (junctions.costOf(chain) <= weight) {
      parts[2 * arc + 1] = chain;
      lengths[arc] = Math.min(this.edgesOf(chain).length, LONGEST_RUN);
    } else if (triangles.scan(front, from, to, weight, weight)) {
      const first = weightBetween(fronts, downward, triangles.front, triangles.from, triangles.row);
      const second = weightBetween(fronts, downward, triangles.front, triangles.row, triangles.to);
      if (lengths[first] === 0 || lengths[second] === 0) return;
      parts[2 * arc] = 1 + first;
      parts[2 * arc + 1] = second;
      lengths[arc] = Math.min(lengths[first] + lengths[second], LONGEST_RUN + 1);
    }
  }

  private edgesOf(chain: number): Float64Array {
    const { edges } = this;
    edges.length = 0;
    this.junctions.addEdges(chain, edges);
    return edges.values.subarray(0, edges.length);
  }

  private writeRun(arc: number): void {
    const { parts, written: start } = this;
    const first = parts[2 * arc];
    const second = parts[2 * arc + 1];
    if (first <= 0) {
      const edges = first < 0 ? this.runs.subarray(-1 - first, second) : this.edgesOf(second);
      while (start + edges.length > this.runs.length) this.runs = doubled(this.runs);
      this.runs.set(edges, start);
      this.written += edges.length;
      if (first < 0) return;
    } else {
      this.writeRun(first - 1);
      this.writeRun(second);
    }
    parts[2 * arc] = -1 - start;
    parts[2 * arc + 1] = this.written;
  }
}
