import { conflict } from '../../../core/errors.js';
import { checkSupport } from '../../query.js';
import type { Algorithm, Settings } from '../../settings.js';
import { type GridFacts, isMostlyPlain } from '../arrays/grid-data.js';

const ALGORITHMS: readonly Algorithm[] = ['auto', 'astar', 'dijkstra', 'bfs', 'dfs', 'greedy'];
const NEED_SQUARES = ['size', 'turnCost', 'smooth', 'heuristic'] as const;
/** About how many long A* searches take as long as one backward search. */
const TRIPS_TO_SHARE = { exact: 6, approximate: 150 };

export function checkGridSettings(settings: Readonly<Settings>, { stagger }: GridFacts): void {
  const { algorithm, turnCost, size } = settings;
  if (stagger) checkSupport(settings, 'a grid of hexagons', ALGORITHMS, NEED_SQUARES);
  else checkSupport(settings, 'a grid', [...ALGORITHMS, 'jps'], []);
  if (algorithm !== 'jps') return;
  if (turnCost > 0 || size > 1) throw conflict('algorithm "jps"', turnCost > 0 ? 'turnCost' : 'size');
}

export function tripsToShare({ approximate }: Readonly<Settings>, facts: GridFacts): number {
  // A jump search takes about as long as reading a path out of a backward search.
  if (isMostlyPlain(facts) && !facts.isCluttered) return Infinity;
  return approximate && !isMostlyPlain(facts) ? TRIPS_TO_SHARE.approximate : TRIPS_TO_SHARE.exact;
}
