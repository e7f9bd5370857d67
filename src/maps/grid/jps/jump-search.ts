import { doubled } from '../../../core/arrays.js';
import type { SearchState } from '../../../core/structures/search-state.js';
import { indexIn, staleIndexIn } from '../../index-definition.js';
import * as geometry from '../arrays/geometry.js';
import { costMask } from '../arrays/grid-data.js';
import { JumpRules } from '../arrays/jump-rules.js';
import type { Movement } from '../arrays/movement.js';
import { JUMP_INDEX } from '../indexes/definitions.js';
import type { GridHeuristic } from '../search/heuristic.js';
import type { SearchContext } from '../search/search-context.js';
import { JumpGoals } from './jump-goals.js';
import { writeJumpPath } from './jump-path.js';
import { JumpScanner } from './jump-scanner.js';
import { type JumpSource, StaleJumps, TableJumps } from './jump-sources.js';
import { packingOf } from './jump-table.js';

const { DELTA_X, DELTA_Y, lowestBit, STEP_LENGTHS, STRAIGHT } = geometry;

const NONE = -1;
const MOST_STRAY_RAYS = 2;
/** Lone successors are followed without an estimate, so outside corridors they could lead far astray. */
const LONGEST_CHAIN = 8;
/** Most jumps raise the key by less than this many steps. */
const USUAL_DETOUR = 512;

/**
 * Jump point search. Jumps come from the jump table if it is ready, and from scanning if not. A sweep queues
 * only the ends of its rays, so a node lies one sweep and one ray from its parent.
 *
 * The rules that prune a step hold if either of its cells is `uniform`. So jumps stop at non-uniform cells, every step
 * between two non-uniform cells is tried, and all the cells that one jump enters cost the same.
 *
 * A node's parent word is `8 * parent + direction of arrival`, `-2 - parent` after a link, or -1.
 */
export class JumpSearch {
  private readonly context: SearchContext;
  private readonly movement: Movement;
  private readonly state: SearchState;
  private readonly heuristic: GridHeuristic;
  private readonly rules: JumpRules;
  private readonly goals: JumpGoals;
  /** Where there is a `table`, reading it spares the call. */
  private readonly source: JumpSource;
  private readonly table: Int16Array | undefined;
  private readonly packing: number;
  private readonly steps: Uint8Array;
  private readonly offsets: Int32Array;
  private readonly costs: Float64Array;
  private readonly costMask: number;
  private readonly uniform: Uint8Array;
  private readonly uniformMask: number;
  private expanding = 0;
  /** The cell, x and y of each node to which the last expansion found a cheaper way. */
  private found: Int32Array = new Int32Array(12);
  private foundLength = 0;

  constructor(context: SearchContext, movement: Movement) {
    const { layout, view } = context;
    const { facts, arrays } = view;
    this.context = context;
    this.movement = movement;
    this.state = context.state;
    this.heuristic = context.heuristic;
    this.rules = JumpRules.of(facts.moves, facts.corners);
    this.packing = packingOf(facts.moves);
    this.goals = new JumpGoals(layout);
    this.table = indexIn(view, JUMP_INDEX)?.jumps;
    const scanner = new JumpScanner(layout, this.rules, arrays);
    const stale = staleIndexIn(view, JUMP_INDEX);
    this.source = this.table
      ? new TableJumps(this.table, this.packing)
      : stale
        ? new StaleJumps(layout, new TableJumps(stale.data.jumps, this.packing), scanner, stale.changes)
        : scanner;
    this.steps = arrays.steps;
    this.offsets = layout.offsets;
    this.costs = arrays.costs;
    this.costMask = costMask(arrays.costs);
    this.uniform = arrays.uniform;
    this.uniformMask = costMask(arrays.uniform);
  }

  /** Writes the path to the cheapest goal if it costs under `limit`, or returns false. The estimate must be aimed. */
  run(start: number, goals: readonly number[], limit: number = Infinity): boolean {
    const { state, heuristic } = this;
    const { layout, view } = this.context;
    this.goals.aim(goals);
    state.begin(USUAL_DETOUR * STRAIGHT * view.facts.usualCost);
    state.improve(start, 0, NONE);
    for (let cell = start; cell !== NONE; cell = state.queue.pop()) {
      if (!state.settle(cell)) continue;
      const y = layout.yOf(cell);
      const x = cell - layout.cellAt(0, y);
      if (this.goals.has(x, y)) {
        writeJumpPath(this.context, this.movement, cell);
        return true;
      }
      if (!this.followFrom(cell, x, y)) break;
      for (let index = 0; index < this.foundLength; index += 3) {
        const { found } = this;
        const next = found[index];
        const key = state.costOf(next) + heuristic.at(next, found[index + 1], found[index + 2]);
        if (key < limit) state.queue.push(next, key);
      }
    }
    return false;
  }

