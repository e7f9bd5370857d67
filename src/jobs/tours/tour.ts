import type { StopRule } from '../../solvers/budget.js';
import type { TourModel } from '../../solvers/vrp/model.js';
import { type Remainder, replan } from '../../solvers/vrp/replanning/replan.js';
import { solveTour } from '../../solvers/vrp/solve.js';
import type { JobKind } from '../job-kind.js';

export interface TourParameters {
  model: TourModel;
  /** Missing for a plan from scratch. */
  remainder: Remainder | undefined;
  rule: StopRule;
}

/** An item is a seed: one independent search. */
export const job: JobKind<TourParameters> =
  ({ model, remainder, rule }) =>
  (input, start) =>
    remainder ? replan(model, remainder, rule, input[start]) : solveTour(model, rule, input[start]);
