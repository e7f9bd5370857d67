import { type Arrays, allocate, doubled } from '../../core/arrays.js';
import type { Steps } from '../../core/steps.js';
import type { Layout } from './geometry.js';
import * as geometry from './geometry.js';
import { costMask, type GridView } from './grid-data.js';
import * as gridIndexes from './grid-indexes.js';
import { Movement } from './movement.js';
import { LEVEL, ONWARD_STEPS } from './onward-steps.js';

const { DIAGONAL, lowestBit, STEP_LENGTHS, STRAIGHT } = geometry;
const { LANDMARKS } = gridIndexes;

export type Landmarks = {
  /** For each cell and each landmark of its own island, `NEAREST` less their distance in whole `unit`s. */
  nearness: Int32Array;
  unit: Float64Array;
};

/** Nearness never falls below 1, and a step never counts for more than this many usual ones. */
const NEAREST = 2 ** 30 - 1;
const DEAREST_STEP = 32;
const CELLS_PER_STEP = 20_000;
const LEVEL_STEPS = ONWARD_STEPS.subarray(LEVEL);
const COST_SAMPLES = 1000;

/**
 * A step pays for the cell it enters, so it costs more one way than the other. Moving half a straight step
 * of each cell's cost from entering it to leaving it makes the two ways nearly equal, and an estimate need
 * only put that back at its two ends. A link pays for neither of its cells, so it would come out negative.
 */
export function tiltOf({ arrays }: GridView): number {
  return arrays.linkCosts.length > 0 ? 0 : STRAIGHT / 2;
}

/**
 * Distances from landmarks that lie far apart (Goldberg and Harrelson's ALT). Every way counts as two-way,
 * at the lesser of its two tilted costs, rounded down and capped, so one table bounds both directions.
 */
export function* buildLandmarks(layout: Layout, view: GridView, spare: Arrays): Steps<Landmarks> {
  const nearness = allocate(Int32Array, LANDMARKS * layout.cells, spare.nearness);
  const usualCost = usualCostOf(view);
  // A power of two keeps whole costs exact. It is coarse enough that long routes still fit.
  const longRoute = 8 * (layout.width + layout.height) * DIAGONAL * usualCost;
  const unit = 2 ** Math.floor(Math.log2(Math.max(view.facts.cheapest, longRoute / NEAREST)));
  const flood = new LandmarkFlood(layout, view, nearness, 1 / unit, (STRAIGHT * usualCost) / unit);
  const { open } = view.arrays;
  for (let cell = 0, work = 0; cell < layout.cells; cell++) {
    const isNewIsland = open[cell] === 1 && nearness[LANDMARKS * cell] === 0;
    // An island's first cell lies on its rim. Each further landmark is the cell farthest from the others.
    for (let landmark = 0; isNewIsland && landmark < LANDMARKS; landmark++) {
      flood.begin(landmark, landmark === 0 ? cell : flood.remotest);
      while (!flood.isDone) {
        work += flood.wave();
        if (work < CELLS_PER_STEP) continue;
        work = 0;
        yield;
      }
    }
    if (cell % (10 * CELLS_PER_STEP) === 0) yield;
  }
  return { nearness, unit: allocate(Float64Array, 1, spare.unit).fill(unit) };
}

function usualCostOf({ arrays: { open, costs }, facts }: GridView): number {
  const samples: number[] = [];
  for (let cell = 0; cell < open.length; cell += Math.ceil(open.length / COST_SAMPLES)) {
    if (open[cell]) samples.push(costs[cell & costMask(costs)]);
  }
  return samples.sort((first, second) => first - second)[samples.length >> 1] ?? facts.cheapest;
}

/**
 * Spreads from one landmark in waves, each one usual step deep. It needs no priority queue: a cell that
 * is later reached more cheaply simply spreads again.
 */
