import { BoundedCache } from '../../core/structures/bounded-cache.js';
import { SearchState } from '../../core/structures/search-state.js';
import { ExpansionBudget } from '../expansion-budget.js';
import { builderOf, type IndexBuilder, indexWork } from '../index-work.js';
import type { Engine, MapView, Searcher } from '../map-kind.js';
import { Layout } from './arrays/geometry.js';
import { type GridFacts, type GridView, isMostlyPlain, withBaseCosts } from './arrays/grid-data.js';
import { JUMP_INDEX, LANDMARK_INDEX } from './indexes/definitions.js';
import { repairLandmarks } from './indexes/landmark-repair.js';
import { buildLandmarks } from './indexes/landmarks.js';
import { buildJumpTable, repairJumpTable } from './jps/jump-table.js';
import { lowerBounds, writeCosts } from './matrix.js';
import type { FieldArrays } from './model/grid-field.js';
import type { Repair } from './portals/portal-search.js';
import { Connectivity } from './regions/connectivity.js';
import { Router } from './router.js';
import { agentGraphOf } from './search/agent-graph.js';
import { spreadField } from './search/field.js';
import { FieldRepairer } from './search/field-repair.js';
import { GridHeuristic } from './search/heuristic.js';
import { PathBuilder } from './search/path-builder.js';
import type { SearchContext } from './search/search-context.js';
import { TurningFrontier } from './search/turning-frontier.js';
import type * as Terrain from './terrain.js';

const BUILDERS: readonly IndexBuilder<SearchContext>[] = [
  builderOf(JUMP_INDEX, {
    build: ({ layout, view }, spare) => buildJumpTable(layout, view, spare),
    repair: ({ layout, view }, repair) => repairJumpTable(layout, view, repair),
  }),
  builderOf(LANDMARK_INDEX, {
    build: ({ layout, view }, spare) => buildLandmarks(layout, withBaseCosts(view), spare),
    repair: ({ layout, view }, repair) => repairLandmarks(layout, withBaseCosts(view), repair),
  }),
];

let terrain: typeof Terrain | undefined;

export async function loadTerrain(): Promise<void> {
  terrain = await import('./terrain.js');
}

/** A promise only while there is code to load for such a grid, or for these indexes. */
export function loadFor(facts: GridFacts, indexes: readonly string[]): Promise<void> | undefined {
  if (terrain) return undefined;
  const usesTerrain = indexes.some((name) => !BUILDERS.some((builder) => builder.name === name));
  return usesTerrain || !isMostlyPlain(facts) ? loadTerrain() : undefined;
}

export function createEngine(cacheBytes: number): Engine {
  return new GridEngine(cacheBytes);
}

class GridEngine implements Engine {
  private readonly connectivity: Connectivity = new Connectivity();
  private state: SearchState | undefined;
  private readonly frontier: TurningFrontier = new TurningFrontier();
  private portals: Terrain.PortalScratch | undefined;
  private readonly repairs: BoundedCache<Repair>;
  /** The engine whose search state and portals' labels this one uses. */
  private readonly owner: GridEngine;

  constructor(cacheBytes: number, source?: GridEngine) {
    this.repairs = new BoundedCache(cacheBytes);
    this.owner = source ?? this;
  }

  forDerivedMap(cacheBytes: number): Engine {
    return new GridEngine(cacheBytes, this.owner);
  }

  get scratchBytes(): number {
    return (
      (this.state?.bytes ?? 0) +
      this.connectivity.bytes +
      this.frontier.bytes +
      this.repairs.bytes +
      (this.portals?.bytes ?? 0)
    );
  }

  attach(mapView: MapView): Searcher {
    const view = mapView as GridView;
    const layout = new Layout(view.facts);
    this.owner.state ??= new SearchState(layout.cells);
    const context: SearchContext = {
      layout,
      view,
      state: this.owner.state,
      frontier: this.frontier,
      connectivity: this.connectivity,
      heuristic: new GridHeuristic(layout, view),
      pathBuilder: new PathBuilder(layout, view),
      budget: new ExpansionBudget(),
    };
    this.owner.portals ??= terrain && new terrain.PortalScratch();
    const router = new Router(
      context,
      this.owner.portals?.searchFor(context, this.repairs),
      terrain?.hierarchyOf(context),
    );
    return {
      view,
      route: (query, outcome) => router.route(query, outcome),
      regionOf: () => undefined,
      costs: (query, output, rows) => writeCosts(context, router, query, output, rows),
      lowerBounds: (places) => lowerBounds(context, router, places),
      field: (query) =>
        query.live?.arrays
          ? new FieldRepairer(context, router.movement, query, query.live.arrays as FieldArrays).run(
              query.live.version,
            )
          : spreadField(context, router.movement, query),
      agentGraph: (spare) => agentGraphOf(router.movement, spare),
      ...indexWork(BUILDERS.concat(terrain?.BUILDERS ?? []), context),
    };
  }
}
