import { bytesOf } from '../../core/arrays.js';
import type { SharedMap, SharedView } from '../../jobs/job-kind.js';
import { RouteReader } from '../../jobs/route.js';
import type { SavedIndexes } from '../../maps/map-file.js';
import type { IndexFinder, Journal, LiveMap } from '../../maps/map-kind.js';
import type { MapTypes } from '../../maps/types.js';
import type { Job } from '../../pool/job.js';
import type { Lane } from '../../pool/protocol.js';
import type { Scheduler } from '../../pool/scheduler.js';
import { type Snapshot, Snapshots } from '../../pool/snapshots.js';
import { type Edition, type Offer, sharedOffers } from '../indexes/editions.js';
import type { IndexSlot } from '../indexes/index-slot.js';
import { type IndexesHost, MapIndexes } from '../indexes/map-indexes.js';
import type { MemoryLedger } from '../indexes/memory-ledger.js';

/** With this many versions in use, work on another version waits. */
const MOST_SNAPSHOTS: Record<Lane, number> = { batch: 4, background: 8, frame: 8 };

/** One version of the map with the indexes on offer for it. It lives while something pins it. */
export interface Version<Types extends MapTypes = MapTypes> {
  readonly number: number;
  readonly facts: unknown;
  readonly offers: Offer[];
  readonly store: MapStore<Types>;
  readonly isReversible: boolean;
  readonly routes: RouteReader<Types>;
  /** Whether it is for a build or repair, which uses no index. */
  readonly isBare: boolean;
  pins: number;
  /** Only running jobs hold a snapshot, so a paused stream keeps no other batch waiting. */
  runningJobs: number;
  lease?: { snapshot: Snapshot; view?: number } | undefined;
}

/** A version that is kept until `release` is called. */
export interface Hold<Types extends MapTypes> {
  readonly version: Version<Types>;
  release(): void;
}

/** What the stores of one planner have in common. */
export interface StoreContext {
  readonly kind: string;
  readonly ledger: MemoryLedger;
  readonly expectedTrips: number | undefined;
  /** For a map from a saved file. */
  readonly findIndexes?: IndexFinder | undefined;
  readonly session: {
    readonly scheduler: Scheduler;
    readonly deterministic: boolean;
    readonly isQuiet: boolean;
    runOne(request: { kind: string; lane: Lane; version: Version; parameters: object }): Promise<unknown>;
  };
}

/** The versions of one planner's map, and the work that holds them. */
export class MapStore<Types extends MapTypes = MapTypes> implements IndexesHost {
  readonly map: LiveMap<Types>;
  readonly kind: string;
  readonly scheduler: Scheduler;
  readonly isDeterministic: boolean;
  readonly expectedTrips: number | undefined;
  readonly indexes: MapIndexes;
  readonly snapshots: Snapshots;
  savedIndexes: SavedIndexes | undefined;
  private readonly resource: number;
  /** Made when it is first needed. The store itself pins it. */
  private present: Version<Types> | undefined;
  private readonly context: StoreContext;
  private waiting: { job: Job; version: Version; onReady(view: number): void }[] = [];
  /** Oldest first. */
  private readonly versions: Set<Version> = new Set();
  /** The latest edit's, while the map may still have something to add to it. */
  private openJournal: Journal | undefined;

  constructor(context: StoreContext, map: LiveMap<Types>, origin?: { base: MapStore; firstVersion: number }) {
    const { kind, ledger, session } = context;
    this.context = context;
    this.map = map;
    this.kind = kind;
    this.scheduler = session.scheduler;
    this.isDeterministic = session.deterministic;
    this.expectedTrips = context.expectedTrips;
    this.snapshots = new Snapshots(this.scheduler, map.arrays, map.isPrivate);
    this.snapshots.version = origin?.firstVersion ?? 0;
    this.savedIndexes = context.findIndexes?.(map, origin !== undefined);
    this.indexes = new MapIndexes(this);
    const shared: SharedMap = {
      kind,
      fixed: map.fixed,
      cacheBytes: ledger.cacheBytesOf(map),
      source: origin?.base.resource,
    };
    this.resource = this.scheduler.share(shared);
    ledger.accounts.add(this);
  }

  get versionNumber(): number {
    return this.snapshots.version;
  }

  get sharedBytes(): number {
    const mapBytes = bytesOf(this.map.fixed) + bytesOf(this.map.arrays) + this.snapshots.bytes;
    return this.indexes.slots.reduce((sum, { editions }) => sum + editions.heldBytes, mapBytes);
  }

  get isQuiet(): boolean {
    return this.context.session.isQuiet;
  }

  /** Whether no request, build or repair needs it. */
  get isIdle(): boolean {
    return [...this.versions].every((version) => version === this.present && version.pins === 1);
  }

  /** The present version. To use it after the next edit, pin it. */
  current(): Version<Types> {
    if (this.present) return this.present;
    this.catchUp();
    this.present = this.newVersion(false);
    for (const offer of this.indexes.offers()) this.offer(this.present, offer);
    return this.present;
  }

  hold(version: Version<Types> = this.current()): Hold<Types> {
    version.pins++;
    return { version, release: () => this.unpin(version) };
  }

