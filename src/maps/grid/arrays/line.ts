import { bitOf, directionOf } from './geometry.js';
import type { Movement } from './movement.js';

/** Walks the cells under the straight line between two cell centres, in whole numbers and so exactly. */
export class Line {
  x: number;
  y: number;
  /** The last step. It is diagonal only where the line runs exactly through a corner. */
  direction = 0;
  /** The share of the line that lies before the present cell. */
  enteredAt = 0;
  private readonly across: number;
  private readonly down: number;
  private readonly signX: number;
  private readonly signY: number;
  private columnsCrossed = 0;
  private rowsCrossed = 0;

  constructor(x: number, y: number, toX: number, toY: number) {
    this.x = x;
    this.y = y;
    this.across = Math.abs(toX - x);
    this.down = Math.abs(toY - y);
    this.signX = Math.sign(toX - x);
    this.signY = Math.sign(toY - y);
  }

  /** False at the end. */
  advance(): boolean {
    const { across, down, columnsCrossed, rowsCrossed } = this;
    if (columnsCrossed === across && rowsCrossed === down) return false;
    // Compares the shares of the line at which it meets the next column and the next row.
    const lead = (2 * columnsCrossed + 1) * down - (2 * rowsCrossed + 1) * across;
    const deltaX = lead <= 0 ? this.signX : 0;
    const deltaY = lead >= 0 ? this.signY : 0;
    this.enteredAt = deltaX !== 0 ? (columnsCrossed + 0.5) / across : (rowsCrossed + 0.5) / down;
    this.columnsCrossed += Math.abs(deltaX);
    this.rowsCrossed += Math.abs(deltaY);
    this.x += deltaX;
    this.y += deltaY;
    this.direction = directionOf(deltaX, deltaY);
    return true;
  }
}

/** The cell that stops a line's step out of `cell`, or -1. Through a corner, both ways round must be free. */
export function obstacleAhead(movement: Movement, cell: number, direction: number): number {
  const { offsets } = movement.layout;
  if (direction % 2 === 0)
    return movement.stepsFrom(cell) & bitOf(direction) ? -1 : cell + offsets[direction];
  const [left, right] = [(direction - 1) & 7, (direction + 1) & 7];
  for (const [from, step] of [
    [cell, left],
    [cell, right],
    [cell + offsets[left], right],
    [cell + offsets[right], left],
  ]) {
    if ((movement.stepsFrom(from) & bitOf(step)) === 0) return from + offsets[step];
  }
  return movement.isBarred(cell, direction) ? cell + offsets[direction] : -1;
}

/** Follows a line from a cell where the unit fits, and returns the cell that stops it, or -1. */
export function followLine(movement: Movement, line: Line): number {
  for (
    let cell = movement.layout.cellAt(line.x, line.y);
    line.advance();
    cell += movement.layout.offsets[line.direction]
  ) {
    const obstacle = obstacleAhead(movement, cell, line.direction);
    if (obstacle >= 0) return obstacle;
  }
  return -1;
}
