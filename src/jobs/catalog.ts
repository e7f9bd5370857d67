import type { Catalog, Resources } from '../pool/protocol.js';
import { GRID_KINDS } from './grid-kinds.js';
import { catalogOf, type Kinds, type LateCode, once } from './runners.js';

/** Each entry loads on first use, so a program runs only the code for its own maps and jobs. */
const KINDS: Kinds = {
  maps: {
    ...GRID_KINDS.maps,
    graph: once(() => import('../maps/graph/engine.js')),
    plane: once(() => import('../maps/plane/engine.js')),
  },
  jobs: {
    ...GRID_KINDS.jobs,
    matrix: once(() => import('./matrix.js')),
    tour: once(() => import('./tours/tour.js')),
    smallRound: once(() => import('./tours/small-round.js')),
    hamiltonian: once(() => import('./tours/hamiltonian.js')),
    moves: once(() => import('./agents/moves.js')),
    traffic: once(() => import('./agents/traffic.js')),
    sightLines: once(() => import('./sight-lines.js')),
  },
};

export function createCatalog(resources: Resources, lateCode: LateCode = 'go-without'): Catalog {
  return catalogOf(KINDS, resources, lateCode);
}
