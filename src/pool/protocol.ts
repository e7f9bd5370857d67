import type { NumberArray } from '../core/arrays.js';
import type { Steps } from '../core/steps.js';
import type { NumberList } from '../core/structures/number-list.js';

/** `background` is for building and repairing indexes. Except in `batch`, ranks also decide between jobs. */
export type Lane = 'frame' | 'batch' | 'background';

export interface JobOrder {
  type: 'job';
  job: number;
  kind: string;
  lane: Lane;
  /** Whether items run by rank, and not in the order they were added. */
  ranked: boolean;
  /** A worker that is on a long item leaves this job's items to idle workers for a moment. */
  isLong: boolean;
  /** How many workers, counted from the first, take part. */
  workers: number;
  /** How many, counted from the first, have room for a second scratch, on which to interrupt another search. */
  spareScratches: number;
  parameters: unknown;
}

export interface PageOrder {
  type: 'page';
  job: number;
  page: number;
  buffer: ArrayBufferLike;
  slots: number;
}

/** New contents for part of one array of a resource. Only workers that run on copies need these. */
export interface Patch {
  name: string;
  start: number;
  values: NumberArray;
}

/** What the scheduler tells a worker. Orders arrive in the order they were sent. */
export type Order =
  | { type: 'welcome'; worker: number; wakeSignal: Int32Array; running: Int32Array }
  | { type: 'share'; resource: number; value: unknown }
  | { type: 'patch'; resource: number; patches: Patch[] }
  | { type: 'forget'; resource: number }
  | JobOrder
  | PageOrder
  | { type: 'retire'; job: number; page: number }
  | { type: 'end'; job: number };

/** News of one item that is not a list of numbers. Errors travel as text, since they lose fields on the way. */
export interface Notice {
  type: 'result' | 'progress' | 'error' | 'dropped';
  page: number;
  slot: number;
  value?: unknown;
}

/** What a worker did since its last report. */
export interface Report {
  /** For each answer: its page, its slot, its length, then that many numbers. */
  answers: Float64Array;
  notices: Notice[];
  busyMs: number;
  scratchBytes: number;
}

export const ANSWER_HEADER = 3;

/** Does one item: either at once, by adding numbers to `output`, or in steps that end in a result. */
export interface Runner {
  (input: Float64Array, start: number, output: NumberList): Steps | undefined;
  /** Whether its steps leave a search half done in the catalog's scratch. */
  readonly holdsScratch?: boolean;
  /** Whether a repair is under way that may make its items faster. */
  awaitsRepair?(): boolean;
}

/** A result whose buffers move to the main thread, since copying them would be one long step. */
export class Handover {
  readonly value: unknown;
  readonly buffers: readonly ArrayBuffer[];

  constructor(value: unknown, buffers: readonly ArrayBuffer[]) {
    this.value = value;
    this.buffers = buffers;
  }
}

/** All that a worker knows of jobs and maps. Each catalog has scratch of its own. */
export interface Catalog {
  /** A promise only while code has to load: a worker that is in the middle of a search cannot wait for one. */
  open(kind: string, parameters: unknown): Runner | Promise<Runner>;
  scratchBytes(): number;
}

/** The values that the scheduler has shared, by their number. */
export type Resources = Pick<ReadonlyMap<number, unknown>, 'get' | 'values'>;

/** One thread, as its host presents it. */
export interface Thread {
  send(orders: Order[]): void;
  /** Hands over reports that have arrived, where the platform can do so without the event loop. */
  poll(): void;
  /** Whether the thread keeps the process alive. */
  hold(held: boolean): void;
  stop(): Promise<void>;
}

export interface ThreadListener {
  onReport(report: Report): void;
  /** Called at most once, after the thread's last report. */
  onDeath(): void;
}

/** The workers' code, as the calling thread loads it. */
export interface EngineModule {
  createCatalog(resources: Resources): Catalog;
  inlineHost(createCatalog: (resources: Resources) => Catalog): Host;
}

/** The only part of the pool that differs between Node and browsers. */
export interface Host {
  readonly cores: number;
  start(listener: ThreadListener): Promise<Thread>;
}

/** A host that can also give the workers' code to the calling thread. */
export interface Platform extends Host {
  /** An import of the engine in the planner would put a second copy of it in every page's bundle. */
  loadEngine(): Promise<EngineModule>;
  /** The same host, with the workers' code taken from this address. */
  withWorkerUrl?(url: string | URL): Platform;
}
