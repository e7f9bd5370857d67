import type { Steps } from '../../../core/steps.js';
import type { StopRule } from '../../budget.js';
import { type CostSource, NOWHERE } from '../../tsp/distances.js';
import type { EarlierPlan, Solution, TourModel } from '../model.js';
import { solveTour } from '../solve.js';

/** Some of a model's stops and fleets, each in rising order, and the rounds to start from. */
export interface Part extends EarlierPlan {
  readonly stops: readonly number[];
  readonly fleets: readonly number[];
}

/** Solves a part as a problem of its own. Its solutions have the whole model's numbers. */
export function* solvePart(model: TourModel, part: Part, rule: StopRule, seed: number): Steps<Solution> {
  return yield* mapSolutions(solveTour(modelOf(model, part), rule, seed), (solution) => ({
    ...solution,
    rounds: solution.rounds.map((round) => ({
      ...round,
      fleet: part.fleets[round.fleet],
      stops: round.stops.map((stop) => (stop < 0 ? stop : part.stops[stop])),
    })),
  }));
}

/** Changes the solutions that a search yields, and the one that it returns. */
export function* mapSolutions(
  search: Steps<Solution>,
  change: (solution: Solution) => Solution,
): Steps<Solution> {
  for (;;) {
    const { done, value } = search.next();
    if (done) return change(value);
    yield value && change(value as Solution);
  }
}

function modelOf(model: TourModel, { stops, fleets, rounds, changeCost }: Part): TourModel {
  const { dimensions, pickups, partners, windows, skills, priorities, prizes, aboard } = model;
  const numbers = new Int32Array(model.stops).fill(-1);
  for (const [number, stop] of stops.entries()) numbers[stop] = number;
  const depots = new Map<number, number>();
  function depotOf(place: number): number {
    if (place !== NOWHERE && !depots.has(place)) depots.set(place, stops.length + depots.size);
    return depots.get(place) ?? NOWHERE;
  }
  const ownFleets = fleets.map((fleet) => {
    const { start, end, reload } = model.fleets[fleet];
    return {
      ...model.fleets[fleet],
      start: depotOf(start),
      end: depotOf(end),
      ...(reload && { reload: { ...reload, place: depotOf(reload.place) } }),
    };
  });
  const places = [...stops, ...depots.keys()];
  const column = (values: Float64Array): Float64Array => select(values, stops, 1);
  return {
    ...model,
    stops: stops.length,
    fleets: ownFleets,
    tables: model.tables.map(({ costs, durations, lengths }) => ({
      costs: costsBetween(costs, places),
      durations: durations && costsBetween(durations, places),
      lengths: lengths && costsBetween(lengths, places),
    })),
    demands: select(model.demands, stops, dimensions),
    pickups: pickups && select(pickups, stops, dimensions),
    services: column(model.services),
    setups: model.setups && column(model.setups),
    addresses: model.addresses && Int32Array.from(places, (place) => model.addresses?.[place] as number),
    earliest: column(model.earliest),
    latest: column(model.latest),
    priorities: priorities && column(priorities),
    prizes: prizes && column(prizes),
    partners: partners && Int32Array.from(stops, (stop) => numbers[partners[stop]] ?? -1),
    windows: windows && stops.map((stop) => windows[stop]),
    skills: skills && stops.map((stop) => skills[stop]),
    aboard: aboard && Uint8Array.from(stops, (stop) => aboard[stop]),
    earlier: {
      changeCost,
      rounds: rounds.map((round) => ({
        fleet: fleets.indexOf(round.fleet),
        stops: round.stops.flatMap((stop) => (stop < 0 ? stop : numbers[stop] < 0 ? [] : numbers[stop])),
      })),
    },
  };
}

/** Some rows of a table that has `width` numbers in each. */
function select(table: Float64Array, rows: readonly number[], width: number): Float64Array {
  return new Float64Array(rows.length * width).map(
    (_, index) => table[width * rows[Math.floor(index / width)] + (index % width)],
  );
}

function costsBetween(source: CostSource, places: readonly number[]): CostSource {
  const { length } = places;
  if ('points' in source) return { ...source, places: length, points: select(source.points, places, 2) };
  const whole = (source as { matrix: Float64Array }).matrix;
  const matrix = new Float64Array(length * length);
  for (let from = 0; from < length; from++)
    for (let to = 0; to < length; to++)
      matrix[length * from + to] = whole[source.places * places[from] + places[to]];
  return { places: length, matrix };
}
