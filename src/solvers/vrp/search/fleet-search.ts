import { giveWay } from '../../../core/give-way.js';
import type { Random } from '../../../core/random.js';
import type { Steps } from '../../../core/steps.js';
import { drawAllowance, temperatureAt } from '../../annealing.js';
import type { Budget } from '../../budget.js';
import type { Round } from '../evaluator/round.js';
import { compareShortfalls, type Solution, uses } from '../model.js';
import type { Objective } from '../objective.js';
import { swapTails } from './exchanges.js';
import { FleetPlan } from './fleet-plan.js';
import { type Neighbourhood, survey } from './neighbourhood.js';
import { resume } from './resume.js';
import { RuinAndRecreate } from './ruin-and-recreate.js';
import { SEARCH } from './settings.js';

/** A smaller share of the cost may be rounding alone. */
const LEAST_GAIN = 1e-12;
const ITERATIONS_PER_CHECK = 16;
/** With more jobs, one iteration may take long enough to need its own look at the clock. */
const MOST_JOBS_UNCHECKED = 1000;

/** `stops` are those that some vehicle might serve. Nothing if the budget gives up before the first insertion. */
export function* searchFleet(
  objective: Objective,
  stops: readonly number[],
  budget: Budget,
  random: Random,
): Steps<Solution | undefined> {
  const { rules } = objective;
  const neighbourhood = yield* budget.unlessLate(survey(rules, stops));
  if (!neighbourhood) return undefined;
  const plan = new FleetPlan(
    objective,
    stops.filter((stop) => rules.jobOf(stop) === stop),
  );
  resume(plan);
  const { perStop, leastStops, stops: many } = SEARCH.work;
  const size = Math.max(leastStops, Math.min(stops.length, Math.sqrt(many * stops.length)));
  budget.restartByWork(perStop * size, rules);
  return yield* new FleetSearch(plan, neighbourhood, budget, random).run();
}

/**
 * Ruin and recreate under simulated annealing, after a phase that squeezes jobs into too few rounds (Christiaens and
 * Vanden Berghe 2020, slack induction by string removals).
 */
class FleetSearch {
  private readonly plan: FleetPlan;
  private readonly neighbourhood: Neighbourhood;
  private readonly budget: Budget;
  private readonly random: Random;
  private readonly step: RuinAndRecreate;
  private best: Solution;
  private reported: Solution | undefined = undefined;
  private usualOverloadPrice = 0;

  constructor(plan: FleetPlan, neighbourhood: Neighbourhood, budget: Budget, random: Random) {
    this.plan = plan;
    this.neighbourhood = neighbourhood;
    this.budget = budget;
    this.random = random;
    this.step = new RuinAndRecreate(plan, neighbourhood, random);
    this.best = plan.toSolution();
  }

  /** Yields better plans as it finds them. */
  *run(): Steps<Solution> {
    const { plan, budget, step } = this;
    const { rounds: resumed } = this.best;
    yield* budget.unlessLate(this.insertAll(step.farthestFirst));
    this.setScales();
    const { length: jobs } = plan.jobs;
    if (jobs > SEARCH.wanderingJobs) yield* this.squeeze();
    const { perJob, perCube, growth, patience } = SEARCH.runs;
    // Fresh starts would lose the jobs that only squeezing fits in.
    const isFresh = budget.iterations === 0;
    let iterations = jobs * Math.max(perJob, perCube * jobs * jobs);
    for (let vainRuns = 0; ; iterations *= growth) {
      const [before, began] = [this.best, budget.shareSpent];
      yield* this.anneal(iterations);
      vainRuns = this.best === before ? vainRuns + 1 : 0;
      const left = 1 - budget.shareSpent;
      if (budget.isSpent || (budget.isOpenEnded && vainRuns >= patience)) return this.best;
      // The last run takes all that is left, and begins from the best plan.
      const isLast = left < (budget.shareSpent - began) * growth * (1 + growth);
      if (isLast) iterations = Infinity;
      plan.prices.overload = Infinity;
      plan.restore(isFresh && !isLast ? resumed : this.best.rounds);
      yield* this.insertAll(step.farthestFirst.map(() => this.random.fraction()));
    }
  }

  /** The plan is legal after every step. */
  private *insertAll(keys: Float64Array): Steps<void> {
    const { plan, step } = this;
    const { urgentFirst, insertion } = step;
    insertion.choice.faultPrice = Infinity;
    insertion.choice.blinkInterval = 0;
    for (const job of plan.unserved.toSorted(
      (first, second) => urgentFirst[first] - urgentFirst[second] || keys[first] - keys[second],
    )) {
      if (step.insert(job, plan.rules.homes ? 1 : Infinity) && !plan.hasFaults()) plan.commit();
      else plan.undo();
      yield;
    }
  }

