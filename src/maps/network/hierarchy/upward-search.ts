import { giveWay } from '../../../core/give-way.js';
import { type Fronts, NONE } from './fronts.js';
import type { Gate, Guide } from './types.js';
import type { Weights } from './weights.js';

/** Rows are relaxed this many at a time, which saves loads and stores. More would not fit in registers. */
const BATCH = 6;
/** Until its code is compiled, a front with this many arcs takes long enough for frames to notice. */
const MANY_ARCS = 10_000;

/** In a smaller front, relaxing a row takes less time than finding out whether it is of use. */
const LEAST_GUIDED_SIZE = 64;

/** An arc that a search took, in the front that stores it. */
export interface Hop {
  readonly front: number;
  readonly row: number;
  readonly column: number;
}

/**
 * One half of a query. It goes through the fronts above its gates in order, with no queue. A stage is a front's place
 * in that order. It keeps no parents, so that the inner loop has no branch: `trace` finds them again.
 */
export class UpwardSearch {
  /** The front of each stage. */
  visited: number[] = [];
  /** Where each stage's labels start. It has one for each position of its front. */
  readonly offsets: number[] = [];
  labels: Float64Array = new Float64Array(0);
  /** How many rows it has relaxed. */
  expansions = 0;
  /** How many arcs its fronts have, roughly. */
  work = 0;
  /** Beside each label: what the rest of the trip costs at least. */
  private rests: Float64Array = new Float64Array(0);
  /** For each stage, whether `scout` has left nothing for `relax` to do. */
  private readonly isFinal: boolean[] = [];
  /** From this stage on, all the gates lie below. */
  private trunk = 0;
  private gates: readonly Gate[] = [];
  private readonly fronts: Fronts;
  private readonly values: Float32Array | Float64Array;
  /** Added to an arc's number, gives its weight in this search's direction. */
  private readonly shift: number;
  /** The batch: where each of its rows starts among the weights, and its node's label. */
  private readonly starts: Int32Array = new Int32Array(BATCH);
  private readonly costs: Float64Array = new Float64Array(BATCH);

  constructor(fronts: Fronts, weights: Weights, backward: boolean) {
    this.fronts = fronts;
    this.values = weights.values;
    this.shift = backward ? weights.downward : 0;
  }

  /** Gates that the order lacks lead nowhere. */
  begin(gates: readonly Gate[]): void {
    const { fronts, offsets } = this;
    const known = gates.filter(({ node }) => fronts.has(node));
    this.gates = gates;
    this.expansions = this.work = 0;
    this.visited = fronts.withAncestors(known.map(({ node }) => fronts.ownerOf(node)));
    let length = 0;
    for (let stage = 0; stage < this.visited.length; stage++) {
      offsets[stage] = length;
      length += fronts.size(this.visited[stage]);
      this.work += fronts.owned(this.visited[stage]) * fronts.size(this.visited[stage]);
      this.isFinal[stage] = false;
    }
    const highest = known.reduce((most, { node }) => Math.max(most, fronts.ownerOf(node)), 0);
    let common = this.visited[0] ?? NONE;
    while (common !== NONE && common < highest) common = fronts.parent(common);
    this.trunk = common === NONE ? Infinity : this.stageOf(common);
    if (length > this.labels.length)
      [this.labels, this.rests] = [0, 1].map(() => new Float64Array(2 * length));
    this.rests.fill(0, 0, length);
    this.labels.fill(Infinity, 0, length);
    for (const { node, cost } of known) {
      const front = fronts.ownerOf(node);
      const label = offsets[this.stageOf(front)] + fronts.positionOf(front, node);
      this.labels[label] = Math.min(this.labels[label], cost);
    }
  }

  /** A quick pass before `relax`, which goes on from only the most promising row in each part of a large front. */
  scout(stage: number, guide: Guide, limit: number): void {
    const { fronts, labels, rests, starts, costs } = this;
    const front = this.visited[stage];
    const offset = this.offsets[stage];
    const owned = fronts.owned(front);
    const size = fronts.size(front);
    if (size < LEAST_GUIDED_SIZE) {
      this.relax(stage, limit);
      this.isFinal[stage] = stage === 0 || this.isFinal[stage - 1];
      return;
    }
    if (this.leastLabel(stage) >= limit) return;
    guide.bound(fronts.ownedNodes(front), rests, offset);
    for (let part = 0, row = 0; part < BATCH; part++) {
      let best = offset + Math.min(row, owned - 1);
      for (const end = ((owned * (part + 1)) / BATCH) | 0; row < end; row++)
        if (labels[offset + row] + rests[offset + row] < labels[best] + rests[best]) best = offset + row;
      starts[part] = this.shift + fronts.rowStart(front, best - offset);
      costs[part] = labels[best];
    }
    if (size === owned) return;
    this.relaxBatch(offset, owned, size);
    fronts.handUp(front, labels, offset, this.offsets[this.stageOf(fronts.parent(front))]);
  }

