import { DELTA_X, DELTA_Y, DIAGONAL, directionOf, lowestBit, STEP_LENGTHS, STRAIGHT } from './geometry.js';
import { costMask } from './grid-data.js';
import type { Movement } from './movement.js';
import type { SearchKit } from './search-kit.js';

const NONE = -1;
/** A cell has a node for each heading, and one more in which the unit is free to leave in any direction. */
const FREE = 8;
const NODES_PER_CELL = 9;

/**
 * A* over cell and heading. A heading leads straight on, or pays for a turn to become free, so each node
 * has few edges. Cells get their nodes when first reached, so memory follows the search and not the map.
 */
export class TurningSearch {
  private readonly kit: SearchKit;
  private readonly movement: Movement;
  private readonly turn: number;
  private readonly goals: ReadonlySet<number>;
  /** The only goal, if walking is the only way there. A unit that does not face it has a turn ahead. */
  private readonly beacon: number;
  /** The cell of each block of nodes. `kit.state` holds each cell's block as its parent. */
  private readonly cells: number[] = [];

  /** The estimate must be aimed at the goals. */
  constructor(kit: SearchKit, movement: Movement, turnCost: number, goals: readonly number[]) {
    this.kit = kit;
    this.movement = movement;
    this.turn = STRAIGHT * turnCost;
    this.goals = new Set(goals);
    this.beacon = goals.length === 1 && !movement.hasLinks ? goals[0] : NONE;
  }

  /** Writes the trail, or returns false. */
  run(start: number): boolean {
    const { movement } = this;
    const { layout, view, state, otherState: nodes, effort } = this.kit;
    const { costs } = view.arrays;
    state.begin(1);
    nodes.begin(2 * (DIAGONAL * view.facts.dearest + this.turn));
    this.reach(start, FREE, 0, NONE);
    for (let node = nodes.queue.pop(); node !== NONE; node = nodes.queue.pop()) {
      if (!nodes.settle(node)) continue;
      const cell = this.cellOf(node);
      const heading = node % NODES_PER_CELL;
      if (this.goals.has(cell)) {
        this.writeTrail(node);
        return true;
      }
      if (!effort.spendOn(cell)) break;
      const cost = nodes.costOf(node);
      if (heading !== FREE) this.reach(cell, FREE, cost + this.turn, node);
      for (const jump of movement.jumpsAt(cell))
        this.reach(jump.cell, FREE, cost + STRAIGHT * jump.cost, node);
      for (
        let legal = movement.stepsFrom(cell) & (heading === FREE ? 0xff : 1 << heading);
        legal !== 0;
        legal &= legal - 1
      ) {
        const direction = lowestBit(legal);
        const next = cell + layout.offsets[direction];
        this.reach(next, direction, cost + STEP_LENGTHS[direction] * costs[next & costMask(costs)], node);
      }
    }
    return false;
  }

  private cellOf(node: number): number {
    return this.cells[(node / NODES_PER_CELL) | 0];
  }

  private reach(cell: number, heading: number, cost: number, parent: number): void {
    const { layout, state, otherState: nodes, estimate } = this.kit;
    if (state.improve(cell, 0, this.cells.length)) nodes.makeRoom(NODES_PER_CELL * this.cells.push(cell));
    const node = NODES_PER_CELL * state.parentOf(cell) + heading;
    if (!nodes.improve(node, cost, parent)) return;
    const x = layout.xOf(cell);
    const y = layout.yOf(cell);
    nodes.queue.push(node, cost + estimate.at(cell, x, y) + (this.mustTurn(x, y, heading) ? this.turn : 0));
  }

  private mustTurn(x: number, y: number, heading: number): boolean {
    if (this.beacon === NONE) return false;
    const across = this.kit.layout.xOf(this.beacon) - x;
    const down = this.kit.layout.yOf(this.beacon) - y;
    const steps = Math.max(Math.abs(across), Math.abs(down));
    const facing = heading === FREE ? directionOf(across, down) : heading;
    return steps > 0 && (steps * DELTA_X[facing] !== across || steps * DELTA_Y[facing] !== down);
  }

  private writeTrail(end: number): void {
    const { otherState: nodes, trail } = this.kit;
    trail.begin(this.cellOf(end));
    for (let node = end; nodes.parentOf(node) !== NONE; node = nodes.parentOf(node)) {
      const cell = this.cellOf(node);
      const parent = nodes.parentOf(node);
      const before = this.cellOf(parent);
      const isLink = node % NODES_PER_CELL === FREE && before !== cell;
      if (isLink) trail.backAlongLink(before, this.movement.jumpCost(before, cell));
      else trail.backToCell(before);
    }
  }
}
