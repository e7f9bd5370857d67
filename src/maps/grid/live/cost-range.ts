import { type Box, boxAround, covers, gapBetweenBoxes, type Layout } from '../arrays/geometry.js';

const MOST_CHEAP_BOXES = 6;
/** A cheap cell this near to a box joins it. */
const JOINING_GAP = 4;

/** What new costs do to the open cells, summed up: how many were and are unusual or cheap, and the new extremes. */
export interface CostShift {
  readonly unusualLost: number;
  readonly cheapLost: number;
  readonly unusualGained: number;
  readonly cheapGained: number;
  readonly least: number;
  readonly most: number;
  /** Around the cheap cells gained. */
  readonly cheapBox: Box;
}

/** Bounds on the costs of a grid's open cells, and on where the cheap ones lie, kept up through edits. */
export class CostRange {
  cheapest = 1;
  dearest = 1;
  /** Replaced and never changed, since the facts of older versions hold it. */
  cheapBoxes: readonly Box[] = [];
  private readonly layout: Layout;
  private usual: number | undefined;
  private unusualCells = 0;
  private cheapCells = 0;

  /** With no usual cost, that of the first open cell is taken. */
  constructor(layout: Layout, usual?: number) {
    this.layout = layout;
    this.usual = usual;
    this.cheapest = this.dearest = this.usualCost;
  }

  get usualCost(): number {
    return this.usual ?? 1;
  }

  /** What every open cell costs, or 0 if they differ. */
  get uniformCost(): number {
    return this.unusualCells === 0 ? this.cheapest : 0;
  }

  add(cell: number, cost: number): void {
    if (this.usual === undefined) this.usual = this.cheapest = this.dearest = cost;
    if (cost === this.usual) return;
    this.unusualCells++;
    this.cheapest = Math.min(this.cheapest, cost);
    this.dearest = Math.max(this.dearest, cost);
    if (cost > this.usual) return;
    const [x, y] = [this.layout.xOf(cell), this.layout.yOf(cell)];
    this.cheapCells++;
    this.cover({ left: x, top: y, right: x, bottom: y });
  }

  remove(cost: number): void {
    this.lose(Number(cost !== this.usualCost), Number(cost < this.usualCost));
  }

  shift({ unusualLost, cheapLost, unusualGained, cheapGained, least, most, cheapBox }: CostShift): void {
    this.lose(unusualLost, cheapLost);
    this.unusualCells += unusualGained;
    this.cheapCells += cheapGained;
    this.cheapest = Math.min(this.cheapest, least);
    this.dearest = Math.max(this.dearest, most);
    if (cheapGained > 0) this.cover(cheapBox);
  }

  private lose(unusual: number, cheap: number): void {
    this.unusualCells -= unusual;
    this.cheapCells -= cheap;
    if (this.unusualCells === 0) this.dearest = this.usualCost;
    if (cheap === 0 || this.cheapCells > 0) return;
    this.cheapest = this.usualCost;
    this.cheapBoxes = [];
  }

  private cover(spot: Box): void {
    const { cheapBoxes } = this;
    let nearest = -1;
    let least = Infinity;
    for (let index = 0; index < cheapBoxes.length; index++) {
      const gap = gapBetweenBoxes(cheapBoxes[index], spot, 0);
      if (gap === 0 && covers(cheapBoxes[index], spot)) return;
      if (gap >= least) continue;
      least = gap;
      nearest = index;
    }
    this.cheapBoxes =
      least > JOINING_GAP && cheapBoxes.length < MOST_CHEAP_BOXES
        ? [...cheapBoxes, spot]
        : cheapBoxes.map((box, index) => (index === nearest ? boxAround(box, spot) : box));
  }
}

/** The cost of most open cells if there is one, else of some open cell (Boyer and Moore's vote). */
export function majorityCost(open: Uint8Array, costs: Float64Array): number | undefined {
  if (costs.length === 1) return costs[0];
  let leader: number | undefined;
  for (let cell = 0, lead = 0; cell < open.length; cell++) {
    if (open[cell] === 0) continue;
    if (lead === 0) leader = costs[cell];
    lead += costs[cell] === leader ? 1 : -1;
  }
  return leader;
}
