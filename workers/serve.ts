import { expose } from 'comlink';
import type * as engine from '../src/planner/engine.js';
import type { BrowserWorker, FetchPart } from '../src/pool/hosts/browser.js';

// A timer would wait 4 ms; a message to ourselves does not.
const { port1: later, port2: sooner } = new MessageChannel();

function defer(action: () => void): void {
  later.onmessage = action;
  sooner.postMessage(undefined);
}

function holdLock(): Promise<string | undefined> {
  return new Promise((resolve) => {
    if (!navigator.locks) return resolve(undefined);
    const name = `wayfleet ${crypto.randomUUID()}`;
    navigator.locks.request(name, () => new Promise(() => resolve(name))).catch(() => resolve(undefined));
  });
}

export function serveWith(loadEngine: (fetchPart?: FetchPart) => Promise<typeof engine>): void {
  expose({
    async serve(port, fetchPart) {
      const { createCatalog, WorkerLoop } = await loadEngine(fetchPart);
      const loop = new WorkerLoop(
        { report: (report, buffers) => port.postMessage(report, buffers), defer },
        (resources) => createCatalog(resources, 'wait'),
      );
      port.onmessage = ({ data }): void => loop.receive(data);
      return holdLock();
    },
  } satisfies BrowserWorker);
}
