import { checkList, isObject } from '../core/checks.js';
import { checking, checkingEntry, inputError } from '../core/errors.js';
import type { Goal, GoalSet, RouteOn, Trip } from '../jobs/types.js';
import type {
  ClearOptions,
  ConnectedOptions,
  Field,
  LiveField,
  MapTypes,
  UnitOptions,
} from '../maps/types.js';
import { Crowd } from './crowds/crowd.js';
import { prepare } from './indexes/preparing.js';
import type { Pool } from './pool.js';
import { requestField } from './queries/field.js';
import { castRay, isConnected, isRouteClear, spreadAround } from './queries/questions.js';
import { SharedGoalSet } from './routes/goal-set.js';
import { RouteQueue } from './routes/queue.js';
import { SingleRoutes } from './routes/single-routes.js';
import { streamRoutes } from './routes/stream.js';
import { planBatch } from './routes/submit.js';
import type { SyncRoutes } from './routes/sync-routes.js';
import { BatchWriter, checkIterable } from './routes/trips.js';
import type { BatchOptions, FieldOptions, Giving, QueueOptions, StreamOptions } from './routes/types.js';
import type { Session } from './session.js';
import { statsOf } from './stats.js';
import type { PrepareOptions, Stats } from './types.js';

/** @internal */
export interface PlannerParts<Types extends MapTypes> {
  session: Session<Types>;
  pool: Pool;
  ownsPool: boolean;
  /** Missing without a map. */
  syncRoutes: SyncRoutes<Types> | undefined;
}

/** Routes, fields and crowds on one map, with a pool of workers. It is the whole planner of `wayfleet/grid`. */
export class RoutePlanner<Types extends MapTypes = MapTypes> {
  readonly #session: Session<Types>;
  readonly #pool: Pool;
  readonly #ownsPool: boolean;
  readonly #syncRoutes: SyncRoutes<Types> | undefined;
  readonly #singleRoutes: SingleRoutes<Types>;

  /** @internal */
  constructor({ session, pool, ownsPool, syncRoutes }: PlannerParts<Types>) {
    this.#session = session;
    this.#pool = pool;
    this.#ownsPool = ownsPool;
    this.#syncRoutes = syncRoutes;
    this.#singleRoutes = new SingleRoutes(session);
  }

