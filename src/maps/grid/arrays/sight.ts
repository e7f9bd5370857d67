// What a straight line between the centres of two cells meets. Where it runs through a corner or along an edge, the
// cells on both sides count.
import type { Cell } from '../types.js';
import * as geometry from './geometry.js';
import { hexagonBetween } from './hexagons.js';

const { bitOf, directionOf, EAST, NORTH, SOUTH, WEST } = geometry;

const NUDGES = [1e-7, -1e-7];

/** The walls and barriers that stop a line. */
export interface Obstacles {
  readonly open: Uint8Array;
  readonly barred: Uint8Array;
}

function isIn({ left, top, right, bottom }: geometry.Box, x: number, y: number): boolean {
  return x >= left && x <= right && y >= top && y <= bottom;
}

/** Whether the line from an open cell toward a cell of `target` gets into that box, whose own walls do not stop it. */
export function isInSight(
  layout: geometry.Layout,
  obstacles: Obstacles,
  fromX: number,
  fromY: number,
  toX: number,
  toY: number,
  target: geometry.Box,
): boolean {
  if (layout.stagger) return !hexagonHit(layout, obstacles, [fromX, fromY], [toX, toY], target);
  const { open, barred } = obstacles;
  const [across, down] = [Math.abs(toX - fromX), Math.abs(toY - fromY)];
  const [signX, signY] = [toX < fromX ? -1 : 1, toY < fromY ? -1 : 1];
  const [sideways, upright] = [bitOf(signX < 0 ? WEST : EAST), bitOf(signY < 0 ? NORTH : SOUTH)];
  const rowOffset = signY * layout.stride;
  // Below 0 the line meets the next column before the next row.
  let lead = down - across;
  for (let x = fromX, y = fromY, cell = layout.cellAt(x, y); !isIn(target, x, y); ) {
    if (open[cell] === 0) return false;
    const [isSideways, isUpright] = [lead <= 0, lead >= 0];
    if (isSideways && isUpright) {
      if (open[cell + signX] === 0 && !isIn(target, x + signX, y)) return false;
      if (open[cell + rowOffset] === 0 && !isIn(target, x, y + signY)) return false;
    }
    // A barrier also forbids the diagonal steps past it.
    const step = isSideways && isUpright ? bitOf(directionOf(signX, signY)) : isSideways ? sideways : upright;
    if (barred.length > 0 && barred[cell] & step) return false;
    if (isSideways) {
      x += signX;
      cell += signX;
      lead += 2 * down;
    }
    if (isUpright) {
      y += signY;
      cell += rowOffset;
      lead -= 2 * across;
    }
  }
  return true;
}

/** The first hexagon that a line from an open one cannot enter, and how many steps away that is. `target` ends the line. */
export function hexagonHit(
  layout: geometry.Layout,
  { open, barred }: Obstacles,
  from: Cell,
  to: Cell,
  target?: geometry.Box,
): { cell: Cell; steps: number } | undefined {
  const { stagger } = layout;
  const length = Math.sqrt(layout.gapTo({ left: to[0], top: to[1], right: to[0], bottom: to[1] }, ...from));
  const isInTarget = (cell: Cell): boolean => target !== undefined && isIn(target, ...cell);
  for (
    let steps = 1, behind = [from, from];
    stagger && steps <= length && !behind.every(isInTarget);
    steps++
  ) {
    const sides = NUDGES.map((nudge) => hexagonBetween(stagger, from, to, steps / length, nudge));
    // Along the rim of the map, the line keeps to the side that is on it.
    const ahead = sides.map((cell, side) => (layout.contains(...cell) ? cell : sides[1 - side]));
    for (const [side, cell] of ahead.entries()) {
      const [x, y] = behind[side];
      if (isInTarget(behind[side])) continue;
      const isWall = !isInTarget(cell) && !(layout.contains(...cell) && open[layout.cellAt(...cell)] === 1);
      const isBarred =
        barred.length > 0 && barred[layout.cellAt(x, y)] & bitOf(directionOf(cell[0] - x, cell[1] - y));
      if (isWall || isBarred) return { cell, steps };
    }
    behind = ahead;
  }
  return undefined;
}
