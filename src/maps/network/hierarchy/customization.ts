import { giveWay } from '../../../core/give-way.js';
import { NODES_PER_STEP } from '../../../core/pace.js';
import type { Steps } from '../../../core/steps.js';
import { type Fronts, NONE } from './fronts.js';
import type { Network } from './types.js';
import { suitsSinglePrecision, type Weights } from './weights.js';

const WORK_PER_STEP = 100_000;
const NUMBERS_PER_FILL = 100_000;
/** What it costs to set up a row, and to read an arc of the map, in triangles. */
const ROW_WORK = 100;
const ARC_WORK = 60;
/** Rows are relaxed this many at a time, which saves loads and stores. */
const BATCH = 4;

/** What a customization takes: its work in triangles, and the length of its stack. */
export function measureCustomization(fronts: Fronts): { work: number; stackLength: number } {
  let [work, stackLength, top] = [0, 0, 0];
  for (let front = 0; front < fronts.count; front++) {
    if (front % NODES_PER_STEP === 0) giveWay();
    const size = fronts.size(front);
    const boundary = size - fronts.owned(front);
    work += (size * size * size - boundary * boundary * boundary) / 3 + ROW_WORK * size;
    stackLength = Math.max(stackLength, top + size * size);
    top += boundary * boundary - childrenLength(fronts, front);
  }
  return { work, stackLength };
}

function childrenLength(fronts: Fronts, front: number): number {
  let length = 0;
  for (let child = fronts.lastChild(front); child !== NONE; child = fronts.previousSibling(child)) {
    const boundary = fronts.size(child) - fronts.owned(child);
    length += boundary * boundary;
  }
  return length;
}

/** Why weights could not hold a map's costs. */
export type Shortfall = 'range' | 'precision';

/**
 * Works out every weight. A front is a square table of costs between its positions. Once its own nodes are
 * eliminated, what remains are the costs across its piece, which wait on a stack for its parent.
 */
export class Customization {
  private readonly fronts: Fronts;
  private readonly weights: Weights;
  private readonly network: Network;
  private readonly stack: Float64Array;
  /** The batch: where each of its rows starts on the stack, and the cost of getting to its node. */
  private readonly starts: Int32Array = new Int32Array(BATCH);
  private readonly costs: Float64Array = new Float64Array(BATCH);
  private shortfall: Shortfall | undefined;
  private work = 0;

  constructor(fronts: Fronts, weights: Weights, network: Network, stackLength: number) {
    this.fronts = fronts;
    this.weights = weights;
    this.network = network;
    this.stack = new Float64Array(stackLength);
  }

  *run(): Steps<Shortfall | undefined> {
    const { fronts, stack } = this;
    for (let front = 0, top = 0; front < fronts.count; front++) {
      const size = fronts.size(front);
      const owned = fronts.owned(front);
      const table = top;
      for (let start = table, end = table + size * size; start < end; start += NUMBERS_PER_FILL) {
        if (start > table) yield;
        stack.fill(Infinity, start, Math.min(start + NUMBERS_PER_FILL, end));
      }
      for (let child = fronts.lastChild(front); child !== NONE; child = fronts.previousSibling(child)) {
        const boundary = fronts.size(child) - fronts.owned(child);
        top -= boundary * boundary;
        for (let row = 0; row < boundary; row++) {
          this.addChildRow(child, row, top + boundary * row, table, size);
          if (this.isDue()) yield;
        }
      }
      for (let row = 0; row < owned; row++) this.addArcs(front, row, table);
      for (let row = 0; row < size; row++) {
        this.eliminate(front, row, table);
        if (this.shortfall) return this.shortfall;
        if (this.isDue()) yield { share: front / fronts.count };
      }
      for (let row = owned; row < size; row++) {
        const start = table + size * row;
        for (let column = owned; column < size; column++) stack[top++] = stack[start + column];
        this.work += size - owned;
        if (this.isDue()) yield;
      }
    }
    return undefined;
  }

  private isDue(): boolean {
    if (this.work < WORK_PER_STEP) return false;
    this.work = 0;
    return true;
  }

  private addChildRow(child: number, row: number, source: number, table: number, size: number): void {
    const { fronts, stack } = this;
    const owned = fronts.owned(child);
    const boundary = fronts.size(child) - owned;
    const start = table + size * fronts.toParent(child, owned + row);
    for (let column = 0; column < boundary; column++) {
      const target = start + fronts.toParent(child, owned + column);
      stack[target] = Math.min(stack[target], stack[source + column]);
    }
    this.work += 8 * boundary;
  }

  private addArcs(front: number, row: number, table: number): void {
    const { fronts, network } = this;
    const node = fronts.nodeOf(front, row);
    const size = fronts.size(front);
    network.neighbours(node, (next) => {
      const column = fronts.isBelow(node, next) ? fronts.positionOf(front, next) : NONE;
      if (column === NONE) return;
      this.addArc(table + size * row + column, network.costBetween(node, next));
      this.addArc(table + size * column + row, network.costBetween(next, node));
    });
  }

  private addArc(target: number, cost: number): void {
    if (this.weights.isSingle && !suitsSinglePrecision(cost)) this.shortfall = 'range';
    this.stack[target] = Math.min(this.stack[target], cost);
    this.work += ARC_WORK;
  }

  /** Lets the ways from one position pass through the owned nodes before it, whose rows are final. */
  private eliminate(front: number, row: number, table: number): void {
    const { fronts, stack, starts, costs } = this;
    const size = fronts.size(front);
    const pivots = Math.min(row, fronts.owned(front));
    const start = table + size * row;
    let batched = 0;
    for (let pivot = 0; pivot < pivots; pivot++) {
      let cost = stack[start + pivot];
      for (let index = 0; index < batched; index++)
        cost = Math.min(cost, costs[index] + stack[starts[index] + pivot]);
      costs[batched] = this.store(this.weights.downward + fronts.rowStart(front, pivot) + row, cost);
      if (cost === Infinity) continue;
      starts[batched++] = table + size * pivot;
      if (batched < BATCH) continue;
      this.relaxBatch(start, pivot + 1, size);
      batched = 0;
    }
    if (batched > 0) {
      for (; batched < BATCH; batched++) {
        starts[batched] = starts[0];
        costs[batched] = Infinity;
      }
      this.relaxBatch(start, pivots, size);
    }
    this.work += ROW_WORK + (pivots + 4) * size;
    if (row >= fronts.owned(front)) return;
    const arcs = fronts.rowStart(front, row);
    for (let column = row + 1; column < size; column++)
      stack[start + column] = this.store(arcs + column, stack[start + column]);
  }

  /** Returns the weight as it was stored, so that a shortcut is the sum of its stored halves. */
  private store(index: number, weight: number): number {
    if (!this.weights.set(index, weight)) this.shortfall ??= 'precision';
    return this.weights.at(index);
  }

  private relaxBatch(start: number, from: number, to: number): void {
    const { stack, starts, costs } = this;
    const first = starts[0];
    const second = starts[1];
    const third = starts[2];
    const fourth = starts[3];
    const toFirst = costs[0];
    const toSecond = costs[1];
    const toThird = costs[2];
    const toFourth = costs[3];
    for (let column = from; column < to; column++) {
      const target = (start + column) | 0;
      stack[target] = Math.min(
        Math.min(toFirst + stack[(first + column) | 0], toSecond + stack[(second + column) | 0]),
        Math.min(toThird + stack[(third + column) | 0], toFourth + stack[(fourth + column) | 0]),
        stack[target],
      );
    }
  }
}
