import { NumberList } from '../../../core/structures/number-list.js';
import type { Layout } from '../arrays/geometry.js';
import * as geometry from '../arrays/geometry.js';
import { costMask, type GridView } from '../arrays/grid-data.js';
import { BY_LINK, packPoint, pointX, pointY } from '../model/grid-path.js';

const { DELTA_X, DELTA_Y, directionOf } = geometry;

const NO_DIRECTION = -1;
const STRAIGHT_SUM = 0;
const DIAGONAL_SUM = 1;

/** The path that a search found. It is written from its end back to its start, and adds up its true cost. */
export class PathBuilder {
  /** The turning points. */
  readonly points: NumberList = new NumberList();
  x = 0;
  y = 0;
  /** Changes of direction. Neither end of a link is one. */
  turns = 0;
  private readonly layout: Layout;
  private readonly costs: Float64Array;
  private readonly uniformCost: number;
  private direction = NO_DIRECTION;
  /** The costs of the cells entered by straight and by diagonal steps. Apart, whole costs add up exactly. */
  private readonly sums: Float64Array = new Float64Array(2);

  constructor(layout: Layout, { arrays, facts }: GridView) {
    this.layout = layout;
    this.costs = arrays.costs;
    this.uniformCost = facts.uniformCost;
  }

  get cost(): number {
    return this.sums[STRAIGHT_SUM] + (this.layout.stagger ? 1 : Math.SQRT2) * this.sums[DIAGONAL_SUM];
  }

  /** The cell where the path ends. */
  get end(): [x: number, y: number] {
    return [pointX(this.points.values[0]), pointY(this.points.values[0])];
  }

  begin(cell: number): void {
    this.points.length = this.turns = 0;
    this.sums[STRAIGHT_SUM] = this.sums[DIAGONAL_SUM] = 0;
    this.land(cell);
  }

  /** Goes back to a cell in the same row, column or diagonal. `cellCost` is what every cell on the way costs, or 0. */
  backTo(x: number, y: number, cellCost: number = this.uniformCost): void {
    const steps = Math.max(Math.abs(x - this.x), Math.abs(y - this.y));
    if (steps > 0) this.backAlong(directionOf(x - this.x, y - this.y), steps, cellCost);
  }

  /** Like `backTo`, for at least one step in a direction that points toward the start. */
  backAlong(direction: number, steps: number, cellCost: number): void {
    const x = this.x + Math.imul(steps, DELTA_X[direction]);
    const y = this.y + Math.imul(steps, DELTA_Y[direction]);
    if (direction === this.direction) this.points.length--;
    else if (this.direction !== NO_DIRECTION) this.turns++;
    this.points.push(packPoint(x, y));
    this.sums[direction & 1] +=
      cellCost > 0 ? steps * cellCost : this.sumOf(this.x, this.y, direction, steps);
    this.direction = direction;
    this.x = x;
    this.y = y;
  }

  backToCell(cell: number): void {
    this.backTo(this.layout.xOf(cell), this.layout.yOf(cell));
  }

  /** Goes back through `cells[start..end)`, each a neighbour of the one before. */
  backThrough(cells: readonly number[], start: number, end: number): void {
    for (let index = start; index < end; index++) {
      const goesStraightOn =
        index + 1 < end && cells[index + 1] - cells[index] === cells[index] - cells[index - 1];
      if (!goesStraightOn) this.backToCell(cells[index]);
    }
  }

  backAlongLink(cell: number, cost: number): void {
    this.points.values[this.points.length - 1] += BY_LINK;
    this.sums[STRAIGHT_SUM] += cost;
    this.land(cell);
  }

  /** The costs of `steps` cells in a line, the first of them at x, y. */
  private sumOf(x: number, y: number, direction: number, steps: number): number {
    const { costs, layout } = this;
    const first = layout.cellAt(x, y);
    const offset = layout.offsets[direction];
    const mask = costMask(costs);
    let sum = 0;
    for (let step = 0; step < steps; step++) sum += costs[(first + step * offset) & mask];
    return sum;
  }

  private land(cell: number): void {
    this.x = this.layout.xOf(cell);
    this.y = this.layout.yOf(cell);
    this.direction = NO_DIRECTION;
    this.points.push(packPoint(this.x, this.y));
  }
}
