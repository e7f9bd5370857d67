// Distances go up as well as down, so they stay as sharp as new ones however many edits there are. The method is
// from Ramalingam and Reps, "An incremental algorithm for a generalization of the shortest-path problem" (1996).
import type { Steps } from '../../../core/steps.js';
import { Heap } from '../../../core/structures/heap.js';
import { latticeOf } from '../mesh/mesh.js';
import * as landmarkTable from '../search/landmarks.js';
import type { VisibilityGraph } from '../search/visibility.js';

const { tierFor, LANDMARKS, tierHeightOf } = landmarkTable;

const LINES_PER_STEP = 4000;
/** More than the rounding of a distance, and less than the length of any line. */
const ROUNDING = 0.5;
const TOP_TIER = 31;

export interface ChangedCorner {
  readonly corner: number;
  readonly hadLines: boolean;
  /** Whether its old distances mean nothing now. */
  readonly isNew: boolean;
}

/** Gives a flag for each corner whose distances were written. */
export function* repairLandmarks(
  graph: VisibilityGraph,
  changed: readonly ChangedCorner[],
): Steps<Uint8Array> {
  const repair = new LandmarkRepair(graph);
  for (let landmark = 0; landmark < LANDMARKS; landmark++) yield* repair.run(landmark, changed);
  return repair.written;
}

/** A root is the landmark itself: the one corner of an island whose distance lies exactly on a tier. */
class LandmarkRepair {
  readonly written: Uint8Array;
  private readonly graph: VisibilityGraph;
  private readonly tierHeight: number;
  private readonly queue: Heap = new Heap();
  /** The table from the present landmark's column on, so that a corner's distance is at `LANDMARKS * corner`. */
  private distances: Float64Array;
  /** The corners that have lost their way to the root, nearest first, and how far they were. */
  private orphans: number[] = [];
  private oldDistances: number[] = [];
  private work = 0;

  constructor(graph: VisibilityGraph) {
    this.graph = graph;
    this.tierHeight = tierHeightOf(latticeOf(graph));
    this.distances = graph.landmarks;
    this.written = new Uint8Array(graph.wallEdges.length);
  }

  *run(landmark: number, changed: readonly ChangedCorner[]): Steps<void> {
    const distances = this.graph.landmarks.subarray(landmark);
    this.distances = distances;
    this.orphans = [];
    this.oldDistances = [];
    let lostRoot = Infinity;
    for (const { corner, hadLines, isNew } of changed) {
      const distance = distances[LANDMARKS * corner];
      if (isNew && hadLines && distance % this.tierHeight === 0) lostRoot = Math.min(lostRoot, distance);
      if (isNew) this.write(corner, Infinity);
      else this.queue.push(corner, distance);
    }
    while (!this.findOrphans()) yield;
    const corners = this.orphans.concat(changed.map(({ corner }) => corner));
    for (const corner of corners) {
      this.attach(corner);
      if (this.isStepOver()) yield;
    }
    while (!this.spread()) yield;
    // What is still cut off gets a root where it was nearest to the old one, on a tier above that one's.
    let cutOff = corners.reduce(
      (count, corner) => count + Number(distances[LANDMARKS * corner] === Infinity),
      0,
    );
    for (let index = 0; cutOff > 0 && index < corners.length; index++) {
      if (distances[LANDMARKS * corners[index]] < Infinity) continue;
      const oldTier = Math.floor((this.oldDistances[index] ?? 0) / this.tierHeight);
      const tier = Math.min(Math.max(tierFor(cutOff--), oldTier + 1), TOP_TIER);
      this.lower(
        corners[index],
        Math.min(tier * this.tierHeight, index < this.orphans.length ? lostRoot : Infinity),
      );
      lostRoot = Infinity;
      while (!this.spread()) yield;
    }
  }

  /** Takes the queue nearest first, so all that a corner may rest on is decided. False if it has to pause. */
  private findOrphans(): boolean {
    const { queue, distances } = this;
    const { starts, ends, heads, lengths } = this.graph;
    while (queue.size > 0) {
      if (this.isStepOver()) return false;
      const corner = queue.pop();
      const distance = distances[LANDMARKS * corner];
      if (distance === Infinity || this.bestOffer(corner) <= distance + ROUNDING) continue;
      if (distance % this.tierHeight === 0) continue;
      this.orphans.push(corner);
      this.oldDistances.push(distance);
      this.write(corner, Infinity);
      for (let line = starts[2 * corner], end = ends[2 * corner + 1]; line < end; line++) {
        const beyond = distances[LANDMARKS * (heads[line] >> 1)];
        if (beyond < Infinity && beyond + ROUNDING >= distance + lengths[line])
          queue.push(heads[line] >> 1, beyond);
      }
    }
    return true;
  }

  private attach(corner: number): void {
    const offer = this.bestOffer(corner);
    if (offer < this.distances[LANDMARKS * corner]) this.lower(corner, offer);
  }

  /** Dijkstra's search from the queue. False if it has to pause. */
  private spread(): boolean {
    const { queue, distances } = this;
    const { starts, ends, heads, lengths } = this.graph;
    while (queue.size > 0) {
      if (this.isStepOver()) return false;
      const distance = queue.leastKey;
      const corner = queue.pop();
      if (distance > distances[LANDMARKS * corner]) continue;
      const end = ends[2 * corner + 1];
      this.work += end - starts[2 * corner];
      for (let line = starts[2 * corner]; line < end; line++) {
        const next = heads[line] >> 1;
        if (distance + lengths[line] < distances[LANDMARKS * next])
          this.lower(next, distance + lengths[line]);
      }
    }
    return true;
  }

  /** The least distance by way of a neighbour. */
  private bestOffer(corner: number): number {
    const { distances } = this;
    const { starts, ends, heads, lengths } = this.graph;
    const end = ends[2 * corner + 1];
    let best = Infinity;
    this.work += end - starts[2 * corner];
    for (let line = starts[2 * corner]; line < end; line++) {
      const offer = distances[LANDMARKS * (heads[line] >> 1)] + lengths[line];
      if (offer < best) best = offer;
    }
    return best;
  }

  private lower(corner: number, distance: number): void {
    this.write(corner, distance);
    this.queue.push(corner, distance);
  }

  private write(corner: number, distance: number): void {
    this.distances[LANDMARKS * corner] = distance;
    this.written[corner] = 1;
  }

  private isStepOver(): boolean {
    if (this.work < LINES_PER_STEP) return false;
    this.work = 0;
    return true;
  }
}
