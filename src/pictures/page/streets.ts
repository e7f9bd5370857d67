import type { Id } from '../../core/ids.js';
import type { Plan } from '../../planner/tours/types.js';
import { placesOf } from '../markers.js';
import type { DrawableMap, DrawnRoute } from '../types.js';

/** A part of a round's line that follows one street, by the indexes of its first and last points. */
export interface StreetRun {
  readonly name: string;
  readonly first: number;
  last: number;
}

/** The streets that a round drives along. */
export interface RoundStreets {
  /** The names on each leg, in order. */
  readonly legs: readonly (readonly string[])[];
  readonly runs: readonly StreetRun[];
}

function namerOf(map: DrawableMap | null): (edge: Id) => string | undefined {
  if (map?.kind !== 'graph') return () => undefined;
  const { names, edgeIds, extract } = map.columns;
  if (!extract) return (edge) => (names.length > 0 ? names[edgeIds.indexOf(edge)] : undefined);
  // A bike's path is not among the map's own edges, but every edge's id begins with that of its way.
  const ways = new Map(extract.ways.map(({ id, name }) => [id, name]));
  return (edge) => ways.get(Number.parseInt(String(edge), 10));
}

export function streetsOf(map: DrawableMap | null, { rounds }: Plan<DrawnRoute>): RoundStreets[] {
  const nameOf = namerOf(map);
  return rounds.map((round) => {
    const runs: StreetRun[] = [];
    let start = 0;
    const legs = (round.legs ?? []).map((leg) => {
      const names = ('path' in leg ? (leg.path.edges?.() ?? []) : []).map(nameOf);
      for (const [step, name] of names.entries()) {
        const run = runs.at(-1);
        // A leg's first point repeats the last of the leg before.
        const goesOn = run && run.name === name && run.last >= start + step - (step === 0 ? 1 : 0);
        if (goesOn) run.last = start + step + 1;
        else if (name) runs.push({ name, first: start + step, last: start + step + 1 });
      }
      start += placesOf(leg).length;
      const known = names.filter((name): name is string => Boolean(name));
      return known.filter((name, index) => name !== known[index - 1]);
    });
    return { legs, runs };
  });
}
