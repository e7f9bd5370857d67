import { type Arrays, CAN_SHARE_MEMORY } from '../core/arrays.js';
import { setGiveWay } from '../core/give-way.js';
import { Assignment } from './assignment.js';
import { BATCH_PATIENCE_MS, Lanes } from './lanes.js';
import { Outbox } from './outbox.js';
import type { Page } from './page.js';
import type { Catalog, JobOrder, Lane, Order, Report, Resources, Runner } from './protocol.js';
import { CAN_WAIT, WakeSignal } from './wake-signal.js';

/** What the loop needs from its thread. */
export interface Outlet {
  /** For a loop that may end before its thread does: a wait on shared memory would keep it from being freed. */
  readonly wakesByMessage?: boolean;
  report(report: Report, buffers: ArrayBuffer[]): void;
  /** Hands the loop the orders that have arrived, where the platform can do so without the event loop. */
  poll?(): void;
  /** Runs `action` after the messages that have arrived, with no further delay. */
  defer(action: () => void): void;
}

const SLICE_MS = 1;
const COURTESY_MS = 20;

/**
 * A worker's whole life: work for a millisecond, report, read new orders, and sleep when there is nothing.
 *
 * While a batch's search is half done, whether it has yielded or gives way, no other batch is served. Frames then run on
 * a second catalog, whose scratch is made when that first happens. The background uses no scratch.
 */
export class WorkerLoop {
  private readonly outlet: Outlet;
  private readonly catalog: Catalog;
  private readonly spareCatalog: Catalog;
  private readonly resources: Map<number, unknown> = new Map();
  private readonly assignments: Map<number, Assignment> = new Map();
  private readonly lanes: Lanes = new Lanes();
  private readonly outbox: Outbox = new Outbox();
  /** For interruptions, when the other has an answer half written. */
  private readonly spareOutbox: Outbox = new Outbox();
  /** The batch whose item is using the first catalog's scratch. */
  private holder: Assignment | undefined;
  /** The job outside the frames' lane whose step is running. */
  private active: Assignment | undefined;
  private interruptAt = 0;
  private postponedEnd: number | undefined;
  private worker = 0;
  private wakeSignal: WakeSignal = new WakeSignal();
  private running: Int32Array = new Int32Array(2);
  private unreportedMs = 0;
  private awake = false;
  private listening = false;
  /** Scratch goes with its map, which an idle worker has to report too. */
  private hasForgotten = false;
  private reportedBytes = 0;

  constructor(outlet: Outlet, createCatalog: (resources: Resources) => Catalog) {
    this.outlet = outlet;
    this.catalog = createCatalog(this.resources);
    this.spareCatalog = createCatalog(this.resources);
  }

  receive(orders: Order[]): void {
    for (const order of orders) this.obey(order);
    this.wake();
  }

  private obey(order: Order): void {
    switch (order.type) {
      case 'welcome':
        this.worker = order.worker;
        this.wakeSignal = new WakeSignal(order.wakeSignal);
        this.running = order.running;
        break;
      case 'share':
        this.resources.set(order.resource, order.value);
        break;
      case 'patch': {
        const arrays = this.resources.get(order.resource) as Arrays;
        for (const { name, start, values } of order.patches) arrays[name].set(values, start);
        break;
      }
      case 'forget':
        this.resources.delete(order.resource);
        this.hasForgotten = true;
        break;
      case 'job':
        if (this.worker < order.workers) this.accept(order);
        break;
      case 'page':
        this.assignments.get(order.job)?.read(order);
        break;
      case 'retire':
        this.assignments.get(order.job)?.retire(order.page);
        break;
      case 'end':
        this.end(order.job);
    }
  }

  private accept(order: JobOrder): void {
    const assignment = new Assignment(order, this.worker, () => this.wake());
    this.assignments.set(order.job, assignment);
    assignment.runnerOn(this.catalog);
  }

  private end(job: number): void {
    const assignment = this.assignments.get(job);
    if (!assignment) return;
    // The main thread must not hear that a search is dropped while it still reads the map.
    if (assignment === this.active) {
      this.postponedEnd = job;
      return;
    }
    if (assignment === this.holder) this.holder = undefined;
    this.outbox.drop(assignment);
    this.assignments.delete(job);
  }

  private wake(): void {
    if (this.awake) return;
    this.awake = true;
    this.outlet.defer(this.tick);
  }

  private readonly tick = (): void => {
    this.awake = false;
    const began = performance.now();
    const lane = this.lanes.choose(this.isReady, began);
    // A search that only just outlasts its slice is not worth a second scratch.
    this.interruptAt = began + 2 * SLICE_MS;
    setGiveWay(lane === 'frame' ? undefined : this.interrupt);
    if (lane) this.serve(lane, began + SLICE_MS, this.outbox);
    setGiveWay(undefined);
    if (this.postponedEnd !== undefined) this.end(this.postponedEnd);
    this.postponedEnd = undefined;
    this.running[0] = 0;
    const ended = performance.now();
    if (lane) this.lanes.charge(lane, began, ended);
    if (lane) this.unreportedMs += ended - began;
    this.report(this.outbox);
    if (lane) this.wake();
    else this.sleep();
  };

