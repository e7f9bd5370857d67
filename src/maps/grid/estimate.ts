import type { Heuristic } from '../query.js';
import { DIAGONAL, STRAIGHT } from './geometry.js';
import type { GridView } from './grid-data.js';
import * as indexes from './grid-indexes.js';
import type { Landmarks } from './landmarks.js';

const { LANDMARKS } = indexes;

const NO_LANDMARKS = new Int32Array(0);

/** The cost still to go, in the units of `STEP_LENGTHS` times cell costs. */
export class Estimate {
  /** Whether it never overshoots, so that A* finds the cheapest route. */
  isAdmissible = true;
  private readonly view: GridView;
  private readonly landmarks: Landmarks | undefined;
  private distances: Int32Array = NO_LANDMARKS;
  private readonly goalDistances: Int32Array = new Int32Array(LANDMARKS);
  private landmarkUnit = 0;
  private goalX = 0;
  private goalY = 0;
  /** Octile, Manhattan and zero are all `perLongSide * longer + perShortSide * shorter`. */
  private perLongSide = 0;
  private perShortSide = 0;
  private curve: 'euclidean' | 'squared' | undefined;

  constructor(view: GridView) {
    this.view = view;
    this.landmarks = view.indexes.landmarks as Landmarks | undefined;
  }

  /** With no heuristic named, the best estimate that never overshoots. */
  aim(goal: number, x: number, y: number, heuristic: Heuristic | undefined): void {
    const { moves, cheapest } = this.view.facts;
    const shape = heuristic ?? (moves === 4 ? 'manhattan' : 'octile');
    const unit = shape === 'zero' ? 0 : cheapest;
    this.goalX = x;
    this.goalY = y;
    this.perLongSide = unit * STRAIGHT;
    this.perShortSide = unit * (shape === 'octile' ? DIAGONAL - STRAIGHT : STRAIGHT);
    this.curve = shape === 'euclidean' || shape === 'squared' ? shape : undefined;
    this.isAdmissible = shape !== 'squared' && (shape !== 'manhattan' || moves === 4);
    this.distances = NO_LANDMARKS;
    if (!this.landmarks || heuristic) return;
    this.distances = this.landmarks.nearness;
    this.landmarkUnit = this.landmarks.unit[0];
    for (let landmark = 0; landmark < LANDMARKS; landmark++) {
      this.goalDistances[landmark] = this.distances[LANDMARKS * goal + landmark];
    }
  }

  at(cell: number, x: number, y: number): number {
    const across = Math.abs(x - this.goalX);
    const down = Math.abs(y - this.goalY);
    if (this.curve !== undefined) return this.curved(across * across + down * down);
    const straight = this.perLongSide * Math.max(across, down) + this.perShortSide * Math.min(across, down);
    if (this.distances === NO_LANDMARKS) return straight;
    const byLandmarks = this.landmarkUnit * this.landmarkBound(LANDMARKS * cell);
    return Math.max(byLandmarks, straight);
  }

  private curved(squared: number): number {
    return this.perLongSide * (this.curve === 'squared' ? squared : Math.sqrt(squared));
  }

  /** The triangle inequality: two cells are at least as far apart as their distances to a landmark differ. */
  private landmarkBound(row: number): number {
    const { distances, goalDistances } = this;
    let bound = 0;
    // The absolute value and the maximum go by sign bits: as branches, they would be mispredicted.
    for (let landmark = 0; landmark < LANDMARKS; landmark++) {
      const difference = (distances[row + landmark] - goalDistances[landmark]) | 0;
      const excess = ((difference ^ (difference >> 31)) - (difference >> 31) - bound) | 0;
      bound = (bound + (excess & ~(excess >> 31))) | 0;
    }
    return bound;
  }
}
