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