  /** Measures the first plan, so that temperatures and prices suit the problem's units. */
  private setScales(): void {
    const { plan, step } = this;
    const { vehicles, model } = plan.rules;
    this.note();
    const sum = (of: (round: Round) => number): number =>
      plan.vehicles.rounds.reduce((total, round) => total + (round.isUsed ? of(round) : 0), 0);
    const travel = sum(({ travel }) => travel);
    const running = sum(
      ({ vehicle, travel, distance }) =>
        distance * vehicle.costPerLength +
        travel *
          (vehicle.costPerDistance +
            (vehicle.driving.durations ? 0 : vehicle.costPerTime / vehicle.driving.speed)),
    );
    const rate = travel > 0 ? (running || sum(({ cost, vehicle }) => cost - vehicle.fixedCost)) / travel : 1;
    step.usualPrice = rate * this.neighbourhood.usualCost || 1;
    step.insertion.choice.repairPrice =
      100 * vehicles.reduce((most, { fixedCost }) => Math.max(most, fixedCost), step.usualPrice);
    const demand = model.demands.reduce((total, amount) => total + amount, 0);
    // Overloading helps to find the mix of unlike vehicles. Otherwise full rounds are better passed over.
    const isSoft =
      plan.vehicles.kinds.length > 1 &&
      !plan.rules.isTimed &&
      plan.rules.hasPlainLoads &&
      !uses(model, 'earlier', 'prizes');
    this.usualOverloadPrice =
      isSoft && plan.jobs.length <= SEARCH.manyJobs && demand > 0
        ? (step.usualPrice * model.stops) / demand
        : 0;
  }

  /** Keeps the plan if it is the best so far. */
  private note(): void {
    const { plan, best } = this;
    if (plan.overloaded > 0) return;
    const order =
      compareShortfalls(plan.shortfall(), best.shortfall) || plan.cost - best.cost * (1 - LEAST_GAIN);
    if (order < 0) this.best = plan.toSolution();
  }

  private get isCheckDue(): boolean {
    return this.budget.iterations % ITERATIONS_PER_CHECK === 1 || this.plan.jobs.length > MOST_JOBS_UNCHECKED;
  }

  private *check(): Steps<void> {
    if (this.budget.shouldPause()) yield;
    if (this.reported === this.best || !this.budget.shouldReport()) return;
    this.reported = this.best;
    yield this.best;
  }

  /** Whether a round fewer would be worth almost any detour, and might hold the load. */
  private wantsFewerRounds(): boolean {
    const { vehicles, rules, used } = this.plan;
    const rounds = vehicles.rounds.filter(({ size }) => size > 0);
    const fixed = rounds.reduce((sum, { vehicle }) => sum + vehicle.fixedCost, 0);
    const hasRoom = (dimension: number): boolean =>
      rounds.reduce((sum, { cargo }) => sum + cargo.totals[dimension], 0) <=
      (used - 1) * rules.vehicles.reduce((most, { capacity }) => Math.max(most, capacity[dimension]), 0);
    return (
      used > 1 &&
      fixed > SEARCH.squeeze.fixedCostRatio * (this.plan.cost - fixed) &&
      rules.vehicles[0].capacity.every((_, dimension) => hasRoom(dimension))
    );
  }

  /**
   * Fits in the jobs that are left out, and then those of the smallest round, again and again. A change is accepted
   * if it leaves out fewer jobs, or ones that have been left out less often.
   */
  private *squeeze(): Steps<void> {
    const { plan, budget, step, random } = this;
    if (
      uses(plan.rules.model, 'prizes', 'balance', 'earlier') ||
      plan.unserved.length > Math.min(SEARCH.squeeze.mostJobs, plan.jobs.length / 8)
    )
      return;
    const absences = new Float64Array(plan.rules.stops);
    const weigh = (jobs: readonly number[]): number => jobs.reduce((sum, job) => sum + absences[job], 0);
    let gainedAt = budget.shareSpent;
    while (budget.shareSpent < Math.min(gainedAt + SEARCH.squeeze.patience, SEARCH.squeeze.mostShare)) {
      if (plan.unserved.length === 0) {
        if (!this.wantsFewerRounds()) break;
        const smallest = plan.vehicles.rounds
          .filter(({ size }) => size > 0)
          .reduce((least, round) => (round.size < least.size ? round : least));
        if (smallest.size > SEARCH.squeeze.mostJobs) break;
        plan.remove(smallest, 1, smallest.size, []);
        plan.commit();
        plan.mostRounds = plan.used;
        gainedAt = budget.shareSpent;
      }
      if (!budget.spend()) break;
      if (this.isCheckDue) yield* this.check();
      const [count, weight] = [plan.unserved.length, weigh(plan.unserved)];
      const left = step.squeeze((jobs) => jobs.length >= count && weigh(jobs) > weight);
      const isGain = left && (left.length < count || weigh(left) < weight);
      if (
        left &&
        !plan.hasFaults() &&
        (isGain || plan.priceChange() < drawAllowance(step.usualPrice, random))
      ) {
        plan.commit();
        this.note();
      } else plan.undo();
      for (const job of plan.unserved) absences[job]++;
    }
    plan.mostRounds = Infinity;
    plan.restore(this.best.rounds);
  }

