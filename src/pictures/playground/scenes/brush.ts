import type { Area, GridEdit, GridMap, ThingId } from '../../../browser.js';
import type { Sheet, SheetPoint } from '../../sheet.js';
import { type Drag, gapBetween } from '../view/viewport.js';
import type { Stage } from './stage.js';

const TERRAIN_COST = 4;
const MOST_TAG_BRUSHES = 12;

export type Brush = (areas: readonly Area[], map: GridMap) => GridEdit[];

/** The square around a cell, as far as it is on the grid. */
export function areaAround(
  { placement: { firstX, firstY }, width, height }: GridMap,
  cell: number[],
  size: number,
): Area | undefined {
  const [x, y] = cell.map((middle) => middle - (size >> 1));
  const [left, top] = [Math.max(x, firstX), Math.max(y, firstY)];
  const [across, down] = [
    Math.min(x + size, firstX + width) - left,
    Math.min(y + size, firstY + height) - top,
  ];
  return across > 0 && down > 0 ? [left, top, across, down] : undefined;
}

/** The cells under a line. Each shares a side with the last, so that no diagonal step slips between them. */
function cellsAlong(sheet: Sheet, from: SheetPoint, to: SheetPoint): number[][] {
  const steps = Math.ceil(2 * gapBetween(from, to));
  const cells = [sheet.placeAt(from)];
  for (let step = 1; step <= steps; step++) {
    const [lastX, lastY] = cells[cells.length - 1];
    const [x, y] = sheet.placeAt([
      from[0] + (step / steps) * (to[0] - from[0]),
      from[1] + (step / steps) * (to[1] - from[1]),
    ]);
    if (x !== lastX) cells.push([x, lastY]);
    if (y !== lastY) cells.push([x, y]);
  }
  return cells;
}

/** Paints along a drag, as one step for Undo. */
export function startStroke(
  stage: Stage,
  brush: Brush,
  size: number,
  start: SheetPoint,
  onEdit?: () => void,
): Drag {
  let last = start;
  stage.remember();
  return (point) => {
    const map = stage.map as GridMap;
    const areas = cellsAlong(stage.sheet, last, point).map((cell) => areaAround(map, cell, size));
    last = point;
    stage.edit(
      brush(
        areas.filter((area) => area !== undefined),
        map,
      ),
    );
    onEdit?.();
  };
}

function overlap([x, y, width = 1, height = 1]: Area, [left, top, across = 1, down = 1]: Area): boolean {
  return x < left + across && left < x + width && y < top + down && top < y + height;
}

/** The buildings and doors that touch any of the areas. */
export function thingsIn(map: GridMap, areas: readonly Area[]): ThingId[] {
  return map.rules.things
    .filter((thing) => 'area' in thing && areas.some((area) => overlap(area, thing.area)))
    .map(({ id }) => id);
}

/** By name. There is one for each of the map's tags. */
export function brushesFor({ rules }: GridMap): Record<string, Brush> {
  const tags = rules.tags.names.slice(1, 1 + MOST_TAG_BRUSHES);
  const ground = (areas: readonly Area[], paint: { cost: number; tag?: string | null }): GridEdit[] =>
    areas.flatMap((area) => [{ open: area }, { paint: area, ...paint }]);
  return {
    wall: (areas) => areas.map((area) => ({ block: area })),
    terrain: (areas) => ground(areas, { cost: TERRAIN_COST }),
    ...Object.fromEntries(
      tags.map((tag): [string, Brush] => [`paint ${tag}`, (areas) => ground(areas, { cost: 1, tag })]),
    ),
    eraser: (areas, map) => [
      ...thingsIn(map, areas).map((id) => ({ remove: id })),
      ...ground(areas, tags.length > 0 ? { cost: 1, tag: null } : { cost: 1 }),
    ],
  };
}
