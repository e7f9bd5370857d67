import { PLACE_NUMBERS, queryOf, type Settings } from '../maps/query.js';
import type { JobKind } from './job-kind.js';

export interface MatrixParameters {
  settings: Readonly<Settings>;
  /** Room for one source, then the targets. */
  places: Float64Array;
}

/** An item is a source, and its answer is that row of the table. */
export const job: JobKind<MatrixParameters> = ({ settings, places }, searcher) => {
  const query = queryOf(settings, places, 0, PLACE_NUMBERS, places.length / PLACE_NUMBERS - 1);
  return (input, start, output) => {
    places.set(input.subarray(start, start + PLACE_NUMBERS));
    searcher().costs(query, output);
    return undefined;
  };
};
