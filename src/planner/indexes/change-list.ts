import { NumberList } from '../../core/structures/number-list.js';
import { CHANGE_NUMBERS, type IndexPlan } from '../../maps/index-definition.js';
import type { Affected, ChangeNotes } from '../../maps/map-kind.js';

/** Past this many, changes that do no harm go unlisted. Undoing one of those then only seems to spoil the index. */
const MOST_HARMLESS = 10_000;

/** The net changes of cost since an index was made. An edit that is undone leaves none. */
export class ChangeList {
  /** Set once there are more than a repair could take, or some that were not listed. */
  isLost = false;
  /** How many of the changes spoil the index. */
  spoiling = 0;
  /** For each change, its key and its costs before and after. */
  readonly list: NumberList = new NumberList();
  private readonly starts: Map<number, number> = new Map();
  private readonly plan: IndexPlan;

  constructor(plan: IndexPlan) {
    this.plan = plan;
  }

  get isSpoiled(): boolean {
    return this.isLost || this.spoiling > 0;
  }

  add(key: number, before: number, after: number): void {
    const { list, starts } = this;
    const { spoiledBy, repair } = this.plan;
    if (this.isLost || !spoiledBy) return;
    const start = starts.get(key) ?? list.length;
    if (start === list.length) {
      if (starts.size >= MOST_HARMLESS && !spoiledBy(before, after)) return;
      starts.set(key, start);
      list.push(key);
      list.push(before);
      list.push(before);
    }
    const { values } = list;
    const original = values[start + 1];
    if (original !== values[start + 2] && spoiledBy(original, values[start + 2])) this.spoiling--;
    if (original !== after && spoiledBy(original, after)) this.spoiling++;
    values[start + 2] = after;
    this.isLost = this.spoiling > (repair?.mostChanges ?? 0);
    if (original !== after) return;
    list.length -= CHANGE_NUMBERS;
    values.copyWithin(start, list.length, list.length + CHANGE_NUMBERS);
    starts.set(values[start], start).delete(key);
  }
}

interface Listener {
  readonly plan: IndexPlan;
  readonly current: { readonly changes: ChangeList } | undefined;
  readonly next: { readonly changes: ChangeList } | undefined;
}

/** Passes what edits report to the lists of the indexes that it affects. */
export function changeNotes(listeners: readonly Listener[]): ChangeNotes {
  const hears = ({ isLowerBound = false }: IndexPlan, affected: Affected | undefined): boolean =>
    !affected || isLowerBound === (affected === 'bounds');
  return {
    mostListed: (affected) =>
      Math.max(
        0,
        ...listeners.map(
          ({ plan, current, next }) =>
            ((current ?? next) && hears(plan, affected) && plan.repair?.mostChanges) || 0,
        ),
      ),
    noteCost(key, before, after, affected) {
      for (const { plan, current, next } of listeners) {
        if (!hears(plan, affected)) continue;
        current?.changes.add(key, before, after);
        next?.changes.add(key, before, after);
      }
    },
    noteUnlisted(ways, affected) {
      for (const { plan, current, next } of listeners) {
        if (!hears(plan, affected) || !(ways === 'dearer' ? plan.spoiledBy?.(1, 2) : plan.spoiledBy?.(2, 1)))
          continue;
        for (const edition of [current, next]) if (edition) edition.changes.isLost = true;
      }
    },
  };
}
