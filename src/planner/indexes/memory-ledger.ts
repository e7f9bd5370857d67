import { bytesOf } from '../../core/arrays.js';
import type { IndexPlan } from '../../maps/index-definition.js';
import { type LiveMap, sharedArraysOf } from '../../maps/map-kind.js';
import type { Snapshots } from '../../pool/snapshots.js';
import type { IndexSlot } from './index-slot.js';
import type { MapIndexes } from './map-indexes.js';
import type { MemoryPlan } from './memory-plan.js';

/** Each derived map that is kept makes every edit dearer. */
const MOST_KEPT = 64;
/** Of the memory for indexes, this share may go to the derived maps themselves. */
const MAPS_SHARE = 3 / 4;
/** The caches of this many derived maps take as much as the planner's own. */
const CACHE_DIVISOR = { usual: 16, onRequest: 4 };
/** In a deterministic planner, this many derived maps have indexes, each with an equal share of the memory. */
const SHARES = 8;

export interface Account {
  readonly map: LiveMap;
  readonly indexes: MapIndexes;
  readonly snapshots: Snapshots;
  readonly sharedBytes: number;
}

function sumOf<Item>(items: Iterable<Item>, amountOf: (item: Item) => number): number {
  return [...items].reduce((sum, item) => sum + amountOf(item), 0);
}

/**
 * Shares the memory for indexes among a map and those derived from it. What is free at any moment depends on timing, so
 * a deterministic planner has fixed shares instead.
 */
export class MemoryLedger {
  /** The planner's own map first, then every derived one that still holds memory. */
  readonly accounts: Set<Account> = new Set();
  /** The bytes of other long-lived things, by their owner. Indexes make room for them. */
  readonly reserved: Map<object, number> = new Map();
  private readonly base: LiveMap;
  readonly plan: MemoryPlan;
  private admitted: Set<IndexSlot> = new Set();

  constructor(base: LiveMap, plan: MemoryPlan) {
    this.base = base;
    this.plan = plan;
  }

  /** What is neither held nor reserved. */
  get freeBytes(): number {
    const claimOf = (slot: IndexSlot): number =>
      Math.max(this.admitted.has(slot) && slot.isWanted ? slot.bytes : 0, slot.editions.claimedBytes);
    return this.indexBytes - sumOf(this.slots, claimOf);
  }

  /** What can be reserved on top. A deterministic planner's indexes never make room. */
  get reservableBytes(): number {
    return (
      this.indexBytes - (this.plan.isDeterministic ? sumOf(this.base.indexes(), ({ bytes }) => bytes) : 0)
    );
  }

  get reservedBytes(): number {
    return sumOf(this.reserved.values(), (bytes) => bytes);
  }

  /** Fixed shares leave caches out of their count, so there they stay small. */
  cacheBytesOf(map: LiveMap | undefined): number {
    const { cacheBytes, isDeterministic } = this.plan;
    const wanted = this.base.derivation?.cacheBytes;
    if (map === this.base) return cacheBytes;
    return wanted === undefined || isDeterministic
      ? cacheBytes / CACHE_DIVISOR.usual
      : Math.min(wanted, cacheBytes / CACHE_DIVISOR.onRequest);
  }

  /** Whether that many derived maps fit. In a deterministic planner, whether all can have indexes. */
  holds(maps: number): boolean {
    const bytes = maps * this.derivedBytes(this.base);
    return this.plan.isDeterministic
      ? maps <= SHARES && bytes <= this.sharedOutBytes
      : maps <= MOST_KEPT && bytes <= MAPS_SHARE * this.plan.indexBytes;
  }

  /** Admits and evicts indexes, and starts what is needed. */
  divide(): void {
    const { isDeterministic } = this.plan;
    if (!isDeterministic) this.admitted = this.admitInTurns();
    for (const { map, indexes } of this.accounts) {
      for (const slot of indexes.slots) {
        const larger = indexes.slots.find(({ plan }) => plan.name === slot.plan.standsInFor);
        slot.isRedundant =
          !!larger && (isDeterministic ? this.fixedRoomFor(map, larger) > 0 : this.admitted.has(larger));
        if (slot.isRedundant) slot.handle('withdrawn');
        else if (slot.isWanted && !isDeterministic)
          slot.handle(this.admitted.has(slot) ? 'admitted' : 'evicted');
      }
    }
    if (this.freeBytes < 0) this.dropSpares();
    for (const slot of this.slots) if (slot.isWanted) slot.review();
    for (const { indexes } of this.accounts)
      if (indexes.wanted.some(({ state }) => state === 'absent')) indexes.tickLater();
  }

