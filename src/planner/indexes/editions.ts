import type { Arrays } from '../../core/arrays.js';
import type { IndexCopy, Ranges } from '../../jobs/indexes/repair-index.js';
import type { SharedRepair, SharedView } from '../../jobs/job-kind.js';
import type { IndexPlan } from '../../maps/index-definition.js';
import { ChangeList } from './change-list.js';

/** Of one index: two that repairs take turns between, and one for work on an old version. */
const MOST_COPIES = 3;
/** A copy that has missed more repairs is copied whole. */
const MOST_MISSED = 8;

/** One build or repair of an index, from the moment that it is ordered. */
export class Edition {
  readonly plan: IndexPlan;
  readonly changes: ChangeList;
  /** The editions that stem from one build share the arrays that repairs leave alone. */
  readonly lineage: symbol;
  readonly cancel: AbortController = new AbortController();
  /** Its slot, the versions that it is offered to, and whatever waits for it. */
  users = 1;
  /** Set while the work runs. It never rejects. */
  running: Promise<void> | undefined;
  readonly onProgress: ((share: number) => void)[] = [];
  /** What the work may take while it runs. */
  reservedBytes = 0;
  arrays: Arrays = {};
  /** What workers know it by, once it is finished. */
  resource: number | undefined;
  repair: SharedRepair | undefined;
  behind: IndexCopy['behind'];
  /** The saved arrays that its lineage began with. They are the map's, and are never reused. */
  saved: Arrays | undefined;

  constructor(plan: IndexPlan, base?: Edition) {
    this.plan = plan;
    this.changes = new ChangeList(plan);
    this.lineage = base?.lineage ?? Symbol();
    this.saved = base?.saved;
  }

  readonly report = (share: unknown): void => {
    for (const listener of this.onProgress) listener(share as number);
  };

  get rewritten(): Arrays {
    return Object.fromEntries(this.plan.repair?.rewrites.map((name) => [name, this.arrays[name]]) ?? []);
  }
}

/** An edition as one version of the map is offered it. */
export interface Offer {
  readonly edition: Edition;
  /** Missing if it is right for the version. */
  readonly changes: Float64Array | undefined;
}

/** A version's offers, oldest first, as workers are told of them. */
export function sharedOffers(offers: readonly Offer[]): Pick<SharedView, 'indexes' | 'repairs'> {
  const indexes: SharedView['indexes'] = {};
  const repairs: SharedRepair[] = [];
  for (const { edition, changes } of offers) {
    const { plan, resource, repair } = edition;
    if (indexes[plan.name] && !indexes[plan.name].changes) continue;
    if (resource) indexes[plan.name] = { resource, changes };
    else if (repair) repairs.push(changes ? { ...repair, resource: undefined } : repair);
  }
  return { indexes, repairs };
}

/** The editions of one index that are in use, and the memory of earlier ones, for reuse. */
export class Editions {
  readonly inUse: Set<Edition> = new Set();
  spares: IndexCopy[] = [];

  get isFull(): boolean {
    return this.inUse.size + this.spares.length >= MOST_COPIES;
  }

  /** A buffer that several share counts once. */
  get heldBytes(): number {
    const arrays = [...this.inUse, ...this.spares].flatMap(({ arrays }) => Object.values(arrays));
    return [...new Set(arrays.map(({ buffer }) => buffer))].reduce(
      (sum, { byteLength }) => sum + byteLength,
      0,
    );
  }

  get claimedBytes(): number {
    return [...this.inUse].reduce((sum, { reservedBytes }) => sum + reservedBytes, this.heldBytes);
  }

  /** Keeps what only this edition held. The newest spare is last. */
  recycle(edition: Edition): void {
    const hasKin =
      edition.saved !== undefined || [...this.inUse].some(({ lineage }) => lineage === edition.lineage);
    if (!this.isFull && edition.arrays !== edition.saved)
      this.spares.push({ arrays: hasKin ? edition.rewritten : edition.arrays, behind: edition.behind });
  }

  /** After a new build or a failure, nothing is known of what was `written`. */
  noteNewest(newest: Edition, written: Ranges | undefined): void {
    for (const copy of [...this.inUse, ...this.spares])
      copy.behind =
        written && copy.behind && copy.behind.length < MOST_MISSED ? [...copy.behind, written] : undefined;
    newest.behind = [];
  }
}
