let onGiveWay: (() => void) | undefined;

/**
 * For work that may be long and cannot yield, such as a search: lets the worker answer waiting frame requests before
 * it goes on. They run on another engine, so the caller must hold no state in a module's own variables.
 * It costs one reading of the clock, unless the work has overrun its slice of time.
 */
export function giveWay(): void {
  onGiveWay?.();
}

/** For the worker's loop, while it runs work that frames may interrupt. */
export function setGiveWay(action: (() => void) | undefined): void {
  onGiveWay = action;
}

let stopAt = Infinity;
let hasStopped = false;

/** Whether a search is to stop short, since it would run for longer than the worker allows while an index is repaired. */
export function mustStop(expectedMs = 0): boolean {
  hasStopped ||= stopAt < Infinity && performance.now() + expectedMs > stopAt;
  return hasStopped;
}

/** False if a search in `work` has stopped short, so that its answer is void. */
export function finishesBy(deadline: number, work: () => void): boolean {
  const [outerStopAt, outerHasStopped] = [stopAt, hasStopped];
  stopAt = deadline;
  hasStopped = false;
  work();
  const isFinished = !hasStopped;
  stopAt = outerStopAt;
  hasStopped = outerHasStopped;
  return isFinished;
}
