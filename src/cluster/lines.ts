import { isInputError, locateEntry, type WayfleetError } from '../core/errors.js';
import { mapLegs } from '../formats/output/plan-line.js';
import { toRouteLine } from '../formats/output/route-line.js';
import type { Planner } from '../planner/planner.js';
import type { Batches } from './types.js';

export function batchesOn(planner: Planner): Batches {
  return {
    async *routes(trips, options) {
      for await (const route of planner.stream<'from' | 'to'>(trips, { ...options, ordered: true }))
        yield toRouteLine(route);
    },
    async *tours(problems, options) {
      for await (const plan of planner.tours(problems, { ...options, ordered: true }))
        yield plan.error ? plan : { ...mapLegs(plan, toRouteLine), index: plan.index };
    },
    async *evaluations(plans, options) {
      let index = 0;
      for await (const { problem, rounds } of plans) {
        yield await planner.evaluate(problem, rounds, options).then(
          (plan) => ({ ...mapLegs(plan, toRouteLine), index }),
          (error) => {
            if (!isInputError(error)) throw error;
            return { index, error: locateEntry(error, error.code, 'problem', index) as WayfleetError };
          },
        );
        index++;
      }
    },
  };
}
