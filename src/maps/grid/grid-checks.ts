import type { Query } from '../query.js';
import type { Region } from '../region.js';
import { type Box, bitOf, directionOf } from './geometry.js';
import { type GridPath, pointX, pointY } from './grid-path.js';
import type { Movement } from './movement.js';

/** Beyond this many opened cells, planning again is cheaper than checking a refusal. */
const MOST_CELLS_TO_CHECK = 10_000;

/** Whether the path can be walked. With `blocked`, it is known to have been clear before those were built. */
export function isPathClear(movement: Movement, path: GridPath, blocked?: readonly Box[]): boolean {
  const { layout } = movement;
  const { values, start, end } = path.packed;
  for (let position = end - 1; position >= start; position--) {
    const x = pointX(values[position]);
    const y = pointY(values[position]);
    const next = values[position > start ? position - 1 : position];
    const toX = pointX(next);
    const toY = pointY(next);
    if (blocked && !passesNear(blocked, x, y, toX, toY)) continue;
    if (!layout.contains(x, y) || !movement.fits(layout.cellAt(x, y))) return false;
    const direction = directionOf(toX - x, toY - y);
    const steps = Math.max(Math.abs(toX - x), Math.abs(toY - y));
    for (let step = 0, cell = layout.cellAt(x, y); step < steps; step++, cell += layout.offsets[direction]) {
      if ((movement.stepsFrom(cell) & bitOf(direction)) === 0) return false;
    }
  }
  return true;
}

function passesNear(boxes: readonly Box[], x: number, y: number, toX: number, toY: number): boolean {
  for (const { left, top, right, bottom } of boxes) {
    const isBeside = (x < left && toX < left) || (x > right && toX > right);
    if (!isBeside && !((y < top && toY < top) || (y > bottom && toY > bottom))) return true;
  }
  return false;
}

/** Whether a trip that had no route still has none, now that the boxes have been opened. */
export function staysUnreachable(
  movement: Movement,
  { values, goals }: Query,
  opened: readonly Box[],
  reached: Region,
): boolean {
  const { layout } = movement;
  const changed: number[] = [];
  for (const box of opened) {
    const { left, top, right, bottom } = layout.around(box, 1);
    if (changed.length + (right - left + 1) * (bottom - top + 1) > MOST_CELLS_TO_CHECK) return false;
    for (let y = top; y <= bottom; y++) for (let x = left; x <= right; x++) changed.push(layout.cellAt(x, y));
  }
  const goal = layout.cellAt(values[goals], values[goals + 1]);
  return reached.staysSealed(
    changed,
    (cell, visit) => movement.forEachNext(cell, visit),
    (cell) => cell === goal,
  );
}
