import {
  type Arrays,
  allocate,
  allocateLike,
  bytesOf,
  CAN_SHARE_MEMORY,
  usedBytesOf,
} from '../../core/arrays.js';
import type { BuildParameters } from '../../jobs/indexes/build-index.js';
import type { RepairParameters, RepairResult } from '../../jobs/indexes/repair-index.js';
import { hasData, type IndexPlan } from '../../maps/index-definition.js';
import type { SavedIndexes } from '../../maps/map-file.js';
import type { Settings } from '../../maps/settings.js';
import type { Scheduler } from '../../pool/scheduler.js';
import { Edition, Editions } from './editions.js';
import { type Event, type State, transition } from './life-cycle.js';

export interface Demand {
  readonly settings: Readonly<Settings>;
  /** 0 for the index that is of most use to some kind of trip. */
  readonly rank: number;
  isPresumed: boolean;
  /** The index is wanted from 1 on. */
  earned: number;
}

/** A build's need is taken to hold until its map's plan has shrunk to this share. */
const LEAST_LIKE_SHARE = 0.8;

/** What a slot needs from its map. */
export interface SlotHost {
  readonly scheduler: Pick<Scheduler, 'share' | 'forget'>;
  readonly isDeterministic: boolean;
  /** Those from a saved file, until the map's first edit. */
  readonly savedIndexes?: SavedIndexes | undefined;
  /** Starts the work on the present version, and offers that the edition. Work of lower rank goes first. */
  run(edition: Edition, kind: string, parameters: object, rank: number): Promise<unknown>;
  /** What one more edition may take, if it needs at least `bytes`. Less than that if there is no room. */
  roomFor(slot: IndexSlot, bytes: number): number;
  /** Has the map report all its changes so far. */
  catchUp(): void;
  /** Later work is to get other offers. */
  leavePresent(): void;
  onFinished(): void;
  /** Has the ledger share out the memory again. */
  divide(): void;
}

/** One index of one map. It carries out what `transition` decides. */
export class IndexSlot {
  state: State = 'absent';
  plan: IndexPlan;
  suitsMap = true;
  /** Set while the index that it stands in for has room. */
  isRedundant = false;
  demand: Demand | undefined;
  /** Whether something has asked for it since the last edit. */
  isNeeded = false;
  /** The finished edition, and the one in the making. */
  current: Edition | undefined;
  next: Edition | undefined;
  readonly editions: Editions = new Editions();
  private readonly host: SlotHost;
  /** What the last build needed, and what had been planned for it. */
  private measured = { needed: 1, planned: 0 };

  constructor(plan: IndexPlan, host: SlotHost) {
    this.plan = plan;
    this.host = host;
  }

  get isEarned(): boolean {
    return this.suitsMap && this.demand?.earned === 1;
  }

  get isWanted(): boolean {
    return this.isEarned && !this.isRedundant;
  }

  /** What the ledger is to reserve for it. */
  get bytes(): number {
    const isSized = this.current && this.state !== 'building';
    return isSized ? usedBytesOf((this.current as Edition).arrays) : this.buildBytes;
  }

  /** What it can take up in place of a build. */
  get saved(): Arrays | undefined {
    return this.host.savedIndexes?.[this.plan.name];
  }

  private get buildBytes(): number {
    const { plan, measured, saved } = this;
    if (saved) return usedBytesOf(saved);
    const isKnown = !this.host.isDeterministic && plan.bytes >= LEAST_LIKE_SHARE * measured.planned;
    return Math.max(plan.bytes, isKnown ? measured.needed : 1);
  }

  handle(event: Event): void {
    const [state, action] = transition(this.state, event, this.host.isDeterministic);
    this.state = state;
    if (action === 'drop') this.drop(event === 'overtaken');
    else if (action && !this[action]())
      this.handle(action === 'repair' && this.editions.inUse.size > 1 ? 'deferred' : 'blocked');
  }

  /** Follows the edits so far, and starts what is needed. */
  review(): void {
    const { changes } = this.next ?? this.current ?? {};
    if (changes) this.handle(changes.isLost ? 'overtaken' : changes.isSpoiled ? 'spoiled' : 'restored');
    if (this.isNeeded && this.isWanted) this.handle('needed');
  }

  /** Starts at once whatever would make it right. Gives the edition to wait for, if there is any. */
  hurry(): Edition | undefined {
    this.host.catchUp();
    for (const event of ['due', 'needed', 'paused'] as const) if (this.isWanted) this.handle(event);
    return this.next;
  }

  withdraw(): void {
    this.demand = undefined;
    this.handle('withdrawn');
  }

  release(edition: Edition | undefined): void {
    if (!edition || --edition.users > 0) return;
    this.editions.inUse.delete(edition);
    if (edition.running) edition.cancel.abort();
    if (!edition.resource) return;
    this.host.scheduler.forget(edition.resource);
    if (this.isWanted && this.state !== 'no-room') this.editions.recycle(edition);
    // The next repair may have been waiting for this copy.
    if (this.state === 'stale') this.review();
  }

