import { checkFields, checkWhole } from '../core/checks.js';
import { checking, expected, WayfleetError } from '../core/errors.js';
import type { Host, Platform } from '../pool/protocol.js';
import { Scheduler } from '../pool/scheduler.js';

/** The options of `createPool`. */
export interface PoolOptions {
  /** By default the cores less one, from 1 to 8. With 0, the work is done in short slices on the calling thread. */
  workers?: number | undefined;
  /**
   * The address of a copy of `wayfleet/worker`, for pages that forbid the default way of starting one. It is text, a
   * `URL`, or a `TrustedScriptURL` where the page requires Trusted Types.
   */
  workerUrl?: string | URL | object | undefined;
}

const MOST_DEFAULT_WORKERS = 8;
const MOST_WORKERS = 256;

/** @internal */
export function workerCount(workers: unknown, host: Platform): number {
  const usual = Math.min(Math.max(host.cores - 1, 1), MOST_DEFAULT_WORKERS);
  return checkWhole(workers ?? usual, 'workers', 0, MOST_WORKERS);
}

/** TypeScript has no type for a `TrustedScriptURL`, which serves wherever a `URL` does. */
function isAddress(value: unknown): value is string | URL {
  if (typeof value === 'string') return value !== '';
  const { trustedTypes } = globalThis as { trustedTypes?: { isScriptURL(value: unknown): boolean } };
  return value instanceof URL || trustedTypes?.isScriptURL(value) === true;
}

/** @internal */
export function hostFor(workerUrl: unknown, host: Platform): Platform {
  if (workerUrl === undefined) return host;
  if (!isAddress(workerUrl))
    throw expected('workerUrl', 'an address, as text, a URL or a TrustedScriptURL', workerUrl);
  return host.withWorkerUrl?.(workerUrl) ?? host;
}

function withoutThreads(host: Platform): Host {
  return {
    cores: 1,
    async start(listener) {
      const { inlineHost, createCatalog } = await host.loadEngine();
      return inlineHost(createCatalog).start(listener);
    },
  };
}

/** Threads that several planners can share. They run until the pool is closed. */
export class Pool {
  /** How many threads it has. */
  readonly workers: number;
  /** @internal */
  readonly scheduler: Scheduler;
  /** @internal */
  readonly host: Platform;

  /** @internal */
  constructor(host: Platform, options: PoolOptions) {
    [this.workers, this.host] = checking('invalid-option', 'createPool', () => {
      const { workers, workerUrl } = checkFields(options, ['workers', 'workerUrl']);
      return [workerCount(workers, host), hostFor(workerUrl, host)] as const;
    });
    this.scheduler =
      this.workers > 0 ? new Scheduler(this.host, this.workers) : new Scheduler(withoutThreads(this.host), 1);
  }

  /** Frees the threads. Work on any of the pool's planners rejects. */
  close(): Promise<void> {
    return this.scheduler.close(new WayfleetError('closed', 'the pool is closed'));
  }
}
