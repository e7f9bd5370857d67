import { Random } from '../../../core/random.js';
import { brokenShipments } from '../evaluator/schedule.js';
import { type PlannedRound, RELOAD } from '../model.js';
import type { Objective } from '../objective.js';
import type { FleetPlan } from './fleet-plan.js';
import { Insertion } from './insertion.js';

/** Sets a new plan to what still holds of the earlier one, if there is one. */
export function resume(plan: FleetPlan): void {
  const { objective, rules } = plan;
  const rounds = (rules.model.earlier?.rounds ?? []).map((round, earlier) =>
    legalPartOf(objective, { ...round, earlier }),
  );
  plan.restore(rounds.filter((round) => objective.judge(round).isUsed));
}

/** Gives up to `most` unserved jobs their cheapest positions among all the rounds, the highest priority first. */
export function insertAtOnce(plan: FleetPlan, most: number): void {
  const { vehicles, objective, rules } = plan;
  const insertion = new Insertion(plan, new Random(0), false);
  const jobs = plan.unserved.toSorted((first, second) => objective.rankOf(first) - objective.rankOf(second));
  for (const job of jobs.slice(0, most)) {
    insertion.begin(job, rules.prizeOf(job));
    for (const round of vehicles.rounds) if (round.isUsed) insertion.consider(round);
    for (const kind of vehicles.kinds) {
      const idle = vehicles.idle(kind);
      if (idle) insertion.consider(idle);
    }
    if (insertion.choice.apply() && !plan.hasFaults()) plan.commit();
    else plan.undo();
  }
}

/** As much of a round as is legal, in its order. Jobs of a higher priority are kept first. */
export function legalPartOf(objective: Objective, round: PlannedRound): PlannedRound {
  const { rules } = objective;
  const given = round.stops.filter((stop) => stop >= RELOAD);
  const halves = new Set(brokenShipments(rules, given).map(({ stop = 0 }) => rules.jobOf(stop)));
  const jobs = given.filter((stop) => stop >= 0 && rules.jobOf(stop) === stop && !halves.has(stop));
  const kept = new Set<number>();
  function part(): PlannedRound {
    const stops = given.filter((stop) => stop === RELOAD || kept.has(rules.jobOf(stop)));
    // A reload with no stop after it is needless, unless it is the way between two places of the whole round.
    const isWhole = stops.length === given.length && kept.size > 0;
    return { ...round, stops: stops.filter((stop, index) => isWhole || stop >= 0 || stops[index + 1] >= 0) };
  }
  function keep(more: readonly number[]): boolean {
    for (const job of more) kept.add(job);
    if (objective.judge(part()).isLegal) return true;
    for (const job of more) kept.delete(job);
    return false;
  }
  if (keep(jobs)) return part();
  const rankOf = (job: number): number => objective.rankOf(job);
  for (const rank of new Set(jobs.map(rankOf).sort((first, second) => first - second))) {
    const equals = jobs.filter((job) => rankOf(job) === rank);
    if (!keep(equals)) for (const job of equals) keep([job]);
  }
  return part();
}
