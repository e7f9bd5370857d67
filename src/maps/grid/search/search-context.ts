import type { SearchState } from '../../../core/structures/search-state.js';
import type { ExpansionBudget } from '../../expansion-budget.js';
import type { Layout } from '../arrays/geometry.js';
import type { GridView } from '../arrays/grid-data.js';
import type { Connectivity } from '../regions/connectivity.js';
import type { GridHeuristic } from './heuristic.js';
import type { PathBuilder } from './path-builder.js';
import type { TurningFrontier } from './turning-frontier.js';

/** What the searches on one version of a grid have in common. */
export interface SearchContext {
  readonly layout: Layout;
  readonly view: GridView;
  /** One node for each cell. */
  readonly state: SearchState;
  readonly frontier: TurningFrontier;
  readonly connectivity: Connectivity;
  readonly heuristic: GridHeuristic;
  readonly pathBuilder: PathBuilder;
  readonly budget: ExpansionBudget;
}
