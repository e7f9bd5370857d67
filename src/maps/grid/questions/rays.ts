import { lengthOf } from '../../exact-math.js';
import { followLine, Line } from '../arrays/line.js';
import { hexagonHit } from '../arrays/sight.js';
import type { Ground } from '../regions/region-map.js';
import type { Cell, GridHit } from '../types.js';

/** What the line between two cells meets first. Among hexagons, its distance counts steps. */
export function castRay({ movement, arrays }: Ground, from: Cell, to: Cell): GridHit | null {
  const { layout } = movement;
  const [[x, y], [toX, toY]] = [from, to];
  if (!movement.fitsAt(x, y)) return { cell: from, point: from, distance: 0 };
  const hitAt = (cell: Cell, share: number, length: number): GridHit => ({
    cell,
    point: [x + share * (toX - x), y + share * (toY - y)],
    distance: share * length,
  });
  if (layout.stagger) {
    const hit = hexagonHit(layout, arrays, from, to);
    const length = Math.sqrt(layout.gapTo({ left: toX, top: toY, right: toX, bottom: toY }, x, y));
    return hit ? { ...hitAt(hit.cell, (hit.steps - 0.5) / length, length), distance: hit.steps - 0.5 } : null;
  }
  const line = new Line(x, y, toX, toY);
  const obstacle = followLine(movement, line);
  return obstacle < 0
    ? null
    : hitAt([layout.xOf(obstacle), layout.yOf(obstacle)], line.enteredAt, lengthOf(toX - x, toY - y));
}
