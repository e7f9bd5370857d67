import { bytesOf } from '../../core/arrays.js';
import { SearchState } from '../../core/search-state.js';
import type { Engine, MapView, Searcher } from '../map-kind.js';
import { costOfRoute } from '../query.js';
import { buildMesh } from './build-mesh.js';
import type { Mesh } from './mesh.js';
import { PlaneRouter } from './plane-router.js';
import type { PlaneView } from './scene.js';
import { buildVisibilityGraph, listSightLines, type VisibilityGraph } from './visibility.js';

export function createEngine(): Engine {
  const state = new SearchState(0);
  /** Until the shared graph is ready, each worker triangulates for itself, once for each scene. */
  let own: { solids: Float64Array; mesh: Mesh } | undefined;

  function meshOf(view: PlaneView): Mesh {
    const { solids } = view.arrays;
    if (own?.solids.length !== solids.length || own.solids.some((value, index) => value !== solids[index])) {
      own = { solids: new Float64Array(solids), mesh: buildMesh(view) };
    }
    return own.mesh;
  }

  return {
    get scratchBytes(): number {
      return state.bytes + (own ? bytesOf(own.mesh) : 0);
    },
    attach(mapView: MapView): Searcher {
      const view = mapView as PlaneView;
      const graph = view.indexes.visibility as VisibilityGraph | undefined;
      if (graph) own = undefined;
      const router = new PlaneRouter(view.facts, graph ?? meshOf(view), graph, state);
      return {
        route: (query, outcome) => router.route(query, outcome),
        sightLines: () => listSightLines(graph ?? meshOf(view)),
        regionOf: () => undefined,
        costs(query, output) {
          for (let goal = 0; goal < query.goalCount; goal++)
            output.push(costOfRoute(router, query, goal).cost);
        },
        buildIndex: (_, spare) => buildVisibilityGraph(meshOf(view), spare),
      };
    },
  };
}
