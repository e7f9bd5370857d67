// The goals of a set, in shared memory. Entries are only added, and a removed one keeps its place, so a request reads the
// set as it was when the request was made.
import { NumberList } from '../core/structures/number-list.js';
import { type GoalList, PLACE_NUMBERS } from '../maps/query.js';

/** An entry is a place, a width and a height, and then the number of the removal that took it, or 0. */
export const ENTRY_NUMBERS: number = 2 * PLACE_NUMBERS + 1;
export const REMOVED_AT: number = ENTRY_NUMBERS - 1;

export interface GoalTable {
  /** What workers know `{ entries }` by, for as long as something holds this. */
  readonly resource: number;
  readonly entries: Float64Array;
  /** Of each entry. */
  readonly ids: unknown[];
  removals: number;
}

/** A `GoalSet` gives its table under this key. */
export const TABLE: unique symbol = Symbol.for('wayfleet.goals');

export interface TableOwner {
  readonly isOpen: boolean;
  /** How often it has changed. */
  readonly revision: number;
  /** Throws unless the set is open, and was made for that map. */
  [TABLE](map: unknown): GoalTable;
}

/** The goals that a table had at one moment, after room for a start. */
export class TableGoals implements GoalList {
  readonly values: Float64Array;
  readonly goals: number = PLACE_NUMBERS;
  readonly goalCount: number;
  readonly hasAreas: boolean;
  /** The entry of each goal. */
  readonly entries: number[] = [];
  readonly count: number;
  readonly removals: number;

  constructor(table: Float64Array, count: number, removals: number) {
    let hasAreas = false;
    for (let entry = 0; entry < count; entry++) {
      const start = ENTRY_NUMBERS * entry;
      if (table[start + REMOVED_AT] !== 0 && table[start + REMOVED_AT] <= removals) continue;
      this.entries.push(entry);
      hasAreas ||= table[start + PLACE_NUMBERS] * table[start + PLACE_NUMBERS + 1] > 1;
    }
    const values = new NumberList(PLACE_NUMBERS * (1 + (hasAreas ? 2 : 1) * this.entries.length));
    values.extend(PLACE_NUMBERS);
    for (const part of hasAreas ? [0, PLACE_NUMBERS] : [0]) {
      for (const entry of this.entries) {
        values.push(table[ENTRY_NUMBERS * entry + part]);
        values.push(table[ENTRY_NUMBERS * entry + part + 1]);
      }
    }
    this.values = values.values;
    this.goalCount = this.entries.length;
    this.hasAreas = hasAreas;
    this.count = count;
    this.removals = removals;
  }
}
