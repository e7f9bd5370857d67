import { isList } from '../../../core/checks.js';
import { expected, inputError, show } from '../../../core/errors.js';
import type { NumberList } from '../../../core/structures/number-list.js';
import type { Capabilities } from '../../capabilities.js';
import type { MapTypes } from '../../types.js';
import type { Box } from '../arrays/geometry.js';
import type { Area } from '../types.js';
import { cellHolding, type Placement } from './placement.js';

/** The box of an area, which may lie anywhere. */
export function readArea(area: unknown, field: string, placement: Placement): Box {
  const numbers = (
    isList(area) && (area.length === 2 || area.length === 4) ? [...area] : [Number.NaN]
  ) as number[];
  const [, , width = 1, height = 1] = numbers;
  if (numbers.every(Number.isInteger) && width >= 1 && height >= 1) return boxOfArea(numbers, placement);
  throw expected(field, '[x, y] or [x, y, width, height] in whole cells', area);
}

/** The part of an area that lies on the grid. */
export function checkArea(area: unknown, field: string, placement: Placement): Box {
  const { width, height } = placement;
  const whole = readArea(area, field, placement);
  const [left, top] = [Math.max(whole.left, 0), Math.max(whole.top, 0)];
  const [right, bottom] = [Math.min(whole.right, width - 1), Math.min(whole.bottom, height - 1)];
  if (left <= right && top <= bottom) return { left, top, right, bottom };
  throw inputError(`${field}: ${show(area)} is outside the ${width} × ${height} grid`);
}

/** Of values that run row by row through `whole`, those of a `part` of it. */
export function valuesIn(part: Box, whole: Box, values: Float64Array): Float64Array {
  const { width, height } = sizeOf(part);
  if (width * height === values.length) return values;
  const clipped = new Float64Array(width * height);
  for (let row = 0; row < height; row++) {
    const first = (part.top + row - whole.top) * sizeOf(whole).width + part.left - whole.left;
    clipped.set(values.subarray(first, first + width), row * width);
  }
  return clipped;
}

/** Searches count in 32 bits, and a goal that lies farther off than this draws a route to the same place. */
const FARTHEST = 2 ** 28;

/** Writes the ends of trips and fields. */
export function gridAreas(placement: Placement): Capabilities<MapTypes>['areas'] {
  const near = (coordinate: number): number => Math.min(Math.max(coordinate, -FARTHEST), FARTHEST);
  function writePosition(position: unknown, field: string, output: NumberList): undefined {
    const cell = cellHolding(position, field);
    output.push(near(cell[0] - placement.firstX));
    output.push(near(cell[1] - placement.firstY));
  }
  return {
    writePosition,
    writeGoal(goal, field, output) {
      if (!isList(goal) || goal.length !== 4) return writePosition(goal, field, output);
      const { left, top, right, bottom } = readArea(goal, field, placement);
      output.push(near(left));
      output.push(near(top));
      return [near(right) - near(left) + 1, near(bottom) - near(top) + 1];
    },
  };
}

export function boxOfArea([x, y, width = 1, height = 1]: Area, { firstX, firstY }: Placement): Box {
  const [left, top] = [x - firstX, y - firstY];
  return { left, top, right: left + width - 1, bottom: top + height - 1 };
}

export function sizeOf({ left, top, right, bottom }: Box): { width: number; height: number } {
  return { width: right - left + 1, height: bottom - top + 1 };
}
