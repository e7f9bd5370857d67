import { bitOf, DIRECTIONS, type Layout, legalStepTable, lowestBit } from './geometry.js';
import type { GridArrays, GridFacts } from './grid-data.js';
import { type LinkEnd, type LinkLists, linkListsOf } from './links.js';

const NO_LINKS: readonly LinkEnd[] = [];

/** Where a unit can stand and go. */
export class Movement {
  readonly layout: Layout;
  readonly hasLinks: boolean;
  private readonly arrays: GridArrays;
  private readonly links: LinkLists;
  private readonly legalSteps: Uint8Array;

  constructor(layout: Layout, arrays: GridArrays, rules: Pick<GridFacts, 'moves' | 'corners'>) {
    this.layout = layout;
    this.arrays = arrays;
    this.links = linkListsOf(arrays);
    this.hasLinks = arrays.linkCosts.length > 0;
    this.legalSteps = legalStepTable(rules.moves, rules.corners);
  }

  fits(cell: number): boolean {
    return this.arrays.open[cell] === 1;
  }

  fitsAt(x: number, y: number): boolean {
    return this.layout.contains(x, y) && this.fits(this.layout.cellAt(x | 0, y | 0));
  }

  /** The directions in which the unit can leave a cell where it fits. */
  stepsFrom(cell: number): number {
    return this.arrays.steps[cell];
  }

  /** The directions of the neighbours from which the unit can enter a cell where it fits. */
  stepsInto(cell: number): number {
    if (this.arrays.barred.length === 0) return this.stepsFrom(cell);
    let steps = this.stepsBetweenWalls(cell);
    for (let rest = steps; rest !== 0; rest &= rest - 1) {
      const direction = lowestBit(rest);
      if (this.isBarred(cell + this.layout.offsets[direction], direction + 4)) steps &= ~bitOf(direction);
    }
    return steps;
  }

  /** For indexes, which take every way as two-way. It may also be asked of a wall. */
  stepsEitherWay(cell: number): number {
    const { steps, barred, open } = this.arrays;
    return barred.length === 0 || open[cell] === 0 ? steps[cell] : steps[cell] | this.stepsInto(cell);
  }

  /** The usable links that leave a cell, or with `backward` those that enter it. */
  linksAt(cell: number, backward = false): readonly LinkEnd[] {
    if (!this.hasLinks) return NO_LINKS;
    return (
      (backward ? this.links.into : this.links.from).get(cell)?.filter((link) => this.fits(link.cell)) ??
      NO_LINKS
    );
  }

  /** `Infinity` if no usable link joins the two. */
  linkCost(from: number, to: number): number {
    return this.linksAt(from).find((jump) => jump.cell === to)?.cost ?? Infinity;
  }

  linkSources(): Iterable<number> {
    return this.links.from.keys();
  }

  isBarred(cell: number, direction: number): boolean {
    const { barred } = this.arrays;
    return barred.length > 0 && (barred[cell] & bitOf(direction)) !== 0;
  }

  forEachNext(cell: number, visit: (next: number) => void): void {
    for (let legal = this.stepsFrom(cell); legal !== 0; legal &= legal - 1)
      visit(cell + this.layout.offsets[lowestBit(legal)]);
    for (const jump of this.linksAt(cell)) visit(jump.cell);
  }

  private stepsBetweenWalls(cell: number): number {
    const { layout, arrays } = this;
    let neighbours = 0;
    for (let direction = 0; direction < DIRECTIONS; direction++)
      neighbours |= arrays.open[cell + layout.offsets[direction]] << direction;
    return this.legalSteps[neighbours] & layout.directionsAt(cell);
  }
}
