import { type Arrays, bytesOf } from '../../core/arrays.js';
import type { RepairParameters, RepairResult } from '../../jobs/indexes/repair-index.js';
import type { SharedMap } from '../../jobs/job-kind.js';
import { RouteReader } from '../../jobs/route.js';
import type { Journal, LiveMap } from '../../maps/map-kind.js';
import type { MapTypes } from '../../maps/types.js';
import type { Job } from '../../pool/job.js';
import type { Lane } from '../../pool/protocol.js';
import type { Scheduler } from '../../pool/scheduler.js';
import { type Snapshot, Snapshots } from '../../pool/snapshots.js';
import type { BuiltIndex } from './built-index.js';
import type { IndexRules, MemoryShare } from './index-choice.js';
import { IndexManager } from './index-manager.js';
import type { Builder } from './index-workshop.js';
import { JobStarter, type LeasedVersion } from './job-starter.js';

/** One version of the map with the indexes that are right for it. It lives while something pins it. */
export interface Version<Types extends MapTypes = MapTypes> extends LeasedVersion {
  readonly store: MapStore<Types>;
  readonly isReversible: boolean;
  readonly routes: RouteReader<Types>;
  pins: number;
}

/** What the store needs from its session. */
export interface JobRunner {
  readonly scheduler: Scheduler;
  runOne(request: { kind: string; lane: Lane; version: Version; parameters: object }): Promise<unknown>;
}

/** The versions of one planner's map, and the work that holds them. */
export class MapStore<Types extends MapTypes = MapTypes> implements Builder {
  readonly map: LiveMap<Types>;
  readonly kind: string;
  readonly indexManager: IndexManager;
  readonly snapshots: Snapshots;
  private readonly session: JobRunner;
  private readonly starter: JobStarter;
  private readonly resource: number;
  private readonly deterministic: boolean;
  private readonly memory: MemoryShare;
  /** Oldest first. The store itself pins `present`, which is made when it is first needed. */
  private readonly versions: Set<Version> = new Set();
  private present: Version<Types> | undefined;
  /** The latest edit's, while the map may still have something to add to it. */
  private openJournal: Journal | undefined;
  /** Set once it is to close as soon as no work is left on it. */
  private onRetired: (() => void) | undefined;

  constructor(
    session: JobRunner,
    kind: string,
    map: LiveMap<Types>,
    rules: IndexRules,
    origin?: { base: MapStore; firstVersion: number },
  ) {
    const { scheduler } = session;
    this.session = session;
    this.map = map;
    this.kind = kind;
    this.deterministic = rules.deterministic;
    this.memory = rules.memory;
    this.snapshots = new Snapshots(scheduler, map.arrays);
    this.snapshots.version = origin?.firstVersion ?? 0;
    this.indexManager = new IndexManager(map, scheduler, this, rules);
    map.onIndexWanted = (name): void => this.indexManager.order(name);
    map.onExactTrip = (): void => this.indexManager.noteExactTrip();
    this.resource = scheduler.share({
      kind,
      fixed: map.fixed,
      cacheBytes: this.memory.cacheBytes,
      source: origin?.base.resource,
    } satisfies SharedMap);
    this.starter = new JobStarter(scheduler, this.snapshots, {
      resource: this.resource,
      deterministic: this.deterministic,
      present: () => this.present,
      isRepairing: () => this.indexManager.isRepairing,
    });
  }

  get versionNumber(): number {
    return this.snapshots.version;
  }

  get sharedBytes(): number {
    return (
      bytesOf(this.map.fixed) +
      bytesOf(this.map.arrays) +
      this.snapshots.bytes +
      this.indexManager.shelf.heldBytes
    );
  }

  /** What the memory limit leaves beside the map, its indexes and the workers' scratch. */
  get spareBytes(): number {
    return this.memory.indexBytes - this.indexManager.shelf.heldBytes;
  }

  /** Whether no request, build or repair needs it. */
  get isIdle(): boolean {
    return [...this.versions].every((version) => version === this.present && version.pins === 1);
  }

  /** The present version. To use it after the next edit, pin it. */
  current(): Version<Types> {
    if (this.present) return this.present;
    this.catchUp();
    const number = this.versionNumber;
    const indexes = this.indexManager.shelf.usable();
    for (const { index } of indexes) index.users++;
    const routes = new RouteReader(this.map, number);
    this.present = {
      store: this,
      number,
      facts: this.map.facts(),
      isReversible: this.map.isReversible ?? false,
      routes,
      indexes,
      pins: 1,
      runningJobs: 0,
      lease: undefined,
    };
    this.versions.add(this.present);
    // Ordered only now, one repair serves all the edits since the last request, and starts ahead of the next.
    this.indexManager.orderRepairs();
    return this.present;
  }

  hold(version: Version<Types>): { version: Version<Types>; release(): void } {
    version.pins++;
    return { version, release: () => this.unpin(version) };
  }

