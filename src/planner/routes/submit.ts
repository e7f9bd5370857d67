// Every trip reaches the workers through this file, which alone knows which of them share a search.

import type { GoalTable } from '../../jobs/goal-table.js';
import { groupByMap, mapKeyOf, recordEnd, settingsOf, type TripGroup } from '../../jobs/trip.js';
import type { RouteOn } from '../../jobs/types.js';
import type { MapTypes } from '../../maps/types.js';
import type { JobListener } from '../../pool/job.js';
import { type BatcherPlan, JobBatcher, type Ticket } from '../job-batcher.js';
import type { Session } from '../session.js';
import type { MapFamily } from '../versions/map-family.js';
import type { Hold, MapStore, Version } from '../versions/map-store.js';
import { SharedGoals } from './shared-goals.js';
import type { BatchWriter } from './trips.js';

/** A stream's trips share searches only within runs of this many, so that nobody's pace changes a route. */
export const TRIPS_TOGETHER = 2048;

interface Submission {
  /** The `index` that its route gets. */
  readonly index: number;
  readonly submittedAt: number;
  readonly table?: GoalTable | undefined;
}

export interface TripTicket extends Ticket, Submission {}

export interface TripListener<Types extends MapTypes, Own extends TripTicket> {
  onRoute(ticket: Own, route: RouteOn<Types>): void;
  onCancel(ticket: Own, reason: unknown): void;
}

/** Turns a job's answers and failures into routes, and counts them. */
function routeListener<Types extends MapTypes, Own extends Submission>(
  session: Session<Types>,
  version: Version<Types>,
  submissionOf: (item: number) => Own,
  onRoute: (submission: Own, route: RouteOn<Types>) => void,
): Pick<JobListener, 'onAnswer' | 'onFailure'> {
  const { routes } = version;
  const deliver = (submission: Own, route: RouteOn<Types>): void => {
    session.tally.count(route.expansions, session.scheduler.receivedAt - submission.submittedAt);
    onRoute(submission, route);
  };
  return {
    onAnswer(item, values, start, end) {
      const submission = submissionOf(item);
      deliver(submission, routes.read(submission.index, values, start, end, submission.table));
    },
    onFailure(item, error) {
      const submission = submissionOf(item);
      deliver(submission, routes.failure(submission.index, error));
    },
  };
}

/** The present version of the map that a written trip takes. */
export function presentVersionFor<Types extends MapTypes>(
  maps: MapFamily<Types>,
  record: Float64Array,
  start: number,
): Version<Types> {
  return maps.versionFor(mapKeyOf(record, start), [settingsOf(record, start)]);
}

/**
 * Hands each map's trips to the workers as one job, so that they go on however busy this thread is. Derived maps
 * for which there is no room take turns. With `given`, all the trips are for that version's map.
 */
export async function planBatch<Types extends MapTypes>(
  session: Session<Types>,
  { records, count, signal, tables }: BatchWriter,
  given?: Version<Types>,
): Promise<RouteOn<Types>[]> {
  signal?.throwIfAborted();
  const { maps } = session;
  const routes: RouteOn<Types>[] = new Array(count);
  const submittedAt = performance.now();
  const { values } = records;

  function plan(version: Version<Types>, { indexes, starts }: TripGroup): Promise<void> {
    return new Promise((resolve, reject) => {
      const order = new SharedGoals(version.store.map, session.deterministic).gather(values, starts);
      const submissionOf = (item: number): Submission => {
        const index = indexes[order ? order[item] : item];
        return { index, submittedAt, table: tables.size > 0 ? tables.get(index) : undefined };
      };
      const listener = routeListener(session, version, submissionOf, ({ index }, route) => {
        routes[index] = route;
      });
      const job = session.open(
        { kind: 'route', lane: 'batch', version, items: starts.length, signal },
        { ...listener, onDone: resolve, onCancel: reject },
      );
      for (let item = 0; item < starts.length; item++) {
        const start = starts[order ? order[item] : item];
        job.add(values, start, recordEnd(values, start));
      }
      job.seal();
    });
  }

  const running: Promise<void>[] = [];
  const later: [key: number, trips: TripGroup][] = [];
  for (const [key, trips] of groupByMap(records)) {
    if (given) running.push(plan(given, trips));
    else if (maps.hasRoomFor(key)) running.push(plan(maps.versionFor(key, trips.kinds), trips));
    else later.push([key, trips]);
  }
  async function takeTurns({ version: source }: Hold<Types>): Promise<void> {
    for (const [key, trips] of later) {
      const { version, release } = session.maps.borrow(key, source);
      await plan(version, trips).finally(release);
    }
  }
  const held = later.length > 0 ? maps.base.hold() : undefined;
  if (held) running.push(takeTurns(held).finally(held.release));
  await Promise.all(running);
  return routes;
}

