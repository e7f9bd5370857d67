import { doubled } from '../../../core/arrays.js';
import * as geometry from '../arrays/geometry.js';
import type { PathBuilder } from './path-builder.js';

const { DELTA_X, DELTA_Y } = geometry;

const ABOUT_TURN = 4;

/** A walk as the directions of its steps. A step that comes straight back takes the one before it away. */
export class StepList {
  length = 0;
  private directions: Uint8Array = new Uint8Array(64);

  add(direction: number): void {
    const { length } = this;
    if (length === this.directions.length) this.directions = doubled(this.directions);
    this.directions[length] = direction;
    this.length =
      length > 0 && this.directions[length - 1] === (direction ^ ABOUT_TURN) ? length - 1 : length + 1;
  }

  addReversed({ directions, length }: StepList): void {
    for (let step = length - 1; step >= 0; step--) this.add(directions[step] ^ ABOUT_TURN);
  }

  /** The walk must begin where the path now is. */
  writeTo(pathBuilder: PathBuilder): void {
    const { directions, length } = this;
    for (let start = 0, end = 0; start < length; start = end) {
      const direction = directions[start];
      while (end < length && directions[end] === direction) end++;
      pathBuilder.backTo(
        pathBuilder.x + Math.imul(end - start, DELTA_X[direction]),
        pathBuilder.y + Math.imul(end - start, DELTA_Y[direction]),
      );
    }
  }
}
