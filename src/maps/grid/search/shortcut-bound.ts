import { type Box, boxAround, gapBetweenBoxes, type Layout, STRAIGHT } from '../arrays/geometry.js';
import type { GridView } from '../arrays/grid-data.js';

/** More links than this count as one, from anywhere among their entrances to anywhere among their exits. */
const MOST_LINKS = 16;
/** Where cheap boxes cover more of the map, the bound is too weak to repay its time. */
const MOST_CHEAP_SHARE = 0.25;

/** A way from anywhere in one box to anywhere in another. */
interface Shortcut {
  readonly entrance: Box;
  readonly exit: Box;
  readonly cost: number;
}

/**
 * Keeps a few links or cheap cells from weakening the estimate everywhere. It is the exact cost on a map without
 * walls, where every cell has the usual cost and the boxes of cheap cells are free, and so it is consistent.
 */
export class ShortcutBound {
  private readonly shortcuts: readonly Shortcut[];
  private readonly perLongSide: number;
  private readonly perShortSide: number;
  /** From each shortcut's exit to each one's entrance. */
  private readonly gaps: Float64Array;
  /** From each shortcut's entrance to the goals. */
  private readonly onward: Float64Array;
  /** The sides of each box that is worth heading for, and the cost from there on. The first holds the goals. */
  private readonly sides: Int32Array;
  private readonly rests: Float64Array;
  private count = 0;
  /** The result of `measure`. As a field, it is not boxed. */
  measured = 0.5;

  /** Nothing for a map that has no shortcuts, or too many. */
  static of(layout: Layout, view: GridView): ShortcutBound | undefined {
    const boxes = view.facts.cheapBoxes.map((box) => layout.around(box, 1));
    const area = boxes.reduce((sum, box) => sum + (box.right - box.left) * (box.bottom - box.top), 0);
    const shortcuts = [
      ...boxes.map((box) => ({ entrance: box, exit: box, cost: 0 })),
      ...linksOf(layout, view),
    ];
    const isOfUse = shortcuts.length > 0 && area <= MOST_CHEAP_SHARE * layout.cells;
    return isOfUse ? new ShortcutBound(layout, view, shortcuts) : undefined;
  }

  private constructor(layout: Layout, { facts }: GridView, shortcuts: readonly Shortcut[]) {
    this.shortcuts = shortcuts;
    this.perLongSide = facts.usualCost * STRAIGHT;
    this.perShortSide = facts.usualCost * (facts.moves === 4 ? STRAIGHT : layout.lengths[1] - STRAIGHT);
    this.gaps = Float64Array.from(
      shortcuts.flatMap(({ exit }) => shortcuts.map(({ entrance }) => this.between(exit, entrance))),
    );
    this.onward = new Float64Array(shortcuts.length);
    this.sides = new Int32Array(4 * (shortcuts.length + 1));
    this.rests = new Float64Array(shortcuts.length + 1);
  }

  aim(goals: Box): void {
    const { shortcuts, onward, gaps } = this;
    const { length } = shortcuts;
    for (let index = 0; index < length; index++)
      onward[index] = shortcuts[index].cost + this.between(shortcuts[index].exit, goals);
    for (let hasFallen = true; hasFallen; ) {
      hasFallen = false;
      for (let from = 0; from < length; from++) {
        for (let to = 0; to < length; to++) {
          const cost = shortcuts[from].cost + gaps[from * length + to] + onward[to];
          if (cost >= onward[from]) continue;
          onward[from] = cost;
          hasFallen = true;
        }
      }
    }
    this.count = 0;
    this.headFor(goals, 0);
    for (let index = 0; index < length; index++) {
      const { entrance } = shortcuts[index];
      const isSpot = entrance.left === entrance.right && entrance.top === entrance.bottom;
      if (!isSpot || onward[index] < this.between(entrance, goals)) this.headFor(entrance, onward[index]);
    }
  }

  measure(x: number, y: number): void {
    const { sides, rests, perLongSide, perShortSide } = this;
    let least = Infinity;
    for (let box = 0; box < this.count; box++) {
      const across = Math.max(sides[4 * box] - x, x - sides[4 * box + 2], 0);
      const down = Math.max(sides[4 * box + 1] - y, y - sides[4 * box + 3], 0);
      const cost = rests[box] + perLongSide * Math.max(across, down) + perShortSide * Math.min(across, down);
      if (cost < least) least = cost;
    }
    this.measured = least;
  }

  private headFor({ left, top, right, bottom }: Box, rest: number): void {
    const { sides } = this;
    const first = 4 * this.count;
    sides[first] = left;
    sides[first + 1] = top;
    sides[first + 2] = right;
    sides[first + 3] = bottom;
    this.rests[this.count++] = rest;
  }

  private between(first: Box, second: Box): number {
    const longer = gapBetweenBoxes(first, second, 0);
    return this.perLongSide * longer + this.perShortSide * (gapBetweenBoxes(first, second, 1) - longer);
  }
}

function linksOf(layout: Layout, { arrays: { linkEnds, linkCosts } }: GridView): Shortcut[] {
  const spotOf = (cell: number): Box => {
    const [x, y] = [layout.xOf(cell), layout.yOf(cell)];
    return { left: x, top: y, right: x, bottom: y };
  };
  const links = Array.from(linkCosts, (cost, link) => ({
    entrance: spotOf(linkEnds[2 * link]),
    exit: spotOf(linkEnds[2 * link + 1]),
    cost: STRAIGHT * cost,
  }));
  if (links.length <= MOST_LINKS) return links;
  return [
    links.reduce((all, { entrance, exit, cost }) => ({
      entrance: boxAround(all.entrance, entrance),
      exit: boxAround(all.exit, exit),
      cost: Math.min(all.cost, cost),
    })),
  ];
}
