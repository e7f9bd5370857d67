// The worker that a page starts by default, from text. It asks the page for each part of the engine.

import type * as engine from '../src/planner/engine.js';
import type { FetchPart } from '../src/pool/hosts/browser.js';
import { type CompiledPart, compile, FIRST_PART, linker } from '../src/pool/hosts/linker.js';
import { serveWith } from './serve.js';

const { compiledParts } = self as { compiledParts?: Record<string, CompiledPart> };

serveWith((fetchPart) => {
  const load = linker(async (name) => compiledParts?.[name] ?? compile(await (fetchPart as FetchPart)(name)));
  return load(FIRST_PART) as Promise<typeof engine>;
});
