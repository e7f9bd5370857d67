import * as route from './route.js';
import { type Kinds, once } from './runners.js';

/** All that the workers of `wayfleet/grid` hold. */
export const GRID_KINDS: Kinds = {
  maps: { grid: once(() => import('../maps/grid/engine.js')) },
  jobs: {
    // The first frame request may come in the middle of a search, when no code can load.
    route: () => route,
    field: once(() => import('./field.js')),
    crowd: once(() => import('./agents/crowd.js')),
    buildIndex: once(() => import('./indexes/build-index.js')),
    repairIndex: once(() => import('./indexes/repair-index.js')),
  },
};
