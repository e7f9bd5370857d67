import type { Random } from '../../../core/random.js';
import type { Round } from '../evaluator/round.js';
import { RELOAD } from '../model.js';
import { dropReloads, swapVehicles } from './exchanges.js';
import type { FleetPlan } from './fleet-plan.js';
import type { Neighbourhood } from './neighbourhood.js';
import { SEARCH } from './settings.js';

/** The ways to take jobs out of a plan. Each adds them to `waiting`. */
export class Ruin {
  private readonly plan: FleetPlan;
  private readonly random: Random;
  /** A bit for each trip of a round that has lost a string. */
  private readonly ruinedTrips: Map<Round, number> = new Map();
  private readonly neighbours: Neighbourhood['neighbours'];

  constructor(plan: FleetPlan, { neighbours }: Neighbourhood, random: Random) {
    this.plan = plan;
    this.neighbours = neighbours;
    this.random = random;
  }

  /** Takes one string from each of a few trips, those of `seed` and of its nearest neighbours. */
  removeStrings(seed: number, waiting: number[]): void {
    const { plan, random } = this;
    const meanStops =
      ((plan.jobs.length - plan.unserved.length) * plan.rules.stops) /
      plan.jobs.length /
      Math.max(plan.used, 1);
    const share = Math.max(
      SEARCH.strings.longestShare * meanStops,
      Math.min(meanStops, SEARCH.strings.short),
      1,
    );
    const longest = Math.min(share, SEARCH.strings.longest);
    // Both the count and the lengths are uniform, so this removes `meanRemoved` stops on average.
    let strings = 1 + Math.floor(random.fraction() * ((4 * SEARCH.strings.meanRemoved) / (1 + longest) - 1));
    const neighbours = this.neighbours[seed];
    for (let index = -1; index < neighbours.length && strings > 0; index++) {
      const stop = index < 0 ? seed : neighbours[index];
      const round = plan.roundOf[stop];
      if (!round) continue;
      const isTouched = plan.isTouched(round);
      if (isTouched && round.served === round.size) continue;
      const position = isTouched ? round.places.indexOf(stop) : plan.positionOf[stop];
      if (round.vehicle.reload) {
        let trip = 0;
        for (let before = 1; before < position; before++)
          if (round.places[before] >= plan.rules.stops) trip++;
        if (!isTouched) this.ruinedTrips.set(round, 0);
        const ruined = this.ruinedTrips.get(round) ?? 0;
        if (ruined & (1 << trip)) continue;
        this.ruinedTrips.set(round, ruined | (1 << trip));
      }
      this.removeString(round, position, longest, waiting);
      strings--;
    }
    for (const round of plan.touched) {
      if (!round.vehicle.reload) continue;
      if (random.fraction() < SEARCH.chances.dropReloads) dropReloads(plan, round);
      if (round.served > 0 && random.fraction() < SEARCH.chances.newReload)
        round.assign(round.slice().toSpliced(random.between(0, round.size), 0, RELOAD));
    }
  }

  empty(round: Round | undefined, waiting: number[]): void {
    if (round && round.size <= SEARCH.emptying.mostVisits) this.plan.remove(round, 1, round.size, waiting);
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
        if (waiting.length > SEARCH.emptying.mostVisits || changed.served < changed.size) return;
      }
    }
  }

  /** Whether the other's vehicle has the skills for all but a few of a round's stops. */
  private maySuit({ places, size }: Round, { vehicle }: Round): boolean {
    const { rules } = this.plan;
    let unsuited = 0;
    for (let position = 1; position <= size && unsuited <= SEARCH.emptying.mostUnsuited; position++)
      if (rules.skillsLacking(vehicle, places[position]) > 0) unsuited++;
    return unsuited <= SEARCH.emptying.mostUnsuited;
  }

  private removeString(round: Round, position: number, longest: number, waiting: number[]): void {
    const { plan, random } = this;
    const { size } = round;
    const count = 1 + Math.floor(random.fraction() * Math.min(size, longest));
    const spared =
      count > 1 && count < size && random.fraction() < SEARCH.chances.splitString
        ? random.between(1, size - count)
        : 0;
    const length = count + spared;
    const first = random.between(Math.max(1, position - length + 1), Math.min(position, size - length + 1));
    const gap = first + (spared > 0 ? random.between(1, count - 1) : 0);
    plan.remove(round, first, first + length - 1, waiting, gap, gap + spared);
  }
}
