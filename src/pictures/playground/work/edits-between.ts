import type { GridEdit, GridMap, MapTypes } from '../../../browser.js';
import type { DrawableMap } from '../../types.js';

/** Later ones may cover earlier ones, so all are put back from the first that differs. */
function replacements<Item extends { id?: unknown }>(
  present: readonly Item[],
  wanted: readonly Item[],
): ({ remove: Item['id'] } | { add: Item })[] {
  let kept = 0;
  while (kept < present.length && JSON.stringify(present[kept]) === JSON.stringify(wanted[kept])) kept++;
  return [
    ...present.slice(kept).map(({ id }) => ({ remove: id })),
    ...wanted.slice(kept).map((item) => ({ add: item })),
  ];
}

function groundEdits(present: GridMap, wanted: GridMap): GridEdit[] {
  const { width, placement, rules } = wanted;
  const [before, { walls, costs, tags }] = [present.own.cells, wanted.own.cells];
  const edits: GridEdit[] = [];
  for (let index = 0; index < walls.length; index++) {
    const [cost, tag] = [costs?.[index] ?? 1, tags?.[index] ?? 0];
    const isRepainted = cost !== (before.costs?.[index] ?? 1) || tag !== (before.tags?.[index] ?? 0);
    if (walls[index] === before.walls[index] && !isRepainted) continue;
    const cell = [placement.firstX + (index % width), placement.firstY + Math.floor(index / width)];
    if (isRepainted) edits.push({ paint: cell, cost, tag: rules.tags.names[tag] });
    edits.push(walls[index] ? { block: cell } : { open: cell });
  }
  return edits;
}

/** The edits that turn a map into an earlier or later version of itself. The playground edits no graphs. */
export function editsBetween(present: DrawableMap, wanted: DrawableMap): MapTypes['edit'][] {
  if (present.kind === 'plane' && wanted.kind === 'plane')
    return replacements(present.obstacles, wanted.obstacles) as MapTypes['edit'][];
  if (present.kind === 'grid' && wanted.kind === 'grid')
    return [...groundEdits(present, wanted), ...replacements(present.rules.things, wanted.rules.things)];
  return [];
}
