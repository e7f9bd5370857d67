import { type Arrays, allocate } from '../../../core/arrays.js';
import type { Steps } from '../../../core/steps.js';
import type { CostChange } from '../../index-definition.js';
import type { IndexRepair } from '../../index-work.js';
import * as geometry from '../arrays/geometry.js';
import { type Layout, lowestBit } from '../arrays/geometry.js';
import { changedCell, costMask, type GridView } from '../arrays/grid-data.js';
import { JumpRules } from '../arrays/jump-rules.js';
import type { JumpTable } from '../indexes/definitions.js';
import type { Moves } from '../types.js';

const { bitOf, DIRECTIONS } = geometry;

const CELLS_PER_STEP = 6000;
/** A changed cell alters whether paths may turn at cells up to this far from it. */
export const CHANGE_REACH = 2;

/** A jump is at `(8 * cell + direction) >> packing`, which leaves out the diagonals where there are none. */
export function packingOf(moves: Moves): number {
  return moves === 4 ? 1 : 0;
}

/** Works out each jump from those of the next cell. So rays come before sweeps, and cells against the direction. */
class JumpWriter {
  readonly rules: JumpRules;
  readonly packing: number;
  private readonly jumps: Int16Array;
  private readonly offsets: Int32Array;
  private readonly steps: Uint8Array;
  private readonly uniform: Uint8Array;
  private readonly uniformMask: number;

  constructor({ offsets }: Layout, { facts, arrays }: GridView, jumps: Int16Array) {
    this.rules = JumpRules.of(facts.moves, facts.corners);
    this.packing = packingOf(facts.moves);
    this.jumps = jumps;
    this.offsets = offsets;
    this.steps = arrays.steps;
    this.uniform = arrays.uniform;
    this.uniformMask = costMask(arrays.uniform);
  }

  jumpFrom(cell: number, direction: number): number {
    const { jumps, steps, rules, packing } = this;
    if ((steps[cell] & bitOf(direction)) === 0) return 0;
    const next = cell + this.offsets[direction];
    const row = next << 3;
    const isSweep = rules.isSweep(direction);
    const turns =
      this.uniform[next & this.uniformMask] === 0 ||
      (isSweep &&
        (jumps[(row | ((direction - rules.branch) & 7)) >> packing] > 0 ||
          jumps[(row | ((direction + rules.branch) & 7)) >> packing] > 0)) ||
      ((!isSweep || rules.cutsCorners) &&
        (steps[next] & steps[cell]) !== 0xff &&
        rules.forced(direction, steps[next], steps[cell]) !== 0);
    const onward = jumps[(row | direction) >> packing];
    return turns ? 1 : onward > 0 ? onward + 1 : onward - 1;
  }

  /** Fills in the next cells after the first `done`. */
  fill(direction: number, done: number): void {
    const { jumps, steps, packing } = this;
    const isBackward = this.offsets[direction] < 0;
    for (let count = done, end = Math.min(done + CELLS_PER_STEP, steps.length); count < end; count++) {
      const cell = isBackward ? count : steps.length - 1 - count;
      if (steps[cell] !== 0) jumps[((cell << 3) | direction) >> packing] = this.jumpFrom(cell, direction);
    }
  }
}

function directionsIn(set: number): number[] {
  const directions: number[] = [];
  for (let rest = set; rest !== 0; rest &= rest - 1) directions.push(lowestBit(rest));
  return directions;
}

export function* buildJumpTable(layout: Layout, view: GridView, spare: Arrays): Steps<JumpTable> {
  const jumps = allocate(Int16Array, (DIRECTIONS >> packingOf(view.facts.moves)) * layout.cells, spare.jumps);
  const writer = new JumpWriter(layout, view, jumps);
  for (const direction of [writer.rules.rays, writer.rules.sweeps].flatMap(directionsIn)) {
    for (let done = 0; done < layout.cells; done += CELLS_PER_STEP) yield writer.fill(direction, done);
  }
  return { jumps };
}

/** Goes back along each line through the changed cells for as long as its jumps come out different. */
export function* repairJumpTable(
  layout: Layout,
  view: GridView,
  { data: { jumps }, changes, touch }: IndexRepair<JumpTable>,
): Steps<boolean> {
  const writer = new JumpWriter(layout, view, jumps);
  const { rules, packing } = writer;
  const near = cellsNear(layout, changes);
  /** For each ray, the cells where it has gained or lost its end. Sweeps through those change too. */
  const flipped: number[][] = Array.from({ length: DIRECTIONS }, () => []);
  /** The first and last cell written in each row. One range a row keeps the list of ranges short. */
  const firsts = new Int32Array(layout.height).fill(layout.cells);
  const lasts = new Int32Array(layout.height);
  let work = 0;

  function mendLine(first: number, direction: number): void {
    for (let cell = first; ; cell -= layout.offsets[direction]) {
      const slot = ((cell << 3) | direction) >> packing;
      const jump = writer.jumpFrom(cell, direction);
      work++;
      if (jump === jumps[slot]) return;
      if (jump > 0 !== jumps[slot] > 0) flipped[direction].push(cell);
      jumps[slot] = jump;
      const y = layout.yOf(cell);
      firsts[y] = Math.min(firsts[y], cell);
      lasts[y] = Math.max(lasts[y], cell);
    }
  }

  for (const direction of [rules.rays, rules.sweeps].flatMap(directionsIn)) {
    const offset = layout.offsets[direction];
    const branches = rules.isSweep(direction) ? [-rules.branch, rules.branch] : [];
    const feeders = branches.flatMap((turn) => flipped[(direction + turn) & 7].map((cell) => cell - offset));
    const starts = Int32Array.from(near.concat(feeders)).sort();
    for (const cell of offset < 0 ? starts : starts.reverse()) {
      mendLine(cell, direction);
      if (work < CELLS_PER_STEP) continue;
      work = 0;
      yield;
    }
  }
  for (const [y, last] of lasts.entries()) {
    if (last > 0) touch('jumps', (firsts[y] << 3) >> packing, ((last + 1) << 3) >> packing);
  }
  return true;
}

/** The cells whose own step, or the cell that it leads to, may have changed. */
function cellsNear(layout: Layout, changes: readonly CostChange[]): number[] {
  const cells = new Set<number>();
  for (const cell of changes.map(changedCell)) {
    const [x, y] = [layout.xOf(cell), layout.yOf(cell)];
    const { left, top, right, bottom } = layout.around(
      { left: x, top: y, right: x, bottom: y },
      CHANGE_REACH,
    );
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) cells.add(layout.cellAt(column, row));
    }
  }
  return [...cells];
}
