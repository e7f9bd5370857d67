import type { FieldQuery } from '../maps/query.js';
import type { JobKind } from './job-kind.js';

export const job: JobKind<FieldQuery> = (query, searcher) =>
  function* () {
    yield;
    // In one step, since any search in between would overwrite the scratch.
    return searcher().field?.(query);
  };
