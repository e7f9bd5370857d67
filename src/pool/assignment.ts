import { CAN_SHARE_MEMORY } from '../core/arrays.js';
import type { Steps } from '../core/steps.js';
import { Heap } from '../core/structures/heap.js';
import { claimOf, Page, UNPUBLISHED } from './page.js';
import type { Catalog, JobOrder, PageOrder, Runner } from './protocol.js';

/** How far a worker has read in a page. */
interface Reading {
  readonly page: Page;
  /** In a ranked job, the free slots before `cursor`, by rank. */
  readonly ranked: Heap | undefined;
  cursor: number;
}

/** A claimed item whose search was stopped for a repair. */
interface Postponed {
  readonly page: Page;
  readonly slot: number;
  readonly allowanceMs: number;
}

/**
 * While an index is repaired, a search may run for this long. Then it waits for as long as its next try may take, which
 * is `GROWTH` times longer. So it takes at most a few times the shorter of the repair and its own search.
 */
const FIRST_ALLOWANCE_MS = 0.25;
const GROWTH = 4;

/** A worker's side of a job: which of its items to try next. */
export class Assignment {
  readonly order: JobOrder;
  readonly acceptedAt: number = performance.now();
  /** The item that `claim` took last, and its remaining steps if it is a long one. */
  page: Page | undefined;
  slot = 0;
  steps: Steps | undefined;
  /** How long the claimed item may search. */
  allowanceMs = Infinity;
  readonly postponed: Postponed[] = [];
  private retryAt = 0;
  private awaitsRepair: (() => boolean) | undefined;
  private readonly worker: number;
  /** One for each catalog that has run the job. It is missing while the job's code loads. */
  private readonly runners: Map<Catalog, Runner | undefined> = new Map();
  private readonly onLoad: () => void;
  private readings: Reading[] = [];

  constructor(order: JobOrder, worker: number, onLoad: () => void) {
    this.order = order;
    this.worker = worker;
    this.onLoad = onLoad;
  }

  /** Whether it may be served in the middle of another job's search. */
  get mayInterrupt(): boolean {
    return this.order.lane === 'frame' && this.worker < this.order.spareScratches;
  }

  /** Nothing until the job's code has loaded. A job that cannot be opened fails item by item. */
  runnerOn(catalog: Catalog): Runner | undefined {
    const { runners } = this;
    if (runners.has(catalog)) return runners.get(catalog);
    runners.set(catalog, undefined);
    const keep = (runner: Runner): void => {
      runners.set(catalog, runner);
      this.awaitsRepair ??= runner.awaitsRepair;
    };
    const fail = (error: unknown): void =>
      keep(() => {
        throw error;
      });
    try {
      const opened = catalog.open(this.order.kind, this.order.parameters);
      if (opened instanceof Promise) void opened.then(keep, fail).then(this.onLoad);
      else keep(opened);
    } catch (error) {
      fail(error);
    }
    return runners.get(catalog);
  }

  read({ page, buffer, slots }: PageOrder): void {
    this.retire(page);
    const ranked = this.order.ranked ? new Heap() : undefined;
    this.readings.push({ page: new Page(page, buffer, slots), ranked, cursor: 0 });
  }

  retire(page: number): void {
    this.readings = this.readings.filter((reading) => reading.page.id !== page);
  }

  /** The rank of the most urgent item that may be free; `Infinity` if there is none. */
  urgency(): number {
    if (this.steps) return (this.page as Page).ranks[this.slot];
    const [first] = this.postponed;
    if (first && this.isRetryDue())
      return this.awaitsRepair?.() ? Number.MAX_VALUE : first.page.ranks[first.slot];
    const reading = first && this.order.lane === 'batch' ? undefined : this.nextReading();
    return reading ? (reading.ranked?.leastKey ?? 0) : Infinity;
  }

  /** False if other workers were quicker to every item. */
  claim(): boolean {
    const awaitsRepair = this.awaitsRepair?.() ?? false;
    if (this.postponed.length > 0 && this.isRetryDue()) {
      const { page, slot, allowanceMs } = this.postponed.shift() as Postponed;
      [this.page, this.slot, this.allowanceMs] = [page, slot, awaitsRepair ? allowanceMs : Infinity];
      this.retryAt = Infinity;
      return true;
    }
    this.allowanceMs = awaitsRepair ? FIRST_ALLOWANCE_MS : Infinity;
    for (let reading = this.nextReading(); reading; reading = this.nextReading()) {
      const slot = reading.ranked ? reading.ranked.pop() : reading.cursor++;
      if (reading.page.take(slot, claimOf(this.worker))) {
        this.page = reading.page;
        this.slot = slot;
        return true;
      }
      // Another job may now hold the most urgent item.
      if (reading.ranked) break;
    }
    return false;
  }

  /** A retry goes back to the head of the line, so that one search at a time competes with the repair. */
  postpone(): void {
    const item = { page: this.page as Page, slot: this.slot, allowanceMs: GROWTH * this.allowanceMs };
    if (this.allowanceMs > FIRST_ALLOWANCE_MS) this.postponed.unshift(item);
    else if (this.postponed.push(item) === 1) this.retryAt = Infinity;
  }

  /** Frames that have not been tried go first, since most do not need the repair. */
  private isRetryDue(): boolean {
    if (!this.awaitsRepair?.()) return true;
    const now = performance.now();
    if (this.retryAt === Infinity) this.retryAt = now + this.postponed[0].allowanceMs;
    return now >= this.retryAt && (this.order.lane === 'batch' || !this.nextReading());
  }

  private nextReading(): Reading | undefined {
    let best: Reading | undefined;
    let bestRank = Infinity;
    for (const reading of this.readings) {
      const { page, ranked } = reading;
      for (; reading.cursor < page.claims.length; reading.cursor++) {
        const claim = Atomics.load(page.claims, reading.cursor);
        if (claim === UNPUBLISHED) break;
        if (claim !== page.id || !this.mayTake(page, reading.cursor)) continue;
        if (!ranked) return reading;
        ranked.push(reading.cursor, page.ranks[reading.cursor]);
      }
      if (ranked && ranked.size > 0 && ranked.leastKey < bestRank) {
        best = reading;
        bestRank = ranked.leastKey;
      }
    }
    return best;
  }

  /** Workers that run on copies cannot see each other's claims, so they deal the items out in turn. */
  private mayTake(page: Page, slot: number): boolean {
    return CAN_SHARE_MEMORY || (page.id + slot) % this.order.workers === this.worker;
  }
}
