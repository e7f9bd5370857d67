import { setQuietTimeout, type Timer } from '../../core/timers.js';
import { BASE_KEY, withoutDerived } from '../../maps/derivation.js';
import type { Derivation, DerivedMap, Journal, LiveMap } from '../../maps/map-kind.js';
import type { Settings } from '../../maps/settings.js';
import type { MapTypes } from '../../maps/types.js';
import type { MemoryLedger } from '../indexes/memory-ledger.js';
import { type Hold, MapStore, type StoreContext, type Version } from './map-store.js';

/** Memory that has no room is given back this long after its use, so that a frame loop can reuse it meanwhile. */
const TIDY_MS = 250;

/** A derived map that follows the edits. */
interface Member<Types extends MapTypes> extends DerivedMap<Types> {
  readonly store: MapStore<Types>;
  /** It knows nothing of the edits up to this version. */
  readonly firstVersion: number;
  /** In a deterministic planner, whether it has one of the shares of memory. */
  readonly hasIndexes: boolean;
  /**
   * Set in a deterministic planner until the next edit drops the map. A peer that has just joined would derive
   * it only at its next use, so a map is kept through edits only if it has been used since `prepared()`.
   */
  isPresumed: boolean;
}

/** A planner's map and those derived from it. Each has its own store and indexes, and all count versions alike. */
export class MapFamily<Types extends MapTypes = MapTypes> {
  readonly base: MapStore<Types>;
  readonly ledger: MemoryLedger;
  /** Each is called after every edit. */
  readonly editListeners: Set<() => void> = new Set();
  private readonly context: StoreContext;
  /** By key. The one that has gone unused for longest is first. */
  private readonly members: Map<number, Member<Types>> = new Map();
  private latestKey: number = BASE_KEY;
  /** A present map that is no member, on which a route was last checked. */
  private checked: { key: number; map: LiveMap<Types> } | undefined;
  private measuredVersion = 0;
  private timer: Timer | undefined;

  constructor(context: StoreContext, map: LiveMap<Types>) {
    this.context = context;
    this.ledger = context.ledger;
    this.base = new MapStore(context, map);
  }

  /** By key, the planner's own first. */
  get stores(): [key: number, store: MapStore<Types>][] {
    return [
      [BASE_KEY, this.base],
      ...Array.from(this.members, ([key, { store }]): [number, MapStore<Types>] => [key, store]),
    ];
  }

  keyOf(settings: Readonly<Settings>): number {
    return this.base.map.derivation?.keyOf(settings) ?? BASE_KEY;
  }

  /** The store for searches with settings that the planner's map has admitted. They are to run `withoutDerived`. */
  storeFor(settings: Readonly<Settings>): MapStore<Types> {
    const store = this.storeOf(this.keyOf(settings));
    if (store !== this.base) store.map.admit(withoutDerived(settings));
    return store;
  }

  /** The present version for trips with these settings. Start their job before asking for another map's. */
  versionFor(key: number, trips: Iterable<Readonly<Settings>>): Version<Types> {
    const store = this.storeOf(key);
    for (const settings of trips) store.indexes.request(settings);
    return store.current();
  }

  /** Whether the map can be had without passing the memory limit, or is the only derived one in use. */
  hasRoomFor(key: number): boolean {
    if (key === BASE_KEY) return true;
    if (this.base.isDeterministic) return this.hasShareFor(key);
    const busy = [...this.members.values()].filter(({ store }) => !store.isIdle).length;
    return this.members.has(key) || busy === 0 || this.ledger.holds(busy + 1);
  }

  /** Derives a map for one caller, as of a pinned version of the planner's. With `settings`, it gets indexes for those. */
  borrow(key: number, source: Version<Types>, settings?: Readonly<Settings>): Hold<Types> {
    const { map } = this.derivation.derive(key, this.base.snapshots.arraysAt(source.number));
    const store = this.open(map, source.number, settings !== undefined);
    if (settings) store.indexes.request(settings);
    const { version, release } = store.hold();
    return {
      version,
      release: () => {
        store.close();
        release();
      },
    };
  }

