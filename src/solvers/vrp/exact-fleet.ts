import type { Steps } from '../../core/steps.js';
import type { Budget } from '../budget.js';
import type { Vehicle } from './evaluator/rules.js';
import {
  type Feature,
  hasOneVehicle,
  isBetter,
  MOST_EXACT_STOPS,
  ORDER_FEATURES,
  type PlannedRound,
  RELOAD,
  type Solution,
  type TourModel,
  uses,
  usesOnly,
  withSlack,
} from './model.js';
import type { Objective } from './objective.js';

const SUBSETS_PER_STEP = 16;
/** So many shares take as long to weigh as one label. */
const SHARES_PER_LABEL = 8;
/** With these, a way through some stops that is no dearer and no later than another is as good as it. */
const DOMINANCE_FEATURES: readonly Feature[] = [
  ...ORDER_FEATURES,
  'windows',
  'skills',
  'prizes',
  'maxStops',
  'durations',
];
/** With these too, every order is tried. */
const FEATURES: readonly Feature[] = [
  ...DOMINANCE_FEATURES,
  'pickups',
  'partners',
  'maxDistance',
  'maxDuration',
  'maxTravelTime',
  'costPerLength',
  'costPerTime',
  'balance',
];
const MOST_STOPS_IN_EVERY_ORDER = 7;
/** Where legs are missing, so many stops are tried too, until the work of so many labels is done. */
const SPARSE = { stops: 12, work: 150_000, workWithBreaks: 50_000 };

/** The beginning of a round, as a chain back from its last stop. */
interface Label {
  /** A stop, or the place of the start or a reload. */
  readonly stop: number;
  readonly cost: number;
  readonly leaves: number;
  /** The first dimension of the demands since the start or the last reload. */
  readonly delivered: number;
  readonly before: Label | undefined;
}

/** A round, or a plan as a chain back from its last round. `longest` is 0 unless rounds are to be balanced. */
interface Share {
  readonly cost: number;
  readonly longest: number;
  readonly round?: PlannedRound;
  readonly before?: Share;
}

export function canShareOutExactly(model: TourModel, stops: number): boolean {
  return usesOnly(model, DOMINANCE_FEATURES)
    ? stops <= MOST_EXACT_STOPS[hasOneVehicle(model) ? 'round' : 'fleet']
    : usesOnly(model, FEATURES) && stops <= MOST_STOPS_IN_EVERY_ORDER;
}

/** Counts work, and says whether there has been too much. */
type Meter = (work: number) => boolean;

/**
 * Missing legs hinder a search that changes a plan bit by bit, but they leave few orders to try. Nothing if no leg is
 * missing, or there prove to be too many orders.
 */
export function* shareOutSparse(
  objective: Objective,
  stops: readonly number[],
  budget: Budget,
): Steps<Solution | undefined> {
  const { model, vehicles } = objective.rules;
  if (stops.length > SPARSE.stops || !usesOnly(model, [...FEATURES, 'breaks', 'reload'])) return undefined;
  const isMissing = (from: number, to: number): boolean =>
    from !== to && vehicles.some(({ driving }) => !driving.hasLeg(from, to));
  if (!stops.some((from) => stops.some((to) => isMissing(from, to)))) return undefined;
  let left = uses(model, 'breaks') ? SPARSE.workWithBreaks : SPARSE.work;
  return yield* shareOutExactly(objective, stops, (work) => {
    left -= work;
    return left < 0 || budget.isLate;
  });
}

/** The best plan for a few stops: the best rounds for every subset, then the best way to share them out. */
export function* shareOutExactly(
  objective: Objective,
  stops: readonly number[],
  isSpent: Meter = () => false,
): Steps<Solution | undefined> {
  let plans: Share[][] = Array.from({ length: 1 << stops.length }, () => []);
  plans[0].push({ cost: 0, longest: 0 });
  for (const vehicle of objective.rules.vehicles) {
    const rounds = yield* bestRounds(objective, vehicle, stops, isSpent);
    if (!rounds) return undefined;
    for (let count = 0; count < Math.min(vehicle.count, stops.length); count++) {
      const earlier = plans;
      plans = earlier.map((shares) => [...shares]);
      for (const [served, befores] of earlier.entries()) {
        if (served % SUBSETS_PER_STEP === 1) yield;
        const rest = (plans.length - 1) ^ served;
        if (isSpent((befores.length * 2 ** sizeOf(rest)) / SHARES_PER_LABEL)) return undefined;
        for (const before of befores) {
          // Counting down, with only the bits of `rest` kept, visits each subset of the stops that are left.
          for (let part = rest; part !== 0; part = (part - 1) & rest)
            for (const { cost, longest, round } of rounds[part])
              keep(
                plans[served | part],
                { cost: before.cost + cost, longest: Math.max(before.longest, longest), round, before },
                isNoWorse,
              );
        }
      }
    }
  }
  // A vehicle finishes as early as it can. Leaving after a break or for later windows might take it less time.
  const { model } = objective.rules;
  const isExact =
    !uses(model, 'breaks') && !(uses(model, 'windows') && uses(model, 'balance', 'costPerTime'));
  let best: Solution | undefined;
  for (const plan of plans.flat()) {
    const solution = objective.solutionOf(roundsOf(plan), isExact);
    if (isBetter(solution, best)) best = solution;
  }
  return best;
}

