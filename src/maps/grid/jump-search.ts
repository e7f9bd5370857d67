import { NONE } from '../../core/bucket-queue.js';
import type { SearchState } from '../../core/search-state.js';
import type { Outcome } from '../query.js';
import type { Estimate } from './estimate.js';
import {
  bitOf,
  DELTA_X,
  DELTA_Y,
  DIRECTIONS,
  type Layout,
  lowestBit,
  STEP_LENGTHS,
  STRAIGHT,
} from './geometry.js';
import type { GridView } from './grid-data.js';
import { JumpRules } from './jump-rules.js';
import type { JumpTable } from './jump-table.js';
import type { ScanLines } from './scan-lines.js';
import type { Trail } from './trail.js';

/** What the searches on one version of a grid have in common. */
export interface SearchKit {
  readonly layout: Layout;
  readonly scanLines: ScanLines;
  readonly view: GridView;
  readonly state: SearchState;
  readonly estimate: Estimate;
  readonly trail: Trail;
}

/** Most jumps raise the key by less than this many steps. */
const USUAL_DETOUR = 128;

/**
 * Jump point search on a uniform grid. Jumps come from the jump table if it is ready, and from scanning
 * bitmaps if not. Sweeps queue only the ends of their rays, so a node lies one sweep and one ray from its
 * parent. A node's parent word holds `8 * parent + direction of arrival`.
 */
export class JumpSearch {
  private readonly kit: SearchKit;
  private readonly state: SearchState;
  private readonly estimate: Estimate;
  private readonly rules: JumpRules;
  private readonly steps: Uint8Array;
  private readonly offsets: Int32Array;
  private readonly table: Int16Array | undefined;
  private readonly lengths: Float64Array;
  private goal = 0;
  private goalX = 0;
  private goalY = 0;
  private expanding = 0;

  constructor(kit: SearchKit) {
    const { facts, arrays, indexes } = kit.view;
    this.kit = kit;
    this.state = kit.state;
    this.estimate = kit.estimate;
    this.rules = new JumpRules(facts.moves, facts.corners);
    this.steps = arrays.steps;
    this.offsets = kit.layout.offsets;
    this.table = (indexes.jumps as JumpTable | undefined)?.jumps;
    this.lengths = Float64Array.from(STEP_LENGTHS, (length) => length * facts.uniformCost);
  }

  /** The estimate must be aimed at `goal`. */
  run(start: number, goal: number, maxExpansions: number, outcome: Outcome): void {
    const { state, steps, rules, offsets } = this;
    const { layout, view } = this.kit;
    this.goal = goal;
    this.goalX = layout.xOf(goal);
    this.goalY = layout.yOf(goal);
    state.begin(USUAL_DETOUR * STRAIGHT * view.facts.uniformCost);
    state.improve(start, 0, NONE);
    state.queue.push(start, this.estimate.at(start, layout.xOf(start), layout.yOf(start)));
    for (let cell = state.queue.pop(); cell !== NONE; cell = state.queue.pop()) {
      if (!state.settle(cell)) continue;
      if (cell === goal) return this.writePath(outcome);
      if (outcome.expansions >= maxExpansions) {
        outcome.status = 'limit-reached';
        return;
      }
      outcome.expansions++;
      const arrival = state.parentOf(cell) & 7;
      let directions =
        cell === start ? steps[cell] : rules.successors(arrival, steps[cell], steps[cell - offsets[arrival]]);
      const x = layout.xOf(cell);
      const y = layout.yOf(cell);
      this.expanding = cell;
      for (; directions !== 0; directions &= directions - 1) {
        const direction = lowestBit(directions);
        if (rules.isSweep(direction)) this.sweep(cell, x, y, direction);
        else this.ray(cell, x, y, direction, state.costOf(cell));
      }
    }
  }

  private sweep(origin: number, originX: number, originY: number, direction: number): void {
    const { rules, steps, table } = this;
    const offset = this.offsets[direction];
    const deltaX = DELTA_X[direction];
    const deltaY = DELTA_Y[direction];
    // After this many steps the sweep is level with the goal, and a ray may lead to it.
    const across = (this.goalX - originX) * deltaX;
    const levelAt = deltaY === 0 ? across : Math.min(across, (this.goalY - originY) * deltaY);
    for (let cell = origin, taken = 0; ; ) {
      const jump = table ? table[DIRECTIONS * cell + direction] : (steps[cell] >> direction) & 1;
      const toLevel = levelAt - taken;
      const stride = toLevel > 0 && toLevel <= Math.abs(jump) ? toLevel : jump;
      if (stride <= 0) return;
      taken += stride;
      cell += stride * offset;
      const x = originX + taken * deltaX;
      const y = originY + taken * deltaY;
      const cost = this.state.costOf(origin) + taken * this.lengths[direction];
      if (
        cell === this.goal ||
        (rules.cutsCorners && rules.forced(direction, steps[cell], steps[cell - offset]) !== 0)
      ) {
        this.reach(cell, x, y, direction, cost);
        return;
      }
      this.ray(cell, x, y, (direction - rules.branch) & 7, cost);
      this.ray(cell, x, y, (direction + rules.branch) & 7, cost);
    }
  }

  private ray(cell: number, x: number, y: number, direction: number, cost: number): void {
    let jump = this.table ? this.table[DIRECTIONS * cell + direction] : this.scan(cell, x, y, direction);
    const deltaX = DELTA_X[direction];
    const deltaY = DELTA_Y[direction];
    if (deltaX === 0 ? x === this.goalX : y === this.goalY) {
      const toGoal = (this.goalX - x) * deltaX + (this.goalY - y) * deltaY;
      if (toGoal > 0 && toGoal <= Math.abs(jump)) jump = toGoal;
    }
    if (jump <= 0) return;
    const end = cell + jump * this.offsets[direction];
    this.reach(end, x + jump * deltaX, y + jump * deltaY, direction, cost + jump * this.lengths[direction]);
  }

  /** What the jump table would hold. */
  private scan(cell: number, x: number, y: number, direction: number): number {
    if ((this.steps[cell] & bitOf(direction)) === 0) return 0;
    const distance = this.kit.scanLines.distanceToStop(this.kit.view.arrays.stops, direction, x, y);
    // An open cell that a ray has entered has at least the step back.
    return this.steps[cell + distance * this.offsets[direction]] === 0 ? 1 - distance : distance;
  }

  private reach(cell: number, x: number, y: number, direction: number, cost: number): void {
    if (!this.state.improve(cell, cost, DIRECTIONS * this.expanding + direction)) return;
    this.state.queue.push(cell, cost + this.estimate.at(cell, x, y));
  }

  private writePath(outcome: Outcome): void {
    const { layout, trail, view } = this.kit;
    trail.begin(outcome.path, this.goal);
    for (let word = this.state.parentOf(this.goal); word !== NONE; word = this.state.parentOf(word >> 3)) {
      const x = layout.xOf(word >> 3);
      const y = layout.yOf(word >> 3);
      const across = trail.x - x;
      const down = trail.y - y;
      const swept = view.facts.moves === 4 ? 0 : Math.min(Math.abs(across), Math.abs(down));
      if (view.facts.moves === 4) trail.backTo(trail.x, y);
      else trail.backTo(x + swept * Math.sign(across), y + swept * Math.sign(down));
      trail.backTo(x, y);
    }
    outcome.status = 'found';
    outcome.cost = trail.cost;
  }
}
