/** When a solver stops: after a number of iterations, which is repeatable, or at a time, which is not. */
export interface StopRule {
  readonly iterations: number;
  /** As `Date.now()` gives it, which threads agree on. */
  readonly deadline: number;
}

const PAUSE_MS = 1;
const PROGRESS_MS = 50;

/** Keeps a solver to its stop rule, and tells it when to pause and when to report. */
export class Budget {
  iterations = 0;
  private readonly rule: StopRule;
  private readonly began: number = performance.now();
  private readonly allowedMs: number;
  private now: number = this.began;
  private pausedAt: number = this.began;
  private reportedAt = -Infinity;

  constructor(rule: StopRule) {
    this.rule = rule;
    this.allowedMs = Math.max(rule.deadline - Date.now(), 0);
  }

  /** From 0 to 1. It reads the clock only if there is a deadline. */
  get shareSpent(): number {
    return Math.max(this.iterations / this.rule.iterations, (this.now - this.began) / this.allowedMs);
  }

  get isLate(): boolean {
    return this.now - this.began >= this.allowedMs;
  }

  /** Counts an iteration, or returns false if there is to be none. */
  spend(): boolean {
    return !this.isLate && this.iterations++ < this.rule.iterations;
  }

  /** Also moves the budget's clock on. */
  shouldPause(): boolean {
    this.now = performance.now();
    if (this.now - this.pausedAt < PAUSE_MS) return false;
    this.pausedAt = this.now;
    return true;
  }

  shouldReport(): boolean {
    if (this.now - this.reportedAt < PROGRESS_MS) return false;
    this.reportedAt = this.now;
    return true;
  }
}
