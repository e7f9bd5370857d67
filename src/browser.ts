import { type Entry, entryFor } from './planner/entry.js';
import { browserHost } from './pool/hosts/browser.js';
import { engineInParts } from './pool/hosts/worker-text.js';

export * from './api.js';

const entry = entryFor(browserHost(engineInParts));
/** A planner for a map, or for tours without one. It answers at once and builds its indexes in the background. */
export const createPlanner: Entry['createPlanner'] = entry.createPlanner;
/** Threads for several planners to share, through their `pool` option. */
export const createPool: Entry['createPool'] = entry.createPool;
