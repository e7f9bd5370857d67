import { proxy, transfer, wrap } from 'comlink';
import { messageOf } from '../../core/errors.js';
import type { EngineModule, Platform, Thread, ThreadListener } from '../protocol.js';
import type { Part } from './linker.js';
import { WORKER_NAME } from './worker-script.js';

export type FetchPart = (name: string) => Promise<Part>;

/** What the worker's file exposes. */
export interface BrowserWorker {
  /** Resolves to the name of a lock that the worker holds for as long as it lives, where there are locks. */
  serve(port: MessagePort, fetchPart?: FetchPart): Promise<string | undefined>;
}

/** How an entry brings the engine to the page and its workers. */
export interface EngineSource {
  defaultWorkerUrl(): string | Promise<string>;
  loadEngine(workerUrl: string | URL | undefined): Promise<EngineModule>;
  /** For a worker that starts without the engine. */
  fetchPart?: FetchPart;
}

const FORBIDDEN =
  "the page does not allow workers from blob: addresses. Serve a copy of 'wayfleet/worker' and give its " +
  'address as the option workerUrl, or add blob: to worker-src in the Content-Security-Policy';

const UNTRUSTED =
  "the page requires Trusted Types. Serve a copy of 'wayfleet/worker' and give its address as the option " +
  "workerUrl, as a TrustedScriptURL from a policy's createScriptURL";

export function cannotLoad(workerUrl: string | URL): string {
  return (
    `workerUrl: ${workerUrl} did not load. Check that it is a copy of 'wayfleet/worker' on the page's own origin ` +
    'and, if the page has the COOP and COEP headers, that it is sent with them too'
  );
}

export function browserHost(source: EngineSource, workerUrl?: string | URL): Platform {
  return {
    cores: globalThis.navigator?.hardwareConcurrency ?? 2,
    start: (listener) => start(listener, source, workerUrl),
    loadEngine: () => source.loadEngine(workerUrl),
    withWorkerUrl: (url) => browserHost(source, url),
  };
}

/** Comlink starts the worker. Orders and reports then take a port of their own, with no reply to each. */
async function start(
  listener: ThreadListener,
  { defaultWorkerUrl, fetchPart }: EngineSource,
  workerUrl?: string | URL,
): Promise<Thread> {
  const advice = workerUrl === undefined ? FORBIDDEN : cannotLoad(workerUrl);
  const address = workerUrl ?? (await defaultWorkerUrl());
  let worker: Worker;
  try {
    worker = new Worker(address, { name: WORKER_NAME });
  } catch (cause) {
    // Other refusals are DOMExceptions.
    throw new Error(`${cause instanceof TypeError ? UNTRUSTED : advice} (${messageOf(cause)})`, { cause });
  }
  const { port1: port, port2: workerPort } = new MessageChannel();
  // A comlink call never settles if its worker fails.
  const failure = new Promise<never>((_, reject) => {
    worker.addEventListener('error', (event) => {
      event.preventDefault();
      reject(new Error(event.message ? `${advice} (${event.message})` : advice));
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
      wrap<BrowserWorker>(worker).serve(transfer(workerPort, [workerPort]), fetchPart && proxy(fetchPart)),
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
