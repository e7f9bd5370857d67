import { Round } from './evaluator/round.js';
import type { Rules } from './evaluator/rules.js';
import type { PlannedRound, Solution } from './model.js';

/** By default, a job moves to another round only to save this many times the earlier plan's cost for each stop. */
const USUAL_CHANGE_COST = 2;

/** What makes one plan better than another. */
export class Objective {
  readonly rules: Rules;
  /** The rank of each job's priority, from 0 for the highest. It is -1 for an optional job, and for a delivery. */
  readonly levelOf: Int32Array;
  readonly levels: number;
  readonly changeCost: number;
  private readonly round: Round;

  constructor(rules: Rules) {
    const { priorities, earlier } = rules.model;
    const ranked = [...new Set(priorities ?? [0])].sort((first, second) => second - first);
    const ranks = new Map(ranked.map((priority, level) => [priority, level]));
    this.rules = rules;
    this.round = new Round(rules);
    this.levels = ranked.length;
    this.levelOf = new Int32Array(rules.stops).map((_, stop) => {
      if (rules.jobOf(stop) !== stop || rules.prizeOf(stop) < Infinity) return -1;
      return priorities ? (ranks.get(priorities[stop]) as number) : 0;
    });
    let [cost, stops] = [0, 0];
    for (const [index, planned] of earlier?.rounds.entries() ?? []) {
      const round = this.judge({ ...planned, earlier: index });
      cost += round.isUsed ? round.cost - round.vehicle.fixedCost : 0;
      stops += round.served;
    }
    this.changeCost = earlier?.changeCost ?? (USUAL_CHANGE_COST * cost) / Math.max(stops, 1);
  }

  /** The order in which jobs matter: by priority, and optional ones last. */
  rankOf(job: number): number {
    return this.levelOf[job] < 0 ? this.levels : this.levelOf[job];
  }

  /** The answer holds until the next call. */
  judge({ fleet, stops, earlier }: PlannedRound): Round {
    this.round.become(this.rules.vehicles[fleet], earlier);
    this.round.assign(stops);
    return this.round;
  }

  solutionOf(given: readonly PlannedRound[], exact: boolean): Solution {
    const { rules, levelOf } = this;
    const isServed = new Uint8Array(rules.stops);
    let [cost, longest] = [0, 0];
    const rounds = given.map((planned) => {
      const round = this.judge(planned);
      for (const stop of planned.stops) if (stop >= 0) isServed[stop] = 1;
      cost += round.cost + this.changeCost * round.moved;
      longest = Math.max(longest, round.duration);
      return round.toPlanned();
    });
    const missed: number[] = new Array(this.levels).fill(0);
    for (let stop = 0; stop < rules.stops; stop++) {
      if (isServed[stop] || rules.jobOf(stop) !== stop) continue;
      if (levelOf[stop] >= 0) missed[levelOf[stop]]++;
      else cost += rules.prizeOf(stop);
    }
    return { cost, exact, rounds, shortfall: rules.model.balance ? [...missed, longest] : missed };
  }
}
