import { type Arrays, bytesOf, CAN_SHARE_MEMORY, type NumberArray, shareableCopy } from '../core/arrays.js';
import { type Change, ChangeLog } from './change-log.js';
import type { Scheduler } from './scheduler.js';

/** One version of the map's arrays, as workers see it. It is not written to while it has users. */
export interface Snapshot {
  readonly arrays: Arrays;
  resource: number | undefined;
  version: number;
  users: number;
}

/**
 * A few reused copies of the map's arrays. Edits go to the private `head` and never wait. A snapshot is
 * brought to a version by copying the changed ranges from the head, then undoing the later changes.
 */
export class Snapshots {
  version = 0;
  private readonly scheduler: Scheduler;
  private readonly head: Arrays;
  private readonly snapshots: Snapshot[] = [];
  private readonly isPrivate: (name: string) => boolean;
  private log: ChangeLog;
  private keepsBefore = false;

  /** Snapshots leave out the arrays that are `isPrivate`. */
  constructor(scheduler: Scheduler, head: Arrays, isPrivate: (name: string) => boolean = () => false) {
    this.isPrivate = isPrivate;
    this.scheduler = scheduler;
    this.head = head;
    this.log = new ChangeLog(head);
  }

  get bytes(): number {
    return this.snapshots.reduce((sum, { arrays }) => sum + bytesOf(arrays), this.log.bytes);
  }

  /** Starts the next version. `wanted` holds those that may still be asked for, oldest first. */
  beginVersion(wanted: ReadonlySet<{ readonly number: number }>): void {
    this.version++;
    this.keepsBefore = wanted.size > 0;
    if (this.log.needsTrimming) this.log.trim(Array.from(wanted, ({ number }) => number));
  }

  /** To be called before that range of the head is written. */
  touch(name: string, start: number, end: number): void {
    const before = this.keepsBefore ? this.head[name].slice(start, end) : undefined;
    this.log.add({ version: this.version, name, start, end, replaced: false, before });
  }

  replace(name: string, array: NumberArray): void {
    const before = this.keepsBefore ? this.head[name] : undefined;
    this.log.add({ version: this.version, name, start: 0, end: 0, replaced: true, before });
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

  /** All the arrays as they were in a version that is wanted. Those that have changed since are copies. */
  arraysAt(version: number): Arrays {
    const later = this.log.after(version).reverse();
    const arrays = { ...this.head };
    for (const name of new Set(later.map((change) => change.name))) arrays[name] = arrays[name].slice();
    undo(later, arrays);
    return arrays;
  }

  release(snapshot: Snapshot): void {
    snapshot.users--;
  }

  /** Drops the unused copies, beyond one, that `room` cannot hold. Returns the room that is left. */
  keepWithin(room: number): number {
    const { snapshots } = this;
    const bytes = bytesOf(snapshots[0]?.arrays ?? {});
    const unused = snapshots.filter(({ users }) => users === 0);
    for (const snapshot of unused.sort((first, second) => first.version - second.version)) {
      if ((snapshots.length - 1) * bytes <= Math.max(room, 0)) break;
      snapshots.splice(snapshots.indexOf(snapshot), 1);
      this.scheduler.forget(snapshot.resource as number);
    }
    return room - Math.max(snapshots.length - 1, 0) * bytes;
  }

  close(): void {
    for (const { resource } of this.snapshots.splice(0)) this.scheduler.forget(resource as number);
    this.log = new ChangeLog(this.head);
  }

  private sharedAfter(version: number): Change[] {
    return this.log.after(version).filter(({ name }) => !this.isPrivate(name));
  }

  private bringTo(snapshot: Snapshot, version: number): void {
    const { arrays } = snapshot;
    const common = Math.min(snapshot.version, version);
    const tooOld = common < this.log.start;
    const changes = tooOld ? [] : this.sharedAfter(common);
    const whole = new Set(tooOld ? Object.keys(this.head).filter((name) => !this.isPrivate(name)) : []);
    for (const { name, replaced } of changes) if (replaced) whole.add(name);
    for (const name of whole) arrays[name] = shareableCopy(this.head[name], arrays[name]);
    for (const { name, start, end } of changes) {
      if (!whole.has(name)) arrays[name].set(this.head[name].subarray(start, end), start);
    }
    undo(this.sharedAfter(version).reverse(), arrays);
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
}

/** The changes are the newest first. */
function undo(changes: readonly Change[], arrays: Arrays): void {
  for (const { name, start, replaced, before } of changes) {
    if (replaced) arrays[name] = shareableCopy(before as NumberArray, arrays[name]);
    else arrays[name].set(before as NumberArray, start);
  }
}
