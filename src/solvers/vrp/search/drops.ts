import type { Random } from '../../../core/random.js';
import type { Round } from '../evaluator/round.js';
import type { FleetPlan } from './fleet-plan.js';

/** Takes out the job without which a round has the fewest faults. */
export function dropWorst(plan: FleetPlan, round: Round, random: Random): boolean {
  const { rules, objective, prices } = plan;
  const {
    vehicle: { fleet },
    earlier,
  } = round;
  const stops = round.slice();
  let [worst, least] = [0, Infinity];
  for (let position = 1; position <= round.size; position++) {
    const job = stops[position - 1];
    if (job < 0 || rules.jobOf(job) !== job) continue;
    const without = objective.judge({
      fleet,
      earlier,
      stops: stops.filter((stop) => stop < 0 || rules.jobOf(stop) !== job),
    });
    const faults = prices.faultsOf(without) + random.fraction();
    if (faults < least) [worst, least] = [position, faults];
  }
  if (worst > 0) plan.remove(round, worst, worst, []);
  return worst > 0;
}

/** Takes out the optional stops whose detours cost more than their prizes. */
export function dropUnprofitable(plan: FleetPlan, round: Round): void {
  const { rules, prices } = plan;
  for (let position = round.size; position > 0; position--) {
    const { places, legs } = round;
    if (position > round.size || places[position] >= rules.stops || rules.partnerOf(places[position]) >= 0)
      continue;
    const saving =
      legs[position - 1] +
      legs[position] -
      round.vehicle.driving.costs.between(places[position - 1], places[position + 1]);
    const forLength =
      round.lengthPriceAt(position - 1) +
      round.lengthPriceAt(position) -
      rules.lengthPrice(round.vehicle, places[position - 1], places[position + 1]);
    if (
      round.vehicle.costPerDistance * saving + forLength >
      prices.prizeFactor * rules.prizeOf(places[position])
    )
      plan.remove(round, position, position, []);
  }
}
