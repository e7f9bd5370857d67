import type { EngineModule } from '../protocol.js';
import type { EngineSource } from './browser.js';
import { importEngine, PARTS, STARTER } from './embedded.js';
import { compile, FIRST_PART, linker, type Part } from './linker.js';
import { addressOf } from './worker-script.js';

const loadPart = linker(async (name) => compile(await fetchPart(name)));
let isEvalAllowed: boolean | undefined;
let address: Promise<string> | undefined;

/** The main entry's engine, of which a page downloads only the parts that it uses. */
export const engineInParts: EngineSource = { defaultWorkerUrl, loadEngine, fetchPart };

async function fetchPart(name: string): Promise<Part> {
  return (await PARTS[name]()).default;
}

/** The page runs the text that its workers do, so that it is downloaded once. */
function loadEngine(workerUrl?: string | URL): Promise<EngineModule> {
  // A page that gives `workerUrl` has a strict policy, to which even a try would be reported.
  return workerUrl === undefined && mayEvaluate()
    ? (loadPart(FIRST_PART) as Promise<EngineModule>)
    : importEngine();
}

function defaultWorkerUrl(): Promise<string> {
  address ??= workerScript().then(addressOf);
  return address;
}

/** A worker inherits the page's policy. If that lets it add no code later, it starts with all of it. */
async function workerScript(): Promise<string> {
  if (mayEvaluate()) return STARTER;
  const entries = Object.keys(PARTS).map(async (name) => {
    const { needs, body } = await fetchPart(name);
    return `${JSON.stringify(name)}:{needs:${JSON.stringify(needs)},run(imports,load){${body}}}`;
  });
  return `self.compiledParts={${(await Promise.all(entries)).join()}};${STARTER}`;
}

function mayEvaluate(): boolean {
  try {
    isEvalAllowed ??= compile({ needs: [], body: 'return true' }).run([], loadPart) === true;
  } catch {
    isEvalAllowed = false;
  }
  return isEvalAllowed;
}
