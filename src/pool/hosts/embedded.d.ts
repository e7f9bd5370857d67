// scripts/bundle.ts writes this module.

import type { EngineModule } from '../protocol.js';
import type { Part } from './linker.js';

/** workers/embedded.ts, as one script. */
export const STARTER: string;
export const PARTS: Record<string, () => Promise<{ default: Part }>>;
/** The same parts as ordinary modules, for Node's workers and for pages that may not run text. */
export function importEngine(): Promise<EngineModule>;
