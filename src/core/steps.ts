/**
 * Long work, written as a generator that pauses about every millisecond so that its worker can serve
 * more urgent requests and notice a cancel. It may yield a value to report progress.
 */
export type Steps<Result = unknown> = Generator<unknown, Result, void>;

export function runToEnd<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** What a build yields to tell how much of it is done, from 0 to 1. */
export interface Progress {
  readonly share: number;
}

/** Makes the progress of `steps` the part from `from` to `to` of the whole. */
export function* asPart<Result>(from: number, to: number, steps: Steps<Result>): Steps<Result> {
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
    yield typeof value === 'object' ? { share: from + (to - from) * (value as Progress).share } : value;
  }
}
