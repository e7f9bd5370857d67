import type { NumberList } from '../../../core/structures/number-list.js';
import { type CostChange, indexIn, staleIndexIn } from '../../index-definition.js';
import { HierarchySearch } from '../../network/hierarchy/search.js';
import { MOST_SHORTENINGS, Shortenings } from '../../network/hierarchy/shortenings.js';
import type { Gate } from '../arrays/snapping.js';
import { type GraphHierarchy, HIERARCHY_INDEX } from '../indexes/definitions.js';
import { Junctions } from '../indexes/junctions.js';
import type { Crossing, GraphContext } from './graph-search.js';
import { type Approach, approachesOf } from './junction-gates.js';
import { Unpacking } from './unpacking.js';

/** On a map that has every shortcut as an arc, the search leaves a path packed. */
const EVERY_SHORTCUT = { costBetween: (): number => 0 };

interface Approaches {
  readonly exits: Approach[];
  readonly entries: Approach[];
  /** The cheapest route that passes no junction, and its first arc. */
  readonly local: (Crossing & { arc: number }) | undefined;
}

/** Routes by the hierarchy. While that is stale, it answers only the trips that the changes cannot affect. */
export class HierarchyRoutes {
  private readonly search: HierarchySearch;
  private readonly context: GraphContext;
  private readonly junctions: Junctions;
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
    this.junctions = new Junctions(context.view, hierarchy);
    this.unpacking = new Unpacking(context.view, hierarchy, this.junctions);
    this.isStale = changes.length > 0;
    this.cheapened = changes.filter(({ before, after }) => after < before);
  }

  /** Gives `null` if there is no route, and nothing if it takes another search to tell. */
  findRoute(starts: readonly Gate[], goals: readonly Gate[], edges: NumberList): Crossing | null | undefined {
    const { search, junctions, unpacking } = this;
    const { exits, entries, local } = this.approach(starts, goals);
    const shortenings = this.findShortenings();
    const cost = search.cost(exits, entries, { isThorough: shortenings !== undefined });
    const { expansions } = search;
    const least = Math.min(cost, local?.cost ?? Infinity);
    let crossing: Crossing | null = null;
    let isSound = true;
    const path = cost < (local?.cost ?? Infinity) ? search.path() : undefined;
    if (local && !path) {
      junctions.addEdges(local.arc, edges, local.to.node);
      crossing = local;
    } else if (path) {
      const { nodes, start, end } = path;
      junctions.addEdges(exits[start].arc, edges);
      for (let step = 1; isSound && step < nodes.length; step++)
        isSound = unpacking.add(nodes[step - 1], nodes[step], edges);
      junctions.addEdges(entries[end].arc, edges);
      crossing = { from: exits[start].gate, to: entries[end].gate, cost };
    }
    if (isSound && !shortenings?.mayBeat(exits, entries, least) && this.context.budget.afford(expansions))
      return crossing;
    edges.length = 0;
    return undefined;
  }

  /** False also if it cannot tell. It counts as no expansions. */
  surelyConnects(starts: readonly Gate[], goal: Gate): boolean {
    if (this.isStale) return false;
    const { exits, entries, local } = this.approach(starts, [goal]);
    return local !== undefined || this.search.cost(exits, entries) < Infinity;
  }

  private approach(starts: readonly Gate[], goals: readonly Gate[]): Approaches {
    const { view } = this.context;
    const goalAt = new Map<number, Gate>();
    for (const goal of goals)
      if (goal.cost < (goalAt.get(goal.node)?.cost ?? Infinity)) goalAt.set(goal.node, goal);
    let local: Approaches['local'];
    const exits = approachesOf(view, this.junctions, starts, false, (node, cost, from, arc) => {
      const to = goalAt.get(node);
      if (to && cost + to.cost < (local?.cost ?? Infinity)) local = { from, to, cost: cost + to.cost, arc };
    });
    return { exits, entries: approachesOf(view, this.junctions, goals, true), local };
  }

  private findShortenings(): Shortenings | undefined {
    if (this.cheapened.length === 0) return undefined;
    this.shortenings ??= new Shortenings(this.search, this.junctions.arcsOf(this.cheapened));
    return this.shortenings;
  }
}
