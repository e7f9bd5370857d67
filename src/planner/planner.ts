import type { Route } from '../jobs/route.js';
import type { Trip } from '../jobs/trip.js';
import type { MapTypes } from '../maps/map-kind.js';
import { planBatch } from './batch.js';
import type { Pool } from './pool.js';
import type { Session } from './session.js';
import { SingleRoutes } from './single-routes.js';
import { type Stats, statsOf } from './stats.js';
import { type StreamOptions, streamRoutes } from './stream.js';
import { type BatchOptions, BatchWriter, checkIterable } from './trips.js';

/** Plans on one map, with a pool of workers. Make one with `createPlanner`. */
export class Planner<Types extends MapTypes = MapTypes> {
  readonly #session: Session<Types>;
  readonly #ownPool: Pool | undefined;
  readonly #singleRoutes: SingleRoutes<Types>;

  /** @internal */
  constructor(session: Session<Types>, ownPool: Pool | undefined) {
    this.#session = session;
    this.#ownPool = ownPool;
    this.#singleRoutes = new SingleRoutes(session);
  }

  /** Resolves when the indexes are built for the present version or a later one. Answers are right before, too. */
  async prepared(): Promise<void> {
    const session = this.#session;
    if (session.hasMap) await session.scheduler.await(session.store.shelf.prepare());
    session.checkOpen();
  }

  async route(
    trip: Trip<Types['place']>,
    options?: BatchOptions<Types['place']>,
  ): Promise<Route<Types['path']>> {
    return options ? (await this.routes([trip], options))[0] : this.#singleRoutes.plan(trip);
  }

  /** The routes in input order, all planned on the present version. */
  async routes(
    trips: Iterable<Trip<Types['place']>>,
    options: BatchOptions<Types['place']> = {},
  ): Promise<Route<Types['path']>[]> {
    const { store } = this.#session;
    checkIterable(trips, 'trips', false);
    const writer = new BatchWriter(store.map, options).addAll(trips);
    return planBatch(this.#session, store.current(), writer);
  }

  /** The routes as they finish. A slow reader holds the workers back, and leaving the loop cancels the rest. */
  stream(
    trips: Iterable<Trip<Types['place']>> | AsyncIterable<Trip<Types['place']>>,
    options: StreamOptions<Types['place']> = {},
  ): AsyncIterableIterator<Route<Types['path']>, undefined> {
    return streamRoutes(this.#session, trips, options);
  }

  stats(): Stats {
    return statsOf(this.#session);
  }

  /** Frees the threads, unless they belong to a shared pool. Unfinished and later calls reject. */
  async close(): Promise<void> {
    this.#session.close();
    await this.#ownPool?.close();
  }
}