  /** Lends the map's arrays as they were in a version that is pinned. */
  withArrays<Result>({ number }: Version, read: (arrays: Arrays) => Result): Result {
    if (number === this.versionNumber) return read(this.map.arrays);
    const snapshot = this.snapshots.acquire(number, Infinity) as Snapshot;
    try {
      return read(snapshot.arrays);
    } finally {
      this.snapshots.release(snapshot);
    }
  }

  /** Keeps the present version for as long as `work` takes. */
  async withVersion<Result>(work: (version: Version<Types>) => Promise<Result>): Promise<Result> {
    const { version, release } = this.hold(this.current());
    try {
      return await work(version);
    } finally {
      release();
    }
  }

  /** Starts `job` on `version` as soon as it can. */
  start(job: Job, version: Version, parameters: object): void {
    version.pins++;
    const { onRelease } = job;
    job.onRelease = (): void => {
      onRelease?.();
      if (job.started) version.runningJobs--;
      this.unpin(version);
    };
    this.starter.add(job, version, parameters);
  }

  /** Makes the next version. `change` must not throw. */
  edit(change: (journal: Journal) => void): number {
    const { snapshots, indexManager } = this;
    this.leavePresent();
    snapshots.beginVersion(this.versions);
    this.openJournal = {
      version: snapshots.version,
      touch: (name, start, end) => snapshots.touch(name, start, end),
      replace: (name, array) => snapshots.replace(name, array),
      noteCost: (key, before, after, audience) => indexManager.noteCost(key, before, after, audience),
      noteUpheaval: (ways, audience) => indexManager.noteUpheaval(ways, audience),
    };
    change(this.openJournal);
    // When a map would catch up depends on timing, and facts that edits loosen on how they were grouped.
    if (this.deterministic && this.map.remeasure) this.catchUp();
    indexManager.refreshLater();
    return snapshots.version;
  }

  catchUp(): void {
    const { openJournal } = this;
    this.openJournal = undefined;
    if (openJournal) this.map.catchUp?.(openJournal);
  }

  remeasure(): void {
    this.leavePresent();
    this.catchUp();
    this.map.remeasure?.();
  }

  build(index: BuiltIndex, spare: Arrays, room: number): Promise<Arrays | null> {
    // Work that was submitted before a deterministic planner ordered the index must not see it.
    if (this.deterministic) this.leavePresent();
    const parameters = { name: index.plan.name, spare, room };
    const version = this.versionWith(index);
    return this.session.runOne({
      kind: 'buildIndex',
      // While a hierarchy answers the exact trips, another index is not worth a third of a batch's time.
      lane: this.indexManager.isServedWithout(index.plan.name) ? 'upkeep' : 'background',
      version,
      parameters,
    }) as Promise<Arrays | null>;
  }

  /** A short repair goes ahead of frames. A long one would make them late, while the stale index can serve them. */
  repair(index: BuiltIndex, parameters: RepairParameters): Promise<RepairResult> {
    const version = this.versionWith(index);
    this.starter.shareAgain(version);
    return this.session.runOne({
      kind: 'repairIndex',
      lane: index.isShort ? 'frame' : 'repair',
      version,
      parameters,
    }) as Promise<RepairResult>;
  }

  onBuilt(): void {
    for (const version of this.versions) this.starter.shareAgain(version);
    if (this.present) this.indexManager.orderRepairs();
    this.starter.startWaitingJobs();
  }

  /** Takes no new work, and closes when what it has is done. */
  retire(onRetired: () => void): void {
    this.leavePresent();
    this.indexManager.close();
    this.onRetired = onRetired;
    this.closeIfRetired();
  }

  close(): void {
    this.starter.close();
    this.leavePresent();
    this.indexManager.close();
    this.snapshots.close();
    this.session.scheduler.forget(this.resource);
  }

  private versionWith(index: BuiltIndex): Version {
    const version = this.current();
    if (!version.indexes.some((use) => use.index === index)) {
      version.indexes.push({ index });
      index.users++;
    }
    return version;
  }

  leavePresent(): void {
    const { present } = this;
    this.present = undefined;
    if (present) this.unpin(present);
  }

  private unpin(version: Version): void {
    if (--version.pins === 0) {
      this.versions.delete(version);
      for (const { index } of version.indexes) this.indexManager.shelf.release(index);
      // A repair may have been waiting for one of its copies.
      if (this.present) this.indexManager.orderRepairs();
    }
    if (version.lease && version.runningJobs === 0 && version !== this.present) {
      this.starter.endLease(version);
      this.starter.startWaitingJobs();
    }
    this.closeIfRetired();
  }

  private closeIfRetired(): void {
    const { onRetired } = this;
    if (!onRetired || this.versions.size > 0) return;
    this.onRetired = undefined;
    this.close();
    onRetired();
  }
}
