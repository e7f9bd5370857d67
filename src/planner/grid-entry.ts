import { isObject } from '../core/checks.js';
import { show, WayfleetError } from '../core/errors.js';
import { GridMap, type GridTypes } from '../maps/grid/model/grid-map.js';
import type { Platform } from '../pool/protocol.js';
import { openPlanner, type PlannerOptions } from './create-planner.js';
import { Pool, type PoolOptions } from './pool.js';
import { RoutePlanner } from './route-planner.js';

export interface GridEntry {
  /** A planner for a grid. It answers at once and builds its indexes in the background. */
  createPlanner(map: GridMap, options?: PlannerOptions): Promise<RoutePlanner<GridTypes>>;
  /** Threads for several planners to share, through their `pool` option. */
  createPool(options?: PoolOptions): Pool;
}

function checkGrid(map: unknown): GridMap {
  if (map instanceof GridMap) return map;
  const given = isObject(map) && typeof map.open === 'function' ? `a ${map.kind}` : show(map);
  throw new WayfleetError(
    'invalid-map',
    `createPlanner: expected a map from grid(), got ${given}. For graphs, planes and tours, import from ` +
      "'wayfleet' in place of 'wayfleet/grid'",
  );
}

/** @internal */
export function gridEntryFor(host: Platform): GridEntry {
  return {
    createPlanner: async (map, options = {}) =>
      new RoutePlanner(await openPlanner(host, checkGrid(map), options)),
    createPool: (options = {}) => new Pool(host, options),
  };
}