  /** The present map on which to check a route, and whether it knows the edits since that version. */
  mapToCheck(key: number, version: number): { map: LiveMap<Types>; knowsEdits: boolean } {
    if (key === BASE_KEY) return { map: this.base.map, knowsEdits: true };
    const member = this.members.get(key);
    member?.store.catchUp();
    if (member) return { map: member.map, knowsEdits: member.firstVersion <= version };
    // When a route is checked depends on timing, so a check makes no member.
    if (this.checked?.key !== key) this.checked = { key, map: this.derivation.derive(key).map };
    return { map: this.checked.map, knowsEdits: false };
  }

  edit(change: (journal: Journal) => void): number {
    const version = this.base.edit(change);
    this.checked = undefined;
    for (const [key, { store, follow, isPresumed }] of this.members) {
      if (isPresumed) this.drop(key);
      else store.edit(follow);
    }
    this.tidyLater();
    for (const listener of this.editListeners) listener();
    return version;
  }

  /**
   * For a deterministic planner. Facts and indexes that still hold after edits differ from new ones, and so choose other
   * paths. Without them, it is in the same state as a peer that has just opened its map.
   */
  startAfresh(): void {
    const isEdited = this.measuredVersion !== this.base.versionNumber;
    this.measuredVersion = this.base.versionNumber;
    for (const [key, member] of this.members) {
      member.isPresumed = true;
      if (!member.hasIndexes || member.hasHistory?.()) this.drop(key);
    }
    for (const [, store] of this.stores) {
      store.leavePresent();
      store.catchUp();
      if (isEdited) store.map.remeasure?.();
      store.indexes.presumeAll(isEdited);
    }
  }

  /** Drops the maps that were busy when another needed their room, and the copies for past versions. */
  tidy(): void {
    const { ledger, members, base } = this;
    if (base.indexes.isClosed) return;
    for (const [key, { store }] of members) {
      if (base.isDeterministic || ledger.holds(members.size)) break;
      if (store.isIdle && key !== this.latestKey) this.drop(key);
    }
    ledger.dropSpareSnapshots();
    if (this.stores.some(([, store]) => !store.isIdle)) this.tidyLater();
  }

  /** To be called when memory may have run short. */
  tidyLater(): void {
    this.timer ??= setQuietTimeout(() => {
      this.timer = undefined;
      this.tidy();
    }, TIDY_MS);
  }

  close(): void {
    clearTimeout(this.timer);
    for (const [, store] of this.stores) store.close();
    this.members.clear();
    this.checked = undefined;
  }

  /** Only a map that has one gives other keys than `BASE_KEY`. */
  private get derivation(): Derivation<Types> {
    return this.base.map.derivation as Derivation<Types>;
  }

  private storeOf(key: number): MapStore<Types> {
    if (key === BASE_KEY) return this.base;
    const member = this.members.get(key) ?? this.derive(key);
    member.store.catchUp();
    if (member.hasIndexes) member.isPresumed = false;
    if (key !== this.latestKey) this.members.delete(key);
    this.members.set(key, member);
    this.latestKey = key;
    return member.store;
  }

  private hasShareFor(key: number): boolean {
    const inUse = [...this.members.values()].filter(({ isPresumed }) => !isPresumed);
    return this.members.get(key)?.hasIndexes ?? this.ledger.holds(inUse.length + 1);
  }

  private derive(key: number): Member<Types> {
    const { isDeterministic, versionNumber: firstVersion } = this.base;
    const hasIndexes = !isDeterministic || this.hasShareFor(key);
    for (const [other, member] of this.members) {
      if (this.ledger.holds(this.members.size + 1)) break;
      // A deterministic planner may drop only what it would derive again just the same.
      if (isDeterministic && member.hasIndexes ? member.isPresumed : member.store.isIdle) this.drop(other);
    }
    const derived = this.derivation.derive(key);
    const store = this.open(derived.map, firstVersion, hasIndexes);
    return { ...derived, store, firstVersion, hasIndexes, isPresumed: !hasIndexes };
  }

  private open(map: LiveMap<Types>, firstVersion: number, hasIndexes: boolean): MapStore<Types> {
    const context = hasIndexes ? this.context : { ...this.context, expectedTrips: 0, findIndexes: undefined };
    const store = new MapStore(context, map, { base: this.base, firstVersion });
    store.divide();
    this.tidyLater();
    return store;
  }

  private drop(key: number): void {
    this.members.get(key)?.store.close();
    this.members.delete(key);
  }
}