  /** A build gets a part of what is free on top, since its size may be a guess. */
  roomFor(map: LiveMap, slot: IndexSlot, bytes: number): number {
    if (this.plan.isDeterministic) return this.fixedRoomFor(map, slot);
    const left = (): number => this.freeBytes + Math.max(slot.bytes - slot.editions.claimedBytes, 0) - bytes;
    if (left() < 0) this.dropSpares();
    const unsized = [...this.admitted].filter(
      (other) => other === slot || (other.isWanted && !other.current),
    );
    const part = Math.min(
      bytes /
        Math.max(
          sumOf(unsized, (other) => other.bytes),
          1,
        ),
      1,
    );
    return bytes + (left() < 0 || left() === Infinity ? left() : part * left());
  }

  /** Copies of a map are kept for reuse only in the room that maps and indexes leave. */
  dropSpareSnapshots(): void {
    let room = this.freeBytes;
    for (const { snapshots } of this.accounts) room = snapshots.keepWithin(room);
  }

  private get slots(): IndexSlot[] {
    return [...this.accounts].flatMap(({ indexes }) => indexes.slots);
  }

  private get indexBytes(): number {
    return (
      this.plan.indexBytes -
      this.reservedBytes -
      sumOf(this.accounts, ({ map }) => (map === this.base ? 0 : this.derivedBytes(map)))
    );
  }

  private dropSpares(): void {
    for (const slot of this.slots) slot.editions.spares = [];
  }

  /** In each turn a map gets its most useful index that leaves the later maps room for one. Presumed ones come last. */
  private admitInTurns(): Set<IndexSlot> {
    const admitted = new Set<IndexSlot>();
    let room = this.indexBytes;
    for (const isPresumed of [false, true]) {
      let lists = Array.from(this.accounts, ({ indexes }) =>
        indexes.slots
          .filter(({ isEarned, demand }) => isEarned && demand?.isPresumed === isPresumed)
          .sort(
            (first, second) =>
              (first.demand?.rank ?? 0) - (second.demand?.rank ?? 0) || first.bytes - second.bytes,
          ),
      );
      while (lists.length > 0) {
        lists = lists
          .map((list) => list.filter((slot) => !admitted.has(slot) && slot.bytes <= room))
          .filter((list) => list.length > 0);
        const smallest = lists.map((list) => Math.min(...list.map(({ bytes }) => bytes)));
        for (const [turn, list] of lists.entries()) {
          const most = Math.max(
            room - sumOf(smallest.slice(turn + 1), (bytes) => bytes),
            Math.min(smallest[turn], room),
          );
          const slot = list.find(({ bytes }) => bytes <= most);
          if (slot) admitted.add(slot);
          room -= slot?.bytes ?? 0;
        }
      }
    }
    return admitted;
  }

  /** Every index has its place whether it is wanted or not, since a peer that joins has wanted none. */
  private fixedRoomFor(map: LiveMap, slot: IndexSlot): number {
    const share =
      map === this.base ? this.plan.indexBytes : this.sharedOutBytes / SHARES - this.derivedBytes(map);
    const fitting: IndexPlan[] = [];
    const taken = (): number => sumOf(fitting, ({ bytes }) => bytes);
    for (const plan of map.indexes()) if (taken() + plan.bytes <= share) fitting.push(plan);
    return fitting.some(({ name }) => name === slot.plan.name)
      ? (share * (slot.plan.bytes + 1)) / (taken() + 1)
      : -1;
  }

  /** The planner's own indexes keep twice their plans, since a hierarchy's is a low guess. */
  private get sharedOutBytes(): number {
    return this.plan.indexBytes - 2 * sumOf(this.base.indexes(), ({ bytes }) => bytes);
  }

  /** A derived map is held twice, as the planner's is. Fixed shares must not depend on the number of workers. */
  private derivedBytes(map: LiveMap): number {
    const { workers, isDeterministic } = this.plan;
    const caches = this.cacheBytesOf(undefined);
    const perWorker = (caches < Infinity ? caches : 0) + (this.base.derivation?.scratchBytes ?? 0);
    return (
      bytesOf(map.fixed) + 2 * bytesOf(sharedArraysOf(map)) + (isDeterministic ? 0 : workers * perWorker)
    );
  }
}
