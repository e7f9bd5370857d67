import { NumberList } from '../core/number-list.js';
import type { Steps } from '../core/steps.js';
import type { Searcher } from '../maps/map-kind.js';
import { DEFAULT_SETTINGS, Outcome, PLACE_NUMBERS, queryOf } from '../maps/query.js';
import { legsOf, orderLazily } from '../solvers/tours/lazy-round.js';
import type { JobKind } from './job-kind.js';
import { writeAnswer } from './route.js';

export interface SmallRoundParameters {
  isReversible: boolean;
}

/** An item is its numbers of stops and of places, its start and end among the places, then the places. */
const HEADER = 4;

/**
 * One vehicle's best round and its legs, in one piece. The result is the order of the stops, then each
 * leg's answer after its length. It is missing if the problem needs a whole table after all.
 */
export const job: JobKind<SmallRoundParameters> =
  ({ isReversible }, searcher) =>
  (input, start) =>
    planRound(searcher, input.slice(start, start + HEADER + PLACE_NUMBERS * input[start + 1]), isReversible);

function* planRound(
  searcher: () => Searcher,
  item: Float64Array,
  isReversible: boolean,
): Steps<Float64Array | undefined> {
  const [stopCount, places, start, end] = item;
  const outcome = new Outcome();
  const answers = new NumberList();
  /** Where the length of each pair's answer stands. */
  const answerAt = new Map<number, number>();
  const measure = (from: number, to: number): Outcome => {
    outcome.clear();
    searcher().route(
      queryOf(DEFAULT_SETTINGS, item, HEADER + PLACE_NUMBERS * from, HEADER + PLACE_NUMBERS * to),
      outcome,
    );
    if (outcome.status !== 'found') outcome.cost = Infinity;
    const position = answers.length;
    answerAt.set(places * from + to, position);
    answers.push(0);
    writeAnswer(outcome, false, false, answers);
    answers.values[position] = answers.length - position - 1;
    return outcome;
  };
  const bounds = searcher().lowerBounds?.(item.subarray(HEADER)) ?? new Float64Array(places ** 2);
  const stops = Array.from({ length: stopCount }, (_, stop) => stop);
  const order = yield* orderLazily({ places, bounds, isReversible, measure }, { start, end, stops });
  if (!order) return undefined;
  const result = new NumberList();
  for (const stop of order) result.push(stop);
  for (const [from, to] of legsOf({ start, end, stops: order })) {
    // Its cost may be known from the way back alone.
    if (!answerAt.has(places * from + to)) yield void measure(from, to);
    const position = answerAt.get(places * from + to) as number;
    result.append(answers.values, position, position + 1 + answers.values[position]);
  }
  return result.copy();
}
