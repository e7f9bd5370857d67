import type { Affected, Journal } from '../../map-kind.js';

/** The changed costs of one edit. Past a limit it keeps only whether they rose or fell, which takes no time. */
export class CostNotes {
  hasRisen = false;
  hasFallen = false;
  /** Each cell with its cost before and after. */
  private readonly listed: number[] = [];
  private readonly mostListed: number;
  private readonly journal: Journal;
  private readonly affected: Affected | undefined;

  constructor(journal: Journal, affected: Affected | undefined) {
    this.journal = journal;
    this.affected = affected;
    this.mostListed = journal.mostListed(affected);
  }

  /** From then on there is no need to `add` a change, only to set `hasRisen` or `hasFallen`. */
  get isOverflowing(): boolean {
    return this.listed.length > 3 * this.mostListed;
  }

  add(cell: number, before: number, after: number): void {
    if (after > before) this.hasRisen = true;
    else this.hasFallen = true;
    if (!this.isOverflowing) this.listed.push(cell, before, after);
  }

  report(): void {
    const { listed, journal, affected } = this;
    if (this.isOverflowing) {
      if (this.hasRisen) journal.noteUnlisted('dearer', affected);
      if (this.hasFallen) journal.noteUnlisted('cheaper', affected);
      return;
    }
    for (let start = 0; start < listed.length; start += 3)
      journal.noteCost(listed[start], listed[start + 1], listed[start + 2], affected);
  }
}
