import type { Journal } from '../../map-kind.js';
import { type Box, bitOf, EAST, type Layout, legalStepTable, lowestBit, SOUTH } from '../arrays/geometry.js';
import { type CellArrays, costMask, type GridArrays } from '../arrays/grid-data.js';
import { JumpRules } from '../arrays/jump-rules.js';
import { linkListsOf } from '../arrays/links.js';
import { ScanLines } from '../arrays/scan-lines.js';
import type { GridRules } from '../model/grid-parts.js';

/** From this many rows on, one range that spans a box takes less time to journal than a range for each row. */
const ROWS_TO_SPAN = 32;
/** On a grid so much wider than the box, the span holds too much that has not changed. */
const WIDEST_SPAN = 16;
/** So many stops are written at once, which keeps a run a small integer. */
const RUN_BITS = 30;

/** Keeps a grid's `steps`, `stops` and `uniform` in step with its walls and costs. */
export class DerivedArrays {
  readonly scanLines: ScanLines;
  private readonly layout: Layout;
  private readonly legalSteps: Uint8Array;
  private readonly jumpRules: JumpRules;
  /** `stops` as it would be if every cell were uniform, so that a change of costs needs no look at the walls. */
  private readonly wallStops: Int32Array;
  /** How many cells are not `uniform`. */
  nonUniformCells = 0;

  constructor(layout: Layout, { moves, corners }: Pick<GridRules, 'moves' | 'corners'>) {
    this.layout = layout;
    this.legalSteps = legalStepTable(moves, corners);
    this.jumpRules = JumpRules.of(moves, corners);
    this.scanLines = new ScanLines(layout);
    this.wallStops = new Int32Array(this.scanLines.words).fill(-1);
  }

  /** Follows a change of the walls or barriers in `box`. */
  update(arrays: GridArrays, box: Box, journal: Journal): void {
    // A cell's steps and uniformity depend on its neighbours, and its stops on its neighbours' steps.
    const stepBox = this.layout.around(box, 1);
    const stopBox = this.layout.around(box, 2);
    this.touchCells('steps', stepBox, journal);
    if (arrays.uniform.length > 1) this.touchCells('uniform', stepBox, journal);
    this.touchStops(stopBox, journal);
    this.writeSteps(arrays, stepBox);
    this.writeUniform(arrays, stepBox);
    this.writeStops(arrays, stopBox);
  }

  /** Follows a change of the costs or links in `box`. */
  updateUniform(arrays: GridArrays, box: Box, journal: Journal): void {
    const uniformBox = this.layout.around(box, 1);
    this.touchCells('uniform', uniformBox, journal);
    this.touchStops(uniformBox, journal);
    this.writeUniform(arrays, uniformBox);
  }

  /** Also sets the stops of the cells whose uniformity changes. */
  writeUniform(arrays: GridArrays, box: Box): void {
    if (arrays.uniform.length === 1) return;
    const { layout } = this;
    const linkSources = linkListsOf(arrays).from;
    const hasPassages = arrays.barred.length > 0 || linkSources.size > 0;
    let [top, bottom] = [Infinity, -1];
    for (let y = box.top; y <= box.bottom; y++) {
      const first = layout.cellAt(box.left, y);
      const end = layout.cellAt(box.right, y) + 1;
      if (!this.writeUniformRow(arrays, first, end, hasPassages ? linkSources : undefined)) continue;
      top = Math.min(top, y);
      bottom = y;
    }
    if (bottom >= 0) this.writeUniformStops(arrays, { ...box, top, bottom });
  }