function sizeOf(subset: number): number {
  return subset === 0 ? 0 : 1 + sizeOf(subset & (subset - 1));
}

function roundsOf({ round, before }: Share): PlannedRound[] {
  return round && before ? [...roundsOf(before), round] : [];
}

function stopsOf(label: Label, stopCount: number): number[] {
  const stops: number[] = [];
  for (let last = label; last.before; last = last.before)
    stops.push(last.stop < stopCount ? last.stop : RELOAD);
  return stops.reverse();
}

/** Each subset's best rounds. Labels only rule out what is late, too much or beaten: the evaluator judges the rest. */
function* bestRounds(
  objective: Objective,
  vehicle: Vehicle,
  stops: readonly number[],
  isSpent: Meter,
): Steps<Share[][] | undefined> {
  const { rules } = objective;
  const { model } = rules;
  const { driving } = vehicle;
  const { costs } = driving;
  const hasDominance = usesOnly(model, DOMINANCE_FEATURES);
  const until = withSlack(vehicle.until);
  const room = withSlack(vehicle.capacity[0] ?? Infinity);
  /** For each stop, the bit of its shipment's other end. */
  const partners = stops.map((stop) =>
    rules.partnerOf(stop) < 0 ? 0 : 1 << stops.indexOf(rules.partnerOf(stop)),
  );
  const rounds: Share[][] = [[]];
  const labels: Label[][] = [
    withReloads([{ stop: vehicle.start, cost: 0, leaves: vehicle.from, delivered: 0, before: undefined }]),
  ];
  function withReloads(ways: Label[]): Label[] {
    if (!vehicle.reload) return ways;
    const { place, service } = vehicle.reload;
    return ways.flatMap((before) => {
      const leg = costs.between(before.stop, place);
      const leaves = before.leaves + driving.timeOf(before.stop, place, leg) + service;
      if (leg + leaves === Infinity || leaves > until) return [before];
      return [before, { stop: place, cost: before.cost + leg, leaves, delivered: 0, before }];
    });
  }
  function waysTo(stop: number, befores: readonly Label[]): Label[] {
    const front: Label[] = [];
    const demand =
      model.dimensions > 0 && rules.partnerOf(stop) < 0 ? model.demands[model.dimensions * stop] : 0;
    for (const before of befores) {
      const delivered = before.delivered + demand;
      if (delivered > room) continue;
      const leg = costs.between(before.stop, stop);
      const begins = rules.beginAt(stop, before.leaves + driving.timeOf(before.stop, stop, leg));
      const leaves = rules.isTimed ? begins + rules.stayAt(vehicle, before.stop, stop) : 0;
      if (leg + begins === Infinity || begins > withSlack(rules.latest[stop]) || leaves > until) continue;
      const label = { stop, cost: before.cost + leg, leaves, delivered, before };
      if (hasDominance) keep(front, label, isNoLater);
      else front.push(label);
    }
    return front;
  }
  const travelOf = ({ stop, cost }: Label): number => cost + costs.between(stop, vehicle.end);
  for (let subset = 1; subset < 1 << stops.length; subset++) {
    if (subset % SUBSETS_PER_STEP === 1) yield;
    const direct: Label[] = [];
    let isWhole = true;
    for (const [index, stop] of stops.entries()) {
      if (!(subset & (1 << index))) continue;
      if (partners[index] & ~subset) isWhole = false;
      if (rules.skillsLacking(vehicle, rules.jobOf(stop)) > 0) continue;
      if (rules.jobOf(stop) !== stop && !(partners[index] & subset)) continue;
      for (const label of waysTo(stop, labels[subset ^ (1 << index)])) direct.push(label);
    }
    const ways = withReloads(direct);
    if (isSpent(ways.length)) return undefined;
    labels.push(ways);
    rounds.push([]);
    let least = Infinity;
    for (const label of isWhole ? ways : []) {
      if (travelOf(label) >= least) continue;
      const planned = { fleet: vehicle.fleet, stops: stopsOf(label, rules.stops) };
      const round = objective.judge(planned);
      if (round.isLegal) {
        keep(
          rounds[subset],
          { cost: round.cost, longest: model.balance ? round.duration : 0, round: planned },
          isNoWorse,
        );
        if (hasDominance) least = travelOf(label);
      } else if (rules.hasPlainLoads && round.cargo.overload > 0) {
        // No order of these stops fits, and nor will more.
        labels[subset] = [];
        break;
      }
    }
  }
  return rounds;
}

const isNoLater = (label: Label, than: Label): boolean =>
  label.cost <= than.cost && label.leaves <= than.leaves;
const isNoWorse = (share: Share, than: Share): boolean =>
  share.cost <= than.cost && share.longest <= than.longest;

/** Adds an entry unless another is as good, and drops those that it is as good as. */
function keep<Entry>(front: Entry[], entry: Entry, isAsGood: (entry: Entry, than: Entry) => boolean): void {
  for (const other of front) if (isAsGood(other, entry)) return;
  let kept = 0;
  for (const other of front) if (!isAsGood(entry, other)) front[kept++] = other;
  front[kept++] = entry;
  if (kept < front.length) front.length = kept;
}
