import { type Arrays, usedBytesOf } from '../../core/arrays.js';
import type { Progress, Steps } from '../../core/steps.js';
import type { JobKind } from '../job-kind.js';

const LEAST_REPORTED_SHARE = 0.01;

export interface BuildParameters {
  name: string;
  spare: Arrays;
  /** The bytes that the index may take, also while it is built. */
  room: number;
}

/** It reports the share that is done. For an index that does not fit, it gives the bytes that it needs at least. */
export const job: JobKind<BuildParameters> =
  ({ name, spare, room }, searcher) =>
  () =>
    buildWithin(room, searcher().buildIndex(name, spare));

function* buildWithin(room: number, build: Steps<Arrays>): Steps<Arrays | number> {
  for (let reported = 0; ; ) {
    const { done, value } = build.next();
    if (done) return usedBytesOf(value) <= room ? value : usedBytesOf(value);
    if (typeof value === 'number' && value > room) return value;
    const share = (value as Progress | undefined)?.share ?? 0;
    const isNews = share >= reported + LEAST_REPORTED_SHARE && share < 1;
    if (isNews) reported = share;
    yield isNews ? share : undefined;
  }
}
