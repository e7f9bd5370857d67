import { indexIn } from '../../index-definition.js';
import * as geometry from '../arrays/geometry.js';
import { JumpRules } from '../arrays/jump-rules.js';
import type { Movement } from '../arrays/movement.js';
import { JUMP_INDEX, LANDMARK_INDEX } from '../indexes/definitions.js';
import * as gridPath from '../model/grid-path.js';
import type { LandmarkBound } from '../search/landmark-bound.js';
import type { SearchContext } from '../search/search-context.js';
import { JumpGoals } from './jump-goals.js';
import * as jumpLister from './jump-lister.js';
import { writeJumpPath } from './jump-path.js';
import * as jumpSearch from './jump-search.js';

const { DELTA_X, DELTA_Y, DIAGONAL, DIRECTIONS, STRAIGHT } = geometry;
const { POINT_OFFSETS, X_BITS, X_MASK } = gridPath;
const { END, MOST_ENDS, MOST_STRAY_RAYS } = jumpLister;
const { LONGEST_CHAIN, USUAL_DETOUR } = jumpSearch;
const { abs, clz32, imul, max, min } = Math;

const NONE = -1;
const RAYS = 0b01010101;

/**
 * `JumpSearch` for the usual case: eight moves that avoid corners, one cost, and both indexes ready. It is a single
 * function, since V8 checks and loads every array anew after each call, which makes the general search half as slow again.
 */
export class PlainJumpSearch {
  private readonly context: SearchContext;
  private readonly movement: Movement;
  private readonly table: Int16Array;
  private readonly nearness: Int32Array;
  private readonly goals: JumpGoals;
  private readonly rules: JumpRules = JumpRules.of(8, 'avoid');
  private readonly ends: Int32Array = new Int32Array(END * (MOST_ENDS + DIRECTIONS));

  static of(context: SearchContext, movement: Movement): PlainJumpSearch | undefined {
    const { view } = context;
    const { moves, corners, uniformCost, isPlain } = view.facts;
    const [jumps, landmarks] = [indexIn(view, JUMP_INDEX), indexIn(view, LANDMARK_INDEX)];
    const suits = moves === 8 && corners === 'avoid' && uniformCost > 0 && isPlain;
    return suits && jumps && landmarks
      ? new PlainJumpSearch(context, movement, jumps.jumps, landmarks.nearness)
      : undefined;
  }

  private constructor(context: SearchContext, movement: Movement, table: Int16Array, nearness: Int32Array) {
    this.context = context;
    this.movement = movement;
    this.table = table;
    this.nearness = nearness;
    this.goals = new JumpGoals(context.layout);
  }

