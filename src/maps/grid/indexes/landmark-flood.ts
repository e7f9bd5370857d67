import { doubled } from '../../../core/arrays.js';
import type { Layout } from '../arrays/geometry.js';
import * as geometry from '../arrays/geometry.js';
import { costMask, type GridView } from '../arrays/grid-data.js';
import { Movement } from '../arrays/movement.js';
import { ONWARD_STEPS, UNIFORM } from '../arrays/onward-steps.js';

const { lowestBit, STRAIGHT } = geometry;

/** Nearness never falls below 1, and a step never counts for more than this many usual ones. */
export const NEAREST: number = 2 ** 30 - 1;
export const DEAREST_STEP = 32;
const UNIFORM_STEPS = ONWARD_STEPS.subarray(UNIFORM);

/**
 * A step pays for the cell it enters, so it costs more one way than the other. Moving half a straight step
 * of each cell's cost from entering it to leaving it makes the two ways nearly equal, and an estimate need
 * only put that back at its two ends. A link pays for neither of its cells, so it would come out negative.
 */
export function tiltOf({ arrays }: GridView): number {
  return arrays.linkCosts.length > 0 ? 0 : STRAIGHT / 2;
}

/**
 * Spreads from one landmark on each island in waves, each one usual step deep. It needs no priority queue: a cell that
 * is later reached more cheaply simply spreads again.
 */
export class LandmarkFlood {
  /** Pairs of `8 * cell + direction of arrival` and the nearness it arrived with. */
  private front: Int32Array = new Int32Array(1024);
  private nextFront: Int32Array = new Int32Array(1024);
  private frontLength = 0;
  private frontNearness = 0;
  private readonly offsets: Int32Array;
  private readonly movement: Movement;
  private readonly view: GridView;
  private readonly nearness: Int32Array;
  private readonly lengths: Float64Array;
  private readonly usualStep: number;
  /** What every step counts for, or 0 if they differ. */
  private readonly equalStep: number;

  constructor(layout: Layout, view: GridView, nearness: Int32Array, scale: number, usualStep: number) {
    this.offsets = layout.offsets;
    this.view = view;
    this.movement = new Movement(layout, view.arrays, view.facts);
    this.nearness = nearness;
    this.lengths = Float64Array.from(layout.lengths, (length) => length * scale);
    this.usualStep = Math.ceil(usualStep);
    const { isPlain, uniformCost, moves } = view.facts;
    this.equalStep = isPlain && moves === 4 ? (this.lengths[0] * uniformCost) | 0 : 0;
  }

  get isDone(): boolean {
    return this.frontLength === 0;
  }

  begin(cells: readonly number[]): void {
    while (this.front.length < 2 * cells.length) this.front = doubled(this.front);
    this.frontLength = 0;
    this.frontNearness = NEAREST;
    for (const cell of cells) {
      this.front[this.frontLength++] = cell << 3;
      this.front[this.frontLength++] = this.nearness[cell] = NEAREST;
    }
  }

  /** Returns how many cells it looked at. */
  wave(): number {
    const room = 8 * this.frontLength + 4 * this.view.arrays.linkCosts.length;
    while (this.nextFront.length < room) this.nextFront = doubled(this.nextFront);
    const { front, nextFront, frontLength } = this;
    this.frontLength = this.equalStep > 0 ? this.spreadEvenly() : this.spread();
    this.front = nextFront;
    this.nextFront = front;
    return frontLength / 2;
  }

  /** A breadth-first wave, in which every cell is final when it is reached. Returns the length of the next front. */
  private spreadEvenly(): number {
    const { front, nextFront, frontLength, nearness, offsets } = this;
    const { steps } = this.view.arrays;
    const reached = Math.max(this.frontNearness - this.equalStep, 1);
    let length = 0;
    for (let position = 0; position < frontLength; position += 2) {
      const cell = front[position] >> 3;
      for (let legal = steps[cell]; legal !== 0; legal &= legal - 1) {
        const next = (cell + offsets[lowestBit(legal)]) | 0;
        if (nearness[next] !== 0) continue;
        nearness[next] = reached;
        nextFront[length] = next << 3;
        length += 2;
      }
    }
    this.frontNearness = reached;
    return length;
  }

  /** Returns the length of the next front. */
  private spread(): number {
    const { front, nextFront, frontLength, nearness, offsets, lengths } = this;
    const { steps, costs } = this.view.arrays;
    const { isPlain, uniformCost } = this.view.facts;
    const isUniform = isPlain && uniformCost > 0;
    const tilt = tiltOf(this.view) * (lengths[0] / STRAIGHT);
    const mask = costMask(costs);
    const dearestStep = DEAREST_STEP * this.usualStep;
    const edge = this.frontNearness - this.usualStep;
    let length = 0;
    for (let position = 0; position < frontLength; position += 2) {
      const entry = front[position];
      const near = front[position + 1];
      const cell = entry >> 3;
      if (near !== nearness[cell]) continue;
      if (near <= edge) {
        nextFront[length++] = entry;
        nextFront[length++] = near;
        continue;
      }
      const cost = costs[cell & mask];
      if (!isPlain) length = this.followLinks(cell, near, length);
      let legal = isPlain ? steps[cell] : this.movement.stepsEitherWay(cell);
      if (isUniform && near < NEAREST)
        legal &= UNIFORM_STEPS[((entry & 7) << 8) | steps[cell - offsets[entry & 7]]];
      for (; legal !== 0; legal &= legal - 1) {
        const direction = lowestBit(legal);
        const next = cell + offsets[direction];
        const nextCost = costs[next & mask];
        const price = lengths[direction] * Math.min(cost, nextCost) + tilt * Math.abs(cost - nextCost);
        const step = Math.min(price, dearestStep) | 0;
        const reached = step < near ? near - step : 1;
        if (reached <= nearness[next]) continue;
        nearness[next] = reached;
        nextFront[length++] = (next << 3) | direction;
        nextFront[length++] = reached;
      }
    }
    this.frontNearness = 0;
    for (let position = 1; position < length; position += 2) {
      this.frontNearness = Math.max(this.frontNearness, nextFront[position]);
    }
    return length;
  }

  /** Returns the new length of the next front. */
  private followLinks(cell: number, near: number, frontLength: number): number {
    const { movement, nearness, nextFront } = this;
    let length = frontLength;
    for (const { cell: next, cost } of [...movement.linksAt(cell), ...movement.linksAt(cell, true)]) {
      const reached = Math.max(
        near - Math.floor(Math.min(this.lengths[0] * cost, DEAREST_STEP * this.usualStep)),
        1,
      );
      if (reached <= nearness[next]) continue;
      nearness[next] = reached;
      nextFront[length++] = next << 3;
      nextFront[length++] = reached;
    }
    return length;
  }
}
