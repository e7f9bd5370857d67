// A repair never writes to what searches read. It brings a second copy up to date, and works there.
import type { Arrays, NumberArray } from '../../core/arrays.js';
import type { Steps } from '../../core/steps.js';
import { readChanges } from '../../maps/index-definition.js';
import type { Searcher } from '../../maps/map-kind.js';
import { type JobKind, REPAIR } from '../job-kind.js';

const BYTES_PER_STEP = 2 ** 18;

/** For each array, the start and end of each range. */
export type Ranges = Record<string, number[]>;

/** A second copy of the arrays that repairs rewrite, as long as they are. */
export interface IndexCopy {
  readonly arrays: Arrays;
  /** What each repair that it has missed wrote. Missing if that is not known. */
  behind: readonly Ranges[] | undefined;
}

export interface RepairParameters {
  name: string;
  /** The index before the changes. */
  base: Arrays;
  changes: Float64Array;
  copy: IndexCopy;
  progress: Int32Array;
}

export interface RepairResult {
  /** The repaired copy. */
  arrays: Arrays;
  /** Missing if the worker that knew has died. */
  written: Ranges | undefined;
  /** False if the changes need a new build. The copy is then good only for its memory. */
  isRepaired: boolean;
}

export const job: JobKind<RepairParameters> = (parameters, searcher) => () => repair(parameters, searcher);

function* repair(
  { name, base, changes, copy: { arrays, behind }, progress }: RepairParameters,
  searcher: () => Searcher,
): Steps<RepairResult> {
  const state = Atomics.compareExchange(progress, 0, REPAIR.ordered, REPAIR.running);
  // A worker died between finishing and reporting. Searches are reading the copy.
  if (state === REPAIR.done) return { arrays, written: undefined, isRepaired: true };
  const written: Ranges = {};
  for (const [array, values] of Object.entries(arrays)) {
    // A worker that died may have left writes anywhere.
    for (const missed of (state === REPAIR.ordered && behind) || [{ [array]: [0, values.length] }])
      yield* copyRanges(base[array], values, missed[array]);
    written[array] = [];
  }
  const steps = searcher().repairIndex(name, {
    data: { ...base, ...arrays },
    changes: readChanges(changes),
    touch: (array, start, end) => addRange(written[array], start, end),
  });
  let step = steps.next();
  // Its progress is not worth a message.
  for (; !step.done; step = steps.next()) yield;
  const hasSucceeded = step.value;
  Atomics.store(progress, 0, hasSucceeded ? REPAIR.done : REPAIR.failed);
  return { arrays, written, isRepaired: hasSucceeded };
}

function* copyRanges(source: NumberArray, target: NumberArray, ranges: readonly number[]): Steps<void> {
  const stepLength = BYTES_PER_STEP / source.BYTES_PER_ELEMENT;
  let copied = 0;
  for (let index = 0; index < ranges.length; index += 2) {
    for (let start = ranges[index]; start < ranges[index + 1]; start += stepLength) {
      const piece = source.subarray(start, Math.min(start + stepLength, ranges[index + 1]));
      target.set(piece, start);
      copied += piece.length;
      if (copied < stepLength) continue;
      copied = 0;
      yield;
    }
  }
}

/** Writes that run on from the last range extend it. */
function addRange(ranges: number[], start: number, end: number): void {
  const last = ranges.length - 1;
  if (last > 0 && start >= ranges[last - 1] && start <= ranges[last])
    ranges[last] = Math.max(ranges[last], end);
  else ranges.push(start, end);
}
