import { createPlanner, type Planner, type PlannerMap, type PlannerOptions } from 'wayfleet';
import { checkCosts, costOf, type Query, tripsOf } from './inputs.js';
import { checked, median, timed } from './measure.js';

/** One `planner.routes` call over the queries, with every cost checked. */
export function routesRun(planner: Planner, queries: Query[], options = {}): () => unknown {
  const trips = tripsOf(queries);
  return checked(
    () => planner.routes(trips, options),
    (routes) => checkCosts(queries, routes.map(costOf)),
  );
}

export async function preparedPlanner(
  map: PlannerMap,
  options: PlannerOptions = { workers: 1 },
): Promise<Planner> {
  const planner = await createPlanner(map, options);
  await planner.prepared();
  return planner;
}

/** The median time that one newly started worker takes to build the indexes. */
export async function preparationMs(map: PlannerMap, repeats = 3): Promise<number> {
  const samples: number[] = [];
  while (samples.length < repeats) {
    const planner = await createPlanner(map, { workers: 1 });
    samples.push((await timed(() => planner.prepared()))[0]);
    await planner.close();
  }
  return median(samples);
}
