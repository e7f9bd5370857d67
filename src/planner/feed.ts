import { CAN_SHARE_MEMORY } from '../core/arrays.js';
import type { RouteOn } from '../jobs/route.js';
import { recordEnd } from '../jobs/trip.js';
import type { MapTypes } from '../maps/map-kind.js';
import type { Job } from '../pool/job.js';
import type { Lane } from '../pool/protocol.js';
import { Crowds } from './crowds.js';
import type { Version } from './map-store.js';
import type { Session } from './session.js';

/** The feed's account of one trip. */
export interface Ticket {
  /** The `index` that its route gets. */
  readonly index: number;
  readonly submittedAt: number;
  job: Job | undefined;
  item: number;
}

export interface FeedListener<Types extends MapTypes, Own extends Ticket> {
  onRoute(ticket: Own, route: RouteOn<Types>): void;
  onCancel(ticket: Own, reason: unknown): void;
}

const TRIPS_PER_JOB = 4096;
const USUAL_TRIPS = 512;

/** Lets trips that come one at a time share jobs, so that none needs a message of its own. */
export class Feed<Types extends MapTypes, Own extends Ticket> {
  /** The jobs that have not ended, oldest first, each with its tickets. */
  readonly jobs: Map<Job, Own[]> = new Map();
  private readonly session: Session<Types>;
  private readonly lane: Lane;
  private readonly listener: FeedListener<Types, Own>;
  private crowds: Crowds | undefined;
  private open: { job: Job; version: Version<Types>; tickets: Own[] } | undefined;

  constructor(session: Session<Types>, lane: Lane, listener: FeedListener<Types, Own>) {
    this.session = session;
    this.lane = lane;
    this.listener = listener;
  }

  /** The lowest rank runs first. Only trips of one `tier` form crowds. */
  add(
    version: Version<Types>,
    ticket: Own,
    record: Float64Array,
    start: number,
    rank: number,
    tier = 0,
  ): void {
    let { open } = this;
    if (!open || open.version !== version || open.tickets.length === TRIPS_PER_JOB)
      open = this.openJob(version);
    this.crowds ??= new Crowds(this.session.store.map, this.session.deterministic);
    this.crowds.count(record, start, rank, tier);
    open.tickets.push(ticket);
    ticket.job = open.job;
    ticket.item = open.job.add(
      record,
      start,
      recordEnd(record, start),
      this.crowds.place(record, start, rank, tier),
    );
  }

  /** Later trips form no crowds with earlier ones. */
  forgetCrowds(): void {
    this.crowds = undefined;
  }

  /** Later trips go into a new job. */
  seal(): void {
    const { open } = this;
    this.open = undefined;
    open?.job.seal();
  }

  cancel(reason: unknown): void {
    for (const job of [...this.jobs.keys()]) job.cancel(reason);
  }

  /** Forgets the crowds when the calling code has run, so that each frame or loop of calls has its own. */
  forgetCrowdsSoon(): void {
    if (!this.crowds) queueMicrotask(() => this.forgetCrowds());
  }

  private openJob(version: Version<Types>): NonNullable<typeof this.open> {
    this.seal();
    const { session, listener, lane } = this;
    const tickets: Own[] = [];
    const deliver = (ticket: Own, route: RouteOn<Types>): void => {
      ticket.job = undefined;
      session.tally.count(route.expansions, session.scheduler.receivedAt - ticket.submittedAt);
      listener.onRoute(ticket, route);
    };
    const job: Job = session.open(
      { kind: 'route', lane, ranked: true, version, items: USUAL_TRIPS },
      {
        onAnswer: (item, values, start, end) =>
          deliver(tickets[item], version.routes.read(tickets[item].index, values, start, end)),
        onFailure: (item, error) =>
          deliver(tickets[item], version.routes.failure(tickets[item].index, error)),
        onDone: () => this.jobs.delete(job),
        onCancel: (reason) => {
          this.jobs.delete(job);
          if (this.open?.job === job) this.open = undefined;
          for (const ticket of tickets) if (ticket.job === job) listener.onCancel(ticket, reason);
        },
      },
    );
    this.jobs.set(job, tickets);
    const sealIfOpen = (): void => {
      if (this.open?.job === job) this.seal();
    };
    // Workers on copies see nothing until the job is sealed. Otherwise sealing only lets the job end.
    if (CAN_SHARE_MEMORY) setTimeout(sealIfOpen);
    else queueMicrotask(sealIfOpen);
    this.open = { job, version, tickets };
    return this.open;
  }
}
