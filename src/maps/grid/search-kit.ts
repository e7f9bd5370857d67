import type { NumberList } from '../../core/number-list.js';
import type { SearchState } from '../../core/search-state.js';
import type { Estimate } from './estimate.js';
import type { Layout } from './geometry.js';
import type { GridView } from './grid-data.js';
import type { Trail } from './trail.js';

/** What the searches on one version of a grid have in common. */
export interface SearchKit {
  readonly layout: Layout;
  readonly view: GridView;
  /** One node for each cell. */
  readonly state: SearchState;
  /** For searches whose nodes are not cells. It grows as they need. */
  readonly otherState: SearchState;
  readonly estimate: Estimate;
  readonly trail: Trail;
  readonly effort: Effort;
}

/** The work spent on one trip, which may take several searches. */
export class Effort {
  expansions = 0;
  isSpent = false;
  private limit = Infinity;
  private trace: NumberList | undefined;

  begin(limit: number, trace: NumberList | undefined): void {
    this.expansions = 0;
    this.isSpent = false;
    this.limit = limit;
    this.trace = trace;
  }

  /** False if the search has to stop instead. */
  spendOn(cell: number): boolean {
    if (this.expansions >= this.limit) {
      this.isSpent = true;
      return false;
    }
    this.expansions++;
    this.trace?.push(cell);
    return true;
  }
}