  /** Cools from hot to cold in so many iterations, or by the time that the budget is spent. */
  private *anneal(iterations: number): Steps<void> {
    const { plan, budget, step } = this;
    const from = budget.shareSpent;
    const { isTimed } = plan.rules;
    const isLarge = plan.jobs.length > SEARCH.manyJobs;
    const { hottest, coldest } =
      SEARCH.cooling[isLarge ? (isTimed ? 'manyTimed' : 'many') : isTimed ? 'timed' : 'usual'];
    let temperature = hottest * step.usualPrice;
    let progress = 0;
    for (let done = 0; done < iterations && budget.spend(); done++) {
      if (this.isCheckDue) yield* this.check();
      if (budget.iterations % ITERATIONS_PER_CHECK === 1) {
        const before = progress;
        progress = Math.min(1, Math.max(done / iterations, (budget.shareSpent - from) / (1 - from)));
        temperature = step.usualPrice * temperatureAt(progress, hottest, coldest);
        if (plan.rules.model.balance && before < SEARCH.balance.until && progress >= SEARCH.balance.until)
          plan.restore(this.best.rounds);
        this.steer(progress);
      }
      this.iterate(temperature);
    }
  }

  private iterate(temperature: number): void {
    const { plan, random } = this;
    giveWay();
    const stop = random.pick(plan.jobs);
    const forTails = drawAllowance(temperature, random);
    if (swapTails(plan, stop, this.neighbourhood.neighbours[stop], forTails)) this.decide(true, forTails);
    const allowance = drawAllowance(temperature, random);
    this.decide(this.step.vary(allowance), allowance);
  }

  private decide(isWhole: boolean, allowance: number): void {
    if (isWhole && (this.plan.change() < allowance || this.wanders())) {
      this.plan.commit();
      this.note();
    } else this.plan.undo();
  }

  private wanders(): boolean {
    const { plan } = this;
    const mayWander = plan.jobs.length <= SEARCH.wanderingJobs && plan.unserved.length > 0;
    return mayWander && this.random.fraction() < SEARCH.chances.wander && !plan.hasFaults();
  }

  /** Sets the prices for the next few iterations. */
  private steer(progress: number): void {
    const { plan, usualOverloadPrice: usual } = this;
    const { prices } = plan;
    prices.prizeFactor = 1 + SEARCH.prizeBonus.extra * Math.max(0, 1 - progress / SEARCH.prizeBonus.until);
    // While jobs are left out, overloading would always look like a gain.
    if (usual > 0 && plan.unserved.length === 0) {
      const step =
        1 +
        (SEARCH.overload.step - 1) *
          (plan.overloaded > 0 ? SEARCH.overload.legalShare : SEARCH.overload.legalShare - 1);
      prices.overload =
        prices.overload === Infinity
          ? SEARCH.overload.first * usual
          : Math.max(step * prices.overload, usual / SEARCH.overload.range);
    }
    const longest = plan.rules.model.balance ? (this.best.shortfall?.at(-1) ?? 0) : 0;
    if (longest === 0) return;
    const isLowering = progress < SEARCH.balance.until;
    const weight =
      SEARCH.balance.lastWeight *
      temperatureAt(
        isLowering ? 1 - progress / SEARCH.balance.until : 0,
        1,
        SEARCH.balance.firstWeight / SEARCH.balance.lastWeight,
      );
    prices.target = longest * (isLowering ? this.random.pick(SEARCH.balance.targets) : 1);
    prices.overtime =
      (weight * Math.max(this.best.cost, this.step.usualPrice)) / (longest * Math.max(plan.used, 1));
  }
}
