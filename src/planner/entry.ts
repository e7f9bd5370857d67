import type { MapTypes, NoMapTypes, PlannerMap, TypesOf } from '../maps/types.js';
import type { Platform } from '../pool/protocol.js';
import { openPlanner, type PlannerOptions } from './create-planner.js';
import { Planner } from './planner.js';
import { Pool, type PoolOptions } from './pool.js';

export interface Entry {
  /** A planner for tours without a map. */
  createPlanner(map: null, options?: PlannerOptions): Promise<Planner<NoMapTypes>>;
  /** A planner that answers at once and builds its indexes in the background. Its types follow from the map. */
  createPlanner<Types extends MapTypes>(
    map: PlannerMap<Types> | null,
    options?: PlannerOptions,
  ): Promise<Planner<Types>>;
  /** A planner for a map of one of several kinds. Narrow the map by its `kind` first for the types of just one. */
  createPlanner<Model extends PlannerMap>(
    map: Model | null,
    options?: PlannerOptions,
  ): Promise<Planner<TypesOf<Model>>>;
  /** Threads for several planners to share, through their `pool` option. */
  createPool(options?: PoolOptions): Pool;
}

/** @internal */
export function entryFor(host: Platform): Entry {
  return {
    createPlanner: async <Types extends MapTypes>(
      map: PlannerMap<Types> | null,
      options: PlannerOptions = {},
    ) => new Planner(await openPlanner(host, map, options)),
    createPool: (options = {}) => new Pool(host, options),
  };
}