class LandmarkFlood {
  /** The cell farthest from all the landmarks so far, among those sampled. */
  remotest = 0;
  private remotestNearness = 0;
  private landmark = 0;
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

  constructor(layout: Layout, view: GridView, nearness: Int32Array, scale: number, usualStep: number) {
    this.offsets = layout.offsets;
    this.view = view;
    this.movement = new Movement(layout, view.arrays, view.facts);
    this.nearness = nearness;
    this.lengths = Float64Array.from(STEP_LENGTHS, (length) => length * scale);
    this.usualStep = Math.ceil(usualStep);
  }

  get isDone(): boolean {
    return this.frontLength === 0;
  }

  begin(landmark: number, cell: number): void {
    this.landmark = landmark;
    this.remotestNearness = NEAREST + 1;
    this.remotest = cell;
    this.front[0] = cell << 3;
    this.front[1] = this.frontNearness = this.nearness[LANDMARKS * cell + landmark] = NEAREST;
    this.frontLength = 2;
  }

  /** Returns how many cells it looked at. */
  wave(): number {
    const room = 8 * this.frontLength + 4 * this.view.arrays.linkCosts.length;
    while (this.nextFront.length < room) this.nextFront = doubled(this.nextFront);
    const { front, nextFront, frontLength, nearness, landmark, offsets, lengths } = this;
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
      if (near !== nearness[LANDMARKS * cell + landmark]) continue;
      if (near <= edge) {
        nextFront[length++] = entry;
        nextFront[length++] = near;
        continue;
      }
      const cost = costs[cell & mask];
      if (!isPlain) length = this.followLinks(cell, near, length);
      let legal = isPlain ? steps[cell] : this.movement.stepsEitherWay(cell);
      if (isUniform && near < NEAREST)
        legal &= LEVEL_STEPS[((entry & 7) << 8) | steps[cell - offsets[entry & 7]]];
      for (; legal !== 0; legal &= legal - 1) {
        const direction = lowestBit(legal);
        const next = cell + offsets[direction];
        const nextCost = costs[next & mask];
        const price = lengths[direction] * Math.min(cost, nextCost) + tilt * Math.abs(cost - nextCost);
        const step = Math.min(price, dearestStep) | 0;
        const reached = step < near ? near - step : 1;
        if (reached <= nearness[LANDMARKS * next + landmark]) continue;
        nearness[LANDMARKS * next + landmark] = reached;
        nextFront[length++] = (next << 3) | direction;
        nextFront[length++] = reached;
      }
    }
    for (let position = 0; position < frontLength; position += 32) this.consider(front[position] >> 3);
    this.frontNearness = 0;
    for (let position = 1; position < length; position += 2) {
      this.frontNearness = Math.max(this.frontNearness, nextFront[position]);
    }
    this.front = nextFront;
    this.nextFront = front;
    this.frontLength = length;
    return frontLength / 2;
  }

  /** Returns the new length of the next front. */
  private followLinks(cell: number, near: number, frontLength: number): number {
    const { movement, nearness, landmark, nextFront } = this;
    let length = frontLength;
    for (const { cell: next, cost } of [...movement.jumpsAt(cell), ...movement.jumpsAt(cell, true)]) {
      const reached = Math.max(
        near - Math.floor(Math.min(this.lengths[0] * cost, DEAREST_STEP * this.usualStep)),
        1,
      );
      if (reached <= nearness[LANDMARKS * next + landmark]) continue;
      nearness[LANDMARKS * next + landmark] = reached;
      nextFront[length++] = next << 3;
      nextFront[length++] = reached;
    }
    return length;
  }

  private consider(cell: number): void {
    let nearest = 0;
    for (let landmark = this.landmark; landmark >= 0; landmark--) {
      nearest = Math.max(nearest, this.nearness[LANDMARKS * cell + landmark]);
      if (nearest >= this.remotestNearness) return;
    }
    this.remotestNearness = nearest;
    this.remotest = cell;
  }
}
