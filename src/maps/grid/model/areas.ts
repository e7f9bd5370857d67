import { isList } from '../../../core/checks.js';
import { expected, inputError, show } from '../../../core/errors.js';
import type { Box } from '../arrays/geometry.js';
import type { Area } from '../types.js';
import type { Placement } from './placement.js';

export function checkArea(area: unknown, field: string, placement: Placement): Box {
  const numbers = (
    isList(area) && (area.length === 2 || area.length === 4) ? [...area] : [Number.NaN]
  ) as number[];
  const [left, top, width = 1, height = 1] = numbers;
  if (!numbers.every(Number.isInteger) || width < 1 || height < 1) {
    throw expected(field, '[x, y] or [x, y, width, height] in whole cells', area);
  }
  if (placement.contains(left, top) && placement.contains(left + width - 1, top + height - 1))
    return boxOfArea(numbers, placement);
  throw inputError(
    `${field}: ${show(area)} reaches outside the ${placement.width} × ${placement.height} grid`,
  );
}

export function boxOfArea([x, y, width = 1, height = 1]: Area, { firstX, firstY }: Placement): Box {
  const [left, top] = [x - firstX, y - firstY];
  return { left, top, right: left + width - 1, bottom: top + height - 1 };
}

export function sizeOf({ left, top, right, bottom }: Box): { width: number; height: number } {
  return { width: right - left + 1, height: bottom - top + 1 };
}
