import type { SearchState } from '../../../core/structures/search-state.js';
import * as geometry from '../arrays/geometry.js';
import { costMask } from '../arrays/grid-data.js';
import type { Movement } from '../arrays/movement.js';
import * as gridPath from '../model/grid-path.js';
import type { SearchContext } from '../search/search-context.js';
import * as jumpLister from './jump-lister.js';
import { writeJumpPath } from './jump-path.js';

const { lowestBit, STEP_LENGTHS, STRAIGHT } = geometry;
const { packPoint, POINT_OFFSETS, pointX, pointY } = gridPath;
const { END, JumpLister } = jumpLister;

const NONE = -1;
/** Lone successors are followed without an estimate, so outside corridors they could lead far astray. */
export const LONGEST_CHAIN = 8;
/** Most jumps raise the key by less than this many steps. */
export const USUAL_DETOUR = 512;

/**
 * Jump point search. A node lies one sweep and one ray from its parent.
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
  private readonly lister: jumpLister.JumpLister;
  private readonly steps: Uint8Array;
  private readonly offsets: Int32Array;
  private readonly costs: Float64Array;
  private readonly costMask: number;
  private readonly uniform: Uint8Array;
  private readonly uniformMask: number;
  private limit = Infinity;

  constructor(context: SearchContext, movement: Movement) {
    const { layout, view } = context;
    const { arrays } = view;
    this.context = context;
    this.movement = movement;
    this.state = context.state;
    this.lister = new JumpLister(layout, view);
    this.steps = arrays.steps;
    this.offsets = layout.offsets;
    this.costs = arrays.costs;
    this.costMask = costMask(arrays.costs);
    this.uniform = arrays.uniform;
    this.uniformMask = costMask(arrays.uniform);
  }

  /** Writes the path to the cheapest goal if it costs under `limit`, or returns false. The estimate must be aimed. */
  run(start: number, cells: readonly number[], limit: number = Infinity): boolean {
    const { state } = this;
    const { ends, goals } = this.lister;
    const { layout, view, budget } = this.context;
    goals.aim(cells);
    this.limit = limit;
    state.begin(USUAL_DETOUR * STRAIGHT * view.facts.usualCost);
    state.improve(start, 0, NONE);
    for (let cell = start; cell !== NONE; cell = state.queue.pop()) {
      if (!state.settle(cell)) continue;
      const y = layout.yOf(cell);
      const point = packPoint(cell - layout.cellAt(0, y), y);
      if (goals.has(point)) {
        writeJumpPath(this.context, this.movement, cell);
        return true;
      }
      const length = this.followFrom(cell, point);
      if (budget.isSpent) break;
      for (let end = 0; end < length; end += END) this.enqueue(ends[end], ends[end + 1]);
    }
    return false;
  }

  private enqueue(cell: number, point: number): void {
    const { state } = this;
    const key = state.costOf(cell) + this.context.heuristic.at(cell, pointX(point), pointY(point));
    if (key < this.limit) state.queue.push(cell, key);
  }

  /**
   * Expands a node, and goes on at once from a lone successor, which spares it the estimate and the queue. That one is
   * not settled, so a cheaper way to it is still followed. Gives the length of the ends to which it found a cheaper way.
   */
  private followFrom(first: number, firstPoint: number): number {
    const { state, steps, offsets, lister } = this;
    const { ends, rules, goals } = lister;
    const { budget, heuristic } = this.context;
    for (let cell = first, point = firstPoint, followed = 0; budget.spendOn(cell); followed++) {
      const parent = state.parentOf(cell);
      let directions = steps[cell];
      if (parent >= 0)
        directions = rules.successors(parent & 7, directions, steps[cell - offsets[parent & 7]]);
      const isUniform = this.uniform[cell & this.uniformMask] !== 0;
      if (!isUniform) directions = this.leaveNonUniformCell(cell, point, directions);
      const cost = state.costOf(cell);
      const cellCost = this.costs[cell & this.costMask];
      let kept = 0;
      for (let end = 0, length = lister.list(cell, point, directions, heuristic); end < length; end += END) {
        if (!state.improve(ends[end], cost + ends[end + 3] * cellCost, (cell << 3) | ends[end + 2])) continue;
        ends[kept] = ends[end];
        ends[kept + 1] = ends[end + 1];
        kept += END;
      }
      if (kept !== END || !isUniform) return kept;
      if (!this.followCorridor()) return 0;
      cell = ends[0];
      point = ends[1];
      if (followed === LONGEST_CHAIN || goals.has(point)) return END;
    }
    return 0;
  }

  /** Moves the lone end on for as long as one ray is all that leaves it, as in a narrow maze. False at a dead end. */
  private followCorridor(): boolean {
    const { state, steps, offsets, lister } = this;
    const { ends, rules, goals } = lister;
    const { budget } = this.context;
    let cell = ends[0];
    let point = ends[1];
    let direction = state.parentOf(cell) & 7;
    let cost = state.costOf(cell);
    for (;;) {
      const onward = rules.successors(direction, steps[cell], steps[cell - offsets[direction]]);
      direction = lowestBit(onward);
      const isLoneRay = onward !== 0 && onward === ((1 << direction) & rules.rays);
      if (!isLoneRay || goals.isInLine(point) || this.uniform[cell & this.uniformMask] === 0) break;
      if (!budget.spendOn(cell)) break;
      const jump = lister.ray(cell, point, direction);
      const next = cell + Math.imul(jump, offsets[direction]);
      cost += jump * STRAIGHT * this.costs[cell & this.costMask];
      if (jump <= 0 || !state.improve(next, cost, (cell << 3) | direction)) return false;
      cell = next;
      point += Math.imul(jump, POINT_OFFSETS[direction]);
    }
    ends[0] = cell;
    ends[1] = point;
    return true;
  }

  /** Follows the links and the steps to other non-uniform cells. Returns the directions that are left to jump in. */
  private leaveNonUniformCell(cell: number, point: number, directions: number): number {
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
        this.enqueue(next, point + POINT_OFFSETS[direction]);
    }
    if (!movement.hasLinks) return remaining;
    for (const link of movement.linksAt(cell)) {
      if (state.improve(link.cell, cost + STRAIGHT * link.cost, -2 - cell))
        this.enqueue(link.cell, packPoint(layout.xOf(link.cell), layout.yOf(link.cell)));
    }
    return remaining;
  }
}
