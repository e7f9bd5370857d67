import { Heap } from '../../../core/structures/heap.js';
import { EAST, NORTH, SOUTH, WEST } from '../arrays/geometry.js';
import { type Floor, lineAt } from './floor.js';

/**
 * The open cell that is nearest to an agent in a wall, by way of the walls that `mayCross` allows. -1 if there is none.
 * With `heedsBarriers` it crosses none of those either.
 */
export function wayOut(
  floor: Floor,
  x: number,
  y: number,
  mayCross: (cell: number) => boolean,
  heedsBarriers: boolean,
): number {
  const { layout, movement, offset } = floor;
  const inside = (line: number, side: number): number => Math.min(Math.max(line, 0), side - 1);
  const start = layout.cellAt(
    inside(lineAt(x - offset), layout.width),
    inside(lineAt(y - offset), layout.height),
  );
  const seen = new Set([start]);
  const queue = new Heap();
  for (queue.push(start, 0); queue.size > 0; ) {
    const cell = queue.pop();
    if (movement.fits(cell)) return cell;
    for (const direction of [EAST, SOUTH, WEST, NORTH]) {
      const next = cell + layout.offsets[direction];
      const [column, row] = [layout.xOf(next), layout.yOf(next)];
      if (
        seen.has(next) ||
        !layout.contains(column, row) ||
        (heedsBarriers && movement.isBarred(cell, direction))
      )
        continue;
      if (!movement.fits(next) && !mayCross(next)) continue;
      seen.add(next);
      const [across, down] = [column + offset - x, row + offset - y];
      queue.push(next, across * across + down * down);
    }
  }
  return -1;
}
