import type { NumberList } from '../../../core/structures/number-list.js';
import { type CostChange, indexIn, staleIndexIn } from '../../index-definition.js';
import { HierarchySearch } from '../../network/hierarchy/search.js';
import { MOST_SHORTENINGS, Shortenings } from '../../network/hierarchy/shortenings.js';
import type { Gate } from '../arrays/snapping.js';
import { type GraphHierarchy, HIERARCHY_INDEX } from '../indexes/definitions.js';
import { arcsOf } from '../indexes/hierarchy.js';
import type { Crossing, GraphContext } from './graph-search.js';
import { Unpacking } from './unpacking.js';

/** On a map that has every shortcut as an arc, the search leaves a path packed. */
const EVERY_SHORTCUT = { costBetween: (): number => 0 };

/** Routes by the hierarchy. While that is stale, it answers only the trips that the changes cannot affect. */
export class HierarchyRoutes {
  private readonly search: HierarchySearch;
  private readonly context: GraphContext;
  private readonly unpacking: Unpacking;
  private readonly cheapened: readonly CostChange[];
  private readonly isStale: boolean;
  private shortenings: Shortenings | undefined;

  static of(context: GraphContext): HierarchyRoutes | undefined {
    const { data = indexIn(context.view, HIERARCHY_INDEX), changes = [] } =
      staleIndexIn(context.view, HIERARCHY_INDEX) ?? {};
    const routes = data && new HierarchyRoutes(context, data, changes);
    return routes && 2 * routes.cheapened.length <= MOST_SHORTENINGS ? routes : undefined;
  }

  private constructor(context: GraphContext, hierarchy: GraphHierarchy, changes: readonly CostChange[]) {
    this.context = context;
    this.search = new HierarchySearch(hierarchy, EVERY_SHORTCUT);
    this.unpacking = new Unpacking(context.view, hierarchy);
    this.isStale = changes.length > 0;
    this.cheapened = changes.filter(({ before, after }) => after < before);
  }

  /** Gives `null` if there is no route, and nothing if it takes another search to tell. */
  findRoute(starts: readonly Gate[], goals: readonly Gate[], edges: NumberList): Crossing | null | undefined {
    const { search, unpacking } = this;
    const shortenings = this.findShortenings();
    const cost = search.cost(starts, goals, { isThorough: shortenings !== undefined });
    const { expansions } = search;
    const path = cost < Infinity ? search.path() : undefined;
    const nodes = path?.nodes ?? [];
    let isSound = true;
    for (let step = 1; isSound && step < nodes.length; step++)
      isSound = unpacking.add(nodes[step - 1], nodes[step], edges);
    if (isSound && !shortenings?.mayBeat(starts, goals, cost) && this.context.budget.afford(expansions))
      return path ? { from: starts[path.start], to: goals[path.end], cost } : null;
    edges.length = 0;
    return undefined;
  }

  /** False also if it cannot tell. It counts as no expansions. */
  surelyConnects(starts: readonly Gate[], goal: Gate): boolean {
    return !this.isStale && this.search.cost(starts, [goal]) < Infinity;
  }

  private findShortenings(): Shortenings | undefined {
    if (this.cheapened.length === 0) return undefined;
    this.shortenings ??= new Shortenings(this.search, arcsOf(this.context.view, this.cheapened));
    return this.shortenings;
  }
}
