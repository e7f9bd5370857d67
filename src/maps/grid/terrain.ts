// The indexes that a mostly plain grid never has. The engine loads this file only for other grids.
import type { BoundedCache } from '../../core/structures/bounded-cache.js';
import { indexIn } from '../index-definition.js';
import { builderOf, type IndexBuilder } from '../index-work.js';
import { isMostlyPlain, withBaseCosts } from './arrays/grid-data.js';
import { HierarchyRouter } from './hierarchy/hierarchy-router.js';
import { buildGridHierarchy, repairGridHierarchy } from './hierarchy/upkeep.js';
import {
  BORDER_LANDMARK_INDEX,
  HIERARCHY_INDEX,
  PORTAL_INDEX,
  type PortalGraph,
} from './indexes/definitions.js';
import { buildLandmarks } from './indexes/landmarks.js';
import { buildPortalGraph, portalCells } from './portals/portal-graph.js';
import { PortalLabels } from './portals/portal-labels.js';
import { type ClusterCache, PortalSearch, portalCount, type Repair } from './portals/portal-search.js';
import type { SearchContext } from './search/search-context.js';

export const BUILDERS: readonly IndexBuilder<SearchContext>[] = [
  builderOf(PORTAL_INDEX, { build: ({ layout, view }, spare) => buildPortalGraph(layout, view, spare) }),
  builderOf(BORDER_LANDMARK_INDEX, {
    build: ({ layout, view }, spare) =>
      buildLandmarks(layout, withBaseCosts(view), spare, portalCells(layout, view)),
  }),
  builderOf(HIERARCHY_INDEX, {
    build: ({ layout, view }, spare) => buildGridHierarchy(layout, view, spare),
    repair: ({ layout, view }, repair) => repairGridHierarchy(layout, view, repair),
  }),
];

export function hierarchyOf(context: SearchContext): HierarchyRouter | undefined {
  return isMostlyPlain(context.view.facts) ? undefined : HierarchyRouter.of(context);
}

/** What one engine keeps between searches by portals. */
export class PortalScratch {
  private labels: PortalLabels | undefined;
  private readonly clusterCaches: WeakMap<PortalGraph, ClusterCache> = new WeakMap();

  get bytes(): number {
    return this.labels?.bytes ?? 0;
  }

  searchFor(context: SearchContext, repairs: BoundedCache<Repair>): PortalSearch | undefined {
    const graph = indexIn(context.view, PORTAL_INDEX);
    if (!graph) return undefined;
    const cache = this.clusterCaches.get(graph) ?? new Array(graph.editedAt.length).fill(undefined);
    this.clusterCaches.set(graph, cache);
    this.labels ??= new PortalLabels(portalCount(context.layout));
    return new PortalSearch(context, graph, cache, repairs, this.labels);
  }
}