  /**
   * Expands a node, and goes on at once from a lone successor, which spares it the estimate and the queue.
   * That one is not settled, so a cheaper way to it is still followed. False if the budget runs out.
   */
  private followFrom(first: number, firstX: number, firstY: number): boolean {
    const { budget } = this.context;
    let x = firstX;
    let y = firstY;
    for (let cell = first, followed = 0; budget.spendOn(cell); followed++) {
      this.expand(cell, x, y);
      if (this.foundLength === 3) this.followCorridor();
      const { found } = this;
      cell = found[0];
      x = found[1];
      y = found[2];
      if (this.foundLength !== 3 || followed === LONGEST_CHAIN || this.goals.has(x, y)) return true;
    }
    return false;
  }

  /** Moves the lone successor on for as long as one ray is all that leaves it. Most nodes of a narrow maze are such. */
  private followCorridor(): void {
    const { state, steps, offsets, rules, found, table } = this;
    const { budget } = this.context;
    let cell = found[0];
    let x = found[1];
    let y = found[2];
    if (state.parentOf(cell) < 0) return;
    let direction = state.parentOf(cell) & 7;
    let cost = state.costOf(cell);
    while (!this.goals.isInLine(x, y) && this.uniform[cell & this.uniformMask] !== 0) {
      const onward = rules.successors(direction, steps[cell], steps[cell - offsets[direction]]);
      direction = lowestBit(onward);
      const isLoneRay = onward !== 0 && onward === ((1 << direction) & rules.rays);
      if (!isLoneRay || !budget.spendOn(cell)) break;
      const jump = table
        ? table[((cell << 3) | direction) >> this.packing]
        : this.source.ray(cell, x, y, direction);
      const next = cell + Math.imul(jump, offsets[direction]);
      cost += jump * STRAIGHT * this.costs[cell & this.costMask];
      if (jump <= 0 || !state.improve(next, cost, (cell << 3) | direction)) {
        this.foundLength = 0;
        return;
      }
      cell = next;
      x += Math.imul(jump, DELTA_X[direction]);
      y += Math.imul(jump, DELTA_Y[direction]);
    }
    found[0] = cell;
    found[1] = x;
    found[2] = y;
  }

  private expand(cell: number, x: number, y: number): void {
    const { steps, rules, table } = this;
    const parent = this.state.parentOf(cell);
    let directions = steps[cell];
    if (parent >= 0)
      directions = rules.successors(parent & 7, directions, steps[cell - this.offsets[parent & 7]]);
    this.expanding = cell;
    this.foundLength = 0;
    if (this.uniform[cell & this.uniformMask] === 0)
      directions = this.leaveNonUniformCell(cell, x, y, directions);
    const isInLine = this.goals.isInLine(x, y);
    for (let rays = directions & rules.rays; rays !== 0; rays &= rays - 1) {
      const direction = lowestBit(rays);
      const jump = table
        ? table[((cell << 3) | direction) >> this.packing]
        : this.source.ray(cell, x, y, direction);
      this.ray(cell, x, y, direction, isInLine ? this.goals.cutRay(x, y, direction, jump) : jump, 0);
    }
    for (let sweeps = directions & rules.sweeps; sweeps !== 0; sweeps &= sweeps - 1)
      this.sweep(cell, x, y, lowestBit(sweeps));
  }

  /** Follows the links and the steps to other non-uniform cells. Returns the directions that are left to jump in. */
  private leaveNonUniformCell(cell: number, x: number, y: number, directions: number): number {
    const { state, offsets, movement } = this;
    const { layout, view } = this.context;
    const { barred } = view.arrays;
    const parent = state.parentOf(cell);
    // The rules count on steps from the cell before, which a barrier there may forbid.
    const mayPrune = parent < 0 || barred.length === 0 || barred[cell - offsets[parent & 7]] === 0;
    let remaining = mayPrune ? directions : this.steps[cell];
    const cost = state.costOf(cell);
    for (let legal = this.steps[cell]; legal !== 0; legal &= legal - 1) {
      const direction = lowestBit(legal);
      const next = cell + offsets[direction];
      if (this.uniform[next] === 1) continue;
      remaining &= ~(1 << direction);
      const reached = cost + STEP_LENGTHS[direction] * this.costs[next & this.costMask];
      if (state.improve(next, reached, (cell << 3) | direction))
        this.note(next, x + DELTA_X[direction], y + DELTA_Y[direction]);
    }
    if (!movement.hasLinks) return remaining;
    for (const link of movement.linksAt(cell)) {
      if (state.improve(link.cell, cost + STRAIGHT * link.cost, -2 - cell))
        this.note(link.cell, layout.xOf(link.cell), layout.yOf(link.cell));
    }
    return remaining;
  }

