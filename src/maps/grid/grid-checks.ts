import type { Query } from '../query.js';
import type { Region } from '../region.js';
import { type Box, bitOf, directionOf } from './geometry.js';
import { gapToGoals } from './goals.js';
import { BY_LINK, type GridPath, pointX, pointY } from './grid-path.js';
import { followLine, Line } from './line.js';
import type { Movement } from './movement.js';

/** Beyond this many opened cells, planning again is cheaper than checking a refusal. */
const MOST_CELLS_TO_CHECK = 10_000;

/** Whether the path can be walked. With `blocked`, it is known to have been clear before those were built. */
export function isPathClear(
  movement: Movement,
  { values, first, last }: GridPath['packed'],
  blocked?: readonly Box[],
): boolean {
  for (let position = first; position >= last; position--) {
    const from = values[position];
    const to = values[Math.max(position - 1, last)];
    if (blocked && !passesNear(blocked, from, to, movement.size)) continue;
    if (!movement.fitsAt(pointX(from), pointY(from)) || !movement.fitsAt(pointX(to), pointY(to)))
      return false;
    if (position > last && !isSegmentClear(movement, from, to)) return false;
  }
  return true;
}

function isSegmentClear(movement: Movement, from: number, to: number): boolean {
  const { layout } = movement;
  const [x, y, toX, toY] = [pointX(from), pointY(from), pointX(to), pointY(to)];
  if (to & BY_LINK) return movement.jumpCost(layout.cellAt(x, y), layout.cellAt(toX, toY)) < Infinity;
  const direction = directionOf(toX - x, toY - y);
  const goal = layout.cellAt(toX, toY);
  let cell = layout.cellAt(x, y);
  if (x === toX || y === toY || Math.abs(toX - x) === Math.abs(toY - y)) {
    while (cell !== goal && movement.stepsFrom(cell) & bitOf(direction)) cell += layout.offsets[direction];
  }
  return cell === goal || followLine(movement, new Line(x, y, toX, toY)) < 0;
}

function passesNear(boxes: readonly Box[], from: number, to: number, size: number): boolean {
  const [x, y, toX, toY] = [pointX(from), pointY(from), pointX(to), pointY(to)];
  for (const { left, top, right, bottom } of boxes) {
    const isBeside = (x + size <= left && toX + size <= left) || (x > right && toX > right);
    if (!isBeside && !((y + size <= top && toY + size <= top) || (y > bottom && toY > bottom))) return true;
  }
  return false;
}

/**
 * Whether a trip that got no nearer than the squared distance `gap` to a goal still gets no nearer, now
 * that the boxes have been opened.
 */
export function staysShort(
  movement: Movement,
  query: Query,
  gap: number,
  opened: readonly Box[],
  reached: Region,
): boolean {
  const { layout } = movement;
  const changed = [...movement.linkSources()];
  for (const box of opened) {
    const { left, top, right, bottom } = layout.around(box, movement.size);
    if (changed.length + (right - left + 1) * (bottom - top + 1) > MOST_CELLS_TO_CHECK) return false;
    for (let y = top; y <= bottom; y++) for (let x = left; x <= right; x++) changed.push(layout.cellAt(x, y));
  }
  return reached.staysSealed(
    changed.filter((cell) => movement.fits(cell)),
    (cell, visit) => movement.forEachNext(cell, visit),
    (cell) => gapToGoals(query, layout.xOf(cell), layout.yOf(cell)) <= gap,
  );
}
