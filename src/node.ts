import { type Entry, entryFor } from './planner/entry.js';
import { nodePlatform } from './planner/node-platform.js';

export * from './api.js';

const entry = entryFor(nodePlatform);
/** A planner for a map, or for tours without one. It answers at once and builds its indexes in the background. */
export const createPlanner: Entry['createPlanner'] = entry.createPlanner;
/** Threads for several planners to share, through their `pool` option. */
export const createPool: Entry['createPool'] = entry.createPool;