  /** True if a cell's uniformity changed. `linkSources` is missing on a grid with neither links nor barriers. */
  private writeUniformRow(
    arrays: GridArrays,
    first: number,
    end: number,
    linkSources: { has(cell: number): boolean } | undefined,
  ): boolean {
    const { uniform, open, costs } = arrays;
    const { stride } = this.layout;
    const mask = costMask(costs);
    let gained = 0;
    let changes = 0;
    // How many columns of three cells in a row, up to the one ahead, cost the same throughout.
    let evenColumns = 0;
    let cost = costs[first & mask];
    for (let cell = first; cell < end; cell++) {
      const ahead = (cell + 1) | 0;
      const costAhead = costs[ahead & mask];
      let value = 1;
      if (costAhead !== cost) {
        evenColumns = 0;
        if (open[cell] === 1 && (open[ahead] === 1 || this.differsFromNeighbour(arrays, cell))) value = 0;
      } else {
        const isEven = costs[(ahead - stride) & mask] === cost && costs[(ahead + stride) & mask] === cost;
        evenColumns = isEven ? (evenColumns + 1) | 0 : 0;
        if (evenColumns < 3 && open[cell] === 1 && this.differsFromNeighbour(arrays, cell)) value = 0;
      }
      if (linkSources !== undefined && (this.isNearBarrier(arrays, cell) || linkSources.has(cell)))
        value = 1 - open[cell];
      const change = uniform[cell] - value;
      gained = (gained + change) | 0;
      changes |= change;
      uniform[cell] = value;
      cost = costAhead;
    }
    this.nonUniformCells += gained;
    return changes !== 0;
  }

  /** Line by line. Opposite rays pass the same cells, so one reading of them serves both. */
  private writeUniformStops(arrays: CellArrays, { left, top, right, bottom }: Box): void {
    for (let x = left; x <= right; x++) this.writeLineStops(arrays, SOUTH, x, top, bottom - top + 1);
    if ((this.jumpRules.rays & bitOf(EAST)) === 0) return;
    for (let y = top; y <= bottom; y++) this.writeLineStops(arrays, EAST, left, y, right - left + 1);
  }

  private writeLineStops(
    { uniform, stops }: CellArrays,
    direction: number,
    x: number,
    y: number,
    length: number,
  ): void {
    const offset = this.layout.offsets[direction];
    const forward = this.scanLines.bitAt(direction, x, y);
    const backward = this.scanLines.bitAt(direction + 4, x, y);
    let cell = this.layout.cellAt(x, y);
    for (let done = 0; done < length; done += RUN_BITS) {
      const count = Math.min(RUN_BITS, length - done);
      let flags = 0;
      for (let step = 0; step < count; step++, cell = (cell + offset) | 0)
        flags = (flags << 1) | uniform[cell];
      this.writeRun(stops, backward - done - count + 1, count, flags);
      this.writeRun(stops, forward + done, count, reversed(flags) >> (32 - count));
    }
  }

  /** Sets `count` stops from `bit` on, given their cells' `uniform` flags from the lowest bit up. */
  private writeRun(stops: Int32Array, bit: number, count: number, flags: number): void {
    const { wallStops } = this;
    const run = (1 << count) - 1;
    const word = bit >> 5;
    const shift = bit & 31;
    stops[word] = (stops[word] | (run << shift)) ^ (((flags & run) << shift) & ~wallStops[word]);
    if (shift + count <= 32) return;
    const rest = 32 - shift;
    stops[word + 1] = (stops[word + 1] | (run >> rest)) ^ (((flags & run) >> rest) & ~wallStops[word + 1]);
  }

  /** Spelled out, since this is the hottest part of following a layer. */
  private differsFromNeighbour({ open, costs }: CellArrays, cell: number): boolean {
    if (costs.length === 1) return false;
    const cost = costs[cell];
    const above = (cell - this.layout.stride) | 0;
    const below = (cell + this.layout.stride) | 0;
    return (
      (costs[cell - 1] !== cost && open[cell - 1] === 1) ||
      (costs[cell + 1] !== cost && open[cell + 1] === 1) ||
      (costs[above] !== cost && open[above] === 1) ||
      (costs[below] !== cost && open[below] === 1) ||
      (costs[above - 1] !== cost && open[above - 1] === 1) ||
      (costs[above + 1] !== cost && open[above + 1] === 1) ||
      (costs[below - 1] !== cost && open[below - 1] === 1) ||
      (costs[below + 1] !== cost && open[below + 1] === 1)
    );
  }