  /**
   * Makes a stage's labels final and hands them up. Ways that cost `limit` or more may be left out, and so may those of
   * trips that cost more than `tripLimit`.
   */
  relax(stage: number, limit: number, tripLimit: number = limit): void {
    if (this.isFinal[stage]) return;
    const { fronts, labels, rests, values, starts, costs } = this;
    const front = this.visited[stage];
    const offset = this.offsets[stage];
    const owned = fronts.owned(front);
    const size = fronts.size(front);
    if (owned * size > MANY_ARCS) giveWay();
    let batched = 0;
    let start = this.shift + fronts.rowStart(front, 0);
    for (let row = 0; row < owned; start += size - row - 2, row++) {
      let label = labels[offset + row];
      for (let index = 0; index < batched; index++)
        label = Math.min(label, costs[index] + values[starts[index] + row]);
      labels[offset + row] = label;
      if (label >= limit || label + rests[offset + row] > tripLimit) continue;
      this.expansions++;
      costs[batched] = label;
      starts[batched++] = start;
      if (batched < BATCH) continue;
      this.relaxBatch(offset, row + 1, size);
      batched = 0;
    }
    if (size === owned) return;
    if (batched > 0) {
      for (; batched < BATCH; batched++) {
        starts[batched] = starts[0];
        costs[batched] = Infinity;
      }
      this.relaxBatch(offset, owned, size);
    }
    const above = this.offsets[this.stageOf(fronts.parent(front))];
    fronts.handUp(front, labels, offset, above);
  }

  /** Relaxes the stages from this one on. */
  finish(stage: number, limit: number): void {
    for (let next = stage; next < this.visited.length; next++) this.relax(next, limit);
  }

  /** No way that goes on from this stage costs less. */
  leastAt(stage: number): number {
    // With more gates, a way may join from a side branch higher up.
    return stage < this.trunk ? 0 : this.leastLabel(stage);
  }

  private leastLabel(stage: number): number {
    const { labels } = this;
    const end = this.offsets[stage] + this.fronts.size(this.visited[stage]);
    let least = Infinity;
    for (let label = this.offsets[stage]; label < end; label++) least = Math.min(least, labels[label]);
    return least;
  }

  /** The arcs from an owned node of a relaxed stage down to a gate, and the number of that gate. */
  trace(front: number, row: number): { hops: Hop[]; gate: number } {
    const { fronts, labels, offsets } = this;
    const hops: Hop[] = [];
    for (let stage = this.stageOf(front), position = row; ; ) {
      const here = this.visited[stage];
      const label = labels[offsets[stage] + position];
      if (position < fronts.owned(here)) {
        const node = fronts.nodeOf(here, position);
        const gate = this.gates.findIndex((candidate) => candidate.node === node && candidate.cost === label);
        if (gate >= 0) return { hops, gate };
      }
      const below = this.childWith(stage, position);
      if (below === NONE) {
        const column = position;
        position = this.rowTo(stage, column);
        hops.push({ front: here, row: position, column });
      } else {
        position = fronts.fromParent(this.visited[below], position);
        stage = below;
      }
    }
  }

  /** The stage that handed a label up, if any did. */
  private childWith(stage: number, position: number): number {
    const { fronts, labels, offsets, visited } = this;
    for (let below = stage - 1; below >= 0; below--) {
      if (fronts.parent(visited[below]) !== visited[stage]) continue;
      const there = fronts.fromParent(visited[below], position);
      if (there !== NONE && labels[offsets[below] + there] === labels[offsets[stage] + position])
        return below;
    }
    return NONE;
  }

  /** The row whose arc gave a label. */
  private rowTo(stage: number, column: number): number {
    const { fronts, labels, values } = this;
    const front = this.visited[stage];
    const offset = this.offsets[stage];
    const rows = Math.min(column, fronts.owned(front));
    for (let row = 0; row < rows; row++) {
      const weight = values[this.shift + fronts.rowStart(front, row) + column];
      if (labels[offset + row] + weight === labels[offset + column]) return row;
    }
    throw new Error('a label of the hierarchy has no source');
  }

  private stageOf(front: number): number {
    const { visited } = this;
    let low = 0;
    for (let high = visited.length - 1; low < high; ) {
      const middle = (low + high) >> 1;
      if (visited[middle] < front) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** A customization has a loop like it. One for both would see two types of array, and be slower. */
  private relaxBatch(offset: number, from: number, to: number): void {
    const { labels, values, starts, costs } = this;
    const first = starts[0];
    const second = starts[1];
    const third = starts[2];
    const fourth = starts[3];
    const fifth = starts[4];
    const sixth = starts[5];
    const toFirst = costs[0];
    const toSecond = costs[1];
    const toThird = costs[2];
    const toFourth = costs[3];
    const toFifth = costs[4];
    const toSixth = costs[5];
    for (let column = from; column < to; column++) {
      const target = (offset + column) | 0;
      labels[target] = Math.min(
        Math.min(toFirst + values[(first + column) | 0], toSecond + values[(second + column) | 0]),
        Math.min(toThird + values[(third + column) | 0], toFourth + values[(fourth + column) | 0]),
        Math.min(
          toFifth + values[(fifth + column) | 0],
          toSixth + values[(sixth + column) | 0],
          labels[target],
        ),
      );
    }
  }
}
