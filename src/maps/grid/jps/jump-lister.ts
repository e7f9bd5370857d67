import { indexIn, staleIndexIn } from '../../index-definition.js';
import * as geometry from '../arrays/geometry.js';
import { costMask, type GridView } from '../arrays/grid-data.js';
import { JumpRules } from '../arrays/jump-rules.js';
import { JUMP_INDEX } from '../indexes/definitions.js';
import * as gridPath from '../model/grid-path.js';
import type { CentredBox } from '../search/heuristic.js';
import { JumpGoals } from './jump-goals.js';
import { JumpScanner } from './jump-scanner.js';
import { type JumpSource, StaleJumps } from './jump-sources.js';
import { packingOf } from './jump-table.js';

const { DELTA_X, DELTA_Y, DIRECTIONS, STEP_LENGTHS, STRAIGHT } = geometry;
const { POINT_OFFSETS, pointX, pointY } = gridPath;

/** The end of a jump is its cell, its packed point, the direction of arrival and the length of the way. */
export const END = 4;
export const MOST_ENDS = 256;
export const MOST_STRAY_RAYS = 2;

/** Lists where the jumps from a cell end. They come from the jump table if it is ready, and from scanning if not. */
export class JumpLister {
  readonly ends: Int32Array = new Int32Array(END * (MOST_ENDS + DIRECTIONS));
  readonly goals: JumpGoals;
  readonly rules: JumpRules;
  private readonly source: JumpSource;
  /** Reading it spares the call to `source`. */
  private readonly table: Int16Array | undefined;
  private readonly packing: number;
  private readonly offsets: Int32Array;
  private readonly steps: Uint8Array;
  private readonly uniform: Uint8Array;
  /** Whether a sweep may have to stop for more than its rays. */
  private readonly hasStops: boolean;

  constructor(layout: geometry.Layout, view: GridView) {
    const { facts, arrays } = view;
    this.goals = new JumpGoals(layout);
    this.rules = JumpRules.of(facts.moves, facts.corners);
    this.packing = packingOf(facts.moves);
    this.table = indexIn(view, JUMP_INDEX)?.jumps;
    const scanner = new JumpScanner(layout, this.rules, arrays);
    const stale = staleIndexIn(view, JUMP_INDEX);
    this.source = stale
      ? new StaleJumps(layout, stale.data.jumps, this.packing, scanner, stale.changes)
      : scanner;
    this.offsets = layout.offsets;
    this.steps = arrays.steps;
    this.uniform = arrays.uniform;
    this.hasStops = this.rules.cutsCorners || costMask(arrays.uniform) !== 0;
  }

  ray(cell: number, point: number, direction: number): number {
    const { table } = this;
    return table ? table[((cell << 3) | direction) >> this.packing] : this.source.ray(cell, point, direction);
  }

  /**
   * Fills `ends`, and gives their length. A sweep lists only the ends of its rays. It is one function because calls took
   * a quarter of a search. No branch could foresee whether a ray has an end, so each is written, and then kept or not.
   */
  list(origin: number, from: number, directions: number, box: CentredBox): number {
    const { ends, goals, rules, offsets, table, packing, source } = this;
    const isInLine = goals.isInLine(from);
    let end = 0;
    for (let rays = directions & rules.rays; rays !== 0; rays &= rays - 1) {
      const direction = 31 - Math.clz32(rays & -rays);
      let jump = table ? table[((origin << 3) | direction) >> packing] : source.ray(origin, from, direction);
      if (isInLine) jump = goals.cutRay(from, direction, jump);
      ends[end] = origin + Math.imul(jump, offsets[direction]);
      ends[end + 1] = from + Math.imul(jump, POINT_OFFSETS[direction]);
      ends[end + 2] = direction;
      ends[end + 3] = Math.imul(jump, STRAIGHT);
      end += END & ((0 - jump) >> 31);
    }
    for (let sweeps = directions & rules.sweeps; sweeps !== 0; sweeps &= sweeps - 1) {
      const direction = 31 - Math.clz32(sweeps & -sweeps);
      const across = (box.middleX - pointX(from)) * DELTA_X[direction];
      const down = DELTA_Y[direction] === 0 ? Infinity : (box.middleY - pointY(from)) * DELTA_Y[direction];
      // These steps cross the columns or the rows of the goals.
      const firstInBox = Math.min(across - box.radiusX, down - box.radiusY) | 0;
      const lastInBox = Math.min(across + box.radiusX, down + box.radiusY) | 0;
      for (let cell = origin, point = from, taken = 0, strays = 0; ; ) {
        const jump = table
          ? table[((cell << 3) | direction) >> packing]
          : source.sweep(cell, point, direction);
        const reach = (jump ^ (jump >> 31)) - (jump >> 31);
        const mayCross = ((taken + reach - firstInBox) | (lastInBox - taken - 1)) >= 0;
        const toLine = mayCross
          ? goals.firstInLine(point, direction, firstInBox - taken, lastInBox - taken, reach)
          : 0;
        const stride = toLine > 0 ? toLine : jump;
        if (stride <= 0) break;
        taken += stride;
        cell = (cell + Math.imul(stride, offsets[direction])) | 0;
        point = (point + Math.imul(stride, POINT_OFFSETS[direction])) | 0;
        const length = Math.imul(taken, STEP_LENGTHS[direction]);
        // Among scattered walls a sweep passes many rays, so one that leads away waits in the queue to go on.
        const waits = (taken > lastInBox && ++strays > MOST_STRAY_RAYS) || end > END * MOST_ENDS;
        if (waits || (toLine > 0 && goals.has(point)) || (this.hasStops && this.stopsAt(cell, direction))) {
          ends[end++] = cell;
          ends[end++] = point;
          ends[end++] = direction;
          ends[end++] = length;
          break;
        }
        for (let turn = 0 - rules.branch; turn <= rules.branch; turn += 2 * rules.branch) {
          const side = (direction + turn) & 7;
          let ray = table ? table[((cell << 3) | side) >> packing] : source.ray(cell, point, side);
          if (toLine > 0) ray = goals.cutRay(point, side, ray);
          ends[end] = cell + Math.imul(ray, offsets[side]);
          ends[end + 1] = point + Math.imul(ray, POINT_OFFSETS[side]);
          ends[end + 2] = side;
          ends[end + 3] = length + Math.imul(ray, STRAIGHT);
          end += END & ((0 - ray) >> 31);
        }
      }
    }
    return end;
  }

  private stopsAt(cell: number, direction: number): boolean {
    const { rules, steps, uniform } = this;
    return (
      uniform[cell & costMask(uniform)] === 0 ||
      (rules.cutsCorners && rules.forced(direction, steps[cell], steps[cell - this.offsets[direction]]) !== 0)
    );
  }
}
