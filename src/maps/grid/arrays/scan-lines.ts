import { type Box, DELTA_X, DELTA_Y, EAST, type Layout, NORTH, SOUTH, WEST } from './geometry.js';

/**
 * Lays out one bitmap for each straight direction. A cell's bit is set where a ray has to stop: at a wall
 * or a forced turn. Each bitmap orders the cells so that its rays run toward higher bits, 32 cells a word.
 */
export class ScanLines {
  readonly words: number;
  /** For each direction, a cell's bit is at `first + x * perX + y * perY`. */
  private readonly first: Int32Array = new Int32Array(8);
  private readonly perX: Int32Array = new Int32Array(8);
  private readonly perY: Int32Array = new Int32Array(8);

  constructor({ cells, stride, height }: Layout) {
    const bits = 32 * Math.ceil(cells / 32);
    this.words = (4 * bits) / 32;
    for (const direction of [EAST, SOUTH, WEST, NORTH]) {
      const [perX, perY] = direction === EAST || direction === WEST ? [1, stride] : [height + 2, 1];
      const sign = direction === EAST || direction === SOUTH ? 1 : -1;
      this.perX[direction] = sign * perX;
      this.perY[direction] = sign * perY;
      this.first[direction] = (direction / 2) * bits + (sign > 0 ? 0 : cells - 1) + sign * (perX + perY);
    }
  }

  bitAt(direction: number, x: number, y: number): number {
    return (
      (this.first[direction] + Math.imul(x, this.perX[direction]) + Math.imul(y, this.perY[direction])) | 0
    );
  }

  /** The ranges of words that hold the bits of a box. */
  forEachRun({ left, top, right, bottom }: Box, visit: (start: number, end: number) => void): void {
    const run = (first: number, last: number): void => visit(first >> 5, (last >> 5) + 1);
    for (let y = top; y <= bottom; y++) {
      run(this.bitAt(EAST, left, y), this.bitAt(EAST, right, y));
      run(this.bitAt(WEST, right, y), this.bitAt(WEST, left, y));
    }
    for (let x = left; x <= right; x++) {
      run(this.bitAt(SOUTH, x, top), this.bitAt(SOUTH, x, bottom));
      run(this.bitAt(NORTH, x, bottom), this.bitAt(NORTH, x, top));
    }
  }

  /** The same in one range for each bitmap, which is the faster for a large box. */
  forEachSpan({ left, top, right, bottom }: Box, visit: (start: number, end: number) => void): void {
    for (const direction of [EAST, SOUTH, WEST, NORTH]) {
      const ends = [this.bitAt(direction, left, top), this.bitAt(direction, right, bottom)];
      visit(Math.min(...ends) >> 5, (Math.max(...ends) >> 5) + 1);
    }
  }

  /** How far the bit in the bitmap of `direction` moves with a step toward `step`. */
  bitsPerStep(direction: number, step: number): number {
    return (DELTA_X[step] * this.perX[direction] + DELTA_Y[step] * this.perY[direction]) | 0;
  }
}
