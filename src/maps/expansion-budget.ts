import { giveWay, mustStop } from '../core/give-way.js';
import type { NumberList } from '../core/structures/number-list.js';

const EXPANSIONS_PER_CHECKPOINT = 256;

/** The work spent on one trip, which may take several searches. Frame requests may be served inside `spendOn`. */
export class ExpansionBudget {
  expansions = 0;
  isSpent = false;
  private limit = Infinity;
  /** Never above the limit, so that one comparison serves for both. */
  private checkpoint = 0;
  private trace: NumberList | undefined;

  begin(limit: number, trace: NumberList | undefined): void {
    this.expansions = 0;
    this.isSpent = false;
    this.limit = limit;
    this.checkpoint = Math.min(limit, EXPANSIONS_PER_CHECKPOINT);
    this.trace = trace;
  }

  /** Counts a whole search, unless that would pass the limit. */
  afford(expansions: number): boolean {
    if (this.expansions + expansions > this.limit) return false;
    this.expansions += expansions;
    return true;
  }

  /** False if the search has to stop instead. */
  spendOn(node: number): boolean {
    if (this.expansions >= this.checkpoint && !this.passCheckpoint()) return false;
    this.expansions++;
    this.trace?.push(node);
    return true;
  }

  private passCheckpoint(): boolean {
    if (this.expansions >= this.limit || mustStop()) {
      this.isSpent = true;
      return false;
    }
    this.checkpoint = Math.min(this.limit, this.expansions + EXPANSIONS_PER_CHECKPOINT);
    giveWay();
    return true;
  }
}
