import type { Planner } from '../planner/planner.js';

interface Entry {
  readonly planner: Promise<Planner>;
  users: number;
}

const KEPT_PLANNERS = 4;

/** Keeps the planners that were used last, so that their maps stay prepared. */
export class PlannerCache {
  /** The least recently used comes first. */
  private readonly entries: Map<string, Entry> = new Map();

  async use<Result>(
    key: string,
    create: () => Promise<Planner>,
    work: (planner: Planner) => Promise<Result>,
  ): Promise<Result> {
    const entry = this.entries.get(key) ?? { planner: create(), users: 0 };
    this.entries.delete(key);
    this.entries.set(key, entry);
    entry.users++;
    try {
      return await work(await entry.planner);
    } catch (error) {
      // The next attempt starts afresh.
      if (entry.users === 1) this.drop(key, entry);
      throw error;
    } finally {
      entry.users--;
      for (const [oldKey, old] of this.entries)
        if (this.entries.size > KEPT_PLANNERS && old.users === 0) this.drop(oldKey, old);
    }
  }

  private drop(key: string, { planner }: Entry): void {
    this.entries.delete(key);
    planner.then(
      (opened) => opened.close(),
      () => {},
    );
  }
}
