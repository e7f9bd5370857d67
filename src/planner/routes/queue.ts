import { CAN_SHARE_MEMORY } from '../../core/arrays.js';
import { checkFields, checkFinite, checkLimit, isObject } from '../../core/checks.js';
import { checking, expected, locate } from '../../core/errors.js';
import { NumberList } from '../../core/structures/number-list.js';
import type { GoalTable } from '../../jobs/goal-table.js';
import { regionOf } from '../../jobs/route.js';
import { askForRegion, isSameTrip, mapKeyOf, TripReader, TripWriter } from '../../jobs/trip.js';
import type { RouteOn, Trip } from '../../jobs/types.js';
import { hasLimits } from '../../maps/query.js';
import type { MapTypes } from '../../maps/types.js';
import type { Session } from '../session.js';
import { RankedSet } from './ranked-set.js';
import { presentVersionFor, TripBatcher, type TripTicket } from './submit.js';
import type { QueueOptions } from './types.js';

/** What one key has asked for. Repeating the trip renews it, and another trip replaces it. */
interface Request<Key, Types extends MapTypes> {
  readonly key: Key;
  /** The trip's record is at `start` in `records`. */
  readonly records: Float64Array;
  readonly start: number;
  readonly table: GoalTable | undefined;
  /** When the key began to wait, which may be before this request replaced an earlier one. */
  readonly waitingSince: number;
  /** How many drains came before it. */
  readonly drainsBefore: number;
  index: number;
  submittedAt: number;
  priority: number;
  /** The version that its last answer must have seen. */
  version: number;
  ticket: Search<Key, Types> | undefined;
  /** The newest undelivered answer. One from before `version` only stands in for the last. */
  route: RouteOn<Types> | undefined;
}

interface Search<Key, Types extends MapTypes> extends TripTicket {
  readonly request: Request<Key, Types>;
}

const DEFAULT_AGEING_MS = 25;
/** Keeps requests in order on a clock too coarse to tell them apart. */
const TICK_MS = 1e-5;
/** With more versions in flight than this, requests that are still waiting move up to the present one. */
const MOST_VERSIONS = 4;
const RECORD_NUMBERS = 4096;
const REQUEST_FIELDS = ['priority'];
const DRAIN_FIELDS = ['budgetMs'];

/** Routes for a frame loop, one for each key. No method waits. Make one with `planner.queue()`. */
export class RouteQueue<Key, Types extends MapTypes = MapTypes, Given extends PropertyKey = never> {
  readonly #session: Session<Types>;
  readonly #batcher: TripBatcher<Types, Search<Key, Types>>;
  readonly #ageingMs: number;
  readonly #writer: TripWriter;
  /** Only appended to. A typed array for each request would cost more than all the rest of `request`. */
  #records: NumberList = new NumberList(RECORD_NUMBERS);
  /** In the order they were made. */
  readonly #requests: Map<Key, Request<Key, Types>> = new Map();
  /** Those that have a route. */
  readonly #answered: RankedSet<Request<Key, Types>> = new RankedSet((request) => this.#rankOf(request));
  #requestCount = 0;
  #drainCount = 0;
  #clock = 0;

