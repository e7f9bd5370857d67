import type { Steps } from '../../../core/steps.js';
import type { StopRule } from '../../budget.js';
import { Rules } from '../evaluator/rules.js';
import {
  ABOARD,
  type EarlierPlan,
  type Fleet,
  type PlannedRound,
  type Solution,
  type TourModel,
} from '../model.js';
import { Objective } from '../objective.js';
import { legalPartOf } from '../search/resume.js';
import { orderLateGoods, type RelaxedModel } from './late-goods.js';
import { mapSolutions, solvePart } from './part.js';

/** What is left of a day. */
export interface Remainder extends EarlierPlan {
  /** The stops that are still to be served, in rising order. */
  readonly stops: readonly number[];
  /** For each of the model's stops, the fleet that has its goods aboard, or -1. */
  readonly carriers: Int32Array;
}

/** Plans the rest of a day. Goods that are aboard are delivered wherever there is a way, late if need be. */
export function* replan(
  given: TourModel,
  remainder: Remainder,
  rule: StopRule,
  seed: number,
): Steps<Solution> {
  const model = withGoodsAboard(given, remainder);
  const objective = new Objective(new Rules(model));
  const halfway = { iterations: Infinity, deadline: (Date.now() + rule.deadline) / 2 };
  const [rounds, settled]: PlannedRound[][] = [[], []];
  for (const [earlier, { fleet, stops }] of remainder.rounds.entries()) {
    const isOwed = (stop: number): boolean => remainder.carriers[stop] === fleet;
    const owed = remainder.stops.filter(isOwed);
    const isSound = (round: PlannedRound): boolean =>
      objective.judge(round).isLegal && round.stops.filter(isOwed).length === owed.length;
    if (!model.fleets[fleet].underWay || isSound(legalPartOf(objective, { fleet, stops }))) {
      rounds.push({ fleet, stops, earlier });
      continue;
    }
    const late = yield* orderLateGoods(model, { fleet, stops }, owed, halfway);
    const others = stops.filter((stop) => !isOwed(stop));
    // A vehicle that passes its shift or another limit with its goods alone gets nothing more.
    if (late.isLegal) rounds.push({ fleet, stops: [...late.stops, ...others], earlier });
    else settled.push({ fleet, stops: late.stops, earlier });
  }
  const isSettled = new Set(settled.map(({ fleet }) => fleet));
  const part = {
    stops: remainder.stops.filter((stop) => !isSettled.has(remainder.carriers[stop])),
    fleets: [...model.fleets.keys()].filter(
      (fleet) => model.fleets[fleet].count > 0 && !isSettled.has(fleet),
    ),
    rounds,
    changeCost: remainder.changeCost,
  };
  if (part.fleets.length === 0) return { cost: 0, exact: false, rounds: settled };
  return yield* mapSolutions(solvePart(model, part, rule, seed), (solution) => ({
    ...solution,
    rounds: [
      ...solution.rounds.map((round) => ({ ...round, earlier: rounds[round.earlier ?? -1]?.earlier })),
      ...settled,
    ],
  }));
}

/** Goods that are aboard outrank all else, and need a skill that only their vehicle has. */
function withGoodsAboard(model: TourModel, { stops, carriers }: Remainder): RelaxedModel {
  const known = [...(model.skills ?? []), ...model.fleets.map(({ skills }) => skills)];
  const firstSkill = known.reduce(
    (next, skills = []) => Math.max(next, ...skills.map((skill) => skill + 1)),
    0,
  );
  const priorities = model.priorities?.slice() ?? new Float64Array(model.stops);
  const ranks = [...new Set(priorities)].sort((first, second) => first - second);
  const rankOf = new Map(ranks.map((priority, rank) => [priority, rank]));
  for (const [stop, priority] of priorities.entries())
    priorities[stop] = (rankOf.get(priority) as number) + (carriers[stop] < 0 ? 0 : ranks.length);
  const skills = Array.from(carriers, (fleet, stop) =>
    fleet < 0 ? model.skills?.[stop] : [firstSkill + fleet],
  );
  const aboard = new Uint8Array(model.stops);
  for (const stop of stops)
    if (carriers[stop] >= 0)
      aboard[stop] = (model.partners?.[stop] ?? -1) < 0 ? ABOARD.demand : ABOARD.shipment;
  return {
    ...model,
    fleets: model.fleets.map((fleet, index) =>
      fleet.underWay
        ? { ...withBreaksAhead(fleet), skills: [...(fleet.skills ?? []), firstSkill + index] }
        : fleet,
    ),
    latest: model.latest.slice(),
    windows: model.windows?.slice(),
    partners: model.partners?.map((partner, stop) => (aboard[stop] ? -1 : partner)),
    prizes: model.prizes?.map((prize, stop) => (aboard[stop] ? Infinity : prize)),
    priorities,
    skills,
    aboard,
  };
}

/** A break that is overdue is taken as soon as it can be. */
function withBreaksAhead(fleet: Fleet): Fleet {
  const { departure = 0 } = fleet.underWay ?? {};
  let free = fleet.from;
  const breaks = fleet.breaks?.map((rest) => {
    if (rest.closes <= departure) return rest;
    const closes = Math.max(rest.closes, free);
    free = Math.max(free, rest.opens) + rest.duration;
    return { ...rest, closes };
  });
  return { ...fleet, breaks };
}
