import { type Arrays, bytesOf, CAN_SHARE_MEMORY, type NumberArray, shareableCopy } from '../core/arrays.js';
import type { Scheduler } from './scheduler.js';

/** One version of the map's arrays, as workers see it. It is not written to while it has users. */
export interface Snapshot {
  readonly arrays: Arrays;
  resource: number | undefined;
  version: number;
  users: number;
}

/** A range of one array that an edit changed, or with `replaced` the whole array. */
interface Change {
  readonly version: number;
  readonly name: string;
  readonly start: number;
  readonly end: number;
  readonly replaced: boolean;
  /** What was there before. Kept only if an earlier version was still wanted. */
  readonly before: NumberArray | undefined;
}

/** Replaying one change takes about as long as copying this many bytes. */
const BYTES_PER_CHANGE = 1024;

/**
 * A few reused copies of the map's arrays. Edits go to the private `head` and never wait. A snapshot is
 * brought to a version by copying the changed ranges from the head, then undoing the later changes.
 */
export class Snapshots {
  version = 0;
  private readonly scheduler: Scheduler;
  private readonly head: Arrays;
  private readonly snapshots: Snapshot[] = [];
  /** Every change made after version `journalStart`, oldest first. */
  private journal: Change[] = [];
  private journalStart = 0;
  private keepsBefore = false;

  constructor(scheduler: Scheduler, head: Arrays) {
    this.scheduler = scheduler;
    this.head = head;
  }

  get bytes(): number {
    return this.snapshots.reduce((sum, { arrays }) => sum + bytesOf(arrays), 0);
  }

  /** Starts the next version. `oldestWanted` is the first version that may still be asked for. */
  beginVersion(oldestWanted: number): void {
    this.version++;
    this.keepsBefore = oldestWanted < this.version;
    // Trimming by halves keeps its cost constant for each change.
    const worthKeeping = Math.ceil(bytesOf(this.head) / BYTES_PER_CHANGE);
    if (this.journal.length <= 2 * worthKeeping) return;
    const start = Math.min(oldestWanted, this.journal[this.journal.length - worthKeeping].version);
    if (start <= this.journalStart) return;
    this.journal = this.changesAfter(start);
    this.journalStart = start;
  }

  /** To be called before that range of the head is written. */
  touch(name: string, start: number, end: number): void {
    const before = this.keepsBefore ? this.head[name].slice(start, end) : undefined;
    this.journal.push({ version: this.version, name, start, end, replaced: false, before });
  }

  replace(name: string, array: NumberArray): void {
    const before = this.keepsBefore ? this.head[name] : undefined;
    this.journal.push({ version: this.version, name, start: 0, end: 0, replaced: true, before });
    this.head[name] = array;
  }

  /** Nothing if `most` snapshots of other versions are in use. */
  acquire(version: number, most: number): Snapshot | undefined {
    let snapshot = this.snapshots.find((candidate) => candidate.version === version);
    if (!snapshot) {
      const unused = this.snapshots.filter(({ users }) => users === 0);
      if (this.snapshots.length - unused.length >= most) return undefined;
      snapshot = unused.sort((first, second) => second.version - first.version)[0];
      if (!snapshot) {
        snapshot = { arrays: {}, resource: undefined, version: -1, users: 0 };
        this.snapshots.push(snapshot);
      }
      this.bringTo(snapshot, version);
    }
    snapshot.users++;
    return snapshot;
  }

  release(snapshot: Snapshot): void {
    snapshot.users--;
  }

  close(): void {
    for (const { resource } of this.snapshots.splice(0)) this.scheduler.forget(resource as number);
    this.journal = [];
  }

  private bringTo(snapshot: Snapshot, version: number): void {
    const { arrays } = snapshot;
    const common = Math.min(snapshot.version, version);
    const tooOld = common < this.journalStart;
    const changes = tooOld ? [] : this.changesAfter(common);
    const whole = new Set(tooOld ? Object.keys(this.head) : []);
    for (const { name, replaced } of changes) if (replaced) whole.add(name);
    for (const name of whole) arrays[name] = shareableCopy(this.head[name], arrays[name]);
    for (const { name, start, end } of changes) {
      if (!whole.has(name)) arrays[name].set(this.head[name].subarray(start, end), start);
    }
    for (const { name, start, replaced, before } of this.changesAfter(version).reverse()) {
      if (replaced) arrays[name] = shareableCopy(before as NumberArray, arrays[name]);
      else arrays[name].set(before as NumberArray, start);
    }
    snapshot.version = version;
    if (whole.size > 0) snapshot.resource = this.scheduler.share(arrays, snapshot.resource);
    else if (!CAN_SHARE_MEMORY) {
      const patches = changes.map(({ name, start, end }) => ({
        name,
        start,
        values: arrays[name].slice(start, end),
      }));
      this.scheduler.patch(snapshot.resource as number, patches);
    }
  }

  private changesAfter(version: number): Change[] {
    return this.journal.slice(this.journal.findLastIndex((change) => change.version <= version) + 1);
  }
}
