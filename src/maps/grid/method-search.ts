import { indexIn, staleIndexIn } from '../index-definition.js';
import { isBlind, type Query } from '../query.js';
import type { Settings } from '../settings.js';
import { CLUSTER_STEP } from './arrays/clusters.js';
import { suitsJumps } from './arrays/grid-data.js';
import type { Movement } from './arrays/movement.js';
import type { HierarchyRouter } from './hierarchy/hierarchy-router.js';
import { JUMP_INDEX } from './indexes/definitions.js';
import { type Method, methodsFor } from './indexes/methods.js';
import { JumpSearch } from './jps/jump-search.js';
import { PlainJumpSearch } from './jps/plain-jump-search.js';
import type { PortalSearch } from './portals/portal-search.js';
import { BestFirst, goalTest, measureOf } from './search/best-first.js';
import type { SearchContext } from './search/search-context.js';
import { TurningSearch } from './turning/turning-search.js';

/** On a shorter trip, the detour through a portal could be a large share of the cost. */
const SHORTEST_BY_PORTALS = 1.25 * CLUSTER_STEP;
/** A* is faster than the hierarchy for a trip this short, and for a little longer ones with many goals. */
const SHORTEST_BY_HIERARCHY = 8;

/** Finds the cheapest way from a cell to any of some cells that it can reach, by the fastest method that is ready. */
export class MethodSearch {
  /** Whether `auto` would use jump point search. */
  readonly jumpsPay: boolean;
  readonly hierarchy: HierarchyRouter | undefined;
  /** Set when a search goes without a hierarchy that it could have used. */
  lackedIndex = false;
  private readonly context: SearchContext;
  private readonly movement: Movement;
  private readonly hasTable: boolean;
  /** Made on first use, since many versions see no such search. */
  private jumpSearch: JumpSearch | undefined;
  private plainSearch: PlainJumpSearch | undefined;
  private readonly portalSearch: PortalSearch | undefined;
  private shared: { goal: number; search: BestFirst } | undefined;
  /** The trips of a batch mostly have the same settings. */
  private settings: Readonly<Settings> | undefined;
  private methods: readonly Method[] = [];

  constructor(
    context: SearchContext,
    movement: Movement,
    portalSearch: PortalSearch | undefined,
    hierarchy: HierarchyRouter | undefined,
  ) {
    const { view } = context;
    this.hasTable = (indexIn(view, JUMP_INDEX) ?? staleIndexIn(view, JUMP_INDEX)) !== undefined;
    this.context = context;
    this.movement = movement;
    this.jumpsPay = suitsJumps(view.facts) && (!view.facts.isCluttered || this.hasTable);
    this.portalSearch = portalSearch;
    this.hierarchy = hierarchy;
  }

  /** Writes the path, or returns false. Routes that cost `limit` or more need not be found. */
  run(
    start: number,
    goals: readonly number[],
    settings: Readonly<Settings>,
    limit: number,
    sharing?: Query['sharing'],
  ): boolean {
    if (goals.length === 0) return false;
    const running = this.shared?.goal === goals[0] && this.shared.search.isIntact;
    // What this worker has searched so far is a matter of timing, and a deterministic planner never says `if-running`.
    const isKnown = sharing === 'if-running' && running && this.context.state.isSettled(start);
    if (sharing === 'always' || isKnown) return this.searchFromGoal(start, goals[0]);
    const mayShare = sharing === 'if-slow' || (sharing === 'if-running' && running);
    if (settings !== this.settings) this.methods = methodsFor(settings, this.context.view.facts);
    this.settings = settings;
    for (const method of this.methods) {
      // The few trips that a stale hierarchy cannot serve do not repay a backward search.
      const isFast =
        method === 'hierarchy' ||
        (method !== 'portals' && this.hierarchy) ||
        (method === 'jumps' && this.hasTable);
      if (mayShare && !isFast) return this.searchFromGoal(start, goals[0]);
      const isFound = this.tryMethod(method, start, goals, settings, limit);
      if (isFound !== undefined) return isFound;
    }
    return false;
  }

  /** Nothing if the method lacks its index, or does not suit the trip. */
  private tryMethod(
    method: Method,
    start: number,
    goals: readonly number[],
    settings: Readonly<Settings>,
    limit: number,
  ): boolean | undefined {
    const { context, movement, portalSearch } = this;
    if (method === 'hierarchy') {
      if (this.isAnyNear(start, goals, SHORTEST_BY_HIERARCHY + Math.sqrt(goals.length))) return undefined;
      this.lackedIndex ||= !this.hierarchy && !settings.approximate;
      return this.hierarchy?.run(start, goals, limit);
    }
    if (method === 'portals' && (!portalSearch || this.isAnyNear(start, goals, SHORTEST_BY_PORTALS)))
      return undefined;
    if (method === 'jumps' && !this.jumpsPay && settings.algorithm === 'auto') return undefined;
    context.heuristic.aim(goals, isBlind(settings) ? 'zero' : settings.heuristic);
    // An estimate that overshoots says nothing of the limit.
    const most = context.heuristic.isAdmissible ? limit : Infinity;
    if (method === 'jumps') return this.jumpsFor(settings).run(start, goals, most);
    if (method === 'portals') return portalSearch?.run(start, goals, most);
    if (method === 'turning')
      return new TurningSearch(context, movement, settings.turnCost, goals).run(start, most);
    const search = new BestFirst(context, movement, measureOf(settings.algorithm), [start]);
    const end = search.advance(goalTest(goals), most);
    if (end >= 0) search.writePath(end);
    return end >= 0;
  }

  private jumpsFor({ heuristic }: Readonly<Settings>): JumpSearch | PlainJumpSearch {
    const { context, movement } = this;
    if (!this.jumpSearch) this.plainSearch ??= PlainJumpSearch.of(context, movement);
    if (this.plainSearch && !heuristic) return this.plainSearch;
    this.jumpSearch ??= new JumpSearch(context, movement);
    return this.jumpSearch;
  }

  private isAnyNear(start: number, goals: readonly number[], steps: number): boolean {
    const { layout } = this.context;
    const [x, y] = [layout.xOf(start), layout.yOf(start)];
    return goals.some(
      (goal) => Math.abs(layout.yOf(goal) - y) <= steps && Math.abs(layout.xOf(goal) - x) <= steps,
    );
  }

  /** One backward search from the goal serves every trip to it, and goes on only as far as each needs. */
  private searchFromGoal(start: number, goal: number): boolean {
    const { context } = this;
    context.heuristic.aim([goal], 'zero');
    if (this.shared?.goal !== goal || !this.shared.search.isIntact)
      this.shared = {
        goal,
        search: new BestFirst(context, this.movement, measureOf('dijkstra'), [goal], true),
      };
    const { search } = this.shared;
    if (!context.state.isSettled(start) && search.advance(start) < 0) return false;
    search.writePath(start);
    return true;
  }
}