  private drop(keepsMemory: boolean): void {
    const { current, next } = this;
    this.current = this.next = undefined;
    if (current || next) this.host.leavePresent();
    for (const edition of [next, current]) this.release(edition);
    if (!keepsMemory) this.editions.spares = [];
  }

  /** The stale edition stays on offer if there is room for both. */
  private build(): boolean {
    const { host, editions, buildBytes } = this;
    const takeSpare = (): Arrays | undefined =>
      editions.spares.sort((first, second) => bytesOf(first.arrays) - bytesOf(second.arrays)).pop()?.arrays;
    let spare = takeSpare();
    if (host.roomFor(this, buildBytes) < buildBytes) this.drop(true);
    spare = takeSpare() ?? spare;
    const room = host.roomFor(this, buildBytes);
    if (room < buildBytes) return false;
    if (this.saved) return this.adopt(this.saved);
    const edition = new Edition(this.plan);
    edition.reservedBytes = buildBytes;
    const parameters: BuildParameters = { name: this.plan.name, spare: spare ?? {}, room };
    this.start<Arrays | number>(edition, 'buildIndex', parameters, (result = {}) => {
      const needed = typeof result === 'number' ? result : usedBytesOf(result);
      if (needed > 0) this.measured = { needed, planned: edition.plan.bytes };
      if (typeof result === 'number') return 'blocked';
      edition.arrays = result;
      edition.resource = host.scheduler.share(result);
      if (this.next === edition) editions.noteNewest(edition, undefined);
      return hasData(result) ? 'finished' : 'failed';
    });
    return true;
  }

  private adopt(arrays: Arrays): true {
    const edition = new Edition(this.plan);
    edition.arrays = edition.saved = arrays;
    edition.resource = this.host.scheduler.share(arrays);
    this.editions.inUse.add(edition);
    this.editions.noteNewest(edition, undefined);
    this.current = edition;
    this.handle('finished');
    this.host.leavePresent();
    return true;
  }

  private repair(): boolean {
    const { host, editions } = this;
    const base = this.current as Edition;
    const { rewritten } = base;
    const spare = editions.spares.pop();
    const bytes = usedBytesOf(rewritten);
    if (!spare && (editions.isFull || host.roomFor(this, bytes) < bytes)) return false;
    const copy = spare?.behind
      ? spare
      : { arrays: allocateLike(rewritten, spare?.arrays), behind: undefined };
    const edition = new Edition(this.plan, base);
    edition.arrays = { ...base.arrays, ...copy.arrays };
    const [{ name }, progress] = [this.plan, allocate(Int32Array, 1)];
    const resource = CAN_SHARE_MEMORY ? host.scheduler.share(edition.arrays) : undefined;
    edition.repair = { name, resource, progress };
    const changes = base.changes.list.copy();
    const parameters: RepairParameters = {
      name,
      base: base.arrays,
      changes,
      copy: { ...copy, arrays: edition.rewritten },
      progress,
    };
    base.users++;
    this.start<RepairResult>(edition, 'repairIndex', parameters, (result) => {
      edition.repair = undefined;
      edition.arrays = result?.isRepaired ? { ...base.arrays, ...result.arrays } : {};
      if (result?.isRepaired) edition.resource = host.scheduler.share(edition.arrays, resource);
      else if (resource) host.scheduler.forget(resource);
      if (result?.isRepaired && this.next === edition) editions.noteNewest(edition, result.written);
      // A job that gave no result may still be writing to its copy.
      else if (result && !result.isRepaired)
        editions.spares.push({ arrays: result.arrays, behind: undefined });
      this.release(base);
      return result?.isRepaired ? 'finished' : 'failed';
    });
    return true;
  }

  /** `takeIn` gets nothing if the job has failed or was cancelled. */
  private start<Result>(
    edition: Edition,
    kind: string,
    parameters: object,
    takeIn: (result?: Result) => Event,
  ): void {
    this.next = edition;
    this.editions.inUse.add(edition);
    const finish = (result?: unknown): void => {
      edition.running = undefined;
      edition.reservedBytes = 0;
      const event = takeIn(edition.users > 0 ? (result as Result) : undefined);
      if (edition.users === 0 && edition.resource) this.host.scheduler.forget(edition.resource);
      if (this.next === edition) {
        const superseded = edition.resource ? this.current : edition;
        this.next = undefined;
        if (edition.resource) this.current = edition;
        this.handle(event);
        this.release(superseded);
      }
      this.host.onFinished();
      if (kind === 'buildIndex') this.host.divide();
      else this.review();
    };
    edition.running = this.host
      .run(edition, kind, parameters, edition.reservedBytes)
      .then(finish, () => finish());
  }
}
