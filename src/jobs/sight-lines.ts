import type { JobKind } from './job-kind.js';

export const job: JobKind = (_, searcher) => () => searcher().sightLines?.();
