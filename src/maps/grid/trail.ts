import type { NumberList } from '../../core/number-list.js';
import { directionOf, type Layout } from './geometry.js';
import { costMask, type GridView } from './grid-data.js';
import { packPoint } from './grid-path.js';

const NO_DIRECTION = -1;

/** Writes a path from its end back to its start, keeping only the turning points, and adds up its true cost. */
export class Trail {
  x = 0;
  y = 0;
  private readonly layout: Layout;
  private readonly costs: Float64Array;
  private readonly uniformCost: number;
  private points: NumberList | undefined;
  private direction = NO_DIRECTION;
  /** The costs of the cells entered by straight steps, and by diagonal ones. */
  private readonly sums: Float64Array = new Float64Array(2);

  constructor(layout: Layout, { arrays, facts }: GridView) {
    this.layout = layout;
    this.costs = arrays.costs;
    this.uniformCost = facts.uniformCost;
  }

  get cost(): number {
    return this.sums[0] + Math.SQRT2 * this.sums[1];
  }

  begin(points: NumberList, cell: number): void {
    this.points = points;
    this.x = this.layout.xOf(cell);
    this.y = this.layout.yOf(cell);
    this.direction = NO_DIRECTION;
    this.sums[0] = this.sums[1] = 0;
    points.push(packPoint(this.x, this.y));
  }

  /** Goes back to a cell in the same row, column or diagonal. */
  backTo(x: number, y: number): void {
    const steps = Math.max(Math.abs(x - this.x), Math.abs(y - this.y));
    if (steps === 0) return;
    const points = this.points as NumberList;
    const direction = directionOf(x - this.x, y - this.y);
    if (direction === this.direction) points.length--;
    points.push(packPoint(x, y));
    this.sums[direction & 1] +=
      this.uniformCost > 0 ? steps * this.uniformCost : this.sumOf(direction, steps);
    this.direction = direction;
    this.x = x;
    this.y = y;
  }

  private sumOf(direction: number, steps: number): number {
    const { costs, layout } = this;
    const first = layout.cellAt(this.x, this.y);
    let sum = 0;
    for (let step = 0; step < steps; step++)
      sum += costs[(first + step * layout.offsets[direction]) & costMask(costs)];
    return sum;
  }
}