  private isNearBarrier({ open, barred }: GridArrays, cell: number): boolean {
    if (barred.length === 0) return false;
    const { offsets } = this.layout;
    for (let direction = 0; direction < offsets.length; direction++) {
      const next = cell + offsets[direction];
      if (barred[next] !== 0 && open[next] === 1) return true;
    }
    return barred[cell] !== 0;
  }

  private suitsSpan({ left, top, right, bottom }: Box): boolean {
    const { width, height } = this.layout;
    const [across, down] = [right - left + 1, bottom - top + 1];
    return down >= ROWS_TO_SPAN && width <= WIDEST_SPAN * across && height <= WIDEST_SPAN * down;
  }

  private touchCells(name: 'steps' | 'uniform', box: Box, journal: Journal): void {
    const { layout } = this;
    const rows = this.suitsSpan(box) ? box.bottom - box.top + 1 : 1;
    for (let y = box.top; y <= box.bottom; y += rows)
      journal.touch(name, layout.cellAt(box.left, y), layout.cellAt(box.right, y + rows - 1) + 1);
  }

  private touchStops(box: Box, journal: Journal): void {
    const touch = (start: number, end: number): void => journal.touch('stops', start, end);
    if (this.suitsSpan(box)) this.scanLines.forEachSpan(box, touch);
    else this.scanLines.forEachRun(box, touch);
  }

  writeSteps({ open, steps, barred }: GridArrays, { left, top, right, bottom }: Box): void {
    const { layout, legalSteps } = this;
    const { stride } = layout;
    for (let y = top; y <= bottom; y++) {
      for (let cell = layout.cellAt(left, y), last = cell + right - left; cell <= last; cell++) {
        const above = cell - stride;
        const below = cell + stride;
        const ahead = open[cell + 1] | (open[below + 1] << 1) | (open[below] << 2) | (open[below - 1] << 3);
        const behind = open[cell - 1] | (open[above - 1] << 1) | (open[above] << 2) | (open[above + 1] << 3);
        steps[cell] = open[cell] * legalSteps[ahead | (behind << 4)];
        if (barred.length > 0) steps[cell] &= ~barred[cell];
        if (layout.stagger) steps[cell] &= layout.directionsAt(cell);
      }
    }
  }

  /** Needs the steps and `uniform` to be right. Returns how many forced turns the box holds. */
  writeStops({ open, steps, stops, uniform }: CellArrays, { left, top, right, bottom }: Box): number {
    const { layout, scanLines, jumpRules, wallStops } = this;
    const uniformMask = costMask(uniform);
    let forcedTurns = 0;
    for (let rays = jumpRules.rays; rays !== 0; rays &= rays - 1) {
      const direction = lowestBit(rays);
      const offset = layout.offsets[direction];
      for (let y = top; y <= bottom; y++) {
        for (let x = left, cell = layout.cellAt(left, y); x <= right; x++, cell++) {
          const behind = steps[cell - offset];
          const mayTurn = (behind & steps[cell]) !== 0xff && (behind & bitOf(direction)) !== 0;
          const forced = mayTurn && jumpRules.forced(direction, steps[cell], behind) !== 0;
          const bit = scanLines.bitAt(direction, x, y);
          if (forced) forcedTurns++;
          if (forced || open[cell] === 0) wallStops[bit >> 5] |= 1 << bit;
          else wallStops[bit >> 5] &= ~(1 << bit);
          if (forced || (open[cell] & uniform[cell & uniformMask]) === 0) stops[bit >> 5] |= 1 << bit;
          else stops[bit >> 5] &= ~(1 << bit);
        }
      }
    }
    return forcedTurns;
  }
}

function reversed(word: number): number {
  let bits = ((word >> 1) & 0x55555555) | ((word & 0x55555555) << 1);
  bits = ((bits >> 2) & 0x33333333) | ((bits & 0x33333333) << 2);
  bits = ((bits >> 4) & 0x0f0f0f0f) | ((bits & 0x0f0f0f0f) << 4);
  bits = ((bits >> 8) & 0x00ff00ff) | ((bits & 0x00ff00ff) << 8);
  return (bits >>> 16) | (bits << 16);
}
