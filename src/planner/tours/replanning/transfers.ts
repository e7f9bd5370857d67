import type { CheckedCall } from '../input/orders.js';
import type { GivenPlace } from '../input/reading.js';
import { type CheckedProblem, withCalls } from '../problem.js';
import { cargoOf } from './goods.js';
import { countReached } from './progress.js';
import type { TimedRound } from './times.js';

/** The problem with a shipment for each order on board a stopped vehicle, from the last place that it reached. */
export function withTransfers(
  problem: CheckedProblem,
  stopped: readonly TimedRound[],
  now: number,
): CheckedProblem {
  const { calls, places, vehicles } = problem;
  function lastPlaceOf(round: TimedRound, others: readonly TimedRound[]): GivenPlace {
    const { start, reload } = vehicles[round.fleet];
    const reached = round.visits.slice(0, countReached(round, now));
    const last = reached.findLast(
      ({ kind, stop, goods }) => kind !== 'break' && (stop ?? goods) !== undefined,
    );
    if (!last) return places[start];
    if (last.kind === 'reload') return places[reload?.place ?? start];
    const source = others.find(({ fleet }) => fleet === last.from);
    if (!source) return places[(last.stop ?? last.goods) as number];
    return lastPlaceOf(
      source,
      others.filter((other) => other !== source),
    );
  }
  const added = stopped.flatMap((round) => {
    const { at, within, field } = lastPlaceOf(round, stopped);
    return cargoOf(problem, round, now, false).aboard.flatMap(({ goods }): CheckedCall[] => [
      {
        ...calls[goods],
        ...{ at, within, field },
        kind: 'pickup',
        transfer: { fleet: round.fleet, goods },
        service: 0,
        windows: [[0, Infinity]],
        unloaded: undefined,
        loaded: calls[goods].unloaded,
      },
      { ...calls[goods], kind: 'delivery', prize: undefined },
    ]);
  });
  return added.length > 0 ? withCalls(problem, added) : problem;
}
