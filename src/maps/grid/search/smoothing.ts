import { giveWay } from '../../../core/give-way.js';
import { NumberList } from '../../../core/structures/number-list.js';
import * as geometry from '../arrays/geometry.js';
import { costMask, type GridView } from '../arrays/grid-data.js';
import * as gridPath from '../model/grid-path.js';

const { bitOf, directionOf, EAST, magnitude, NORTH, SOUTH, WEST } = geometry;
const { BY_LINK, pointX, pointY } = gridPath;

/** A point that cannot be reached in a straight line may hide later ones that can. */
const LOOKAHEAD = 2;
const MOST_PASSES = 2;
/** Lets a straight segment replace steps that cost the same, but for rounding. */
const ROUNDING = 1 + 1e-12;
const LINES_PER_PAUSE = 256;
const NEVER = 2 ** 30 - 1;

/** Joins a path's points by straight segments wherever that is no dearer. */
export class Smoother {
  private readonly layout: geometry.Layout;
  private readonly steps: Uint8Array;
  private readonly barred: Uint8Array;
  private readonly costs: Float64Array;
  private readonly uniformCost: number;
  /** Beside each point, what the segment that ends there costs. */
  private readonly segmentCosts: NumberList = new NumberList();
  /** The result of `measureLine`. As a field, it is not boxed. */
  private lineCost = 0.5;
  private lines = 0;

  constructor(layout: geometry.Layout, { arrays, facts }: GridView) {
    this.layout = layout;
    this.steps = arrays.steps;
    this.barred = arrays.barred;
    this.costs = arrays.costs;
    this.uniformCost = facts.uniformCost;
  }

  /** The points run from the end back to the start. Returns the cost saved. */
  smooth(points: NumberList): number {
    const { values } = points;
    values.subarray(0, points.length).reverse();
    this.segmentCosts.length = 0;
    this.segmentCosts.extend(points.length);
    const costs = this.segmentCosts.values;
    let saved = 0;
    for (let index = 1; index < points.length; index++) {
      costs[index] = values[index] & BY_LINK ? 0 : this.costOfSteps(values[index - 1] | 0, values[index] | 0);
      saved += costs[index];
    }
    for (let pass = 0, before = Infinity; pass < MOST_PASSES && points.length < before; pass++) {
      before = points.length;
      points.length = this.pullTight(values, costs, before);
    }
    for (let index = 1; index < points.length; index++) saved -= costs[index];
    values.subarray(0, points.length).reverse();
    return Math.max(0, saved);
  }

  /** Works in place, and returns how many points are left. */
  private pullTight(points: Float64Array, costs: Float64Array, length: number): number {
    let kept = 1;
    for (let anchor = 0; anchor + 1 < length; kept++) {
      const from = points[anchor] | 0;
      let farthest = anchor + 1;
      let best = costs[farthest];
      for (let tried = farthest; (points[farthest] & BY_LINK) === 0 && tried < farthest + LOOKAHEAD; ) {
        let last = farthest;
        let soFar = best;
        while (last < farthest + LOOKAHEAD && last + 1 < length && (points[last + 1] & BY_LINK) === 0)
          soFar += costs[++last];
        // The farthest first, since that may spare the others.
        let index = last;
        for (; index > tried; soFar -= costs[index--]) {
          if (++this.lines % LINES_PER_PAUSE === 0) giveWay();
          // What stops a line mostly lies near its new end.
          if (this.barred.length > 0) this.measureLine(from, points[index] | 0, soFar * ROUNDING);
          else this.measureLine(points[index] | 0, from, soFar * ROUNDING);
          if (this.lineCost <= soFar * ROUNDING) break;
        }
        if (index === tried) break;
        [farthest, best, tried] = [index, this.lineCost, last];
      }
      points[kept] = points[farthest];
      costs[kept] = best;
      anchor = farthest;
    }
    return kept;
  }

  private costOfSteps(from: number, to: number): number {
    const { layout, costs } = this;
    const across = pointX(to) - pointX(from);
    const down = pointY(to) - pointY(from);
    const count = Math.max(magnitude(across), magnitude(down));
    let sum = count * this.uniformCost;
    if (sum === 0) {
      const offset = layout.offsets[directionOf(across, down)];
      const mask = costMask(costs);
      for (let step = 0, cell = layout.cellAt(pointX(from), pointY(from)); step < count; step++) {
        cell = (cell + offset) | 0;
        sum += costs[cell & mask];
      }
    }
    return across !== 0 && down !== 0 ? Math.SQRT2 * sum : sum;
  }

  /**
   * A line costs its length in each cell times that cell's cost. It gives `Infinity` if the line touches a wall, crosses
   * a barrier or costs more than `most`. Columns and rows come in no order that a branch could foresee, so masks choose.
   */
  private measureLine(from: number, to: number, most: number): void {
    const { layout, steps, costs } = this;
    const deltaX = pointX(to) - pointX(from);
    const deltaY = pointY(to) - pointY(from);
    const [across, down] = [magnitude(deltaX), magnitude(deltaY)];
    const sideways = deltaX < 0 ? WEST : EAST;
    const upright = deltaY < 0 ? NORTH : SOUTH;
    const [columnOffset, rowOffset] = [layout.offsets[sideways], layout.offsets[upright]];
    const [columnBit, rowBit] = [bitOf(sideways), bitOf(upright)];
    // In these units the line meets a column and a row at whole numbers.
    const [perColumn, perRow] = [2 * (down || 1), 2 * (across || 1)];
    const perUnit = Math.sqrt(across * across + down * down) / ((perColumn * perRow) / 2);
    const mostSum = most / perUnit;
    const mask = costMask(costs);
    const end = layout.cellAt(pointX(to), pointY(to));
    let toColumn = across === 0 ? NEVER : perColumn >> 1;
    let toRow = down === 0 ? NEVER : perRow >> 1;
    let sum = 0;
    this.lineCost = Infinity;
    for (let cell = layout.cellAt(pointX(from), pointY(from)); cell !== end; ) {
      const lead = (toColumn - toRow) | 0;
      const isColumn = lead >> 31;
      const length = (toRow + (lead & isColumn)) | 0;
      sum += length * costs[cell & mask];
      if (lead === 0) {
        if (!this.passesCorner(cell, sideways, upright)) return;
        cell = (cell + columnOffset + rowOffset) | 0;
        toColumn = perColumn;
        toRow = perRow;
        continue;
      }
      if ((steps[cell] & (rowBit ^ ((rowBit ^ columnBit) & isColumn))) === 0 || sum > mostSum) return;
      cell = (cell + (rowOffset ^ ((rowOffset ^ columnOffset) & isColumn))) | 0;
      toColumn = (toColumn - length + (perColumn & isColumn)) | 0;
      toRow = (toRow - length + (perRow & ~isColumn)) | 0;
    }
    this.lineCost =
      (sum +
        (Math.min(across === 0 ? NEVER : perColumn, down === 0 ? NEVER : perRow) / 2) * costs[end & mask]) *
      perUnit;
  }

  /** Both ways round must be free. */
  private passesCorner(cell: number, sideways: number, upright: number): boolean {
    const { steps, barred } = this;
    const { offsets } = this.layout;
    const both = bitOf(sideways) | bitOf(upright);
    if (
      (steps[cell] & both) !== both ||
      (steps[cell + offsets[sideways]] & bitOf(upright)) === 0 ||
      (steps[cell + offsets[upright]] & bitOf(sideways)) === 0
    )
      return false;
    return (
      barred.length === 0 || (barred[cell] & bitOf(directionOf(offsets[sideways], offsets[upright]))) === 0
    );
  }
}
