import { Option } from 'commander';
import { batchesOn } from '../cluster/lines.js';
import type { Cluster } from '../cluster/types.js';
import type { AnyMap } from '../formats/types.js';
import { closeBeforeExit } from './early-exit.js';
import type { PoolFlags } from './flags/options.js';
import { closePlanner, openPlanner } from './open-planner.js';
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
  const planner = await openPlanner(map, flags, expectedTrips);
  // A time limit is for the search, not for building the map's indexes.
  await planner.prepared();
  // A batch may be long, so this is worth knowing before it ends.
  saySkippedIndexes(planner);
  return { ...batchesOn(planner), close: () => closePlanner(planner) };
}
