import type { Heuristic } from '../query.js';
import { type Layout, STRAIGHT } from './geometry.js';
import { costMask, type GridView } from './grid-data.js';
import * as gridIndexes from './grid-indexes.js';
import { tiltOf } from './landmark-flood.js';
import type { Landmarks } from './landmarks.js';

const { LANDMARKS } = gridIndexes;

const NO_LANDMARKS = new Int32Array(0);
/** A cell's coordinates are its nearness to each landmark, then its x and y. */
const X = LANDMARKS;
const Y = LANDMARKS + 1;

/**
 * The cost still to go, in the units of `STEP_LENGTHS` times cell costs. It measures to the box around the
 * goals' coordinates, so that many goals cost no more than one. If it is admissible it is also consistent.
 */
export class Estimate {
  /** Whether it never overshoots, so that A* finds the cheapest route. */
  isAdmissible = true;
  private readonly layout: Layout;
  private readonly view: GridView;
  private readonly landmarks: Landmarks | undefined;
  private nearness: Int32Array = NO_LANDMARKS;
  /** For each coordinate, the middle of the goals' box and the distance from there to its sides. */
  private readonly middles: Int32Array = new Int32Array(LANDMARKS + 2);
  private readonly radii: Int32Array = new Int32Array(LANDMARKS + 2);
  private readonly landmarkUnit: number;
  private readonly tilt: number;
  private readonly costs: Float64Array;
  private readonly costMask: number;
  /** Of the cheapest goal's cell. */
  private goalCost = 0;
  /** Octile, Manhattan and zero are all `perLongSide * longer + perShortSide * shorter`. */
  private perLongSide = 0;
  private perShortSide = 0;
  private curve: 'euclidean' | 'squared' | undefined;
  /** The least that a route can cost from its last link on. */
  private byLink = Infinity;
  private measured = Infinity;

  constructor(layout: Layout, view: GridView) {
    this.layout = layout;
    this.view = view;
    this.landmarks = view.indexes.landmarks as Landmarks | undefined;
    this.tilt = tiltOf(view);
    this.costs = view.arrays.costs;
    this.costMask = costMask(this.costs);
    this.landmarkUnit = this.landmarks?.unit[0] ?? 0;
  }

  /** With no heuristic named, the best estimate that never overshoots. */
  aim(goals: readonly number[], heuristic: Heuristic | undefined): void {
    const { layout, view } = this;
    const { moves, cheapest } = view.facts;
    const shape = heuristic ?? (moves === 4 ? 'manhattan' : 'octile');
    const unit = shape === 'zero' ? 0 : cheapest;
    this.perLongSide = unit * STRAIGHT;
    this.perShortSide = unit * (shape === 'octile' ? layout.lengths[1] - STRAIGHT : STRAIGHT);
    this.curve = shape === 'euclidean' || shape === 'squared' ? shape : undefined;
    this.isAdmissible = shape !== 'squared' && (shape !== 'manhattan' || moves === 4);
    this.nearness = this.landmarks && !heuristic ? this.landmarks.nearness : NO_LANDMARKS;
    for (let coordinate = this.nearness === NO_LANDMARKS ? X : 0; coordinate <= Y; coordinate++)
      this.span(goals, coordinate);
    this.goalCost = Infinity;
    for (const goal of goals) this.goalCost = Math.min(this.goalCost, this.costs[goal & this.costMask]);
    const { linkEnds, linkCosts } = view.arrays;
    this.byLink = Infinity;
    for (let link = 0; link < linkCosts.length; link++) {
      const exit = linkEnds[2 * link + 1];
      this.byLink = Math.min(
        this.byLink,
        STRAIGHT * linkCosts[link] + this.direct(layout.xOf(exit), layout.yOf(exit)),
      );
    }
  }

  /** Small enough to be inlined, so that the double is not boxed on its way out of `measure`. */
  at(cell: number, x: number, y: number): number {
    this.measure(cell, x, y);
    return this.measured;
  }

  private measure(cell: number, x: number, y: number): void {
    const { nearness, middles, radii } = this;
    this.measured = Math.min(this.direct(x, y), this.byLink);
    if (nearness === NO_LANDMARKS) return;
    // Two cells are at least as far apart as their distances to a landmark differ. A loop would cost as much again.
    const row = LANDMARKS * cell;
    let even = widen(0, nearness[row] - middles[0], radii[0]);
    let odd = widen(0, nearness[row | 1] - middles[1], radii[1]);
    even = widen(even, nearness[row | 2] - middles[2], radii[2]);
    odd = widen(odd, nearness[row | 3] - middles[3], radii[3]);
    even = widen(even, nearness[row | 4] - middles[4], radii[4]);
    odd = widen(odd, nearness[row | 5] - middles[5], radii[5]);
    even = widen(even, nearness[row | 6] - middles[6], radii[6]);
    odd = widen(odd, nearness[row | 7] - middles[7], radii[7]);
    const ends = this.tilt * (this.goalCost - this.costs[cell & this.costMask]);
    this.measured = Math.max(this.measured, this.landmarkUnit * widen(even, odd, 0) + ends);
  }

  private span(goals: readonly number[], coordinate: number): void {
    const { layout, nearness } = this;
    let least = 2 ** 30;
    let most = 0;
    for (const cell of goals) {
      const value =
        coordinate < X
          ? nearness[LANDMARKS * cell + coordinate]
          : coordinate === X
            ? layout.xOf(cell)
            : layout.yOf(cell);
      least = Math.min(least, value);
      most = Math.max(most, value);
    }
    this.middles[coordinate] = (least + most) >> 1;
    this.radii[coordinate] = most - this.middles[coordinate];
  }

  private direct(x: number, y: number): number {
    const across = widen(0, x - this.middles[X], this.radii[X]);
    const down = widen(0, y - this.middles[Y], this.radii[Y]);
    if (this.curve !== undefined) return this.curved(across * across + down * down);
    const longer = widen(across, down, 0);
    return this.perLongSide * longer + this.perShortSide * (across + down - longer);
  }

  private curved(squared: number): number {
    return this.perLongSide * (this.curve === 'squared' ? squared : Math.sqrt(squared));
  }
}

/** `max(bound, |difference| - radius)`, by sign bits: as branches, these would be mispredicted. */
const widen = (bound: number, difference: number, radius: number): number => {
  const excess = ((difference ^ (difference >> 31)) - (difference >> 31) - radius - bound) | 0;
  return (bound + (excess & ~(excess >> 31))) | 0;
};