  private sweep(origin: number, originX: number, originY: number, direction: number): void {
    const { rules, steps, table, source, goals } = this;
    const offset = this.offsets[direction];
    const deltaX = DELTA_X[direction];
    const deltaY = DELTA_Y[direction];
    const left = (direction - rules.branch) & 7;
    const right = (direction + rules.branch) & 7;
    // The steps from `firstInBox` to `lastInBox` cross the columns or rows of the goals, and any ray may lead to one.
    let firstInBox = deltaX > 0 ? goals.left - originX : originX - goals.right;
    let lastInBox = deltaX > 0 ? goals.right - originX : originX - goals.left;
    if (deltaY !== 0) {
      firstInBox = Math.min(firstInBox, deltaY > 0 ? goals.top - originY : originY - goals.bottom);
      lastInBox = Math.min(lastInBox, deltaY > 0 ? goals.bottom - originY : originY - goals.top);
    }
    for (let cell = origin, x = originX, y = originY, taken = 0, strays = 0; ; ) {
      const jump = table
        ? table[((cell << 3) | direction) >> this.packing]
        : source.sweep(cell, x, y, direction);
      const first = Math.max(firstInBox - taken, 1);
      const last = Math.min(lastInBox - taken, Math.abs(jump));
      const toLine = first <= last ? goals.firstInLine(x, y, direction, first, last) : 0;
      const stride = toLine > 0 ? toLine : jump;
      if (stride <= 0) return;
      taken += stride;
      cell += Math.imul(stride, offset);
      x += Math.imul(stride, deltaX);
      y += Math.imul(stride, deltaY);
      const length = taken * STEP_LENGTHS[direction];
      if (
        (toLine > 0 && goals.has(x, y)) ||
        this.uniform[cell & this.uniformMask] === 0 ||
        (rules.cutsCorners && rules.forced(direction, steps[cell], steps[cell - offset]) !== 0)
      ) {
        this.reach(cell, x, y, direction, length);
        return;
      }
      // Among scattered walls a sweep passes many rays, so one that leads away waits in the queue to go on.
      if (taken > lastInBox && ++strays > MOST_STRAY_RAYS) {
        this.reach(cell, x, y, direction, length);
        return;
      }
      const leftJump = table ? table[((cell << 3) | left) >> this.packing] : source.ray(cell, x, y, left);
      const rightJump = table ? table[((cell << 3) | right) >> this.packing] : source.ray(cell, x, y, right);
      this.ray(cell, x, y, left, toLine > 0 ? goals.cutRay(x, y, left, leftJump) : leftJump, length);
      this.ray(cell, x, y, right, toLine > 0 ? goals.cutRay(x, y, right, rightJump) : rightJump, length);
    }
  }

  /** Queues the end of a jump, if it has one. `swept` is the length up to `cell`. */
  private ray(cell: number, x: number, y: number, direction: number, stride: number, swept: number): void {
    if (stride <= 0) return;
    const end = cell + Math.imul(stride, this.offsets[direction]);
    this.reach(
      end,
      x + Math.imul(stride, DELTA_X[direction]),
      y + Math.imul(stride, DELTA_Y[direction]),
      direction,
      swept + stride * STRAIGHT,
    );
  }

  private reach(cell: number, x: number, y: number, direction: number, length: number): void {
    const { state, expanding } = this;
    const cost = state.costOf(expanding) + length * this.costs[expanding & this.costMask];
    if (state.improve(cell, cost, (expanding << 3) | direction)) this.note(cell, x, y);
  }

  private note(cell: number, x: number, y: number): void {
    const index = this.foundLength;
    if (index === this.found.length) this.found = doubled(this.found);
    const { found } = this;
    found[index] = cell;
    found[index + 1] = x;
    found[index + 2] = y;
    this.foundLength = index + 3;
  }
}
