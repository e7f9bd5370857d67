import type { Steps } from '../../../core/steps.js';
import type { StopRule } from '../../budget.js';
import { Distances, NOWHERE } from '../../tsp/distances.js';
import { Rules } from '../evaluator/rules.js';
import { schedulerFor } from '../evaluator/schedule.js';
import { ABOARD, type Fleet, type PlannedRound, type TourModel } from '../model.js';
import { Objective } from '../objective.js';
import { solvePart } from './part.js';

/** A copy of a model, whose deadlines and fleets may be changed. */
export interface RelaxedModel extends TourModel {
  readonly fleets: Fleet[];
  readonly windows?: (readonly number[] | undefined)[];
}

const ITERATIONS_PER_STOP = 30;

/**
 * Orders the goods of a vehicle that cannot deliver them all by the rules, so that as few as can be are late. The
 * deadlines of those move to their new times. The order is legal unless it passes the shift or another limit.
 */
export function* orderLateGoods(
  model: RelaxedModel,
  round: PlannedRound,
  owed: readonly number[],
  rule: StopRule,
): Steps<{ stops: readonly number[]; isLegal: boolean }> {
  const vehicle = model.fleets[round.fleet];
  const distances = new Distances(model.tables[vehicle.table ?? 0].costs);
  const unlimited: Fleet = {
    ...vehicle,
    end: distances.between(vehicle.start, vehicle.end) < Infinity ? vehicle.end : NOWHERE,
    capacity: vehicle.capacity.map(() => Infinity),
    until: Infinity,
    maxStops: Infinity,
    maxDistance: Infinity,
    maxDuration: Infinity,
    maxTravelTime: Infinity,
  };
  let { stops } = round;
  function* order(fleet: Fleet): Steps<readonly number[]> {
    const part = { stops: owed, fleets: [0], rounds: [{ fleet: 0, stops }], changeCost: 0 };
    const iterations = ITERATIONS_PER_STOP * owed.length;
    const search = solvePart({ ...model, fleets: [fleet] }, part, { ...rule, iterations }, 1);
    for (let step = search.next(); ; step = search.next()) {
      if (step.done) return step.value.rounds[0]?.stops ?? [];
      yield;
    }
  }
  function missingFrom(visits: readonly number[]): number[] {
    const served = new Set(visits);
    return owed.filter((stop) => !served.has(stop));
  }

  stops = yield* order(unlimited);
  const late = new Map(missingFrom(stops).map((stop) => [stop, model.latest[stop]]));
  for (const stop of late.keys()) setDeadline(model, stop, Infinity);
  if (late.size > 0) stops = yield* order(unlimited);
  const withinLimits = yield* order(vehicle);
  if (missingFrom(withinLimits).length <= missingFrom(stops).length) stops = withinLimits;

  for (const [stop, deadline] of late) setDeadline(model, stop, deadline);
  for (const { stop, arrival, wait } of schedulerFor(model)(vehicle, stops).visits)
    if (late.has(stop)) setDeadline(model, stop, Math.max(model.latest[stop], arrival + wait));
  model.fleets[round.fleet] = withStowed(model, vehicle, missingFrom(stops));
  const { isLegal } = new Objective(new Rules(model)).judge({ fleet: round.fleet, stops });
  return { stops, isLegal };
}

function setDeadline({ latest, windows }: RelaxedModel, stop: number, deadline: number): void {
  latest[stop] = deadline;
  if (windows?.[stop]) windows[stop] = windows[stop].with(-1, deadline);
}

/** Goods to which there is no way keep their room on board. */
function withStowed(
  { demands, dimensions, aboard }: TourModel,
  vehicle: Fleet,
  stops: readonly number[],
): Fleet {
  const sumOf = (goods: number, dimension: number): number =>
    stops.reduce(
      (sum, stop) => sum + (aboard?.[stop] === goods ? demands[dimensions * stop + dimension] : 0),
      0,
    );
  const { capacity, stowed = [] } = vehicle;
  return {
    ...vehicle,
    capacity: capacity.map((most, dimension) => most - sumOf(ABOARD.shipment, dimension)),
    stowed: [capacity.map((_, dimension) => (stowed[0]?.[dimension] ?? 0) + sumOf(ABOARD.demand, dimension))],
  };
}
