import { type GoalTable, TABLE, type TableOwner } from '../../jobs/goal-table.js';
import { NUMBERS_PER_SET } from '../../maps/grid/crowd/agents.js';

interface Entry {
  readonly owner: TableOwner;
  readonly number: number;
  /** The last that the set had while it was open. */
  table: GoalTable;
  users: number;
}

/** Numbers the goal sets that a crowd's agents are sent to, for as long as any agent's order names them. */
export class GoalSets {
  private readonly byOwner: Map<TableOwner, Entry> = new Map();
  private readonly bySlot: Map<number, Entry> = new Map();
  private readonly freeNumbers: number[] = [];
  private readonly map: unknown;

  constructor(map: unknown) {
    this.map = map;
  }

  /** Returns the set's number, or 0 if the slot now has none. */
  assign(slot: number, owner?: TableOwner): number {
    const { byOwner, bySlot, freeNumbers } = this;
    const old = bySlot.get(slot);
    if (old && --old.users === 0) {
      byOwner.delete(old.owner);
      freeNumbers.push(old.number);
    }
    bySlot.delete(slot);
    if (!owner) return 0;
    const entry = byOwner.get(owner) ?? {
      owner,
      number: freeNumbers.pop() ?? byOwner.size,
      table: owner[TABLE](this.map),
      users: 0,
    };
    entry.users++;
    byOwner.set(owner, entry);
    bySlot.set(slot, entry);
    return entry.number;
  }

  /** The sets as they are now. The tables must be held until the turn is over. */
  describe(): { numbers: Int32Array; tables: GoalTable[] } {
    const numbers = new Int32Array(NUMBERS_PER_SET * (this.byOwner.size + this.freeNumbers.length));
    const tables: GoalTable[] = [];
    for (const entry of this.byOwner.values()) {
      if (entry.owner.isOpen) entry.table = entry.owner[TABLE](this.map);
      const { resource, ids, removals } = entry.table;
      numbers.set([resource, ids.length, removals, entry.owner.revision], NUMBERS_PER_SET * entry.number);
      tables.push(entry.table);
    }
    return { numbers, tables };
  }
}
