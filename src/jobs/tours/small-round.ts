import type { Steps } from '../../core/steps.js';
import { NumberList } from '../../core/structures/number-list.js';
import type { Searcher } from '../../maps/map-kind.js';
import { DEFAULT_SETTINGS, Outcome, PLACE_NUMBERS, queryOf } from '../../maps/query.js';
import { legsOf, orderLazily } from '../../solvers/tsp/lazy-round.js';
import type { JobKind } from '../job-kind.js';
import { writeAnswer } from '../route.js';

export interface SmallRoundParameters {
  isReversible: boolean;
}

/** An item is its numbers of stops and of places, its start and end among the places, then the places. */
const HEADER = 4;

/**
 * One vehicle's best round and its legs, in one piece. The result is the order of the stops, then each
 * leg's answer after its length. It is missing if the problem needs a whole table after all.
 */
export const job: JobKind<SmallRoundParameters> = ({ isReversible }, searcher) => {
  const planner = new RoundPlanner(searcher, isReversible);
  return (input, start) =>
    planner.plan(input.slice(start, start + HEADER + PLACE_NUMBERS * input[start + 1]));
};

/** Its scratch serves one item after another. */
class RoundPlanner {
  private readonly searcher: () => Searcher;
  private readonly isReversible: boolean;
  private readonly outcome: Outcome = new Outcome();
  private readonly answers: NumberList = new NumberList();
  private readonly result: NumberList = new NumberList();
  private readonly scratch: NumberList = new NumberList();

  constructor(searcher: () => Searcher, isReversible: boolean) {
    this.searcher = searcher;
    this.isReversible = isReversible;
  }

  *plan(item: Float64Array): Steps<Float64Array | undefined> {
    const { answers, result, isReversible } = this;
    const [stopCount, places, start, end] = Array.from(item.subarray(0, HEADER), (number) => number | 0);
    /** Where each measured leg's answer begins. */
    const answerAt = new Map<number, number>();
    const measure = (from: number, to: number): Outcome => {
      answerAt.set(places * from + to, answers.length);
      return this.route(item, from, to);
    };
    answers.length = result.length = 0;
    const bounds = this.searcher().lowerBounds?.(item.subarray(HEADER));
    if (!bounds) return undefined;
    const trek = { start, end, stops: Array.from({ length: stopCount }, (_, stop) => stop) };
    const stops = yield* orderLazily({ places, bounds, isReversible, measure }, trek, this.scratch);
    if (!stops) return undefined;
    for (const stop of stops) result.push(stop);
    for (const [from, to] of legsOf({ start, end, stops })) {
      // Its cost may be known from the way back alone.
      if (!answerAt.has(places * from + to)) yield void measure(from, to);
      const position = answerAt.get(places * from + to) as number;
      result.append(answers.values, position, position + 1 + answers.values[position]);
    }
    return result.copy();
  }

  /** Adds the leg's answer, after its length. */
  private route(item: Float64Array, from: number, to: number): Outcome {
    const { outcome, answers } = this;
    outcome.clear();
    this.searcher().route(
      queryOf(DEFAULT_SETTINGS, item, HEADER + PLACE_NUMBERS * from, HEADER + PLACE_NUMBERS * to),
      outcome,
    );
    if (outcome.status !== 'found') outcome.cost = Infinity;
    const position = answers.length;
    answers.push(0);
    writeAnswer(outcome, false, false, answers);
    answers.values[position] = answers.length - position - 1;
    return outcome;
  }
}
