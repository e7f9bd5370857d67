import type { Arrays } from '../core/arrays.js';
import type { IndexPlan, LiveMap } from '../maps/map-kind.js';
import type { Scheduler } from '../pool/scheduler.js';
import { BuiltIndex } from './built-index.js';

export interface ShelfRules {
  /** The bytes that indexes may take. */
  budget: number;
  expectedTrips: number;
  deterministic: boolean;
}

/** What the shelf needs from the versions of its map. */
export interface Builder {
  readonly versionNumber: number;
  /** Starts the build on the present version, before it returns. */
  build(index: BuiltIndex, spare: Arrays): Promise<Arrays>;
  onBuilt(): void;
}

/** An index is built again once no edit has spoiled it for this long. */
const QUIET_MS = 50;
const BUILDS_TO_TRY = 3;

/** Decides which indexes a map gets and when they are built again, and reuses their memory. */
export class IndexShelf {
  private readonly map: LiveMap;
  private readonly scheduler: Scheduler;
  private readonly builder: Builder;
  private readonly rules: ShelfRules;
  private readonly newest: Map<string, BuiltIndex> = new Map();
  private readonly spares: Map<string, Arrays> = new Map();
  private readonly failures: Map<string, number> = new Map();
  /** The indexes that an edit has spoiled since the timer was set. */
  private readonly restless: Set<string> = new Set();
  private timer: ReturnType<typeof setTimeout> | undefined;
  private closed = false;

  constructor(map: LiveMap, scheduler: Scheduler, builder: Builder, rules: ShelfRules) {
    this.map = map;
    this.scheduler = scheduler;
    this.builder = builder;
    this.rules = rules;
  }

  /** The builds, finished or not, that are right for the present map. */
  usable(): BuiltIndex[] {
    return [...this.newest.values()].filter((index) => index.holds);
  }

  held(): Arrays[] {
    return [...Array.from(this.newest.values(), (index) => index.arrays ?? {}), ...this.spares.values()];
  }

  /** Resolves when every wanted index is built for the present version or a later one. */
  async prepare(): Promise<void> {
    const version = this.builder.versionNumber;
    await Promise.all(this.wanted().map((plan) => this.ensure(plan, version)));
  }

  noteCost(key: number, before: number, after: number): void {
    for (const index of this.newest.values()) {
      index.noteCost(key, before, after);
      if (index.plan.spoiledBy(before, after)) this.restless.add(index.plan.name);
    }
  }

  /** Rebuilds in the background. A deterministic planner may not, since its paths would depend on timing. */
  refreshLater(): void {
    if (this.timer || this.rules.deterministic || this.closed) return;
    this.timer = setTimeout(() => {
      this.timer = undefined;
      const missing = this.wanted().filter((plan) => !this.serves(this.newest.get(plan.name), Infinity));
      for (const plan of missing) {
        if (!this.restless.has(plan.name) && !this.newest.get(plan.name)?.isBuilding) this.build(plan);
      }
      this.restless.clear();
      if (missing.length > 0) this.refreshLater();
    }, QUIET_MS);
    // In a browser the timer is a number.
    this.timer.unref?.();
  }

  release(index: BuiltIndex): void {
    if (--index.users > 0 || !index.arrays) return;
    this.scheduler.forget(index.resource as number);
    if (!this.closed) this.spares.set(index.plan.name, index.arrays);
  }

  close(): void {
    this.closed = true;
    clearTimeout(this.timer);
    for (const index of this.newest.values()) this.release(index);
    this.newest.clear();
    this.spares.clear();
  }

  private wanted(): IndexPlan[] {
    if (this.closed || this.scheduler.failure) return [];
    let budget = this.rules.budget;
    return this.map.indexes().filter(({ name, bytes, paybackTrips }) => {
      const gaveUp = (this.failures.get(name) ?? 0) >= BUILDS_TO_TRY;
      if (gaveUp || bytes > budget || paybackTrips > this.rules.expectedTrips) return false;
      budget -= bytes;
      return true;
    });
  }

  private serves(index: BuiltIndex | undefined, version: number): boolean {
    return (
      index !== undefined && (index.holds || index.version >= version) && (index.isBuilding || !!index.arrays)
    );
  }

  private async ensure(plan: IndexPlan, version: number): Promise<void> {
    while (this.wanted().some(({ name }) => name === plan.name)) {
      let index = this.newest.get(plan.name);
      // Waiting out an outdated build lets many edits share the next one.
      const waitsItOut = index?.isBuilding && !this.rules.deterministic;
      if (!index || !(waitsItOut || this.serves(index, version))) index = this.build(plan);
      await index.finished;
      if (this.serves(index, version)) return;
    }
  }

  private build(plan: IndexPlan): BuiltIndex {
    const { name } = plan;
    const outdated = this.newest.get(name);
    if (outdated) this.release(outdated);
    const spare = this.spares.get(name) ?? {};
    this.spares.delete(name);
    const index = new BuiltIndex(plan, this.builder.versionNumber);
    this.newest.set(name, index);
    index.users++;
    index.finished = this.builder
      .build(index, spare)
      .then(
        (arrays) => {
          index.arrays = arrays;
          index.resource = this.scheduler.share(arrays);
          this.failures.delete(name);
        },
        // Routes are right without an index, so a failed build is tried again and then left out.
        () => {
          this.failures.set(name, (this.failures.get(name) ?? 0) + 1);
          this.refreshLater();
        },
      )
      .then(() => {
        index.isBuilding = false;
        this.release(index);
        this.builder.onBuilt();
      });
    return index;
  }
}
