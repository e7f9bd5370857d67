import type { AnyMap } from '../formats/types.js';
import type { MapTypes } from '../maps/types.js';
import { createPlanner } from '../node.js';
import type { Planner } from '../planner/planner.js';
import { type PoolFlags, plannerOptionsOf } from './flags/options.js';
import { saySkippedIndexes } from './output/skipped-indexes.js';

export function openPlanner(
  map: AnyMap | null,
  flags: PoolFlags,
  expectedTrips: number,
): Promise<Planner<MapTypes>> {
  return createPlanner<MapTypes>(map, { ...plannerOptionsOf(flags), expectedTrips });
}

/** An index may be asked for at any time, so only the end of the work shows all that did not fit. */
export function closePlanner(planner: Pick<Planner<MapTypes>, 'stats' | 'close'>): Promise<void> {
  saySkippedIndexes(planner);
  return planner.close();
}
