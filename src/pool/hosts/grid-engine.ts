// `wayfleet/grid` holds its engine once, as the text of one script. Workers run it and the page imports it.
import { messageOf } from '../../core/errors.js';
import { cannotLoad, type EngineSource } from './browser.js';
import { GRID_SCRIPT } from './grid-script.js';
import { addressOf, importScript } from './worker-script.js';

const FORBIDDEN =
  "the page does not allow scripts from blob: addresses. Serve a copy of 'wayfleet/worker' and give its " +
  'address as the option workerUrl, or add blob: to script-src in the Content-Security-Policy';

let address: string | undefined;

function defaultWorkerUrl(): string {
  address ??= addressOf(GRID_SCRIPT);
  return address;
}

export const gridEngine: EngineSource = {
  defaultWorkerUrl,
  loadEngine: (workerUrl) =>
    importScript(workerUrl ?? defaultWorkerUrl()).catch((cause) => {
      const advice = workerUrl === undefined ? FORBIDDEN : cannotLoad(workerUrl);
      throw new Error(`${advice} (${messageOf(cause)})`, { cause });
    }),
};