  /** @internal */
  constructor(session: Session<Types>, options: QueueOptions<Types['place']>) {
    if (!isObject(options)) throw expected('queue', 'an object of options', options);
    const { ageingMs = DEFAULT_AGEING_MS, ...defaults } = options;
    this.#session = session;
    this.#ageingMs = checking('invalid-option', 'queue', () => checkFinite(ageingMs, 'ageingMs', 0));
    this.#writer = checking('invalid-option', 'queue', () => new TripWriter(session.store.map, defaults));
    this.#batcher = new TripBatcher(session, 'frames', {
      onRoute: ({ request }, route) => {
        if (!this.#isCurrent(request) || route.version < (request.route?.version ?? 0)) return;
        request.route = route;
        this.#answered.add(request);
      },
      // Only closing cancels a job here, and every later call says so.
      onCancel: () => {},
    });
  }

  /** The requests that are not yet delivered. */
  get pending(): number {
    return this.#requests.size;
  }

  /** Whether a request for `key` is not yet delivered. */
  has(key: Key): boolean {
    return this.#requests.has(key);
  }

  /** Asks for a route on the present map, in place of any earlier request for `key`. Higher priorities go first. */
  request(key: Key, trip: Trip<Types['place'], Given>, options?: { priority?: number | undefined }): void {
    const { store } = this.#session;
    const priority = options ? priorityOf(options) : 0;
    if (this.#records.length > RECORD_NUMBERS - 64) this.#records = new NumberList(RECORD_NUMBERS);
    const start = this.#records.length;
    const table = this.#write(trip);
    const records = this.#records.values;
    const version = store.versionNumber;
    const earlier = this.#requests.get(key);
    const repeats = earlier !== undefined && isSameTrip(earlier.records, earlier.start, records, start);
    if (repeats && earlier.version === version && earlier.priority === priority) return;
    const submittedAt = performance.now();
    this.#clock = Math.max(submittedAt, this.#clock + TICK_MS);
    // A unit that asks the same in every frame would never be served if each edit discarded its answer.
    const renews = repeats && earlier.drainsBefore < this.#drainCount;
    if (earlier && !renews) this.cancel(key);
    const request: Request<Key, Types> = renews
      ? earlier
      : {
          key,
          records,
          start,
          table,
          waitingSince: earlier?.waitingSince ?? this.#clock,
          drainsBefore: this.#drainCount,
          index: 0,
          submittedAt,
          priority,
          version,
          ticket: undefined,
          route: undefined,
        };
    if (renews) {
      withdraw(request);
      this.#requests.delete(key);
      request.submittedAt = submittedAt;
      request.priority = priority;
      if (request.route) this.#answered.add(request);
    }
    request.index = this.#requestCount++;
    this.#submit(request);
    this.#requests.set(key, request);
    if (this.#batcher.jobCount > MOST_VERSIONS && request.ticket?.item === 0) this.#moveUp(version);
  }

  /** False if nothing was pending for `key`. */
  cancel(key: Key): boolean {
    const request = this.#requests.get(key);
    if (!request) return false;
    withdraw(request);
    this.#answered.delete(request);
    return this.#requests.delete(key);
  }

  /**
   * Hands over finished routes until the budget is spent, and returns how many. An answer that an edit has
   * made wrong is planned again instead. If the callback throws, the other routes stay for the next call.
   */
  drain(
    callback: (key: Key, route: RouteOn<Types>) => void,
    options?: { budgetMs?: number | undefined },
  ): number {
    const session = this.#session;
    session.checkOpen();
    if (typeof callback !== 'function') throw expected('drain: callback', 'a function', callback);
    const deadline = performance.now() + (options ? budgetOf(options) : Infinity);
    this.#batcher.poll();
    this.#drainCount++;
    let delivered = 0;
    for (const request of this.#inDeliveryOrder(deadline < Infinity)) {
      const { route } = request;
      // An earlier callback may have cancelled it.
      if (!route || !this.#answered.delete(request)) continue;
      request.route = undefined;
      const isLast = route.version >= request.version;
      if (this.#holds(request, route)) {
        if (isLast) this.cancel(request.key);
        delivered++;
        callback(request.key, route);
      } else {
        askForRegion(request.records, request.start);
        if (isLast) this.#submit(request);
      }
      if (session.closed.aborted || (deadline < Infinity && performance.now() >= deadline)) break;
    }
    if (!CAN_SHARE_MEMORY) this.#batcher.seal();
    return delivered;
  }

  #inDeliveryOrder(hasBudget: boolean): Iterable<Request<Key, Types>> {
    if (this.#session.deterministic) return this.#inRequestOrder();
    return hasBudget ? this.#answered.byRank() : this.#answered.list();
  }

  /** Stops at the first request that is without an answer, or is planned again. */
  *#inRequestOrder(): Generator<Request<Key, Types>> {
    for (const request of this.#requests.values()) {
      const { route, version } = request;
      if (!route) return;
      yield request;
      if (route.version >= version && this.#isCurrent(request)) return;
    }
  }

  /** The lowest goes first. Ageing needs no updates, since every request ages at the same rate. */
  #rankOf({ waitingSince, priority }: Request<Key, Types>): number {
    return waitingSince - priority * this.#ageingMs;
  }

  #isCurrent(request: Request<Key, Types>): boolean {
    return this.#requests.get(request.key) === request;
  }

  #write(trip: unknown): GoalTable | undefined {
    try {
      return this.#writer.write(trip, this.#records);
    } catch (error) {
      throw locate(error, 'invalid-trip', 'trip');
    }
  }

  #submit(request: Request<Key, Types>): void {
    const { index, submittedAt, records, start, table, priority } = request;
    const version = presentVersionFor(this.#session.maps, records, start);
    request.version = version.number;
    request.ticket = { index, submittedAt, table, job: undefined, item: 0, request };
    this.#batcher.add(version, request.ticket, records, start, this.#rankOf(request), priority);
  }

  #holds({ records, start }: Request<Key, Types>, route: RouteOn<Types>): boolean {
    const { maps, store } = this.#session;
    const { status, version } = route;
    if (version === store.versionNumber || status === 'failed' || status === 'limit-reached') return true;
    const { map, knowsEdits } = maps.mapToCheck(mapKeyOf(records, start), version);
    if ('path' in route && !map.isClear(route.path, knowsEdits ? version : undefined)) return false;
    if (status === 'found') return true;
    const query = new TripReader(this.#session.scheduler.resources).read(records, start);
    // What a bounded search has not reached, it may well not reach again.
    if (status === 'partial' && hasLimits(query.settings)) return true;
    return map.stillRefuses({
      query,
      status,
      // No map's log of edits reaches back before its first version.
      version: knowsEdits ? version : -1,
      path: 'path' in route ? route.path : undefined,
      reached: regionOf(route),
    });
  }

  /** Frees old snapshots, so that under a backlog an urgent request need not wait for one. */
  #moveUp(version: number): void {
    // A worker on a copy cannot be seen to have begun a request, so a slow one would never finish.
    if (this.#session.deterministic || !CAN_SHARE_MEMORY) return;
    for (const { request } of this.#batcher.tickets()) {
      if (request.version < version && withdraw(request)) this.#submit(request);
    }
  }
}

/** False if a worker has begun the request's latest search. */
function withdraw({ ticket }: { ticket: TripTicket | undefined }): boolean {
  return ticket?.job?.withdraw(ticket.item) ?? false;
}

function priorityOf(options: object): number {
  return checking('invalid-option', 'request', () =>
    checkFinite(checkFields(options, REQUEST_FIELDS).priority ?? 0, 'priority'),
  );
}

function budgetOf(options: object): number {
  return checking('invalid-option', 'drain', () =>
    checkLimit(checkFields(options, DRAIN_FIELDS).budgetMs ?? Infinity, 'budgetMs'),
  );
}
