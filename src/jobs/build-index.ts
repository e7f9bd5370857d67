import type { Arrays } from '../core/arrays.js';
import type { JobKind } from './job-kind.js';

export interface IndexParameters {
  name: string;
  spare: Arrays;
}

export const job: JobKind<IndexParameters> =
  ({ name, spare }, searcher) =>
  () =>
    searcher().buildIndex(name, spare);