/**
 * Submits trips that come one at a time. Their source decides which may share a search: a stream's within
 * each run of `TRIPS_TOGETHER`, and the others' until the calling code has run or the frame has ended.
 */
export class TripBatcher<Types extends MapTypes, Own extends TripTicket> {
  private readonly session: Session<Types>;
  private readonly plan: BatcherPlan<Types, Own>;
  /** By the key of their map, so that trips that take turns between maps still share jobs. */
  private readonly batchers: Map<number, JobBatcher<Types, Own>> = new Map();
  private readonly isStream: boolean;
  private sharedGoals: Map<number, SharedGoals> | undefined;
  /** Goal tables up to this resource were shared before any open job began. */
  private newestTable = 0;

  constructor(
    session: Session<Types>,
    source: 'calls' | 'stream' | 'frames',
    { onRoute, onCancel }: TripListener<Types, Own>,
  ) {
    const deliver = (ticket: Own, route: RouteOn<Types>): void => {
      ticket.job = undefined;
      onRoute(ticket, route);
    };
    this.session = session;
    this.isStream = source === 'stream';
    this.plan = {
      request: { kind: 'route', lane: source === 'frames' ? 'frame' : 'batch', ranked: true },
      lingerMs: 0,
      listen: (version, tickets) => routeListener(session, version, (item) => tickets[item], deliver),
      onCancel,
    };
  }

  /** The most jobs on any one map that have not ended. */
  get jobCount(): number {
    let most = 0;
    for (const { jobs } of this.batchers.values()) most = Math.max(most, jobs.size);
    return most;
  }

  /** The tickets of all unended jobs, each map's oldest first. */
  tickets(): Own[] {
    return [...this.batchers.values()].flatMap(({ jobs }) => [...jobs.values()].flat());
  }

  /** The lowest rank runs first. Only trips of one `tier` share a search. */
  add(
    version: Version<Types>,
    ticket: Own,
    record: Float64Array,
    start: number,
    rank: number,
    tier = 0,
  ): void {
    // A worker could take the trip from an open job before the message with its table had come.
    if (ticket.table && ticket.table.resource > this.newestTable) {
      this.newestTable = ticket.table.resource;
      this.seal();
    }
    const key = mapKeyOf(record, start);
    let batcher = this.batchers.get(key);
    if (!batcher) {
      batcher = new JobBatcher(this.session, this.plan);
      this.batchers.set(key, batcher);
    }
    // An open job keeps its map, and a quick run of answers can hold off the timer that would seal it.
    if (!batcher.isOpen) for (const other of this.batchers.values()) other.sealIfAnswered();
    const sharedRank = this.sharedGoalsFor(ticket, key, version.store).admit(record, start, rank, tier);
    batcher.add(version, ticket, record, start, recordEnd(record, start), sharedRank);
  }

  /** Ends a frame, and takes in the answers that have come. */
  poll(): void {
    this.session.scheduler.poll();
    this.sharedGoals = undefined;
  }

  /** Later trips go into a new job. */
  seal(): void {
    for (const batcher of this.batchers.values()) batcher.seal();
  }

  cancel(reason: unknown): void {
    for (const batcher of this.batchers.values()) batcher.cancel(reason);
  }

  private sharedGoalsFor({ index }: Own, key: number, { map }: MapStore<Types>): SharedGoals {
    if (!this.sharedGoals || (this.isStream && index % TRIPS_TOGETHER === 0)) {
      this.sharedGoals = new Map();
      if (!this.isStream)
        queueMicrotask(() => {
          this.sharedGoals = undefined;
        });
    }
    let sharedGoals = this.sharedGoals.get(key);
    if (!sharedGoals) {
      sharedGoals = new SharedGoals(map, this.session.deterministic);
      this.sharedGoals.set(key, sharedGoals);
    }
    return sharedGoals;
  }
}
