import { Heap } from '../../../core/structures/heap.js';
import { lowestBit } from '../arrays/geometry.js';
import { costMask } from '../arrays/grid-data.js';
import type { Ground } from '../regions/region-map.js';

/**
 * Up to `count` cells, the cheapest from `start` first, on which units of that size do not overlap. The search
 * keeps only the cells that it meets, since the main thread has no scratch the size of the map.
 */
export function spreadFrom(
  { movement, arrays: { costs } }: Ground,
  start: number,
  count: number,
  size: number,
): number[] {
  const { layout } = movement;
  const mask = costMask(costs);
  const diagonal = layout.stagger ? 1 : Math.SQRT2;
  const cheapest = new Map<number, number>();
  const queue = new Heap();
  const reach = (cell: number, cost: number): void => {
    if (cost >= (cheapest.get(cell) ?? Infinity)) return;
    cheapest.set(cell, cost);
    queue.push(cell, cost);
  };
  const chosen: number[] = [];
  /** Where a unit would overlap one that is already placed. */
  const crowded = new Set<number>();
  for (reach(start, 0); queue.size > 0 && chosen.length < count; ) {
    const cost = queue.leastKey;
    const cell = queue.pop();
    if (cost !== cheapest.get(cell)) continue;
    if (!crowded.has(cell)) {
      chosen.push(cell);
      const [x, y] = [layout.xOf(cell), layout.yOf(cell)];
      const { left, top, right, bottom } = layout.around({ left: x, top: y, right: x, bottom: y }, size - 1);
      for (let row = top; row <= bottom; row++)
        for (let column = left; column <= right; column++) crowded.add(layout.cellAt(column, row));
    }
    for (let legal = movement.stepsFrom(cell); legal !== 0; legal &= legal - 1) {
      const direction = lowestBit(legal);
      const next = cell + layout.offsets[direction];
      reach(next, cost + (direction % 2 ? diagonal : 1) * costs[next & mask]);
    }
    for (const link of movement.linksAt(cell)) reach(link.cell, cost + link.cost);
  }
  return chosen;
}
