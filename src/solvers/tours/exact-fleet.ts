import type { Steps } from '../../core/steps.js';
import type { Distances } from './distances.js';
import { type Fleet, isBetter, type Solution, type TourModel, withSlack } from './model.js';

interface BestRound {
  cost: number;
  stops: number[];
}

/** The best plan for a few stops: the best round for every subset, then the best way to share them out. */
export function* shareOutExactly(model: TourModel, distances: Distances): Steps<Solution> {
  let plans: (Solution | undefined)[] = new Array(1 << model.stops);
  plans[0] = { cost: 0, exact: true, rounds: [] };
  for (const [fleet, vehicles] of model.fleets.entries()) {
    const rounds = yield* bestRounds(model, distances, vehicles);
    for (let vehicle = 0; vehicle < Math.min(vehicles.count, model.stops); vehicle++) {
      const before = plans;
      plans = Array.from(before, (plan, subset) => {
        let best = plan;
        for (let part = subset; part !== 0; part = (part - 1) & subset) {
          const [rest, round] = [before[subset ^ part], rounds[part]];
          if (!rest || !round || (best && rest.cost + round.cost >= best.cost)) continue;
          best = {
            cost: rest.cost + round.cost,
            exact: true,
            rounds: [...rest.rounds, { fleet, stops: round.stops }],
          };
        }
        return best;
      });
    }
  }
  return plans.reduce((best, plan) => (plan && isBetter(plan, best) ? plan : best)) as Solution;
}

/** Tries every order that keeps within the vehicle's limits. */
function* bestRounds(model: TourModel, distances: Distances, fleet: Fleet): Steps<(BestRound | undefined)[]> {
  const { stops, dimensions, demands, earliest, latest, services, speed } = model;
  const rounds: (BestRound | undefined)[] = new Array(1 << stops);
  const loadOf = (subset: number, dimension: number): number =>
    services.reduce(
      (sum, _, stop) => sum + (subset & (1 << stop) ? demands[dimensions * stop + dimension] : 0),
      0,
    );
  const fits = Array.from(rounds, (_, subset) =>
    fleet.capacity.every((most, dimension) => loadOf(subset, dimension) <= withSlack(most)),
  );
  const order: number[] = [];
  function visit(stop: number, visited: number, soFar: number, leaves: number): void {
    const subset = visited | (1 << stop);
    const leg = distances.between(order.length > 0 ? order[order.length - 1] : fleet.start, stop);
    const begins = Math.max(leaves + leg / speed, earliest[stop]);
    if (!fits[subset] || leg === Infinity || begins > withSlack(latest[stop])) return;
    order.push(stop);
    const home = distances.between(stop, fleet.end);
    const isInTime = begins + services[stop] + home / speed <= withSlack(fleet.until);
    if (isInTime && soFar + leg + home < (rounds[subset]?.cost ?? Infinity))
      rounds[subset] = { cost: soFar + leg + home, stops: [...order] };
    for (let next = 0; next < stops; next++)
      if (!(subset & (1 << next))) visit(next, subset, soFar + leg, begins + services[stop]);
    order.pop();
  }
  for (let first = 0; first < stops; first++) yield visit(first, 0, 0, fleet.from);
  return rounds;
}
