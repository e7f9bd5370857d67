import type { Adjacency } from '../../core/structures/adjacency.js';
import { SearchState } from '../../core/structures/search-state.js';
import { ExpansionBudget } from '../expansion-budget.js';
import { builderOf, type IndexBuilder, indexWork } from '../index-work.js';
import type { Engine, MapView, Searcher } from '../map-kind.js';
import type { GraphView } from './arrays/network.js';
import { buildComponents, repairComponents } from './indexes/components.js';
import { COMPONENT_INDEX, HIERARCHY_INDEX, LANDMARK_INDEX } from './indexes/definitions.js';
import { buildGraphHierarchy, repairGraphHierarchy } from './indexes/hierarchy.js';
import { buildLandmarks } from './indexes/landmarks.js';
import { GraphRouter } from './router.js';
import { agentGraphOf } from './search/agent-graph.js';
import { spreadField } from './search/field.js';
import type { GraphContext } from './search/graph-search.js';
import { GraphHeuristic } from './search/heuristic.js';
import { CostTable } from './search/matrix.js';

const BUILDERS: readonly IndexBuilder<GraphView>[] = [
  builderOf(COMPONENT_INDEX, { build: buildComponents, repair: repairComponents }),
  builderOf(LANDMARK_INDEX, { build: buildLandmarks }),
  builderOf(HIERARCHY_INDEX, { build: buildGraphHierarchy, repair: repairGraphHierarchy }),
];

export function createEngine(): Engine {
  return engineOn(new SearchState(0), true);
}

/** The maps of a graph's profiles share its search state. */
function engineOn(state: SearchState, ownsState: boolean): Engine {
  return {
    get scratchBytes(): number {
      return ownsState ? state.bytes : 0;
    },
    forDerivedMap: () => engineOn(state, false),
    attach(mapView: MapView): Searcher {
      const view = mapView as GraphView;
      state.makeRoom(view.facts.nodes);
      const context: GraphContext = {
        view,
        state,
        heuristic: new GraphHeuristic(view),
        budget: new ExpansionBudget(),
      };
      const router = new GraphRouter(context);
      const tables = new WeakMap<Float64Array, CostTable>();
      return {
        route: (query, outcome) => router.route(query, outcome),
        regionOf: (query) => router.regionAround(router.snapping.startOf(query).own),
        *costs(query, output) {
          const table = tables.get(query.values) ?? (yield* CostTable.of(context, router, query));
          tables.set(query.values, table);
          yield* table.writeRow(query, output);
        },
        adjacency: () => adjacencyOf(view),
        agentGraph: (spare) => agentGraphOf(adjacencyOf(view), spare),
        field: (query) => spreadField(context, router, query),
        ...indexWork(BUILDERS, view),
      };
    },
  };
}

function adjacencyOf({ arrays: { starts, heads, arcCosts }, facts: { nodes } }: GraphView): Adjacency {
  const arcs = starts[nodes];
  return {
    starts: starts.subarray(0, nodes + 1),
    heads: heads.subarray(0, arcs),
    costs: arcCosts.subarray(0, arcs),
  };
}
