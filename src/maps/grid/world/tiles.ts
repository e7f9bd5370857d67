import type { Box } from '../arrays/geometry.js';

const SHIFT = 4;
const SIDE = 1 << SHIFT;
/** More than the tiles along a grid's longest side. */
const COLUMNS = 1 << 12;

/** Finds what lies on a part of a grid, without looking at all the rest. */
export class Tiles<Item> {
  private readonly tiles: Map<number, Set<Item>> = new Map();

  add(item: Item, box: Box): void {
    forEachTile(box, (tile) => this.tiles.set(tile, (this.tiles.get(tile) ?? new Set<Item>()).add(item)));
  }

  delete(item: Item, box: Box): void {
    forEachTile(box, (tile) => {
      const items = this.tiles.get(tile);
      if (items?.delete(item) && items.size === 0) this.tiles.delete(tile);
    });
  }

  /** Goes through the box part by part, and visits the items near each part in the order they were added. */
  forEachNear(box: Box, visit: (item: Item, part: Box) => void): void {
    if (this.tiles.size === 0) return;
    forEachTile(box, (tile) => {
      const [left, top] = [(tile % COLUMNS) * SIDE, Math.floor(tile / COLUMNS) * SIDE];
      const part = overlapOf(box, { left, top, right: left + SIDE - 1, bottom: top + SIDE - 1 });
      for (const item of this.tiles.get(tile) ?? []) visit(item, part);
    });
  }
}

/** Where they do not overlap, its sides are the wrong way round. */
export function overlapOf(first: Box, second: Box): Box {
  return {
    left: Math.max(first.left, second.left),
    top: Math.max(first.top, second.top),
    right: Math.min(first.right, second.right),
    bottom: Math.min(first.bottom, second.bottom),
  };
}

function forEachTile({ left, top, right, bottom }: Box, visit: (tile: number) => void): void {
  for (let row = top >> SHIFT; row <= bottom >> SHIFT; row++) {
    for (let column = left >> SHIFT; column <= right >> SHIFT; column++) visit(row * COLUMNS + column);
  }
}
