import type { Lane } from './protocol.js';

/** A batch gets a slice of time when frames have kept it waiting for this long. */
export const BATCH_PATIENCE_MS = 12;
/** Requests can be this far ahead of the background, if that has had the worker to itself. */
const HEAD_START_MS = 12;

/** What the background gets for each millisecond of requests. Sharing a worker's caches slows it, so 1 is too little. */
const BACKGROUND_RATE = 1.5;

/**
 * Divides a worker's time. Frames go before batches, and the background gets over half, since they are
 * slow for want of its indexes. Each lane repays what it has taken itself, so that no long batch holds up frames.
 */
export class Lanes {
  private readonly owedMs = { frame: 0, batch: 0 };
  private batchWaitingSince = Infinity;

  choose(isReady: (lane: Lane) => boolean, now: number): Lane | undefined {
    const { owedMs } = this;
    const hasBatch = isReady('batch');
    this.batchWaitingSince = hasBatch ? Math.min(this.batchWaitingSince, now) : Infinity;
    const isBatchDue = now >= this.batchWaitingSince + BATCH_PATIENCE_MS;
    const lane = !isBatchDue && isReady('frame') ? 'frame' : hasBatch ? 'batch' : undefined;
    if (isReady('background')) return lane && owedMs[lane] <= 0 ? lane : 'background';
    owedMs.frame = owedMs.batch = 0;
    return lane;
  }

  charge(lane: Lane, began: number, ended: number): void {
    const { owedMs } = this;
    if (lane === 'batch') this.batchWaitingSince = ended;
    if (lane !== 'background') owedMs[lane] += BACKGROUND_RATE * (ended - began);
    else {
      owedMs.frame = Math.max(owedMs.frame - (ended - began), -BACKGROUND_RATE * HEAD_START_MS);
      owedMs.batch = Math.max(owedMs.batch - (ended - began), -BACKGROUND_RATE * HEAD_START_MS);
    }
  }

  isOwed(lane: 'frame' | 'batch'): boolean {
    return this.owedMs[lane] > 0;
  }
}
