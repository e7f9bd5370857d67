import { grid } from '../maps/grid/making/grid.js';
import type { GridMap } from '../maps/grid/model/grid-map.js';

export const WALL = 0;
export const FLOOR = 1;

/** A grid being drawn. A cell is `WALL` or a cost from 1 to 9. */
export class Canvas {
  readonly width: number;
  readonly height: number;
  readonly cells: Uint8Array;

  /** It starts as solid wall. */
  constructor(width: number, height: number) {
    this.width = width;
    this.height = height;
    this.cells = new Uint8Array(width * height);
  }

  /** Both corners are included, in either order. */
  fill(x: number, y: number, otherX: number, otherY: number, value: number): void {
    for (let row = Math.min(y, otherY); row <= Math.max(y, otherY); row++) {
      this.cells.fill(
        value,
        row * this.width + Math.min(x, otherX),
        row * this.width + Math.max(x, otherX) + 1,
      );
    }
  }

  toGrid(): GridMap {
    const { width, height, cells } = this;
    const costs = cells.some((cell) => cell > FLOOR) ? cells.map((cell) => cell || FLOOR) : undefined;
    return grid({ width, height, walls: cells.map((cell) => Number(cell === WALL)), costs });
  }
}
