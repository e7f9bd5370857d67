import { onTestFinished } from 'vitest';
import { runToEnd } from '../../dist/src/core/steps.js';
import { job as repairJob } from '../../dist/src/jobs/indexes/repair-index.js';
import { readChanges } from '../../dist/src/maps/index-definition.js';
import { MemoryLedger } from '../../dist/src/planner/indexes/memory-ledger.js';
import { MapStore } from '../../dist/src/planner/versions/map-store.js';

const CELLS = 100;
export const COPY_BYTES = 8 * CELLS;
export const PLANNED_BYTES = 2 * COPY_BYTES;
export const REPAIRABLE_BYTES = PLANNED_BYTES + COPY_BYTES;
export const settled = () => new Promise(setImmediate);

/** The real store and repair job, over an index that mirrors a row of costs. Jobs run when the test says so. */
export async function mirrorStore({
  indexBytes = Infinity,
  deterministic = false,
  expectedTrips,
  earnedAfter,
  suits = true,
} = {}) {
  const costs = new Float64Array(CELLS).fill(1);
  const waiting = [];
  const counts = { builds: 0, repairs: 0, replays: 0 };
  const plan = {
    name: 'mirror',
    bytes: PLANNED_BYTES,
    paybackTrips: 100,
    earnedAfter,
    spoiledBy: () => true,
    repair: { rewrites: ['mirror'], mostChanges: 50 },
  };
  const searcher = {
    *repairIndex(_, { data, changes, touch }) {
      for (const { key, before, after } of changes) {
        // Not idempotent, so that a write left by a dead worker shows.
        data.mirror[key] += after - before;
        touch('mirror', key, key + 1);
        yield 'wrote';
      }
      return changes.every(({ after }) => after > 0);
    },
  };
  const session = {
    scheduler: { share: () => 1, forget() {} },
    deterministic,
    isQuiet: true,
    runOne(work) {
      const { release } = work.version.store.hold(work.version);
      return new Promise((resolve, reject) => {
        waiting.push({ ...work, resolve, costs: costs.slice() });
        work.signal.addEventListener('abort', reject);
      }).finally(release);
    },
  };
  const map = {
    fixed: {},
    arrays: {},
    facts: () => ({}),
    indexes: () => [plan],
    indexesFor: () => ['mirror'],
  };
  const ledger = new MemoryLedger(map, {
    indexBytes,
    cacheBytes: 0,
    workers: 1,
    isDeterministic: deterministic,
  });
  const store = new MapStore({ session, kind: 'row', ledger, expectedTrips }, map);
  onTestFinished(() => store.close());
  async function work({ dies = false } = {}) {
    for (const { kind, parameters, resolve, costs, signal } of waiting.splice(0)) {
      if (signal.aborted) continue;
      if (kind === 'buildIndex') {
        counts.builds++;
        resolve(suits ? { order: new Float64Array(CELLS), mirror: costs } : {});
        continue;
      }
      counts.repairs++;
      if (parameters.copy.behind) counts.replays++;
      const attempt = () => repairJob(parameters, () => searcher)();
      if (dies) for (const step of attempt()) if (step === 'wrote') break;
      resolve(runToEnd(attempt()));
    }
    await settled();
  }
  store.indexes.request({}, 'presumed');
  /** The version that a trip would get. */
  function ask() {
    store.indexes.request({});
    return store.current();
  }
  await work();
  return {
    store,
    ask,
    state: () => store.indexes.slots[0].state,
    counts,
    work,
    costs,
    paint: (cell, cost) =>
      store.edit((journal) => {
        journal.noteCost(cell, costs[cell], cost);
        costs[cell] = cost;
      }),
  };
}

/** The costs that each finished index of a version stands for. */
export function readings(version) {
  return version.offers
    .filter(({ edition }) => edition.resource)
    .map(({ edition, changes = [] }) => {
      const costs = edition.arrays.mirror.slice();
      for (const { key, before, after } of readChanges(changes)) costs[key] += after - before;
      return costs;
    });
}
