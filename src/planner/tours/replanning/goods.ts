// Goods are where they are: a vehicle has loaded the demands of the trip that it has set out on.
import { hasAmount } from '../../../solvers/vrp/evaluator/rules.js';
import type { CheckedProblem } from '../problem.js';
import type { Undelivered } from '../types.js';
import { countReached } from './progress.js';
import type { TimedRound, TimedVisit } from './times.js';

export interface Goods {
  /** The call at which its order ends, whoever takes it there. */
  readonly goods: number;
  /** The call at which this vehicle would deliver it. */
  readonly stop: number | undefined;
}

export interface Cargo {
  /** What the vehicle has on board for the problem's orders, beside those of the visits that it has got to. */
  readonly aboard: readonly Goods[];
  /** What it has carried on earlier trips without delivering it, and what it carries for orders that are gone. */
  readonly spare: readonly Undelivered[];
  /** How many reloads it has got to. */
  readonly trip: number;
}

export function partsOf(amount: unknown): number[] {
  return [amount].flat().map((part) => (Number.isFinite(part) ? Number(part) : 0));
}

export function amountOf(parts: readonly number[]): number | number[] {
  return parts.length > 1 ? [...parts] : (parts[0] ?? 0);
}

/** `isHome` says that its round has ended, so that the demands that it did not deliver are unloaded. */
export function cargoOf(problem: CheckedProblem, round: TimedRound, now: number, isHome: boolean): Cargo {
  const reached = round.visits.slice(0, countReached(round, now));
  const isReload = ({ kind }: TimedVisit): boolean => kind === 'reload';
  const trip = reached.filter(isReload).length;
  const [aboard, spare]: [Goods[], Undelivered[]] = [[], []];
  for (const entry of round.undelivered) {
    const stop = problem.stopIds.indexOf(entry.id);
    if (entry.trip === trip && !isHome && stop >= 0) aboard.push({ goods: stop, stop });
    else spare.push(entry);
  }
  const shipments = new Map<string, TimedVisit>();
  for (const visit of reached) {
    if (visit.kind === 'pickup') shipments.set(String(visit.fields.id), visit);
    if (visit.kind === 'delivery') shipments.delete(String(visit.fields.id));
  }
  for (const { goods, stop } of shipments.values())
    if (goods !== undefined) aboard.push({ goods, stop: stop === undefined ? stop : stop + 1 });
  let isLoaded = !reached.some((visit) => isReload(visit) && visit.departure > now);
  for (let index = reached.length; index < round.visits.length; index++) {
    const visit = round.visits[index];
    const { kind, goods, fields } = visit;
    isLoaded &&= !isReload(visit);
    const isCarried = kind === 'stop' ? isLoaded : kind === 'delivery' && shipments.has(String(fields.id));
    if (!isCarried) continue;
    if (goods === undefined) {
      const parts = amountFor(visit, round.visits[index - 1]);
      if (parts.some((part) => part > 0))
        spare.push({ id: fields.id as string, amount: amountOf(parts), trip });
    } else if (kind === 'stop' && hasAmount(problem.model, 'demands', goods))
      aboard.push({ goods, stop: goods });
  }
  return { aboard, spare, trip };
}

/** The amount of an order that is gone is known only from the loads that its round states. */
function amountFor({ kind, fields }: TimedVisit, before: TimedVisit | undefined): number[] {
  const [more, less] =
    kind === 'stop' ? [fields.load, before?.fields.load] : [before?.fields.carrying, fields.carrying];
  return partsOf(more).map((part, dimension) => Math.max(0, part - (partsOf(less)[dimension] ?? 0)));
}
