import { CAN_SHARE_MEMORY } from '../core/arrays.js';
import type { State } from './indexes/life-cycle.js';
import type { Session } from './session.js';
import type { IndexState, IndexStats, Stats } from './types.js';
import type { MapFamily } from './versions/map-family.js';

const PUBLIC_STATES: Partial<Record<State, IndexState>> = {
  repairing: 'stale',
  unrepaired: 'stale',
  outdated: 'stale',
  'backing-off': 'absent',
};

function indexStatsOf(maps: MapFamily): IndexStats[] {
  return maps.stores
    .sort(([first], [second]) => first - second)
    .flatMap(([key, store]) => {
      store.catchUp();
      const unit = maps.base.map.derivation?.unitOf(key) ?? { profile: undefined, size: 1 };
      return store.indexes.slots
        .filter(({ suitsMap }) => suitsMap)
        .map(({ plan, state, editions }) => ({
          name: plan.name,
          ...unit,
          state: PUBLIC_STATES[state] ?? (state as IndexState),
          bytes: editions.heldBytes,
        }));
    });
}

export function statsOf(session: Session, hasThreads: boolean, callerBytes: number): Stats {
  const { scheduler, tally, workers } = session;
  const seats = scheduler.seats.slice(0, workers);
  const age = performance.now() - scheduler.startedAt;
  const requests = [...session.jobs].filter((job) => job.plan.lane !== 'background');
  const maps = session.familyIfAny;
  const indexes = maps && !session.closed.aborted ? indexStatsOf(maps) : [];
  return {
    sharedMemory: CAN_SHARE_MEMORY,
    workers: hasThreads ? workers : 0,
    replacedWorkers: scheduler.replacedWorkers,
    workerUse: hasThreads ? seats.map(({ busyMs }) => busyMs / age) : [],
    queueDepth: requests.reduce((sum, job) => sum + job.unsettled, 0),
    routes: tally.routes,
    expansions: tally.expansions,
    latencyMs: tally.latency(),
    indexes,
    memory: {
      sharedBytes: [...(maps?.ledger.accounts ?? [])].reduce(
        (sum, { sharedBytes }) => sum + sharedBytes,
        maps?.ledger.reservedBytes ?? 0,
      ),
      requestBytes: scheduler.pageStore.bytes,
      scratchBytes: seats.reduce((sum, { scratchBytes }) => sum + scratchBytes, callerBytes),
    },
  };
}
