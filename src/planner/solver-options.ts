import { checkFields, checkLimit, checkSignal, checkWhole, type Fields } from '../core/checks.js';
import { conflict } from '../core/errors.js';
import type { StopRule } from '../solvers/budget.js';

/** The key of the command line's own option: a signal that ends searches with their best plans, and begins no more. */
export const WRAP_UP: unique symbol = Symbol('wrap up');

export interface Limits {
  readonly timeLimitMs: number;
  readonly iterations: number;
  readonly seed: number;
  readonly signal: AbortSignal | undefined;
  readonly wrapUp: AbortSignal | undefined;
  /** The options' other fields. */
  readonly fields: Fields;
}

/** Kept back from a time limit, for the result to come home in. */
const MARGIN = { share: 0.02, leastMs: 2, mostMs: 40 };

export function checkLimits(options: unknown, otherFields: readonly string[]): Limits {
  const fields = checkFields(options, ['timeLimitMs', 'iterations', 'seed', 'signal', ...otherFields]);
  const { timeLimitMs, iterations, seed = 1, signal } = fields;
  if (timeLimitMs !== undefined && iterations !== undefined) throw conflict('timeLimitMs', 'iterations');
  return {
    timeLimitMs: checkLimit(timeLimitMs ?? Infinity, 'timeLimitMs'),
    iterations: iterations === undefined ? Infinity : checkWhole(iterations, 'iterations', 0),
    seed: checkWhole(seed, 'seed', 0, 2 ** 32),
    signal: checkSignal(signal),
    wrapUp: (options as { [WRAP_UP]?: AbortSignal } | undefined)?.[WRAP_UP],
    fields,
  };
}

/** The clock starts now. */
export function stopRuleOf({ timeLimitMs, iterations }: Limits): StopRule {
  const margin = Math.min(Math.max(MARGIN.share * timeLimitMs, MARGIN.leastMs), MARGIN.mostMs);
  return { iterations, deadline: Date.now() + timeLimitMs - margin };
}
