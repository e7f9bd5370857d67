import { checking, locate, messageOf, WayfleetError } from '../../core/errors.js';
import { NumberList } from '../../core/structures/number-list.js';
import type { GoalTable } from '../../jobs/goal-table.js';
import type { SharedMap, SharedView } from '../../jobs/job-kind.js';
import { TripWriter } from '../../jobs/trip.js';
import type { RouteOn } from '../../jobs/types.js';
import type { LiveMap } from '../../maps/map-kind.js';
import type { MapTypes } from '../../maps/types.js';
import type { Catalog, EngineModule, Runner } from '../../pool/protocol.js';
import { sharedOffers } from '../indexes/editions.js';
import type { MemoryPlan } from '../indexes/memory-plan.js';
import type { Session } from '../session.js';
import type { MapFamily } from '../versions/map-family.js';
import type { Version } from '../versions/map-store.js';
import { presentVersionFor } from './submit.js';

/** Routes keep the list that their answer is in, so lists are as short as a worker's reports. */
const ANSWER_NUMBERS = 8192;
/** A list with less room than this is left. Most answers are far shorter. */
const LEAST_ROOM = 512;
/** A derived map's caches get this part of what the planner's own do, as in a worker. */
const DERIVED_CACHE_SHARE = 1 / 16;

/** One map's resources, by their numbers, and what its view was made from. */
interface Seat {
  readonly map: number;
  readonly arrays: number;
  readonly view: number;
  runner?: Runner;
  version?: Version;
}

/**
 * Serves `planner.routeSync` with the workers' route job. Nothing can edit the map during a call, so the job reads the
 * main thread's own arrays, and needs no snapshot.
 */
export class SyncRoutes<Types extends MapTypes> {
  private readonly session: Session<Types>;
  private readonly kind: string;
  private readonly base: LiveMap<Types>;
  private readonly memory: MemoryPlan;
  private readonly writer: TripWriter;
  private readonly record: NumberList = new NumberList();
  private readonly resources: Map<number, unknown> = new Map();
  private readonly seats: Map<LiveMap, Seat> = new Map();
  private hasScratch = false;
  private catalog: Catalog | undefined;
  private answers: NumberList = new NumberList();
  /** Its own resources count down, and the scheduler's up. */
  private lastId = 0;

  constructor(session: Session<Types>, kind: string, base: LiveMap<Types>, memory: MemoryPlan) {
    this.session = session;
    this.kind = kind;
    this.base = base;
    this.memory = memory;
    this.writer = new TripWriter(base, {});
    session.closed.addEventListener('abort', () => {
      this.resources.clear();
      this.seats.clear();
    });
  }

  get scratchBytes(): number {
    this.forgetOutdated();
    return this.catalog?.scratchBytes() ?? 0;
  }

  /** Loads the code for this kind of map. Scratch is made by the first route. */
  async load({ createCatalog }: EngineModule): Promise<void> {
    const { resources, session } = this;
    this.catalog = createCatalog({
      get: (resource) => (resource < 0 ? resources : session.scheduler.resources).get(resource),
      values: () => resources.values(),
    });
    const seat = this.seat(this.base);
    seat.runner = await this.catalog.open('route', { views: [seat.view] });
  }

  plan(maps: MapFamily<Types>, trip: unknown): RouteOn<Types> {
    const { session, record } = this;
    record.length = 0;
    let table: GoalTable | undefined;
    try {
      table = this.writer.write(trip, record);
    } catch (error) {
      throw locate(error, 'invalid-trip', 'trip');
    }
    if (!this.hasScratch) this.makeRoom(maps);
    const version = presentVersionFor(maps, record.values, 0);
    const route = this.search(version, table);
    session.tally.count(route.expansions);
    return route;
  }

  private makeRoom(maps: MapFamily<Types>): void {
    checking('invalid-option', 'routeSync', () => this.memory.countCaller());
    this.hasScratch = true;
    if (this.session.deterministic) return;
    maps.ledger.divide();
    maps.tidyLater();
  }

  private search(version: Version<Types>, table: GoalTable | undefined): RouteOn<Types> {
    if (this.answers.length > ANSWER_NUMBERS - LEAST_ROOM) this.answers = new NumberList(ANSWER_NUMBERS);
    const { answers } = this;
    const start = answers.length;
    try {
      this.runnerFor(version)(this.record.values, 0, answers);
      return version.routes.read(0, answers.values, start, answers.length, table);
    } catch (cause) {
      return version.routes.failure(0, new WayfleetError('worker-failed', messageOf(cause), { cause }));
    }
  }

  private runnerFor(version: Version<Types>): Runner {
    const { map } = version.store;
    const seat = this.seats.get(map) ?? this.seat(map);
    if (seat.version !== version) {
      this.forgetOutdated();
      this.show(seat, version);
    }
    seat.runner ??= this.catalog?.open('route', { views: [seat.view] }) as Runner;
    return seat.runner;
  }

  private seat(map: LiveMap): Seat {
    const seat = { map: --this.lastId, arrays: --this.lastId, view: --this.lastId };
    this.resources.set(seat.map, {
      kind: this.kind,
      fixed: map.fixed,
      source: this.seats.get(this.base)?.map,
      cacheBytes: this.memory.cacheBytes * (map === this.base ? 1 : DERIVED_CACHE_SHARE),
    } satisfies SharedMap);
    this.resources.set(seat.arrays, map.arrays);
    this.seats.set(map, seat);
    this.show(seat, undefined);
    return seat;
  }

  private show(seat: Seat, version: Version | undefined): void {
    const { resources, session } = this;
    // Which indexes are ready depends on timing, and a call cannot wait for the others.
    const shared = sharedOffers(version && !session.deterministic ? version.offers : []);
    const view: SharedView = { map: seat.map, snapshot: seat.arrays, facts: version?.facts, ...shared };
    resources.set(seat.view, view);
    seat.version = version;
  }

  /** Lets go of derived maps that the planner has dropped. */
  private forgetOutdated(): void {
    for (const [map, seat] of this.seats) {
      if (map === this.base || !seat.version?.store.indexes.isClosed) continue;
      for (const resource of [seat.map, seat.arrays, seat.view]) this.resources.delete(resource);
      this.seats.delete(map);
    }
  }
}
