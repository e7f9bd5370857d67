import type { GridEdit } from '../../browser.js';
import type { SheetPoint } from '../sheet.js';
import type { Stage } from './stage.js';

export const BRUSHES = ['wall', 'terrain', 'eraser'] as const;
const TERRAIN_COST = 4;

/** Starts a stroke on a grid, and returns what carries it on. It snaps to whole cells. */
export function startStroke(
  stage: Stage,
  brush: string,
  size: number,
  start: SheetPoint,
  onEdit: () => void,
): (point: SheetPoint) => void {
  let last = start;
  function paintTo(point: SheetPoint): void {
    const { map, sheet } = stage;
    if (map.kind !== 'grid') return;
    const { firstX, firstY } = map.placement;
    const steps = Math.ceil(2 * Math.hypot(point[0] - last[0], point[1] - last[1]));
    const edits = Array.from({ length: steps + 1 }, (_, step): GridEdit[] => {
      const share = steps === 0 ? 0 : step / steps;
      const [x, y] = sheet
        .placeAt([last[0] + share * (point[0] - last[0]), last[1] + share * (point[1] - last[1])])
        .map((cell) => cell - (size >> 1));
      const [left, top] = [Math.max(x, firstX), Math.max(y, firstY)];
      const area = [
        left,
        top,
        Math.min(x + size, firstX + map.width) - left,
        Math.min(y + size, firstY + map.height) - top,
      ];
      if (area[2] < 1 || area[3] < 1) return [];
      return brush === 'wall'
        ? [{ block: area }]
        : [{ open: area }, { paint: area, cost: brush === 'terrain' ? TERRAIN_COST : 1 }];
    });
    last = point;
    stage.edit(edits.flat());
    onEdit();
  }
  paintTo(start);
  return paintTo;
}
