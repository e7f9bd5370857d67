import { allocate, CAN_SHARE_MEMORY } from '../../core/arrays.js';
import { checking, inputError, show, WayfleetError } from '../../core/errors.js';
import { NumberList } from '../../core/structures/number-list.js';
import { ENTRY_NUMBERS, type GoalTable, REMOVED_AT, TABLE, type TableOwner } from '../../jobs/goal-table.js';
import { writeGoal } from '../../jobs/trip.js';
import type { GoalSet } from '../../jobs/types.js';
import type { Scheduler } from '../../pool/scheduler.js';
import type { Session } from '../session.js';

const MOST_GOALS = 1_000_000;
const FEWEST_ENTRIES = 64;

/** Requests hold the table that they read, so workers may forget one when nothing does. */
const tables = new FinalizationRegistry<{ scheduler: Scheduler; resource: number }>(
  ({ scheduler, resource }) => scheduler.forget(resource),
);

export class SharedGoalSet<Place, Id> implements GoalSet<Place, Id>, TableOwner {
  readonly #session: Session;
  readonly #entryOf: Map<Id, number> = new Map();
  readonly #written: NumberList = new NumberList(ENTRY_NUMBERS);
  #table: GoalTable | undefined;
  #revision = 0;

  constructor(session: Session) {
    void session.maps;
    this.#session = session;
    this.#table = this.#compacted(undefined);
  }

  get size(): number {
    return this.#entryOf.size;
  }

  get isOpen(): boolean {
    return this.#table !== undefined;
  }

  get revision(): number {
    return this.#revision;
  }

  has(id: Id): boolean {
    return this.#entryOf.has(id);
  }

  add(id: Id, place: Place): void {
    const written = this.#written;
    let table = this.#openTable();
    written.length = 0;
    checking('invalid-trip', 'goals: add', () => {
      if (this.has(id)) throw inputError(`there is already a goal with the id ${show(id)}`);
      if (this.size === MOST_GOALS)
        throw inputError(`a set holds at most ${MOST_GOALS.toLocaleString('en')} goals`);
      for (const side of writeGoal(this.#session.store.map, place, 'place', written) ?? [1, 1])
        written.push(side);
    });
    if (ENTRY_NUMBERS * table.ids.length === table.entries.length) table = this.#compacted(table);
    const entry = table.ids.push(id) - 1;
    this.#entryOf.set(id, entry);
    table.entries.set(written.values.subarray(0, REMOVED_AT), ENTRY_NUMBERS * entry);
    this.#publish(table, entry);
  }

  remove(id: Id): void {
    const table = this.#openTable();
    const entry = this.#entryOf.get(id);
    if (entry === undefined)
      throw new WayfleetError('invalid-trip', `goals: remove: no goal has the id ${show(id)}`);
    this.#entryOf.delete(id);
    table.entries[ENTRY_NUMBERS * entry + REMOVED_AT] = ++table.removals;
    this.#publish(table, entry);
    if (table.removals > this.size + FEWEST_ENTRIES) this.#compacted(table);
  }

  close(): void {
    this.#table = undefined;
    this.#entryOf.clear();
  }

  [TABLE](map: unknown): GoalTable {
    if (!this.#table) throw inputError('toAny: the goal set is closed');
    if (map !== this.#session.familyIfAny?.base.map)
      throw inputError('toAny: the goal set belongs to another planner');
    return this.#table;
  }

  #openTable(): GoalTable {
    if (!this.#table) throw new WayfleetError('closed', 'the goal set is closed');
    return this.#table;
  }

  #publish({ resource, entries }: GoalTable, entry: number): void {
    this.#revision++;
    if (CAN_SHARE_MEMORY) return;
    const start = ENTRY_NUMBERS * entry;
    this.#session.scheduler.patch(resource, [
      { name: 'entries', start, values: entries.slice(start, start + ENTRY_NUMBERS) },
    ]);
  }

  /** Moves the goals that are left to a new table, with room for as many more. */
  #compacted(old: GoalTable | undefined): GoalTable {
    const { scheduler } = this.#session;
    const entries = allocate(Float64Array, ENTRY_NUMBERS * Math.max(2 * this.size, FEWEST_ENTRIES));
    const ids: Id[] = [];
    for (const [id, entry] of this.#entryOf) {
      entries.set(
        (old as GoalTable).entries.subarray(ENTRY_NUMBERS * entry, ENTRY_NUMBERS * (entry + 1)),
        ENTRY_NUMBERS * ids.length,
      );
      this.#entryOf.set(id, ids.push(id) - 1);
    }
    const table = { resource: scheduler.share({ entries }), entries, ids, removals: 0 };
    tables.register(table, { scheduler, resource: table.resource });
    this.#table = table;
    return table;
  }
}