  private readonly isReady = (lane: Lane): boolean => this.mostUrgent(lane) !== undefined;

  private mostUrgent(lane: Lane): Assignment | undefined {
    let best: Assignment | undefined;
    let bestUrgency = Infinity;
    for (const assignment of this.assignments.values()) {
      if (assignment.order.lane !== lane || this.shouldLeave(assignment)) continue;
      const urgency = assignment.urgency();
      if (urgency >= bestUrgency || !this.runnerOf(assignment)) continue;
      if (lane === 'batch') return assignment;
      best = assignment;
      bestUrgency = urgency;
    }
    return best;
  }

  /** Nothing if the job cannot run now. */
  private runnerOf(assignment: Assignment): Runner | undefined {
    const { holder } = this;
    if (!holder || holder === assignment || assignment.order.lane === 'background')
      return assignment.runnerOn(this.catalog);
    return assignment.mayInterrupt ? assignment.runnerOn(this.spareCatalog) : undefined;
  }

  private shouldLeave({ order, steps, acceptedAt }: Assignment): boolean {
    if (!order.isLong || steps || performance.now() - acceptedAt > COURTESY_MS) return false;
    return [...this.assignments.values()].some((other) => other.steps && other.order.isLong);
  }

  private serve(lane: Lane, deadline: number, outbox: Outbox): void {
    const { holder } = this;
    let assignment = this.mostUrgent(lane);
    while (assignment) {
      const worked = assignment.steps !== undefined || assignment.claim();
      if (worked) this.advance(assignment, outbox);
      if (performance.now() >= deadline || outbox.isFull) break;
      // Those that a paused search has kept out get their turn before another begins.
      if ((holder && !this.holder) || assignment.order.job === this.postponedEnd) break;
      if (lane === 'background' && this.hasUrgentRequest()) break;
      if (!worked || lane !== 'batch' || assignment.postponed.length > 0) assignment = this.mostUrgent(lane);
    }
    if (assignment && lane === 'batch') {
      // Batches take turns, so a small one is not stuck behind a large one.
      this.assignments.delete(assignment.order.job);
      this.assignments.set(assignment.order.job, assignment);
    }
  }

  private advance(assignment: Assignment, outbox: Outbox): void {
    const runner = this.runnerOf(assignment) as Runner;
    this.running[0] = (assignment.page as Page).id;
    this.running[1] = assignment.slot;
    const { lane } = assignment.order;
    if (lane !== 'frame') this.active = assignment;
    if (lane === 'batch') this.holder = assignment;
    outbox.advance(assignment, runner);
    if (lane !== 'frame') this.active = undefined;
    if (lane === 'batch' && !(assignment.steps && runner.holdsScratch)) this.holder = undefined;
  }

  /** A request that owes the background nothing need not wait for the end of its slice. */
  private hasUrgentRequest(): boolean {
    this.outlet.poll?.();
    const lane = this.isReady('frame') ? 'frame' : 'batch';
    return !this.lanes.isOwed(lane) && this.isReady(lane);
  }

  /** Called from inside a search that cannot yield. */
  private readonly interrupt = (): void => {
    const began = performance.now();
    if (began < this.interruptAt || !this.active) return;
    const { running, spareOutbox } = this;
    const [page, slot] = running;
    setGiveWay(undefined);
    for (let now = began; now < began + BATCH_PATIENCE_MS; now = performance.now()) {
      this.outlet.poll?.();
      if (!this.mostUrgent('frame')) break;
      this.serve('frame', now + SLICE_MS, spareOutbox);
      this.report(spareOutbox);
    }
    running[0] = page;
    running[1] = slot;
    this.interruptAt = performance.now() + SLICE_MS;
    setGiveWay(this.interrupt);
  };

  private report(outbox: Outbox): void {
    if (outbox.isEmpty && !this.hasForgotten) return;
    this.hasForgotten = false;
    const scratchBytes = this.catalog.scratchBytes() + this.spareCatalog.scratchBytes();
    if (outbox.isEmpty && scratchBytes === this.reportedBytes) return;
    this.reportedBytes = scratchBytes;
    this.outlet.report(...outbox.take(this.unreportedMs, scratchBytes));
    this.unreportedMs = 0;
  }

  /** Orders wake the loop by themselves. The wake signal is for items added to a page that it already has. */
  private sleep(): void {
    // Nothing rings when another worker's repair is over.
    if ([...this.assignments.values()].some(({ postponed }) => postponed.length > 0))
      setTimeout(() => this.wake(), SLICE_MS);
    if (!CAN_SHARE_MEMORY) return;
    const canWait = CAN_WAIT && !this.outlet.wakesByMessage;
    const rings = this.wakeSignal.request(canWait);
    // An item published just before the request rang no wake signal.
    if (this.lanes.choose(this.isReady, performance.now())) this.wake();
    else if (canWait && !this.listening) {
      this.listening = true;
      void this.wakeSignal.rungSince(rings).then(() => {
        this.listening = false;
        this.wake();
      });
    }
  }
}
