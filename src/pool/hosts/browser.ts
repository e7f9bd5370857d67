import { transfer, wrap } from 'comlink';
import type { Host, Thread, ThreadListener } from '../protocol.js';

/** What the worker's file exposes. */
export interface BrowserWorker {
  /** Resolves to the name of a lock that the worker holds for as long as it lives, where there are locks. */
  serve(port: MessagePort): Promise<string | undefined>;
}

const CANNOT_LOAD =
  'its file did not load. Check that the file is served and, if the page has the COOP and COEP headers, ' +
  'that scripts are sent with them too';

export const browserHost: Host = { cores: globalThis.navigator?.hardwareConcurrency ?? 2, start };

/** Comlink starts the worker. Orders and reports then take a port of their own, with no reply to each. */
async function start(listener: ThreadListener): Promise<Thread> {
  // Bundlers find the worker by exactly this form.
  const worker = new Worker(new URL('../../../workers/browser.js', import.meta.url), { type: 'module' });
  const { port1: port, port2: workerPort } = new MessageChannel();
  // A comlink call never settles if its worker fails.
  const failure = new Promise<never>((_, reject) => {
    worker.addEventListener('error', (event) => {
      event.preventDefault();
      reject(new Error(event.message || CANNOT_LOAD));
    });
  });
  let isAlive = true;
  const stop = async (): Promise<void> => {
    isAlive = false;
    worker.terminate();
    port.close();
  };
  const onDeath = (): void => {
    if (!isAlive) return;
    void stop();
    listener.onDeath();
  };
  try {
    const lock = await Promise.race([
      wrap<BrowserWorker>(worker).serve(transfer(workerPort, [workerPort])),
      failure,
    ]);
    // A terminated worker fires no event, but it does let go of its lock.
    if (lock) void navigator.locks.request(lock, onDeath);
  } catch (error) {
    await stop();
    throw error;
  }
  failure.catch(onDeath);
  port.onmessage = ({ data }): void => listener.onReport(data);
  return { send: (orders) => port.postMessage(orders), poll() {}, hold() {}, stop };
}
