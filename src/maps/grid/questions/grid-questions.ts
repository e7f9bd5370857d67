import { expected } from '../../../core/errors.js';
import type { Capabilities } from '../../capabilities.js';
import type { Box } from '../arrays/geometry.js';
import type { GridFacts } from '../arrays/grid-data.js';
import { GridField, updateField } from '../model/grid-field.js';
import type { GridTypes } from '../model/grid-map.js';
import { GridPath } from '../model/grid-path.js';
import { cellHolding, type Placement } from '../model/placement.js';
import type { Connectivity } from '../regions/connectivity.js';
import type { Ground } from '../regions/region-map.js';
import { openCellsNear } from '../search/snap-start.js';
import type { Cell, GridHit } from '../types.js';
import { isPathClearAfter } from './grid-checks.js';
import { castRay } from './rays.js';
import { spreadFrom } from './spread.js';
import { TrialWalls } from './trial-walls.js';

/** What the questions need of a live grid. */
export interface AskedGrid {
  readonly placement: Placement;
  readonly rules: Pick<GridFacts, 'moves' | 'corners'>;
  /** The size of the units that it is derived for. */
  readonly size: number;
  readonly connectivity: Connectivity;
  /** The present version. */
  ground(): Ground;
  checkArea(area: unknown, field: string): Box;
}

/** What a grid answers at once, on the main thread. */
export function gridQuestions(
  grid: AskedGrid,
): Pick<Capabilities<GridTypes>, 'reach' | 'progress' | 'rays' | 'fields'> {
  const { placement, size, connectivity } = grid;
  const { firstX, firstY } = placement;
  const trialWalls = new TrialWalls(grid.rules);

  function positionOf(place: unknown, field: string): Cell {
    const [x, y] = cellHolding(place, field);
    return [x - firstX, y - firstY];
  }

  function connected(fromPlace: unknown, toPlace: unknown, ifBlocked: readonly unknown[]): boolean {
    // Regions look for changes only when they are handed another object.
    const ground = { ...grid.ground() };
    const { movement } = ground;
    const { layout } = movement;
    const [from, to] = [positionOf(fromPlace, 'from'), positionOf(toPlace, 'to')];
    const boxes = Array.from(ifBlocked, (area, index) => {
      const box = grid.checkArea(area, `ifBlocked[${index}]`);
      // To a large unit a wall reaches farther up and to the left.
      const { left, top } = layout.around(box, size - 1);
      return { ...box, left, top };
    });
    if (!movement.fitsAt(...from) || !movement.fitsAt(...to)) return false;
    return trialWalls.ask(ground, boxes, () =>
      connectivity.reaches(ground, layout.cellAt(...from), layout.cellAt(...to)),
    );
  }

  function spread(goalPlace: unknown, count: number): Cell[] {
    const ground = grid.ground();
    const { layout } = ground.movement;
    const goal = positionOf(goalPlace, 'goal');
    if (!layout.contains(...goal)) return [];
    const [start] = openCellsNear(connectivity, { ...ground }, ...goal);
    if (start === undefined) return [];
    return spreadFrom(ground, start, count, size).map((cell) => [
      firstX + layout.xOf(cell),
      firstY + layout.yOf(cell),
    ]);
  }

  function isClear(path: unknown, after: number): boolean {
    if (!(path instanceof GridPath)) throw expected('route', 'a route on a grid', path);
    return isPathClearAfter(grid.ground().movement, path, after);
  }

  function cast(fromPlace: unknown, toPlace: unknown): GridHit | null {
    const hit = castRay(grid.ground(), positionOf(fromPlace, 'from'), positionOf(toPlace, 'to'));
    const moved = ([x, y]: readonly number[]): Cell => [firstX + x, firstY + y];
    return hit && { cell: moved(hit.cell), point: moved(hit.point), distance: hit.distance };
  }

  function leadsOn(place: unknown, next: Cell, backward: boolean): boolean {
    const { movement } = grid.ground();
    const ends = [positionOf(place, 'place'), positionOf(next, 'next')];
    if (!movement.fitsAt(...ends[1])) return false;
    // A unit that has been built over may still step out.
    if (!movement.fitsAt(...ends[0])) return true;
    const [from, to] = (backward ? ends : ends.reverse()).map((end) => movement.layout.cellAt(...end));
    let isJoined = false;
    movement.forEachNext(from, (cell) => {
      isJoined ||= cell === to;
    });
    return isJoined;
  }

  return {
    reach: { connected, spread },
    progress: { isClear },
    rays: { cast },
    fields: {
      read: (arrays, version) => new GridField(arrays, version, placement),
      leadsOn,
      update: updateField,
    },
  };
}
