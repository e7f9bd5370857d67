import { bytesOf } from '../../core/arrays.js';
import { inputError } from '../../core/errors.js';
import { type LiveMap, sharedArraysOf } from '../../maps/map-kind.js';

const DEFAULT_LIMIT = 2 ** 31;
/** Of what the map and the workers' searches leave, this share is for the workers' caches. */
const CACHE_SHARE = 1 / 16;
/** Of what the map and the workers' searches leave, at most this share is for second scratches. */
const SPARE_SCRATCH_SHARE = 1 / 16;

interface MemoryRules {
  memoryLimit: number | undefined;
  workers: number;
  deterministic: boolean;
}

/** Divides the memory limit between a map, the workers and the indexes. It follows the map through edits. */
export class MemoryPlan {
  /** As many as were asked for, or fewer if their scratch would not fit. */
  readonly workers: number;
  private readonly map: LiveMap;
  private readonly limit: number;
  private readonly isLimitGiven: boolean;
  readonly isDeterministic: boolean;
  /** The calling thread's scratch, once it has one. */
  private callerScratches = 0;

  /** Throws if a given limit cannot hold the map and one worker. The default stretches that far. */
  constructor(map: LiveMap, { memoryLimit, workers, deterministic }: MemoryRules) {
    this.map = map;
    this.limit = memoryLimit ?? DEFAULT_LIMIT;
    this.isLimitGiven = memoryLimit !== undefined;
    this.isDeterministic = deterministic;
    this.requireRoom(1, 'this map and one worker');
    this.workers = Math.min(workers, this.fittingWorkers);
  }

  /** For all the indexes, and for building them. */
  get indexBytes(): number {
    return (1 - CACHE_SHARE) * this.freeBytes;
  }

  /** How many workers may have a second scratch, to serve frames in the middle of another search. */
  get spareScratches(): number {
    return Math.min(this.workers, this.fittingSpares);
  }

  /** For each scratch. */
  get cacheBytes(): number {
    return (CACHE_SHARE * this.freeBytes) / (this.workers + this.spareScratches);
  }

  /** From now on the indexes leave room for searches on the calling thread. Throws if a given limit has none. */
  countCaller(): void {
    this.requireRoom(2, 'this map, one worker and the calling thread');
    // A deterministic planner's indexes must not depend on its past, which a peer that joins does not have.
    if (!this.isDeterministic) this.callerScratches = 1;
  }

  private requireRoom(scratches: number, users: string): void {
    const needed = this.mapBytes + scratches * this.map.scratchBytes;
    if (!this.isLimitGiven || needed <= this.limit) return;
    const amount = `${needed.toLocaleString('en')} bytes (${Math.ceil(needed / 2 ** 20)} MiB)`;
    throw inputError(
      `memoryLimit: ${users} need ${amount}, but the limit is ${this.limit.toLocaleString('en')} bytes`,
    );
  }

  /** The map is held twice: where edits land, and where workers read. */
  private get mapBytes(): number {
    return bytesOf(this.map.fixed) + bytesOf(this.map.arrays) + bytesOf(sharedArraysOf(this.map));
  }

  /** Scratch may take half of what the map leaves. */
  private get fittingWorkers(): number {
    return Math.max(1, Math.floor((this.limit - this.mapBytes) / 2 / Math.max(this.map.scratchBytes, 1)));
  }

  /** Leaving room for every worker that might fit keeps the choice of indexes the same for any worker count. */
  private get countedWorkers(): number {
    return this.isDeterministic ? this.fittingWorkers : this.workers;
  }

  private get bytesAfterScratch(): number {
    if (this.limit === Infinity) return Infinity;
    return Math.max(
      0,
      this.limit - this.mapBytes - (this.countedWorkers + this.callerScratches) * this.map.scratchBytes,
    );
  }

  private get fittingSpares(): number {
    const fitting = Math.floor(
      (SPARE_SCRATCH_SHARE * this.bytesAfterScratch) / Math.max(this.map.scratchBytes, 1),
    );
    return Math.min(this.countedWorkers, this.isLimitGiven ? fitting : Math.max(fitting, 1));
  }

  private get freeBytes(): number {
    return this.limit === Infinity
      ? Infinity
      : Math.max(0, this.bytesAfterScratch - this.fittingSpares * this.map.scratchBytes);
  }
}