  /** Keeps `version` for as long as `job` lasts, and tells its view as soon as the job can start on it. */
  lend(job: Job, version: Version, onReady: (view: number) => void): void {
    version.pins++;
    let isRunning = false;
    const { onRelease } = job;
    job.onRelease = (): void => {
      onRelease?.();
      if (isRunning) version.runningJobs--;
      this.unpin(version);
    };
    this.waiting.push({
      job,
      version,
      onReady(view) {
        isRunning = true;
        version.runningJobs++;
        onReady(view);
      },
    });
    this.startWaitingJobs();
  }

  /** Makes the next version. `change` must not throw. */
  edit(change: (journal: Journal) => void): number {
    const { snapshots, indexes } = this;
    this.savedIndexes = undefined;
    indexes.beginEdit();
    this.leavePresent();
    snapshots.beginVersion(this.versions);
    this.openJournal = {
      version: snapshots.version,
      touch: (name, start, end) => snapshots.touch(name, start, end),
      replace: (name, array) => snapshots.replace(name, array),
      ...indexes.notes,
    };
    change(this.openJournal);
    // When a map would catch up depends on timing, and facts that edits loosen on how they were grouped.
    if (this.isDeterministic && this.map.remeasure) this.catchUp();
    return snapshots.version;
  }

  catchUp(): void {
    const { openJournal } = this;
    if (!openJournal) return;
    this.openJournal = undefined;
    this.map.catchUp?.(openJournal);
    this.indexes.takeUpPlans();
  }

  run(edition: Edition, kind: string, parameters: object, rank: number): Promise<unknown> {
    // Work that was submitted before a deterministic planner ordered the index must not see it.
    if (this.isDeterministic) this.leavePresent();
    for (const version of this.isDeterministic ? [] : this.versions) {
      if (version.isBare || version.number !== this.versionNumber) continue;
      this.offer(version, { edition, changes: undefined });
      this.shareView(version);
    }
    const version = this.newVersion(true);
    const request = {
      kind,
      version,
      parameters,
      rank,
      signal: edition.cancel.signal,
      onProgress: edition.report,
    };
    const work = this.context.session.runOne({ ...request, lane: 'background' });
    this.unpin(version);
    return work;
  }

  roomFor(slot: IndexSlot, bytes: number): number {
    return this.context.ledger.roomFor(this.map, slot, bytes);
  }

  divide(): void {
    if (!this.scheduler.failure) this.context.ledger.divide();
  }

  onFinished(): void {
    this.leavePresent();
    for (const version of this.versions) if (!version.isBare) this.shareView(version);
    this.startWaitingJobs();
    this.indexes.tickLater();
  }

  leavePresent(): void {
    const { present } = this;
    this.present = undefined;
    if (present) this.unpin(present);
  }

  /** Takes no new work, and frees its memory when what it has is done. */
  close(): void {
    this.indexes.close();
    this.leavePresent();
    this.freeIfDone();
  }

  private newVersion(isBare: boolean): Version<Types> {
    const { map, versionNumber: number, indexes } = this;
    const version: Version<Types> = {
      store: this,
      number,
      facts: map.facts(),
      isReversible: map.isReversible ?? false,
      routes: new RouteReader(map, number, (expansions) => indexes.noteSlowSearch(expansions)),
      offers: [],
      isBare,
      pins: 1,
      runningJobs: 0,
    };
    this.versions.add(version);
    return version;
  }

  private offer(version: Version, offer: Offer): void {
    offer.edition.users++;
    version.offers.push(offer);
  }

  private unpin(version: Version): void {
    if (--version.pins === 0) this.versions.delete(version);
    if (version.runningJobs === 0 && version !== this.present) this.endLease(version);
    if (version.pins === 0) for (const { edition } of version.offers) this.indexes.release(edition);
    this.startWaitingJobs();
    this.freeIfDone();
  }

  /** A job starts once its version is in shared memory, and in a deterministic planner has its indexes. */
  private startWaitingJobs(): void {
    const { present, waiting } = this;
    if (waiting.length === 0) return;
    // The present version keeps its snapshot between jobs only while nobody else needs one.
    if (present?.runningJobs === 0 && waiting[0].version.number !== present.number) this.endLease(present);
    this.waiting = waiting.filter(({ job, version, onReady }) => {
      if (job.ended) return false;
      if (this.isDeterministic && version.offers.some(({ edition }) => edition.running)) return true;
      if (!version.lease) {
        const snapshot = this.snapshots.acquire(version.number, MOST_SNAPSHOTS[job.plan.lane]);
        if (!snapshot) return true;
        version.lease = { snapshot };
        this.shareView(version);
      }
      onReady(version.lease.view as number);
      return false;
    });
  }

  private shareView({ lease, facts, offers }: Version): void {
    if (!lease) return;
    const snapshot = lease.snapshot.resource as number;
    const view: SharedView = { map: this.resource, snapshot, facts, ...sharedOffers(offers) };
    lease.view = this.scheduler.share(view, lease.view);
  }

  private endLease(version: Version): void {
    if (!version.lease) return;
    this.scheduler.forget(version.lease.view as number);
    this.snapshots.release(version.lease.snapshot);
    version.lease = undefined;
  }

  private freeIfDone(): void {
    if (!this.indexes.isClosed || this.versions.size > 0 || !this.context.ledger.accounts.delete(this))
      return;
    this.snapshots.close();
    this.scheduler.forget(this.resource);
    for (const { indexes } of this.context.ledger.accounts) indexes.tickLater();
  }
}
