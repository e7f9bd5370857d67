import type { Random } from '../../../core/random.js';
import type { Round } from '../evaluator/round.js';
import { RELOAD } from '../model.js';
import { dropReloads, swapVehicles } from './exchanges.js';
import type { FleetPlan } from './fleet-plan.js';
import type { Neighbourhood } from './neighbourhood.js';

const MEAN_REMOVED = 10;
const LONGEST_STRING = 8;
/** Of a usual round. Where rounds are short, a little from each of many finds more than most of a few. */
const LONGEST_SHARE = 0.5;
/** A string this long may still be a whole round. */
const SHORT_STRING = 3;
/** A round is emptied only if it has no more visits than this. */
const MOST_EMPTIED = 100;
const MOST_UNSUITED = 2;
/** How often a string spares a run of stops in its middle. */
const SPLIT_CHANCE = 0.5;
const NEW_RELOAD_CHANCE = 0.1;
const TIDY_CHANCE = 0.7;

/** The ways to take jobs out of a plan. Each adds them to `waiting`. */
export class Ruin {
  private readonly plan: FleetPlan;
  private readonly random: Random;
  private readonly neighbours: Neighbourhood['neighbours'];

  constructor(plan: FleetPlan, { neighbours }: Neighbourhood, random: Random) {
    this.plan = plan;
    this.neighbours = neighbours;
    this.random = random;
  }

  /** Takes one string from each of a few rounds, those of `seed` and of its nearest neighbours. */
  removeStrings(seed: number, waiting: number[]): void {
    const { plan, random } = this;
    const meanStops =
      ((plan.jobs.length - plan.unserved.length) * plan.rules.stops) /
      plan.jobs.length /
      Math.max(plan.used, 1);
    const share = Math.max(LONGEST_SHARE * meanStops, Math.min(meanStops, SHORT_STRING), 1);
    const longest = Math.min(share, LONGEST_STRING);
    // Both the count and the lengths are uniform, so this removes `MEAN_REMOVED` stops on average.
    let strings = 1 + Math.floor(random.fraction() * ((4 * MEAN_REMOVED) / (1 + longest) - 1));
    const neighbours = this.neighbours[seed];
    for (let index = -1; index < neighbours.length && strings > 0; index++) {
      const stop = index < 0 ? seed : neighbours[index];
      const round = plan.roundOf[stop];
      if (!round || plan.isTouched(round)) continue;
      this.removeString(round, plan.positionOf[stop], longest, waiting);
      strings--;
    }
  }

  empty(round: Round | undefined, waiting: number[]): void {
    if (round && round.size <= MOST_EMPTIED) this.plan.remove(round, 1, round.size, waiting);
  }

  /** Moves a ruined round to another vehicle, and takes out what does not suit that one. */
  changeVehicle(waiting: number[]): void {
    const { plan, random } = this;
    const { vehicles, touched } = plan;
    if (touched.length === 0) return;
    const round = random.pick(touched);
    const choice = random.below(3);
    const other =
      choice === 0 ? vehicles.anyIdle(random) : random.pick(choice === 1 ? touched : vehicles.rounds);
    if (!other || !this.maySuit(round, other) || !this.maySuit(other, round)) return;
    if (!swapVehicles(plan, round, other)) return;
    for (const changed of [round, other]) {
      while (changed.size > 0 && (changed.cargo.overload > 0 || changed.faults > 0)) {
        const position = random.between(1, changed.size);
        plan.remove(changed, position, Math.min(position + 1, changed.size), waiting);
        if (waiting.length > MOST_EMPTIED || changed.served < changed.size) return;
      }
    }
  }

  /** Whether the other's vehicle has the skills for all but a few of a round's stops. */
  private maySuit({ places, size }: Round, { vehicle }: Round): boolean {
    const { rules } = this.plan;
    let unsuited = 0;
    for (let position = 1; position <= size && unsuited <= MOST_UNSUITED; position++)
      if (rules.skillsLacking(vehicle, places[position]) > 0) unsuited++;
    return unsuited <= MOST_UNSUITED;
  }

  private removeString(round: Round, position: number, longest: number, waiting: number[]): void {
    const { plan, random } = this;
    const { size } = round;
    const count = 1 + Math.floor(random.fraction() * Math.min(size, longest));
    const spared =
      count > 1 && count < size && random.fraction() < SPLIT_CHANCE ? random.between(1, size - count) : 0;
    const length = count + spared;
    const first = random.between(Math.max(1, position - length + 1), Math.min(position, size - length + 1));
    const gap = first + (spared > 0 ? random.between(1, count - 1) : 0);
    plan.remove(round, first, first + length - 1, waiting, gap, gap + spared);
    if (!round.vehicle.reload) return;
    if (random.fraction() < TIDY_CHANCE) dropReloads(plan, round);
    if (round.served > 0 && random.fraction() < NEW_RELOAD_CHANCE)
      round.assign(round.slice().toSpliced(random.between(0, round.size), 0, RELOAD));
  }
}
