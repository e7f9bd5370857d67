import { giveWay } from '../../core/give-way.js';
import { type PlannedRound, RELOAD, type Solution, withSlack } from './model.js';
import type { Objective } from './objective.js';

/** Moves are tried until the evaluator has looked at this many positions. */
const MOST_WORK = 2e6;

/** Puts the stops of one address in a row, wherever that breaks no rule and costs no more. */
export function gatherAddresses(objective: Objective, solution: Solution): Solution {
  const { rules, changeCost } = objective;
  const { addresses, balance } = rules.model;
  if (!addresses) return solution;
  const rounds = solution.rounds.map((round) => ({
    ...round,
    stops: round.stops.filter((stop) => stop >= RELOAD),
  }));
  const longest = balance ? withSlack(solution.shortfall?.at(-1) ?? 0) : Infinity;
  const lastWork = rules.work + MOST_WORK;
  function priceOf(planned: PlannedRound): number {
    const { isLegal, cost, moved, duration } = objective.judge(planned);
    return isLegal && duration <= longest ? cost + changeCost * moved : Infinity;
  }
  const prices = rounds.map(priceOf);
  function change(changes: ReadonlyMap<number, number[]>): boolean {
    giveWay();
    const priced = [...changes].map(([index, stops]) => ({
      index,
      stops,
      price: priceOf({ ...rounds[index], stops }),
    }));
    const before = priced.reduce((sum, { index }) => sum + prices[index], 0);
    if (!(priced.reduce((sum, { price }) => sum + price, 0) <= withSlack(before))) return false;
    for (const { index, stops, price } of priced) [rounds[index].stops, prices[index]] = [stops, price];
    return true;
  }
  /** The ends of shipments keep their order among each other, so only other stops move. */
  const mayMove = (stop: number): boolean => stop >= 0 && rules.partnerOf(stop) < 0;

  // As a rule every stop can join the first of its address, which takes one trial for a whole round.
  for (const [index, { stops }] of rounds.entries()) {
    const groups = new Map<number, number[]>();
    for (const [position, stop] of stops.entries()) {
      const key = mayMove(stop) ? addresses[stop] : -1 - position;
      if (!groups.get(key)?.push(stop)) groups.set(key, [stop]);
    }
    change(new Map([[index, [...groups.values()].flat()]]));
  }

  /** Moves the stops of one call to just before or after those of another. */
  function join(call: Call, host: Call): boolean {
    if (!call.stops.every(mayMove) || rules.work > lastWork) return false;
    const without = (index: number): number[] =>
      rounds[index].stops.filter((stop) => !call.stops.includes(stop));
    const others = without(host.round);
    return [others.indexOf(host.stops.at(-1) as number) + 1, others.indexOf(host.stops[0])].some(
      (position) => {
        const changes = new Map([[call.round, without(call.round)]]);
        return change(changes.set(host.round, others.toSpliced(position, 0, ...call.stops)));
      },
    );
  }
  for (const calls of callsOf(rounds, addresses)) {
    const kept: Call[] = [];
    for (const call of calls) {
      if (rules.work > lastWork) break;
      const host = kept.find((other) => join(call, other) || join(other, call));
      if (!host) kept.push(call);
      else {
        const both = new Set([...host.stops, ...call.stops]);
        if (!rounds[host.round].stops.includes(call.stops[0])) host.round = call.round;
        host.stops = rounds[host.round].stops.filter((stop) => both.has(stop));
      }
    }
  }
  return objective.solutionOf(
    rounds.filter((round) => objective.judge(round).isUsed),
    solution.exact,
  );
}

/** Stops of one address that a round serves in a row. */
interface Call {
  round: number;
  stops: number[];
}

/** For each address that is called at more than once, its calls. */
function callsOf(rounds: readonly PlannedRound[], addresses: Int32Array): Call[][] {
  const byAddress = new Map<number, Call[]>();
  for (const [round, { stops }] of rounds.entries())
    for (const [position, stop] of stops.entries()) {
      if (stop < 0) continue;
      const calls = byAddress.get(addresses[stop]) ?? [];
      byAddress.set(addresses[stop], calls);
      if (addresses[stops[position - 1]] === addresses[stop]) calls[calls.length - 1].stops.push(stop);
      else calls.push({ round, stops: [stop] });
    }
  return [...byAddress.values()].filter((calls) => calls.length > 1);
}
