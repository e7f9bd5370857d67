import { availableParallelism } from 'node:os';
import { checkFields } from '../core/checks.js';
import { checking, isInputError, messageOf, WayfleetError } from '../core/errors.js';
import { mapFrom } from '../formats/any-map.js';
import type { MapTypes } from '../maps/map-kind.js';
import { createPlanner, createPool } from '../node.js';
import type { Planner } from '../planner/planner.js';
import { batchesOn } from './lines.js';
import { type LinkOptions, openLink } from './link.js';
import { PlannerCache } from './planner-cache.js';
import {
  type Chunk,
  type ChunkResult,
  fromPlain,
  KEEP_SECONDS,
  mapKey,
  pack,
  QUEUE_NAME,
  resultKey,
  toComplaint,
  unpack,
} from './wire.js';

export interface ServeOptions extends LinkOptions {
  /** Every core by default. */
  workers?: number | undefined;
  /** Bytes for each prepared map, as for `createPlanner`. */
  memoryLimit?: number | undefined;
}

export interface Server {
  /** Takes no more jobs, and resolves when those in hand are finished. */
  close(): Promise<void>;
}

/** The job of a server that has died goes to another within about 25 s. */
const LOCKS = { lockDuration: 15_000, stalledInterval: 5000, maxStalledCount: 5, runRetryDelay: 1000 };

/** Bad input is a result. Any other failure throws, so that the job is tried again. */
async function solve(planner: Planner, { kind, items, options }: Chunk): Promise<ChunkResult> {
  const lines: ChunkResult['lines'] = [];
  await planner.prepared();
  try {
    // Not as an array, which would be checked whole and would spread one problem over several workers.
    for await (const line of batchesOn(planner)[kind](items.values() as never, options as never)) {
      if (line.error && !isInputError(line.error))
        throw new WayfleetError('worker-failed', messageOf(line.error));
      lines.push(isInputError(line.error) ? { ...line, error: toComplaint(line.error, true) } : line);
    }
    return { lines };
  } catch (error) {
    if (!isInputError(error)) throw error;
    return { lines, complaint: toComplaint(error, error.index !== undefined) };
  }
}

/** Serves the queue at `url`. All the searching is on a pool, so this thread stays free to renew its locks. */
export async function serve(url: string, options: ServeOptions = {}): Promise<Server> {
  checking('invalid-option', 'serve', () => checkFields(options, ['workers', 'memoryLimit', 'onNote']));
  const { workers = availableParallelism(), memoryLimit, onNote } = options;
  const pool = createPool({ workers });
  const { bullmq, redis, name } = await openLink(url, { onNote }).catch(async (error) => {
    await pool.close();
    throw error;
  });
  const planners = new PlannerCache();
  const timedJobs = new Set<Promise<unknown>>();

  async function open({ map, expectedTrips }: Chunk): Promise<Planner> {
    const bytes = map === undefined ? undefined : await redis.getBuffer(mapKey(map));
    if (bytes === null) throw new WayfleetError('queue-failed', 'the map has expired');
    const opened = bytes ? mapFrom(await unpack<object>(bytes)) : null;
    return createPlanner<MapTypes>(opened, { pool, deterministic: true, expectedTrips, memoryLimit });
  }

  async function run(chunk: Chunk): Promise<ChunkResult> {
    const isTimed = chunk.options.timeLimitMs !== undefined;
    // A problem with a time limit must not share its worker with another.
    while (isTimed && timedJobs.size >= workers) await Promise.race(timedJobs);
    const result = planners.use(
      `${chunk.map} ${chunk.expectedTrips}`,
      () => open(chunk),
      (planner) => solve(planner, chunk),
    );
    if (isTimed) {
      const ended: Promise<unknown> = Promise.allSettled([result]).then(() => timedJobs.delete(ended));
      timedJobs.add(ended);
    }
    return result;
  }

  const worker = new bullmq.Worker<string>(
    QUEUE_NAME,
    async ({ id, data }) => {
      const result = await run(fromPlain(JSON.parse(data)) as Chunk);
      await redis.set(resultKey(id as string), await pack(result), 'EX', KEEP_SECONDS);
    },
    // One job more than threads, so that none waits for Redis.
    { connection: redis, concurrency: workers + 1, ...LOCKS },
  );
  worker.on('failed', (_, error) => onNote?.(`a job failed: ${error.message}`));
  worker.on('error', (error) => {
    const isOfConnection = redis.status !== 'ready' || 'syscall' in error;
    if (!isOfConnection) onNote?.(`${name}: ${error.message}`);
  });
  await worker.waitUntilReady();
  onNote?.(`serving the queue ${QUEUE_NAME} at ${name}`);
  return {
    async close() {
      // Without Redis no job can finish.
      await worker.close(redis.status !== 'ready');
      redis.disconnect();
      await pool.close();
    },
  };
}
