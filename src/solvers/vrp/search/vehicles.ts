import type { Random } from '../../../core/random.js';
import { Round } from '../evaluator/round.js';
import type { Rules, Vehicle } from '../evaluator/rules.js';
import type { PlannedRound } from '../model.js';

/** Vehicles that may stay idle, and differ in nothing but their names. */
export interface Kind {
  readonly vehicle: Vehicle;
  readonly fleets: number[];
  readonly rounds: Round[];
  /** The round that was last found idle. */
  spare: Round | undefined;
}

/** Hands out vehicles. A round is made for one only when all that are like it are in use. */
export class Vehicles {
  /** Those of the earlier plan come first, in its order. */
  readonly rounds: Round[] = [];
  readonly kinds: Kind[];
  private readonly rules: Rules;
  private readonly unmade: number[];

  constructor(rules: Rules) {
    this.rules = rules;
    this.unmade = rules.vehicles.map(({ count }) => count);
    const kinds = new Map<string, Kind>();
    const kindOf = rules.vehicles.map((vehicle) => {
      if (vehicle.underWay && vehicle.underWay.finish === undefined) return undefined;
      const key = JSON.stringify({ ...vehicle, driving: 0, fleet: 0, count: 0, skills: [...vehicle.skills] });
      const kind = kinds.get(key) ?? { vehicle, fleets: [], rounds: [], spare: undefined };
      kinds.set(key, kind);
      kind.fleets.push(vehicle.fleet);
      return kind;
    });
    // The order in which vehicles are listed also numbers their places, and neither should steer a search.
    const rankOf = ({ vehicle: { start, end, skills: _, reload, driving, ...rest } }: Kind): string =>
      JSON.stringify([
        driving.costs.between(start, 0),
        driving.costs.between(0, end),
        { ...rest, fleet: 0, count: 0 },
        rules.model.fleets[rest.fleet].skills?.length ?? 0,
        reload?.service,
      ]);
    const ranks = new Map([...kinds.values()].map((kind) => [rankOf(kind) + kind.vehicle.fleet, kind]));
    this.kinds = [...ranks.keys()].sort().map((rank) => ranks.get(rank) as Kind);
    for (const [index, { fleet }] of rules.model.earlier?.rounds.entries() ?? [])
      this.make(kindOf[fleet], fleet, index);
  }

  idle(kind: Kind): Round | undefined {
    const { rounds, fleets, spare } = kind;
    if (spare?.size === 0) return spare;
    for (let index = rounds.length - 1; index >= 0; index--) {
      if (rounds[index].size > 0) continue;
      kind.spare = rounds[index];
      return kind.spare;
    }
    while (fleets.length > 0 && this.unmade[fleets[0]] <= 0) fleets.shift();
    return fleets.length > 0 ? this.make(kind, fleets[0], -1) : undefined;
  }

  anyIdle(random: Random): Round | undefined {
    return this.kinds.length > 0 ? this.idle(random.pick(this.kinds)) : undefined;
  }

  /** Gives the rounds the visits that they had in a plan that they once made. */
  restore(planned: readonly PlannedRound[]): void {
    const free: Round[][] = this.rules.vehicles.map(() => []);
    for (const round of this.rounds) {
      round.assign([]);
      if (round.earlier < 0) free[round.vehicle.fleet].push(round);
    }
    for (const { fleet, stops, earlier } of planned)
      (earlier === undefined ? free[fleet].pop() : this.rounds[earlier])?.assign(stops);
  }

  private make(kind: Kind | undefined, fleet: number, earlier: number): Round {
    const round = new Round(this.rules);
    round.become(this.rules.vehicles[fleet], earlier);
    round.assign([]);
    this.unmade[fleet]--;
    this.rounds.push(round);
    kind?.rounds.push(round);
    return round;
  }
}