  /**
   * Resolves when the indexes for some kinds of trip, or else for the trips so far, are built for the present version or a
   * later one. Answers are right before, too.
   */
  prepared(options: PrepareOptions<Types['place']> = {}): Promise<void> {
    const preparing = prepare(this.#session, options);
    // It need not be awaited, so a `close` meanwhile is no unhandled rejection.
    preparing.catch(() => {});
    return preparing;
  }

  /** One route. `options` holds defaults for the trip's fields. */
  async route<Given extends keyof BatchOptions<Types['place']> = never>(
    trip: Trip<Types['place'], NoInfer<Given>>,
    options?: Giving<BatchOptions<Types['place']>, Given>,
  ): Promise<RouteOn<Types>> {
    return options ? (await this.routes<Given>([trip], options))[0] : this.#singleRoutes.plan(trip);
  }

  /** One route at once, on the calling thread, with the indexes that are ready. A deterministic planner uses none. */
  routeSync(trip: Trip<Types['place']>): RouteOn<Types>;
  routeSync(trip: Trip<Types['place']>, options?: unknown): RouteOn<Types> {
    if (isObject(options)) throw inputError('routeSync: it takes no options; put the settings in the trip');
    // Only a planner without a map lacks them, and asking for its maps throws.
    const { maps } = this.#session;
    return (this.#syncRoutes as SyncRoutes<Types>).plan(maps, trip);
  }

  /** The routes in input order, all planned on the present version. */
  async routes<Given extends keyof BatchOptions<Types['place']> = never>(
    trips: Iterable<Trip<Types['place'], NoInfer<Given>>>,
    options: Giving<BatchOptions<Types['place']>, Given> = {} as Giving<BatchOptions<Types['place']>, Given>,
  ): Promise<RouteOn<Types>[]> {
    const { store } = this.#session;
    checkIterable(trips, 'trips', false);
    const writer = new BatchWriter(store.map, options).addAll(trips);
    return planBatch(this.#session, writer);
  }

  /** The routes as they finish. A slow reader holds the workers back, and leaving the loop cancels the rest. */
  stream<Given extends keyof StreamOptions<Types['place']> = never>(
    trips:
      | Iterable<Trip<Types['place'], NoInfer<Given>>>
      | AsyncIterable<Trip<Types['place'], NoInfer<Given>>>,
    options: Giving<StreamOptions<Types['place']>, Given> = {} as Giving<
      StreamOptions<Types['place']>,
      Given
    >,
  ): AsyncIterableIterator<RouteOn<Types>, undefined> {
    return streamRoutes(this.#session, trips, options);
  }

  /** A field that follows the map's edits. */
  field(
    options: FieldOptions<Types['place']> & { live: true },
  ): Promise<LiveField<Types['place'], Types['spot']>>;
  /** A flow field toward the goals in `to`, or the movement range of the starts in `from`. */
  field(options: FieldOptions<Types['place']>): Promise<Field<Types['place'], Types['spot']>>;
  field(options: unknown): Promise<unknown> {
    return requestField(this.#session, options);
  }

  /** A set of goals that all workers share, for `toAny`. */
  goals<Id = unknown>(): GoalSet<Types['place'], Id> {
    return new SharedGoalSet(this.#session);
  }

  /** On a grid of squares, a crowd of agents that walk to their goals by themselves. */
  crowd<Id = unknown>(): Crowd<Id> {
    return new Crowd(this.#session);
  }

  /** A queue for a frame loop, whose requests may leave out the places that `options` gives. */
  queue<Key = unknown>(
    options: QueueOptions<Types['place']> & ({ from: Types['place'] } & Goal<Types['place']>),
  ): RouteQueue<Key, Types, 'from' | 'to'>;
  /** A queue for a frame loop, whose requests may leave out the goal. */
  queue<Key = unknown>(
    options: QueueOptions<Types['place']> & Goal<Types['place']>,
  ): RouteQueue<Key, Types, 'to'>;
  /** A queue for a frame loop, whose requests may leave out the start. */
  queue<Key = unknown>(
    options: QueueOptions<Types['place']> & { from: Types['place'] },
  ): RouteQueue<Key, Types, 'from'>;
  /** A queue for a frame loop: ask for routes by key, and drain the answers within a budget of time. */
  queue<Key = unknown>(options?: QueueOptions<Types['place']>): RouteQueue<Key, Types>;
  queue<_Key>(options: QueueOptions<Types['place']> = {}): unknown {
    return new RouteQueue(this.#session, options);
  }

  /** Applies all the edits or none, at once, and returns the number of the new version. */
  edit(edits: readonly Types['edit'][]): number {
    const { store, maps } = this.#session;
    checking('invalid-edit', 'edit', () => checkList(edits, 'edits'));
    return maps.edit(
      store.map.checkEdits([...edits], (index, check) => checkingEntry('invalid-edit', 'edit', index, check)),
    );
  }

  /** Whether the route's unit can walk its path on the present map. False for a route without a path. */
  isClear(route: RouteOn<Types>, options: ClearOptions = {}): boolean {
    return isRouteClear(this.#session, route, options);
  }

  /** What a straight line from one place to another meets first on the present map, or `null`. */
  raycast(from: Types['place'], to: Types['place'], options: UnitOptions = {}): Types['hit'] | null {
    return castRay(this.#session, from, to, options);
  }

  /** Whether there is a route, or would be if the areas in `ifBlocked` were walls. It edits nothing. */
  connected(from: Types['place'], to: Types['place'], options: ConnectedOptions = {}): boolean {
    return isConnected(this.#session, from, to, options);
  }

  /** Up to `count` places for a group, which do not overlap. The cheapest to reach from the goal is first. */
  spread(goal: Types['place'], count: number, options: UnitOptions = {}): Types['spot'][] {
    return spreadAround(this.#session, goal, count, options);
  }

  /** The present map. `JSON.stringify` turns it into a map file. */
  map(): Types['map'] {
    return this.#session.store.map.toMap();
  }

  /** A snapshot of its work, latency and memory. */
  stats(): Stats {
    return statsOf(this.#session, this.#pool.workers > 0, this.#syncRoutes?.scratchBytes ?? 0);
  }

  /** Frees the threads, unless they belong to a shared pool. Unfinished and later calls reject. */
  async close(): Promise<void> {
    this.#session.close();
    if (this.#ownsPool) await this.#pool.close();
  }
}
