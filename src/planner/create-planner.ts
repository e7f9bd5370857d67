import { bytesOf } from '../core/arrays.js';
import { checkBoolean, checkFields, checkLimit, isObject } from '../core/checks.js';
import { checking, conflict, expected, show, WayfleetError } from '../core/errors.js';
import type { MapTypes, PlannerMap } from '../maps/map-kind.js';
import type { Host } from '../pool/protocol.js';
import { MapStore } from './map-store.js';
import { Planner } from './planner.js';
import { Pool, type PoolOptions, workerCount } from './pool.js';
import { Session } from './session.js';

export interface PlannerOptions extends PoolOptions {
  /** From `createPool`, to share threads with other planners. */
  pool?: Pool;
  /** Bytes for the map, its indexes and the workers' scratch. 2 GiB by default. */
  memoryLimit?: number;
  /** Makes the choice among equally cheap paths independent of timing and of the number of workers. */
  deterministic?: boolean;
  /** If the planner will answer only about this many trips, indexes that would not pay are skipped. */
  expectedTrips?: number;
}

const FIELDS = ['workers', 'pool', 'memoryLimit', 'deterministic', 'expectedTrips'];
const DEFAULT_MEMORY_LIMIT = 2 ** 31;

function readOptions(options: unknown, host: Host): Required<Omit<PlannerOptions, 'pool'>> & { pool?: Pool } {
  const { workers, pool, memoryLimit, deterministic, expectedTrips } = checkFields(options, FIELDS);
  if (pool !== undefined && !(pool instanceof Pool)) throw expected('pool', 'a pool from createPool()', pool);
  if (pool && workers !== undefined) throw conflict('workers', 'pool');
  return {
    pool,
    workers: pool?.workers ?? workerCount(workers, host),
    memoryLimit: checkLimit(memoryLimit ?? DEFAULT_MEMORY_LIMIT, 'memoryLimit'),
    deterministic: checkBoolean(deterministic ?? false, 'deterministic'),
    expectedTrips: checkLimit(expectedTrips ?? Infinity, 'expectedTrips'),
  };
}

export async function createPlannerOn<Types extends MapTypes>(
  host: Host,
  map: PlannerMap<Types> | null,
  options: PlannerOptions,
): Promise<Planner<Types>> {
  const rules = checking('invalid-option', 'createPlanner', () => readOptions(options, host));
  if (map !== null && !(isObject(map) && typeof map.open === 'function')) {
    const message = `createPlanner: expected a map from grid(), graph() or plane(), or null, got ${show(map)}`;
    throw new WayfleetError('invalid-map', message);
  }
  const live = map?.open();
  // The map is held twice: where edits land, and where workers read. Scratch may take half of the rest.
  const room = rules.memoryLimit - (live ? bytesOf(live.fixed) + 2 * bytesOf(live.arrays) : 0);
  const fitting = live ? Math.floor(room / 2 / Math.max(live.scratchBytes, 1)) : Infinity;
  const workers = Math.max(1, Math.min(rules.workers, fitting));
  const pool = rules.pool ?? new Pool(host, { workers });
  const session = new Session<Types>(pool.scheduler, workers, rules.deterministic);
  await pool.scheduler.ready;
  session.checkOpen();
  if (map && live) {
    // Leaving room for every worker that might fit keeps the choice of indexes the same for any worker count.
    const scratch = (rules.deterministic ? Math.max(1, fitting) : workers) * live.scratchBytes;
    session.store = new MapStore(session, map.kind, live, { ...rules, budget: room - scratch });
    void session.store.shelf.prepare();
  }
  return new Planner(session, rules.pool ? undefined : pool);
}
