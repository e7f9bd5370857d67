import { entryFor } from './planner/entry.js';
import { nodeHost } from './pool/hosts/node.js';

export * from './api.js';
export const { createPlanner, createPool } = entryFor(nodeHost);
