// A worker's script that holds the whole engine has a second use: a page can import it, for `routeSync`.
import type { EngineModule } from '../protocol.js';

/** By this a script knows that it is to serve as a worker. The importer may be some other worker. */
export const WORKER_NAME = 'wayfleet worker';

const IMPORTED = Symbol.for('wayfleet engine');
/** By address. A script runs only once, and a later one may leave its engine in the same place. */
const engines = new Map<string, EngineModule>();

/** A worker's script is no module, and so can export nothing. */
export function leaveEngine(engine: EngineModule): void {
  Reflect.set(globalThis, IMPORTED, engine);
}

export async function importScript(address: string | URL): Promise<EngineModule> {
  // As for a worker, a relative address starts from the page and not from this file.
  const { url } = new Request(address);
  await import(/* webpackIgnore: true */ /* @vite-ignore */ url);
  const engine = engines.get(url) ?? Reflect.get(globalThis, IMPORTED);
  if (!engine) throw new Error('it is some other script');
  engines.set(url, engine);
  return engine;
}

export function addressOf(script: string): string {
  return URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
}
