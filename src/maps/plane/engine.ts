import { bytesOf } from '../../core/arrays.js';
import { giveWay, mustStop } from '../../core/give-way.js';
import type { Steps } from '../../core/steps.js';
import { BoundedCache } from '../../core/structures/bounded-cache.js';
import { SearchState } from '../../core/structures/search-state.js';
import { indexIn, staleIndexIn } from '../index-definition.js';
import { builderOf, type IndexBuilder, indexWork } from '../index-work.js';
import type { Engine, MapView, Searcher } from '../map-kind.js';
import { costOfRoute } from '../query.js';
import { VISIBILITY_INDEX } from './index-definitions.js';
import { buildMeshInSteps } from './mesh/build-mesh.js';
import { copyOfMesh, type Mesh } from './mesh/mesh.js';
import type { PlaneView } from './mesh/scene.js';
import { repairVisibilityGraph } from './repair/repair-graph.js';
import { repairMesh } from './repair/repair-mesh.js';
import { PlaneRouter } from './router.js';
import type { KnownLines } from './search/corner-search.js';
import { buildVisibilityGraph, listSightLines } from './search/visibility.js';

/** How fast a worker makes its own mesh from a stale index, and searches that without sight lines. */
const CORNERS_PER_MS = 1500;

const BUILDERS: readonly IndexBuilder<{ view: PlaneView; ownMesh(): OwnMesh }>[] = [
  builderOf(VISIBILITY_INDEX, {
    *build({ ownMesh }, spare) {
      return yield* buildVisibilityGraph(yield* ownMesh().finish(), spare);
    },
    repair: ({ view }, repair) => repairVisibilityGraph(view, repair),
  }),
];

/** A worker's own mesh of one scene. A route that cannot wait finishes what a build has begun. */
class OwnMesh {
  readonly edition: number;
  mesh: Mesh | undefined;
  private readonly view: PlaneView;
  private steps: Steps<Mesh> | undefined;

  constructor({ facts, arrays: { solids, entries } }: PlaneView) {
    this.edition = facts.edition;
    // The snapshot may be reused before the last step.
    this.view = { facts, arrays: { solids: solids.slice(), entries: entries.slice() }, indexes: {} };
  }

  get bytes(): number {
    return bytesOf(this.view.arrays) + bytesOf(this.mesh ?? {});
  }

  *finish(): Steps<Mesh> {
    while (!this.mesh) {
      const steps = this.steps ?? buildMeshInSteps(this.view);
      // Steps that throw are not taken up again.
      this.steps = undefined;
      const step = steps.next();
      if (step.done) this.mesh = step.value;
      else {
        this.steps = steps;
        yield;
      }
    }
    return this.mesh;
  }
}

function runGivingWay<Result>(steps: Steps<Result>): Result {
  for (; ; giveWay()) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/**
 * For work that does not wait for a repair. It always starts from the shared index, and never from the last
 * such mesh, so that a deterministic planner's paths do not depend on which versions a worker has seen.
 */
function meshFromStaleIndex(view: PlaneView): Mesh | undefined {
  const stale = staleIndexIn(view, VISIBILITY_INDEX);
  const mesh = stale && copyOfMesh(stale.data);
  return mesh && runGivingWay(repairMesh(mesh, view)) && mesh;
}

export function createEngine(cacheBytes: number): Engine {
  const state = new SearchState(0);
  /** Until there is a shared graph, each worker triangulates for itself, once for each scene. */
  let own: OwnMesh | undefined;
  /** One cache serves all versions, each in its turn. */
  const lines: KnownLines = new BoundedCache(cacheBytes);
  let linesOwner: symbol | undefined;

  function linesFor(owner: symbol): KnownLines {
    if (linesOwner !== owner) lines.clear();
    linesOwner = owner;
    return lines;
  }

  return {
    get scratchBytes(): number {
      return state.bytes + lines.bytes + (own?.bytes ?? 0);
    },
    attach(mapView: MapView): Searcher {
      const view = mapView as PlaneView;
      const graph = indexIn(view, VISIBILITY_INDEX);
      if (graph) {
        own = undefined;
        lines.clear();
      }
      const owner = Symbol();
      // Builds and repairs need neither of these.
      let mesh: Mesh | undefined = graph;
      let router: PlaneRouter | undefined;
      const ownMesh = (): OwnMesh => (own = own?.edition === view.facts.edition ? own : new OwnMesh(view));
      const meshOf = (): Mesh => (mesh ??= meshFromStaleIndex(view) ?? runGivingWay(ownMesh().finish()));
      const routerOf = (): PlaneRouter =>
        (router ??= new PlaneRouter(view.facts, meshOf(), graph, state, () => linesFor(owner)));
      return {
        get scratchBytes(): number {
          return (router?.bytes ?? 0) + (!mesh || graph || mesh === own?.mesh ? 0 : bytesOf(mesh));
        },
        route(query, outcome) {
          const stale = mesh ? undefined : staleIndexIn(view, VISIBILITY_INDEX);
          if (!stale || !mustStop(stale.data.wallEdges.length / CORNERS_PER_MS))
            routerOf().route(query, outcome);
        },
        sightLines: () => listSightLines(meshOf()),
        regionOf: () => undefined,
        *costs(query, output) {
          for (let goal = 0; goal < query.goalCount; goal++) {
            output.push(costOfRoute(routerOf(), query, goal).cost);
            yield;
          }
        },
        ...indexWork(BUILDERS, { view, ownMesh }),
      };
    },
  };
}
