import { availableParallelism } from 'node:os';
import { checkFields } from '../core/checks.js';
import { checking, isInputError, messageOf, WayfleetError } from '../core/errors.js';
import { parseMap } from '../formats/by-content.js';
import { mapFrom } from '../formats/maps/any-map.js';
import type { MapTypes } from '../maps/types.js';
import { createPlanner, createPool } from '../node.js';
import type { Planner } from '../planner/planner.js';
import { isSavedMap } from '../planner/saving/signature.js';
import { begin, claimedChunk } from './claims.js';
import { batchesOn } from './lines.js';
import { openLink } from './link.js';
import { PlannerCache } from './planner-cache.js';
import type { LinkOptions, ServeOptions, Server } from './types.js';
import {
  type Chunk,
  type ChunkResult,
  fromPlain,
  KEEP_SECONDS,
  mapKey,
  pack,
  QUEUE_NAME,
  resultKey,
  SERVED_KEY,
  toComplaint,
  unpack,
  workKey,
} from './wire.js';

/** The job of a server that has died goes to another within about 25 s. */
const LOCKS = { lockDuration: 15_000, stalledInterval: 5000, maxStalledCount: 5, runRetryDelay: 1000 };
const HEARTBEAT_MS = 1000;
const SERVED_SECONDS = 10;
const MOST_REMEMBERED_ERRORS = 1000;

/** BullMQ tries again after any error, and would have the same one printed without end. */
function withoutRepeats(onNote: LinkOptions['onNote']): (note: string) => void {
  const said = new Set<string>();
  return (note) => {
    if (said.has(note)) return;
    if (said.size === MOST_REMEMBERED_ERRORS) said.clear();
    said.add(note);
    onNote?.(note);
  };
}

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
  const { bullmq, redis, name, queueOptions } = await openLink(url, { onNote }).catch(async (error) => {
    await pool.close();
    throw error;
  });
  const planners = new PlannerCache();
  const timedJobs = new Set<Promise<unknown>>();

  async function open({ map, expectedTrips }: Chunk): Promise<Planner> {
    const bytes = map === undefined ? undefined : await redis.getBuffer(mapKey(map));
    if (bytes === null) throw new WayfleetError('queue-failed', 'the map has expired');
    const opened = bytes
      ? await (isSavedMap(bytes) ? parseMap(bytes) : unpack<object>(bytes).then(mapFrom))
      : null;
    return createPlanner<MapTypes>(opened, { pool, deterministic: true, expectedTrips, memoryLimit });
  }

  async function answer(id: string, chunk: Chunk): Promise<void> {
    if (!(await begin(redis, id))) return;
    const result = await planners.use(
      `${chunk.map} ${chunk.expectedTrips}`,
      () => open(chunk),
      (planner) => solve(planner, chunk),
    );
    await redis.set(resultKey(id), await pack(result), 'EX', KEEP_SECONDS);
    await redis.del(workKey(id));
  }

  /** A job that nobody waits for any more is dropped. */
  async function run(id: string): Promise<void> {
    const text = await claimedChunk(redis, id);
    if (text === null) return;
    const chunk = fromPlain(JSON.parse(text)) as Chunk;
    if (chunk.options.timeLimitMs === undefined) return answer(id, chunk);
    // A problem with a time limit must not share its worker with another, and may be withdrawn while it waits.
    while (timedJobs.size >= Math.max(workers, 1)) await Promise.race(timedJobs);
    const answered = answer(id, chunk);
    const ended: Promise<unknown> = Promise.allSettled([answered]).then(() => timedJobs.delete(ended));
    timedJobs.add(ended);
    return answered;
  }

  const complain = withoutRepeats(onNote);
  function onError(error: Error): void {
    const isOfConnection = redis.status !== 'ready' || 'syscall' in error;
    if (!isOfConnection) complain(`${name}: ${error.message}`);
  }
  async function beat(): Promise<void> {
    if (redis.status === 'ready') await redis.set(SERVED_KEY, '', 'EX', SERVED_SECONDS).catch(onError);
  }

  const worker = new bullmq.Worker(QUEUE_NAME, ({ id }) => run(id as string), {
    ...queueOptions,
    ...LOCKS,
    // One job more than threads, so that none waits for Redis.
    concurrency: workers + 1,
  });
  worker.on('failed', (_, error) => complain(`a job failed: ${error.message}`));
  worker.on('error', onError);
  await worker.waitUntilReady();
  await beat();
  const heartbeat = setInterval(beat, HEARTBEAT_MS);
  onNote?.(`serving the queue ${QUEUE_NAME} at ${name}`);
  return {
    async close() {
      // Without Redis no job can finish.
      await worker.close(redis.status !== 'ready');
      clearInterval(heartbeat);
      redis.disconnect();
      await pool.close();
    },
  };
}
