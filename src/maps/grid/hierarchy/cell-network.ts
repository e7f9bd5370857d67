import type { CostChange } from '../../index-definition.js';
import type { Arc, Network } from '../../network/hierarchy/types.js';
import * as geometry from '../arrays/geometry.js';
import { changedCell, costMask, type GridArrays, type GridView } from '../arrays/grid-data.js';
import { type LinkLists, linkListsOf } from '../arrays/links.js';

const { bitOf, DIRECTIONS, directionOf, legalStepTable, lowestBit, STRAIGHT } = geometry;

const UNIFORM_TOLERANCE = 1e-7;

/** A grid as a hierarchy sees it. Costs are in the units of `STEP_LENGTHS`, so whole cell costs add up exactly. */
export class CellNetwork implements Network {
  readonly nodes: number;
  readonly links: LinkLists;
  readonly hasLinks: boolean;
  private readonly layout: geometry.Layout;
  private readonly arrays: GridArrays;
  private readonly members: Uint8Array;
  /** Where barriers are few, their steps stay in the order, so that taking one away needs no new build. */
  private readonly leavesOutBarred: boolean;
  private readonly hasDiagonals: boolean;
  private readonly legalSteps: Uint8Array;
  /** By the difference of two cells' numbers plus `stride + 1`: the bit of the step between them, or 0. */
  private readonly stepBits: Uint8Array;

  /** `members` has a 1 for each open cell, and for each wall that is to be joined up as if it were open. */
  constructor(layout: geometry.Layout, { arrays, facts }: GridView, members: Uint8Array = arrays.open) {
    this.nodes = layout.cells;
    this.layout = layout;
    this.arrays = arrays;
    this.members = members;
    this.links = linkListsOf(arrays);
    this.hasLinks = arrays.linkCosts.length > 0;
    this.leavesOutBarred = facts.barredCells > facts.openCells / 4;
    this.hasDiagonals = facts.moves === 8;
    this.legalSteps = legalStepTable(facts.moves, facts.corners);
    this.stepBits = new Uint8Array(2 * layout.stride + 3);
    for (const [direction, offset] of layout.offsets.entries())
      this.stepBits[offset + layout.stride + 1] = bitOf(direction);
  }

  neighbours(cell: number, visit: (next: number) => void): void {
    const { members, layout } = this;
    if (members[cell] === 0) return;
    const { offsets } = layout;
    const { barred } = this.arrays;
    let around = 0;
    for (let direction = 0; direction < DIRECTIONS; direction++)
      around |= members[cell + offsets[direction]] << direction;
    for (let legal = this.legalSteps[around] & layout.directionsAt(cell); legal !== 0; legal &= legal - 1) {
      const direction = lowestBit(legal);
      const next = cell + offsets[direction];
      const isShut =
        this.leavesOutBarred && barred[cell] & bitOf(direction) && barred[next] & bitOf(direction + 4);
      if (!isShut) visit(next);
    }
    if (this.hasLinks) for (const next of this.linkedTo(cell)) if (members[next] === 1) visit(next);
  }

  costBetween(from: number, to: number): number {
    const byStep = this.stepCost(from, to);
    return this.hasLinks ? Math.min(byStep, STRAIGHT * this.linkCost(from, to)) : byStep;
  }

  /** Tries the two ways with one turn, where the cost suggests uniform ground. They also make for straighter paths. */
  guessWay(from: number, to: number, most: number, nodes: number[]): boolean {
    const { layout, hasDiagonals } = this;
    const { costs } = this.arrays;
    const down = layout.yOf(to) - layout.yOf(from);
    const across = to - from - down * layout.stride;
    const wide = Math.abs(across);
    const tall = Math.abs(down);
    const firstSteps = hasDiagonals ? Math.min(wide, tall) : wide;
    const secondSteps = hasDiagonals ? Math.abs(wide - tall) : tall;
    const length = firstSteps * layout.lengths[hasDiagonals ? 1 : 0] + secondSteps * STRAIGHT;
    if (Math.abs(length * costs[to & costMask(costs)] - most) > UNIFORM_TOLERANCE * most) return false;
    const first = directionOf(across, hasDiagonals ? down : 0);
    const second = hasDiagonals && wide > tall ? directionOf(across, 0) : directionOf(0, down);
    const turned = from + firstSteps * layout.offsets[first & 7];
    if (this.runCost(from, first, firstSteps) + this.runCost(turned, second, secondSteps) <= most) {
      this.addRun(first, firstSteps, nodes);
      this.addRun(second, secondSteps, nodes);
      return true;
    }
    const otherTurn = from + to - turned;
    if (this.runCost(from, second, secondSteps) + this.runCost(otherTurn, first, firstSteps) > most)
      return false;
    this.addRun(second, secondSteps, nodes);
    this.addRun(first, firstSteps, nodes);
    return true;
  }

  stepCost(from: number, to: number): number {
    const { stepBits, layout } = this;
    const { steps, costs } = this.arrays;
    const difference = to - from + layout.stride + 1;
    const step = difference >= 0 && difference < stepBits.length ? stepBits[difference] & steps[from] : 0;
    return step === 0 ? Infinity : layout.lengths[lowestBit(step)] * costs[to & costMask(costs)];
  }

  /** As the map states it. */
  linkCost(from: number, to: number): number {
    const { open } = this.arrays;
    const link = this.links.from.get(from)?.find(({ cell }) => cell === to);
    return link && open[from] === 1 && open[to] === 1 ? link.cost : Infinity;
  }

  /** The far ends of a cell's links, whichever way they lead. */
  linkedTo(cell: number): number[] {
    const { from, into } = this.links;
    return [...(from.get(cell) ?? []), ...(into.get(cell) ?? [])].map((end) => end.cell);
  }

  /** Every arc whose cost these changes may have changed, and some pairs of cells that are no arcs. */
  *arcsAround(changes: readonly CostChange[]): Generator<Arc> {
    const { offsets } = this.layout;
    for (const change of changes) {
      const { key, before, after } = change;
      const cell = changedCell(change);
      if (key < 0) {
        yield { from: cell, to: cell + offsets[~key & 7] };
        continue;
      }
      for (const offset of offsets) yield { from: cell + offset, to: cell };
      if (before < Infinity && after < Infinity) continue;
      for (const offset of offsets) yield { from: cell, to: cell + offset };
      // A wall also bears on the diagonal steps past its corners.
      for (let side = 0; side < DIRECTIONS; side += 2) {
        const [first, second] = [cell + offsets[side], cell + offsets[(side + 2) % DIRECTIONS]];
        yield { from: first, to: second };
        yield { from: second, to: first };
      }
      for (const far of this.linkedTo(cell)) {
        yield { from: cell, to: far };
        yield { from: far, to: cell };
      }
    }
  }

  private runCost(from: number, direction: number, count: number): number {
    if (count === 0) return 0;
    const { steps, costs } = this.arrays;
    const offset = this.layout.offsets[direction];
    const mask = costMask(costs);
    let sum = 0;
    for (let step = 0, cell = from; step < count; step++) {
      if ((steps[cell] & bitOf(direction)) === 0) return Infinity;
      cell += offset;
      sum += costs[cell & mask];
    }
    return sum * this.layout.lengths[direction];
  }

  private addRun(direction: number, count: number, nodes: number[]): void {
    for (let step = 0; step < count; step++)
      nodes.push(nodes[nodes.length - 1] + this.layout.offsets[direction]);
  }
}
