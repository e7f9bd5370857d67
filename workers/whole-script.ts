import type * as engine from '../src/planner/engine.js';
import { leaveEngine, WORKER_NAME } from '../src/pool/hosts/worker-script.js';
import { serveWith } from './serve.js';

/** Starts a script that holds all of its engine: as a worker, or for the page that has imported it. */
export function offer(whole: typeof engine): void {
  const { inlineHost, createCatalog } = whole;
  if (self.name === WORKER_NAME) serveWith(async () => whole);
  else leaveEngine({ inlineHost, createCatalog: (resources) => createCatalog(resources, 'preload') });
}
