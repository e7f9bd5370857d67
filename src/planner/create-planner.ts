import { checkBoolean, checkFields, checkLimit, isObject } from '../core/checks.js';
import { checking, conflict, expected, messageOf, show, WayfleetError } from '../core/errors.js';
import type { IndexFinder, LiveMap } from '../maps/map-kind.js';
import { DEFAULT_SETTINGS } from '../maps/query.js';
import type { MapTypes, PlannerMap } from '../maps/types.js';
import type { Platform } from '../pool/protocol.js';
import { MemoryLedger } from './indexes/memory-ledger.js';
import { MemoryPlan } from './indexes/memory-plan.js';
import { hostFor, Pool, type PoolOptions, workerCount } from './pool.js';
import type { PlannerParts } from './route-planner.js';
import { SyncRoutes } from './routes/sync-routes.js';
import { Session } from './session.js';
import { MapFamily } from './versions/map-family.js';

/** The options of `createPlanner`. */
export interface PlannerOptions extends PoolOptions {
  /** From `createPool`, to share threads with other planners. */
  pool?: Pool | undefined;
  /** Bytes for the map, its indexes and the workers' scratch. By default 2 GiB, or what the map needs. */
  memoryLimit?: number | undefined;
  /** Makes the choice among equally cheap paths independent of timing and of the number of workers. */
  deterministic?: boolean | undefined;
  /** About how many trips it will answer. Indexes that would not pay are skipped, and the rest need no earning. */
  expectedTrips?: number | undefined;
}

const FIELDS = ['workers', 'workerUrl', 'pool', 'memoryLimit', 'deterministic', 'expectedTrips'];

interface Rules {
  pool: Pool | undefined;
  host: Platform;
  workers: number;
  memoryLimit: number | undefined;
  deterministic: boolean;
  expectedTrips: number | undefined;
}

function readOptions(options: unknown, host: Platform): Rules {
  const { workers, workerUrl, pool, memoryLimit, deterministic, expectedTrips } = checkFields(
    options,
    FIELDS,
  );
  if (pool !== undefined && !(pool instanceof Pool)) throw expected('pool', 'a pool from createPool()', pool);
  if (pool && workers !== undefined) throw conflict('workers', 'pool');
  if (pool && workerUrl !== undefined) throw conflict('workerUrl', 'pool');
  return {
    pool,
    host: pool?.host ?? hostFor(workerUrl, host),
    workers: pool?.workers ?? workerCount(workers, host),
    memoryLimit:
      memoryLimit === undefined || memoryLimit === null ? undefined : checkLimit(memoryLimit, 'memoryLimit'),
    deterministic: checkBoolean(deterministic ?? false, 'deterministic'),
    expectedTrips:
      expectedTrips === undefined || expectedTrips === null
        ? undefined
        : checkLimit(expectedTrips, 'expectedTrips'),
  };
}

/** @internal */
export async function openPlanner<Types extends MapTypes>(
  host: Platform,
  map: PlannerMap<Types> | null,
  options: PlannerOptions,
): Promise<PlannerParts<Types>> {
  const rules = checking('invalid-option', 'createPlanner', () => readOptions(options, host));
  if (map !== null && !(isObject(map) && typeof map.open === 'function')) {
    const message = `createPlanner: expected a map from grid(), graph() or plane(), or null, got ${show(map)}`;
    throw new WayfleetError('invalid-map', message);
  }
  const model = map as { open(memoryLimit?: number): LiveMap<Types>; findIndexes?: IndexFinder } | null;
  const live = model?.open(rules.memoryLimit);
  // Without threads, the calling one is the only worker.
  const seats = { ...rules, workers: Math.max(rules.workers, 1) };
  const memory = live && checking('invalid-option', 'createPlanner', () => new MemoryPlan(live, seats));
  const { workers } = memory ?? seats;
  const pool = rules.pool ?? new Pool(rules.host, { workers: Math.min(workers, rules.workers) });
  const session = new Session<Types>(pool.scheduler, workers, rules.deterministic);
  const syncRoutes = map && live && memory ? new SyncRoutes(session, map.kind, live, memory) : undefined;
  const loading = syncRoutes && rules.host.loadEngine().then((engine) => syncRoutes.load(engine));
  const [loaded] = await Promise.allSettled([loading, pool.scheduler.ready]);
  // This throws if the workers could not start.
  session.checkOpen();
  if (loaded.status === 'rejected') {
    if (!rules.pool) await pool.close();
    const cause = loaded.reason;
    throw new WayfleetError('worker-failed', `the search code could not load: ${messageOf(cause)}`, {
      cause,
    });
  }
  if (map && live && memory) {
    const ledger = new MemoryLedger(live, memory);
    session.maps = new MapFamily(
      {
        session,
        kind: map.kind,
        ledger,
        expectedTrips: rules.expectedTrips,
        findIndexes: model?.findIndexes,
      },
      live,
    );
    session.store.indexes.request(DEFAULT_SETTINGS, 'presumed');
  }
  return { session, pool, ownsPool: !rules.pool, syncRoutes };
}
