import { type GridEntry, gridEntryFor } from './planner/grid-entry.js';
import { browserHost } from './pool/hosts/browser.js';
import { gridEngine } from './pool/hosts/grid-engine.js';

export * from './grid-api.js';

const entry = gridEntryFor(browserHost(gridEngine));
/** A planner for a grid. It answers at once and builds its indexes in the background. */
export const createPlanner: GridEntry['createPlanner'] = entry.createPlanner;
/** Threads for several planners to share, through their `pool` option. */
export const createPool: GridEntry['createPool'] = entry.createPool;
