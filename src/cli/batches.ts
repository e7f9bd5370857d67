import { Option } from 'commander';
import { batchesOn } from '../cluster/lines.js';
import type { Cluster } from '../cluster/types.js';
import type { AnyMap } from '../formats/types.js';
import type { MapTypes } from '../maps/types.js';
import { createPlanner } from '../node.js';
import { closeBeforeExit } from './early-exit.js';
import { type PoolFlags, plannerOptionsOf } from './flags/options.js';
import { saySkippedIndexes } from './output/skipped-indexes.js';
import { say } from './output/terminal.js';

export interface BatchFlags extends PoolFlags {
  queue?: string;
}

export function queueOption(): Option {
  return new Option('--queue <url>', 'send the work to a Redis queue, such as redis://host:6379');
}

/** On this machine's threads, or on the queue. */
export async function openBatches(
  map: AnyMap | null,
  flags: BatchFlags,
  expectedTrips: number,
): Promise<Cluster> {
  if (flags.queue !== undefined) {
    const { createCluster } = await import('../cluster/sender.js');
    const cluster = await createCluster(map, flags.queue, { expectedTrips, onNote: say });
    return { ...cluster, close: closeBeforeExit(cluster.close) };
  }
  const planner = await createPlanner<MapTypes>(map, { ...plannerOptionsOf(flags), expectedTrips });
  // A time limit is for the search, not for building the map's indexes.
  await planner.prepared();
  saySkippedIndexes(planner);
  const close = (): Promise<void> => {
    saySkippedIndexes(planner);
    return planner.close();
  };
  return { ...batchesOn(planner), close };
}