  /** As `JumpSearch.run`, with the default estimate. Costs are counted as if a cell cost 1. */
  run(start: number, cells: readonly number[], limit: number): boolean {
    const { table, nearness, goals, rules, ends } = this;
    const { layout, view, heuristic, budget, state } = this.context;
    const { queue } = state;
    const { offsets, stride } = layout;
    const { steps } = view.arrays;
    const { left, top, right, bottom } = heuristic.box;
    const { middles, radii, unit } = heuristic.bound as LandmarkBound;
    const { middleX, middleY, radiusX, radiusY } = heuristic;
    const perUnit = unit / view.facts.uniformCost;
    const most = limit / view.facts.uniformCost;
    goals.aim(cells);
    state.begin(USUAL_DETOUR * STRAIGHT);
    state.improve(start, 0, NONE);
    for (let settled = start; settled !== NONE; settled = queue.pop()) {
      if (!state.settle(settled)) continue;
      const row = (settled / stride) | 0;
      let origin = settled;
      let from = (settled - imul(row, stride) - 1) | ((row - 1) << X_BITS);
      let kept = 0;
      for (let followed = 0; ; followed++) {
        const x = from & X_MASK;
        const y = from >> X_BITS;
        const isInLine = ((x - left) | (right - x)) >= 0 || ((y - top) | (bottom - y)) >= 0;
        if (isInLine && goals.has(from)) {
          if (followed > 0) break;
          writeJumpPath(this.context, this.movement, origin);
          return true;
        }
        if (!budget.spendOn(origin)) return false;
        const parent = state.parentOf(origin);
        let directions = steps[origin];
        if (parent >= 0)
          directions = rules.successors(parent & 7, directions, steps[origin - offsets[parent & 7]]);
        let end = 0;
        for (let rays = directions & RAYS; rays !== 0; rays &= rays - 1) {
          const direction = 31 - clz32(rays & -rays);
          let jump = table[(origin << 3) | direction];
          if (isInLine) jump = goals.cutRay(from, direction, jump);
          ends[end] = origin + imul(jump, offsets[direction]);
          ends[end + 1] = from + imul(jump, POINT_OFFSETS[direction]);
          ends[end + 2] = direction;
          ends[end + 3] = imul(jump, STRAIGHT);
          end += END & ((0 - jump) >> 31);
        }
        for (let sweeps = directions & ~RAYS; sweeps !== 0; sweeps &= sweeps - 1) {
          const direction = 31 - clz32(sweeps & -sweeps);
          const deltaX = DELTA_X[direction];
          const deltaY = DELTA_Y[direction];
          const across = (middleX - x) * deltaX;
          const down = (middleY - y) * deltaY;
          const firstInBox = min(across - radiusX, down - radiusY) | 0;
          const lastInBox = min(across + radiusX, down + radiusY) | 0;
          const sideways = 2 - 2 * deltaX;
          const upright = 4 - 2 * deltaY;
          for (let cell = origin, point = from, taken = 0, strays = 0; ; ) {
            let jump = table[(cell << 3) | direction];
            const reach = (jump ^ (jump >> 31)) - (jump >> 31);
            const mayCross = ((taken + reach - firstInBox) | (lastInBox - taken - 1)) >= 0;
            const toLine = mayCross
              ? goals.firstInLine(point, direction, firstInBox - taken, lastInBox - taken, reach)
              : 0;
            if (toLine > 0) jump = toLine;
            if (jump <= 0) break;
            taken += jump;
            cell = (cell + imul(jump, deltaX + imul(deltaY, stride))) | 0;
            point = (point + imul(jump, deltaX + (deltaY << X_BITS))) | 0;
            const length = imul(taken, DIAGONAL);
            if (
              (taken > lastInBox && ++strays > MOST_STRAY_RAYS) ||
              end > END * MOST_ENDS ||
              (toLine > 0 && goals.has(point))
            ) {
              ends[end++] = cell;
              ends[end++] = point;
              ends[end++] = direction;
              ends[end++] = length;
              break;
            }
            let flat = table[(cell << 3) | sideways];
            let steep = table[(cell << 3) | upright];
            if (toLine > 0) flat = goals.cutRay(point, sideways, flat);
            if (toLine > 0) steep = goals.cutRay(point, upright, steep);
            ends[end] = cell + imul(flat, deltaX);
            ends[end + 1] = point + imul(flat, deltaX);
            ends[end + 2] = sideways;
            ends[end + 3] = length + imul(flat, STRAIGHT);
            end += END & ((0 - flat) >> 31);
            ends[end] = cell + imul(steep, imul(deltaY, stride));
            ends[end + 1] = point + imul(steep, deltaY << X_BITS);
            ends[end + 2] = upright;
            ends[end + 3] = length + imul(steep, STRAIGHT);
            end += END & ((0 - steep) >> 31);
          }
        }
        const cost = state.costOf(origin);
        kept = 0;
        for (let next = 0; next < end; next += END) {
          if (!state.improve(ends[next], cost + ends[next + 3], (origin << 3) | ends[next + 2])) continue;
          ends[kept] = ends[next];
          ends[kept + 1] = ends[next + 1];
          kept += END;
        }
        if (kept !== END || followed === LONGEST_CHAIN) break;
        if ((directions & (directions - 1)) === 0) followed = 0;
        origin = ends[0];
        from = ends[1];
      }
      for (let end = 0; end < kept; end += END) {
        const cell = ends[end];
        const across = max(abs((ends[end + 1] & X_MASK) - middleX) - radiusX, 0);
        const down = max(abs((ends[end + 1] >> X_BITS) - middleY) - radiusY, 0);
        const octile = STRAIGHT * max(across, down) + (DIAGONAL - STRAIGHT) * min(across, down);
        const first = cell << 3;
        const gap = max(
          max(abs(nearness[first] - middles[0]) - radii[0], abs(nearness[first | 1] - middles[1]) - radii[1]),
          max(
            abs(nearness[first | 2] - middles[2]) - radii[2],
            abs(nearness[first | 3] - middles[3]) - radii[3],
          ),
          max(
            abs(nearness[first | 4] - middles[4]) - radii[4],
            abs(nearness[first | 5] - middles[5]) - radii[5],
          ),
          max(
            abs(nearness[first | 6] - middles[6]) - radii[6],
            abs(nearness[first | 7] - middles[7]) - radii[7],
          ),
        );
        const key = state.costOf(cell) + max(octile, perUnit * gap);
        if (key < most) queue.push(cell, key);
      }
    }
    return false;
  }
}
