import type { Layout } from './geometry.js';
import { lowestBit } from './geometry.js';
import type { GridArrays } from './grid-data.js';

/** Where a unit can stand and step. */
export class Movement {
  readonly layout: Layout;
  private readonly arrays: GridArrays;

  constructor(layout: Layout, arrays: GridArrays) {
    this.layout = layout;
    this.arrays = arrays;
  }

  fits(cell: number): boolean {
    return this.arrays.open[cell] === 1;
  }

  stepsFrom(cell: number): number {
    return this.arrays.steps[cell];
  }

  forEachNext(cell: number, visit: (next: number) => void): void {
    for (let legal = this.stepsFrom(cell); legal !== 0; legal &= legal - 1)
      visit(cell + this.layout.offsets[lowestBit(legal)]);
  }
}
