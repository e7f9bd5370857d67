import { setTimeout } from 'node:timers/promises';
import type { Queue } from 'bullmq';
import { messageOf, WayfleetError } from '../core/errors.js';
import type { Link, LinkOptions } from './link.js';
import { hashOf, KEEP_SECONDS, mapKey, QUEUE_NAME, resultKey } from './wire.js';

export interface PackedMap {
  readonly hash: string;
  readonly bytes: Buffer;
}

/** A job whose result has not come yet. */
interface Errand {
  readonly id: string;
  /** As JSON. */
  readonly chunk: string;
  readonly map: PackedMap | undefined;
  /** The errand is dropped once this is aborted. */
  readonly signal: AbortSignal;
  readonly onResult: (bytes: Buffer) => void;
  readonly onFailure: (error: unknown) => void;
  isPosted: boolean;
  /** The first failure that it finds may be left from an earlier sender. */
  hasFailed: boolean;
}

const POLL_MS = 25;
const REVIEW_MS = 2000;
const JOB_OPTIONS = {
  attempts: 3,
  // Longer than a review takes to come round and put back a map that has gone.
  backoff: { type: 'fixed', delay: 1.5 * REVIEW_MS },
  removeOnComplete: true,
  removeOnFail: { age: KEEP_SECONDS, count: 1000 },
};

/**
 * Posts jobs and fetches their results. It asks for results by their keys and listens for no events,
 * so there is nothing to miss while it or Redis is down. Whatever Redis has forgotten it posts again.
 */
export class Dispatcher {
  private readonly link: Link;
  private readonly queue: Queue;
  private readonly onNote: LinkOptions['onNote'];
  private readonly errands: Set<Errand> = new Set();
  private isPolling = false;
  private isUnserved = false;

  constructor(link: Link, onNote: LinkOptions['onNote']) {
    this.link = link;
    this.onNote = onNote;
    this.queue = new link.bullmq.Queue(QUEUE_NAME, {
      connection: link.redis,
      defaultJobOptions: JOB_OPTIONS,
      streams: { events: { maxLen: 100 } },
    });
    // The link reports connection errors, and commands reject with the rest.
    this.queue.on('error', () => {});
  }

  send(chunk: string, errand: Pick<Errand, 'map' | 'signal' | 'onResult' | 'onFailure'>): void {
    this.errands.add({ ...errand, id: `job-${hashOf(chunk)}`, chunk, isPosted: false, hasFailed: false });
    if (!this.isPolling) void this.poll();
  }

  async close(): Promise<void> {
    this.errands.clear();
    await this.queue.close();
    this.link.redis.disconnect();
  }

  private async poll(): Promise<void> {
    this.isPolling = true;
    try {
      for (let reviewedAt = Date.now(); this.errands.size > 0; await setTimeout(POLL_MS)) {
        const unposted = [...this.errands].filter(({ isPosted }) => !isPosted);
        await this.collect();
        await this.post(unposted.filter((errand) => this.errands.has(errand)));
        if (Date.now() - reviewedAt < REVIEW_MS) continue;
        await this.review();
        reviewedAt = Date.now();
      }
    } catch (error) {
      for (const errand of this.errands)
        this.fail(errand, 'queue-failed', `${this.link.name}: ${messageOf(error)}`);
    }
    this.isPolling = false;
  }

  private async collect(): Promise<void> {
    const errands = [...this.errands];
    if (errands.length === 0) return;
    const results = await this.link.redis.mgetBuffer(errands.map(({ id }) => resultKey(id)));
    for (const [index, errand] of errands.entries()) {
      const result = results[index];
      if (result || errand.signal.aborted) this.errands.delete(errand);
      if (result) errand.onResult(result);
    }
  }

  /** BullMQ ignores a job whose id it already has. */
  private async post(errands: Errand[]): Promise<void> {
    if (errands.length === 0) return;
    const { redis } = this.link;
    for (const map of new Set(errands.map((errand) => errand.map))) {
      if (map && !(await redis.expire(mapKey(map.hash), KEEP_SECONDS)))
        await redis.set(mapKey(map.hash), map.bytes, 'EX', KEEP_SECONDS);
    }
    await this.queue.addBulk(
      errands.map(({ id, chunk }) => ({ name: 'chunk', data: chunk, opts: { jobId: id } })),
    );
    for (const errand of errands) errand.isPosted = true;
  }

  private async review(): Promise<void> {
    const errands = [...this.errands];
    const states = await Promise.all(errands.map(({ id }) => this.queue.getJobState(id)));
    // A job that has just finished is unknown too, but has left a result.
    await this.collect();
    for (const [index, errand] of errands.entries()) {
      if (states[index] === 'unknown' || states[index] === 'delayed') errand.isPosted = false;
      if (states[index] !== 'failed' || !this.errands.has(errand)) continue;
      const job = await this.queue.getJob(errand.id);
      await job?.remove();
      if (errand.hasFailed)
        this.fail(errand, 'worker-failed', `a job failed on the queue: ${job?.failedReason}`);
      [errand.isPosted, errand.hasFailed] = [false, true];
    }
    const isUnserved = this.errands.size > 0 && (await this.queue.getWorkersCount()) === 0;
    if (isUnserved && !this.isUnserved)
      this.onNote?.(`nobody serves the queue ${QUEUE_NAME} at ${this.link.name}; waiting for wayfleet work`);
    this.isUnserved = isUnserved;
  }

  private fail(errand: Errand, code: 'queue-failed' | 'worker-failed', message: string): void {
    this.errands.delete(errand);
    errand.onFailure(new WayfleetError(code, message));
  }
}
