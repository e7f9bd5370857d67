import { WayfleetError } from '../core/errors.js';
import { onAbort } from '../core/signals.js';
import type { MapTypes } from '../maps/types.js';
import type { Job, JobListener } from '../pool/job.js';
import type { Lane } from '../pool/protocol.js';
import type { Scheduler } from '../pool/scheduler.js';
import { Tally } from './tally.js';
import type { MapFamily } from './versions/map-family.js';
import type { MapStore, Version } from './versions/map-store.js';

export interface JobRequest {
  kind: string;
  lane: Lane;
  ranked?: boolean;
  isLong?: boolean;
  /** Missing for a job that needs no map. */
  version?: Version | undefined;
  /** In place of that, for a job on several maps. */
  versions?: readonly Version[];
  parameters?: object;
  /** How many workers take part. All by default. */
  workers?: number;
  /** A guess at the number of items. */
  items?: number;
  signal?: AbortSignal | undefined;
  /** For `runOne` and `runEach`: the lowest rank runs first. */
  rank?: number;
  onProgress?(value: unknown): void;
}

/** One planner's share of a pool: every job that the planner has there goes through this. */
export class Session<Types extends MapTypes = MapTypes> {
  readonly scheduler: Scheduler;
  readonly workers: number;
  readonly deterministic: boolean;
  readonly jobs: Set<Job> = new Set();
  readonly tally: Tally = new Tally();
  private readonly closing: AbortController = new AbortController();
  private family: MapFamily<Types> | undefined;

  constructor(scheduler: Scheduler, workers: number, deterministic: boolean) {
    this.scheduler = scheduler;
    this.workers = workers;
    this.deterministic = deterministic;
  }

  get hasMap(): boolean {
    return this.family !== undefined;
  }

  /** Whether it has no requests. */
  get isQuiet(): boolean {
    return [...this.jobs].every(({ plan }) => plan.lane === 'background');
  }

  /** The store of the planner's own map. */
  get store(): MapStore<Types> {
    return this.maps.base;
  }

  /** Also once it is closed. */
  get familyIfAny(): MapFamily<Types> | undefined {
    return this.family;
  }

  get maps(): MapFamily<Types> {
    this.checkOpen();
    if (!this.family) throw new WayfleetError('invalid-option', 'this needs a map, but the planner has none');
    return this.family;
  }

  set maps(family: MapFamily<Types>) {
    this.family = family;
  }

  /** Aborted when the planner closes. */
  get closed(): AbortSignal {
    return this.closing.signal;
  }

  checkOpen(): void {
    if (this.closed.aborted) throw this.closed.reason;
    if (this.scheduler.failure) throw this.scheduler.failure;
  }

  open(request: JobRequest, listener: JobListener): Job {
    const { kind, lane, ranked = false, isLong = false, parameters = {}, items = 1, signal } = request;
    const { version, versions = version ? [version] : [] } = request;
    this.checkOpen();
    signal?.throwIfAborted();
    const seats = {
      workers: request.workers ?? this.workers,
      spareScratches: this.family?.ledger.plan.spareScratches,
    };
    const job = this.scheduler.open({ kind, lane, ranked, isLong, items, ...seats }, listener);
    const stopWatching = onAbort(signal, (reason) => job.cancel(reason));
    this.jobs.add(job);
    job.onRelease = (): void => {
      stopWatching();
      this.jobs.delete(job);
    };
    const views: number[] = [];
    let missing = versions.length;
    if (missing === 0) job.start(parameters);
    for (const [index, lent] of versions.entries())
      lent.store.lend(job, lent, (view) => {
        views[index] = view;
        if (--missing === 0) job.start({ ...parameters, views });
      });
    return job;
  }

  /** Runs a long job of one item, whose input is all in its parameters. */
  async runOne(request: JobRequest): Promise<unknown> {
    return (await this.runEach(request, [0]))[0];
  }

  /** Runs a long job whose items are one number each. The results are in the same order. */
  runEach(request: JobRequest, items: readonly number[]): Promise<unknown[]> {
    return new Promise((resolve, reject) => {
      const results: unknown[] = [];
      const job = this.open(
        { ...request, items: items.length, ranked: request.rank !== undefined },
        {
          onResult: (item, value) => {
            results[item] = value;
          },
          onProgress: (_, value) => request.onProgress?.(value),
          onDone: () => resolve(results),
          onFailure: (_, error) => reject(error),
          onCancel: reject,
        },
      );
      const numbers = Float64Array.from(items);
      for (const index of numbers.keys()) job.add(numbers, index, index + 1, request.rank);
      job.seal();
    });
  }

  close(): void {
    if (this.closed.aborted) return;
    this.closing.abort(new WayfleetError('closed', 'the planner is closed'));
    this.family?.close();
    for (const job of [...this.jobs]) job.cancel(this.closed.reason);
  }
}
