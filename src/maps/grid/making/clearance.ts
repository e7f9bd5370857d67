import { checkFinite } from '../../../core/checks.js';
import { inputError } from '../../../core/errors.js';
import { squared } from '../../exact-math.js';
import { openGrid } from '../live-grid.js';
import { boxOfArea } from '../model/areas.js';
import { GridMap } from '../model/grid-map.js';

/** The grid with a wall in every cell whose centre is less than `radius`, in world units, from a wall. */
export function withClearance(map: GridMap, radius: unknown): GridMap {
  const { width, height, placement } = map;
  const { cells, rules } = map.own;
  if (map.rules.moves === 6) throw inputError('radius needs square cells');
  const limit = checkFinite(radius, 'radius', 0);
  const [cellWidth, cellHeight] = placement.cellSize;
  // How far along its row a wall reaches, for each number of rows between it and the cell.
  const reaches = Array.from({ length: Math.min(height, Math.ceil(limit / cellHeight + 0.5)) }, (_, rows) => {
    const down = Math.max(0, rows - 0.5) * cellHeight;
    return Math.ceil(Math.sqrt(Math.max(0, squared(limit) - squared(down))) / cellWidth - 0.5 - 1e-9);
  });
  const rowsToWall = new Int32Array(width);
  const walls = cells.walls.slice();
  for (const rows of [
    Array.from({ length: height }, (_, y) => y),
    Array.from({ length: height }, (_, y) => height - 1 - y),
  ]) {
    rowsToWall.fill(height);
    for (const y of rows) {
      for (let x = 0; x < width; x++) rowsToWall[x] = cells.walls[y * width + x] ? 0 : rowsToWall[x] + 1;
      for (const step of [1, -1]) {
        for (let x = step > 0 ? 0 : width - 1, left = -1; x >= 0 && x < width; x += step) {
          left = Math.max(left - 1, rowsToWall[x] < reaches.length ? reaches[rowsToWall[x]] : -1);
          if (left >= 0) walls[y * width + x] = 1;
        }
      }
    }
  }
  // A building grows instead, so that removing it leaves no ring of walls.
  const things = rules.things.map((thing) => {
    if (!('area' in thing) || thing.tag !== undefined) return thing;
    const [across, down] = [Math.max(reaches[0] ?? 0, 0), Math.max(reaches.length - 1, 0)];
    const box = boxOfArea(thing.area, placement);
    const [left, top] = [Math.max(box.left - across, 0), Math.max(box.top - down, 0)];
    const [right, bottom] = [
      Math.min(box.right + across + 1, width),
      Math.min(box.bottom + down + 1, height),
    ];
    return { ...thing, area: [placement.firstX + left, placement.firstY + top, right - left, bottom - top] };
  });
  return new GridMap({ ...cells, walls }, { ...rules, things }, placement, openGrid);
}
