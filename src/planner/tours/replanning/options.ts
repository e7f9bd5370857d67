import { checkFinite, checkLimit, checkList, type Fields, isObject } from '../../../core/checks.js';
import { expected, inputError, show } from '../../../core/errors.js';
import { checkId } from '../../../core/ids.js';
import { parseTime } from '../../../core/units.js';
import { isOrder, type ReadRound, readRounds, type Unknown } from '../input/rounds.js';
import type { CheckedProblem } from '../problem.js';

/** Stands for `Infinity`, so that sums of change costs can still be compared. */
const MOST_CHANGE_COST = 1e12;

/** Given rounds, and how far their day has got. */
export interface Replanning {
  readonly rounds: unknown;
  /** What messages call the rounds. */
  readonly field: string;
  /** `-Infinity` if the day has not begun. */
  readonly now: number;
  /** Fleets of one vehicle each. */
  readonly stopped: ReadonlySet<number>;
  readonly changeCost: number | undefined;
}

/** Nothing if the options ask for a plan from scratch. */
export function checkReplanning(problem: CheckedProblem, options: Fields): Replanning | undefined {
  const { initial, now, stopped, changeCost } = options;
  if (initial === undefined && changeCost !== undefined) throw inputError('changeCost needs an initial plan');
  if (initial === undefined && now === undefined && stopped === undefined) return undefined;
  if (initial !== undefined && !isObject(initial)) throw expected('initial', 'a plan', initial);
  return checkDay(problem, initial ? initial.rounds : [], 'initial.rounds', options);
}

export function checkDay(
  problem: CheckedProblem,
  rounds: unknown,
  field: string,
  { now, stopped = [], changeCost }: Fields,
): Replanning {
  const fleets = checkList(stopped, 'stopped', "a list of vehicles' ids").map((id) =>
    stoppedFleet(problem, id),
  );
  if (fleets.length > 0 && now === undefined)
    throw inputError('stopped needs now, the time at which they stopped');
  return {
    rounds,
    field,
    now: now === undefined ? -Infinity : checkFinite(parseTime(now, 'now'), 'now'),
    stopped: new Set(fleets),
    changeCost:
      changeCost === undefined ? undefined : Math.min(checkLimit(changeCost, 'changeCost'), MOST_CHANGE_COST),
  };
}

function stoppedFleet({ vehicleIds, vehicles }: CheckedProblem, id: unknown): number {
  const fleet = vehicleIds.indexOf(checkId(id, 'stopped'));
  if (fleet < 0) throw inputError(`stopped: the problem has no vehicle ${show(id)}`);
  if (vehicles[fleet].count > 1)
    throw inputError(
      `stopped: ${show(id)} stands for ${vehicles[fleet].count} vehicles; give each an id of its own`,
    );
  return fleet;
}

/** The rounds of the vehicles that the problem has. */
export function roundsOf(
  problem: CheckedProblem,
  { rounds, field, now, stopped }: Replanning,
  unknown: Unknown,
): ReadRound[] {
  const all = readRounds(problem, rounds, field, unknown);
  for (const { fleet, visits, fields } of all) {
    const isServed = ({ kind, goods, arrival = Infinity }: (typeof visits)[number]): boolean =>
      kind !== 'pickup' && goods !== undefined && arrival <= now;
    const served = fleet < 0 && visits.find(isServed);
    if (served)
      throw inputError(
        `${field}: the vehicle ${show(fields.vehicle)} is gone, but ${show(served.fields.id)}, which it has served, is not; keep the vehicle and list it in stopped`,
      );
  }
  const known = all.filter(({ fleet }) => fleet >= 0);
  checkIndexes(problem, known);
  return known.map((round) => (stopped.has(round.fleet) ? { ...round, isStopped: true } : round));
}

/** Once a list without ids has lost an entry, its indexes name other orders than they did. */
function checkIndexes(problem: CheckedProblem, rounds: readonly ReadRound[]): void {
  for (const visit of rounds.flatMap(({ visits }) => visits)) {
    const { id } = visit.fields;
    if (visit.goods !== undefined || !isOrder(visit) || !/^\d+$/.test(String(id))) continue;
    const list = visit.kind === 'stop' ? 'stops' : 'shipments';
    if (Array.from((problem.fields[list] ?? []) as Fields[]).some((order) => order.id === undefined))
      throw inputError(
        `initial: ${list}[${id}] is gone, so the indexes of the others may have changed; give the ${list} ids`,
      );
  }
}
