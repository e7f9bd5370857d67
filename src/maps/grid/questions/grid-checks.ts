import { type Box, bitOf, directionOf } from '../arrays/geometry.js';
import { followLine, Line, obstacleAhead } from '../arrays/line.js';
import type { Movement } from '../arrays/movement.js';
import { BY_LINK, type GridPath, packPoint, pointX, pointY } from '../model/grid-path.js';

const ALL_SIDES = 0b1111;
/** With more new walls than this, walking the whole path is cheaper than looking at each. */
const MOST_BOXES_TO_CHECK = 16;

/** Whether the path can be walked. With `blocked`, it is known to have been clear before those were built. */
export function isPathClear(
  movement: Movement,
  { values, first, last }: GridPath['packed'],
  blocked?: readonly Box[],
): boolean {
  if (!blocked || blocked.length > MOST_BOXES_TO_CHECK)
    return areSegmentsClear(movement, values, first, last);
  for (const box of blocked) {
    // A segment can be near the box only if its ends are not both beyond one of its sides.
    for (let position = first, before = ALL_SIDES; position >= last; position--) {
      const sides = sidesBeyond(box, values[position]);
      const isNear = (sides & before) === 0;
      if (isNear && !areSegmentsClear(movement, values, Math.min(position + 1, first), position))
        return false;
      before = sides;
    }
  }
  return true;
}

/** Whether the path can be walked from the cell that holds the point at that distance. */
export function isPathClearAfter(movement: Movement, path: GridPath, distance: number): boolean {
  const { values, first, last } = path.packed;
  const { point, share } = path.polyline.locate(distance);
  const passed = first - point;
  if (share === 0) return areSegmentsClear(movement, values, passed, last);
  return (
    areSegmentsClear(movement, values, passed - 1, last) &&
    isRestOfSegmentClear(movement, values[passed], values[passed - 1], share)
  );
}

/** The segment is no link, and its end is known to be on the grid. */
function isRestOfSegmentClear(movement: Movement, from: number, to: number, share: number): boolean {
  const [x, y, toX, toY] = [pointX(from), pointY(from), pointX(to), pointY(to)];
  const [across, down] = [toX - x, toY - y];
  if (across === 0 || down === 0 || Math.abs(across) === Math.abs(down)) {
    const taken = Math.round(share * Math.max(Math.abs(across), Math.abs(down)));
    const [hereX, hereY] = [x + taken * Math.sign(across), y + taken * Math.sign(down)];
    return movement.fitsAt(hereX, hereY) && isSegmentClear(movement, packPoint(hereX, hereY), to);
  }
  if (!movement.layout.contains(x, y)) return false;
  const line = new Line(x, y, toX, toY);
  for (
    let cell = movement.layout.cellAt(x, y);
    line.advance();
    cell += movement.layout.offsets[line.direction]
  ) {
    if (line.enteredAt > share && obstacleAhead(movement, cell, line.direction) >= 0) return false;
  }
  return true;
}

function areSegmentsClear(movement: Movement, points: Float64Array, first: number, last: number): boolean {
  for (let position = first; position >= last; position--) {
    const point = points[position];
    if (!movement.fitsAt(pointX(point), pointY(point))) return false;
    if (position < first && !isSegmentClear(movement, points[position + 1], point)) return false;
  }
  return true;
}

function isSegmentClear(movement: Movement, from: number, to: number): boolean {
  const { layout } = movement;
  const [x, y, toX, toY] = [pointX(from), pointY(from), pointX(to), pointY(to)];
  if (to & BY_LINK) return movement.linkCost(layout.cellAt(x, y), layout.cellAt(toX, toY)) < Infinity;
  const direction = directionOf(toX - x, toY - y);
  const goal = layout.cellAt(toX, toY);
  let cell = layout.cellAt(x, y);
  if (x === toX || y === toY || Math.abs(toX - x) === Math.abs(toY - y)) {
    while (cell !== goal && movement.stepsFrom(cell) & bitOf(direction)) cell += layout.offsets[direction];
  }
  return cell === goal || followLine(movement, new Line(x, y, toX, toY)) < 0;
}

/** A bit for each side of the box that the point is beyond, from sign bits. */
function sidesBeyond({ left, top, right, bottom }: Box, point: number): number {
  const x = pointX(point);
  const y = pointY(point);
  const across = ((x - left) >>> 31) | (((right - x) >>> 31) << 1);
  return across | (((y - top) >>> 31) << 2) | (((bottom - y) >>> 31) << 3);
}
