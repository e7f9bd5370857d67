import type { Id } from '../core/ids.js';
import type { Route } from '../jobs/route.js';
import type { Plan } from '../planner/tours/types.js';
import { type AnyPath, type RouteLine, toRouteLine } from './route-line.js';

/** A plan as plain data: one line of NDJSON. A Hamiltonian problem has `status` and `nodes` instead of rounds. */
export type PlanLine = Partial<Plan<RouteLine>> & {
  index?: number;
  status?: string;
  nodes?: Id[];
  error?: string;
};

export function toPlanLine(
  plan: Plan<Route<AnyPath>>,
  adjust: (leg: RouteLine) => RouteLine,
): Plan<RouteLine> {
  return {
    ...plan,
    rounds: plan.rounds.map((round) => ({
      ...round,
      legs: round.legs?.map((leg) => adjust(toRouteLine(leg, undefined))),
    })),
  };
}
