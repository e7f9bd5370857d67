import type { Steps } from '../core/steps.js';

/** When a solver stops: after a number of iterations, which is repeatable, or at a time, which is not. */
export interface StopRule {
  readonly iterations: number;
  /** As `Date.now()` gives it, which threads agree on. */
  readonly deadline: number;
  /** The solver gets this long even if that takes it past the deadline. */
  readonly leastMs?: number;
}

const PAUSE_MS = 1;
const PROGRESS_MS = 50;
/** Large results are reported less often, so that the main thread keeps up with them. */
const ITEMS_REPORTED_PER_MS = 100;

/** Keeps a solver to its stop rule, and tells it when to pause and when to report. */
export class Budget {
  iterations = 0;
  /** Whether there is a result to fall back on, so that `unlessLate` may drop its work. */
  mayGiveUp = false;
  private readonly rule: StopRule;
  private mostIterations: number;
  private mostWork = Infinity;
  private meter: { readonly work: number } = { work: 0 };
  private readonly progressMs: number;
  private readonly began: number = performance.now();
  private readonly allowedMs: number;
  private now: number = this.began;
  private pausedAt: number = this.began;
  private reportedAt = -Infinity;

  /** `size` is the number of items in a result. */
  constructor(rule: StopRule, size = 0) {
    this.rule = rule;
    this.allowedMs = Math.max(rule.deadline - Date.now(), rule.leastMs ?? 0);
    this.mostIterations = rule.iterations;
    this.progressMs = Math.max(PROGRESS_MS, size / ITEMS_REPORTED_PER_MS);
  }

  /** Begins the count anew for a search. With neither a count nor a deadline, it gets `usualIterations`. */
  restart(usualIterations: number): void {
    this.iterations = 0;
    if (this.isOpenEnded) this.mostIterations = usualIterations;
  }

  /** The same for a search whose iterations differ in their work, which `meter` counts. */
  restartByWork(usualWork: number, meter: { readonly work: number }): void {
    this.restart(Infinity);
    this.meter = meter;
    if (this.isOpenEnded) this.mostWork = meter.work + usualWork;
  }

  /** Whether it is left to the solver when to stop. */
  get isOpenEnded(): boolean {
    return this.rule.iterations === Infinity && this.rule.deadline === Infinity;
  }

  /** Runs work that knows no clock, and looks at the clock between its steps. Nothing if it gives up. */
  *unlessLate<Result>(steps: Steps<Result>): Steps<Result | undefined> {
    for (;;) {
      if (this.shouldPause()) yield;
      if (this.mayGiveUp && this.isLate) return undefined;
      const step = steps.next();
      if (step.done) return step.value;
    }
  }

  /** From 0 to 1. It reads the clock only if there is a deadline. */
  get shareSpent(): number {
    return Math.max(this.iterations / this.mostIterations, this.meter.work / this.mostWork, this.shareOfTime);
  }

  get isTimed(): boolean {
    return this.allowedMs < Infinity;
  }

  get shareOfTime(): number {
    return (this.now - this.began) / this.allowedMs;
  }

  get isLate(): boolean {
    return this.now - this.began >= this.allowedMs;
  }

  get isSpent(): boolean {
    return this.isLate || this.iterations >= this.mostIterations || this.meter.work >= this.mostWork;
  }

  /** Counts an iteration, or returns false if there is to be none. */
  spend(): boolean {
    return !this.isSpent && ++this.iterations > 0;
  }

  /** Also moves the budget's clock on. */
  shouldPause(): boolean {
    this.now = performance.now();
    if (this.now - this.pausedAt < PAUSE_MS) return false;
    this.pausedAt = this.now;
    return true;
  }

  shouldReport(): boolean {
    if (this.now - this.reportedAt < this.progressMs) return false;
    this.reportedAt = this.now;
    return true;
  }
}
