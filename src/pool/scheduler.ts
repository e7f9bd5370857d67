import { allocate, CAN_SHARE_MEMORY } from '../core/arrays.js';
import { messageOf, WayfleetError } from '../core/errors.js';
import { Job, type JobListener, type JobPlan, type OpenPage } from './job.js';
import { PageStore } from './page.js';
import { ANSWER_HEADER, type Host, type Order, type Patch, type Report, type Thread } from './protocol.js';
import { WakeSignal } from './wake-signal.js';

interface Seat {
  thread?: Thread;
  /** The page and slot that the worker is on, so that a death can be laid at the right item's door. */
  readonly running: Int32Array;
  busyMs: number;
  scratchBytes: number;
}

/** How often in a row a replacement worker may fail to start before the pool gives up. */
const STARTS_TO_TRY = 5;

/** Keeps a fixed number of workers alive, tells them of data and jobs, and passes their answers on. */
export class Scheduler {
  readonly seats: readonly Seat[];
  readonly pageStore: PageStore = new PageStore();
  readonly pages: Map<number, OpenPage> = new Map();
  /** Resolves when every worker has started. */
  readonly ready: Promise<void>;
  readonly startedAt: number = performance.now();
  /** Why the pool takes no more work. */
  failure: WayfleetError | undefined;
  replacedWorkers = 0;
  /** When the report that is being handed on arrived. */
  receivedAt = 0;
  private readonly host: Host;
  private readonly wakeSignal: WakeSignal = new WakeSignal();
  private readonly jobs: Set<Job> = new Set();
  readonly resources: Map<number, unknown> = new Map();
  private readonly starting: Set<Promise<unknown>> = new Set();
  private unsent: Order[] = [];
  private lastId = 0;
  private holds = 0;

  constructor(host: Host, workers: number) {
    this.host = host;
    this.seats = Array.from({ length: workers }, () => ({
      running: allocate(Int32Array, 2),
      busyMs: 0,
      scratchBytes: 0,
    }));
    this.ready = Promise.all(this.seats.map((_, worker) => this.startWorker(worker, 1))).then(() => {
      if (this.failure) throw this.failure;
    });
    // Whoever needs the workers awaits `ready` and hears of a failure then.
    this.ready.catch(() => {});
  }

  open(plan: JobPlan, listener: JobListener): Job {
    if (this.failure) throw this.failure;
    const workers = Math.min(plan.workers, this.seats.length);
    const job = new Job(this, ++this.lastId, { ...plan, workers }, listener);
    this.jobs.add(job);
    if (plan.lane !== 'background') this.changeHolds(1);
    return job;
  }

  dismiss(job: Job): void {
    this.jobs.delete(job);
    if (job.plan.lane !== 'background') this.changeHolds(-1);
  }

  /** Background work does not keep the process alive, unless someone waits for it through this. */
  async await<Result>(work: Promise<Result>): Promise<Result> {
    this.changeHolds(1);
    try {
      return await work;
    } finally {
      this.changeHolds(-1);
    }
  }

  /** Gives every worker `value`, under a new number or in place of an earlier value. */
  share(value: unknown, resource: number = ++this.lastId): number {
    this.resources.set(resource, value);
    // A copy has to be taken now, before the value changes.
    if (CAN_SHARE_MEMORY) this.sendSoon({ type: 'share', resource, value });
    else this.send({ type: 'share', resource, value });
    return resource;
  }

  /** Repeats on the workers' copies what was changed in a shared value. */
  patch(resource: number, patches: Patch[]): void {
    this.sendSoon({ type: 'patch', resource, patches });
  }

  forget(resource: number): void {
    this.resources.delete(resource);
    this.sendSoon({ type: 'forget', resource });
  }

  send(order: Order): void {
    this.unsent.push(order);
    this.flush();
  }

  /** Sends with the next urgent order, or when the calling code has run. */
  sendSoon(order: Order): void {
    if (this.unsent.push(order) === 1) queueMicrotask(() => this.flush());
  }

  /** To be called when an item is added to a page that the workers already have. */
  wakeSleepers(): void {
    if (this.wakeSignal.ring()) for (const { thread } of this.seats) thread?.send([]);
  }

  poll(): void {
    for (const { thread } of this.seats) thread?.poll();
  }

  async close(reason: WayfleetError): Promise<void> {
    this.failure ??= reason;
    const stopping = this.seats.map((seat) => {
      const { thread } = seat;
      seat.thread = undefined;
      return thread?.stop();
    });
    for (const job of this.jobs) job.abandon(this.failure);
    this.resources.clear();
    await Promise.allSettled([...stopping, ...this.starting]);
  }

  private flush(): void {
    const orders = this.unsent;
    if (orders.length === 0) return;
    this.unsent = [];
    // The message wakes every worker, so there is no need to ring as well.
    this.wakeSignal.waive();
    for (const { thread } of this.seats) thread?.send(orders);
  }

  private changeHolds(change: number): void {
    const wasHeld = this.holds > 0;
    this.holds += change;
    if (wasHeld !== this.holds > 0) for (const { thread } of this.seats) thread?.hold(!wasHeld);
  }

  private async startWorker(worker: number, tries: number): Promise<void> {
    const starting = this.seatThread(worker);
    this.starting.add(starting);
    try {
      await starting;
    } catch (cause) {
      if (tries > 1 && !this.failure) return this.startWorker(worker, tries - 1);
      const message = `a worker could not start: ${messageOf(cause)}`;
      await this.close(new WayfleetError('worker-failed', message, { cause }));
    } finally {
      this.starting.delete(starting);
    }
  }

  private async seatThread(worker: number): Promise<void> {
    const seat = this.seats[worker];
    const thread = await this.host.start({
      onReport: (report) => this.receive(seat, report),
      onDeath: () => this.replace(worker),
    });
    if (this.failure) return thread.stop();
    // The newcomer is told the present state, so it must not also get the orders that led to it.
    this.flush();
    seat.thread = thread;
    thread.hold(this.holds > 0);
    thread.send([
      { type: 'welcome', worker, wakeSignal: this.wakeSignal.words, running: seat.running },
      ...Array.from(this.resources, ([resource, value]): Order => ({ type: 'share', resource, value })),
      ...Array.from(this.jobs, (job) => job.orders()).flat(),
    ]);
  }

  private replace(worker: number): void {
    if (this.failure) return;
    const seat = this.seats[worker];
    seat.thread = undefined;
    this.replacedWorkers++;
    for (const job of [...this.jobs]) job.recover(worker, seat.running);
    seat.running.fill(0);
    void this.startWorker(worker, STARTS_TO_TRY);
  }

  private receive(seat: Seat, { answers, notices, busyMs, scratchBytes }: Report): void {
    if (this.failure) return;
    this.receivedAt = performance.now();
    seat.busyMs += busyMs;
    seat.scratchBytes = scratchBytes;
    for (let position = 0; position < answers.length; ) {
      const open = this.pages.get(answers[position]);
      const start = position + ANSWER_HEADER;
      const end = start + answers[position + 2];
      open?.job.receiveAnswer(open, answers[position + 1] | 0, answers, start, end | 0);
      position = end | 0;
    }
    for (const notice of notices) {
      const open = this.pages.get(notice.page);
      open?.job.receiveNotice(open, notice);
    }
  }
}
