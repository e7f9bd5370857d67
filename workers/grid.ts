// The script that `wayfleet/grid` holds as text: the engine with only the code for grids.
import { GRID_KINDS } from '../src/jobs/grid-kinds.js';
import { catalogOf } from '../src/jobs/runners.js';
import { inlineHost } from '../src/pool/hosts/inline.js';
import { WorkerLoop } from '../src/pool/worker-loop.js';
import { offer } from './whole-script.js';

offer({
  WorkerLoop,
  inlineHost,
  createCatalog: (resources, lateCode = 'go-without') => catalogOf(GRID_KINDS, resources, lateCode),
});
