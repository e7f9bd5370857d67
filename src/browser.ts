import { entryFor } from './planner/entry.js';
import { browserHost } from './pool/hosts/browser.js';

export * from './api.js';
export const { createPlanner, createPool } = entryFor(browserHost);
