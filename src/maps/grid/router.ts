import { indexIn, staleIndexIn } from '../index-definition.js';
import { isBlind, type Outcome, type Query } from '../query.js';
import { CLUSTER_STEP } from './arrays/clusters.js';
import { suitsJumps } from './arrays/grid-data.js';
import { Movement } from './arrays/movement.js';
import type { HierarchyRouter } from './hierarchy/hierarchy-router.js';
import { JUMP_INDEX } from './indexes/definitions.js';
import { type Method, methodsFor } from './indexes/methods.js';
import { jumpToCheapest } from './jps/cheapest-goal.js';
import { JumpSearch } from './jps/jump-search.js';
import { packPoint } from './model/grid-path.js';
import type { PortalSearch } from './portals/portal-search.js';
import type { Ground } from './regions/region-map.js';
import { BestFirst, goalTest, measureOf } from './search/best-first.js';
import {
  arrivalBoxes,
  cellsClosestToBoxes,
  cellsNearBoxes,
  closestBox,
  gapToBoxes,
  gapWithin,
  goalBoxes,
  refusalOf,
} from './search/goals.js';
import type { SearchContext } from './search/search-context.js';
import { smooth } from './search/smoothing.js';
import { startOf } from './search/snap-start.js';
import { TurningSearch } from './turning/turning-search.js';

/** On a shorter trip, the detour through a portal could be a large share of the cost. */
const SHORTEST_BY_PORTALS = 1.25 * CLUSTER_STEP;
/** A* is faster than the hierarchy for a trip this short, times the square root of the number of goals. */
const SHORTEST_BY_HIERARCHY = 8;

/** Answers trips: it refuses what needs no search, and chooses the method for the rest. */
export class Router {
  readonly movement: Movement;
  /** Whether `auto` would use jump point search. */
  readonly jumpsPay: boolean;
  readonly hierarchy: HierarchyRouter | undefined;
  private readonly context: SearchContext;
  private readonly jumpSearch: JumpSearch | undefined;
  private readonly portalSearch: PortalSearch | undefined;
  private readonly ground: Ground;
  private readonly unitSize: number;
  private lackedIndex = false;
  private shared: { goal: number; search: BestFirst } | undefined;

  constructor(
    context: SearchContext,
    portalSearch: PortalSearch | undefined,
    hierarchy: HierarchyRouter | undefined,
  ) {
    const { facts, arrays } = context.view;
    this.context = context;
    this.unitSize = facts.unitSize;
    this.movement = new Movement(context.layout, arrays, facts);
    this.jumpSearch = !facts.stagger ? new JumpSearch(context, this.movement) : undefined;
    this.jumpsPay =
      this.jumpSearch !== undefined &&
      suitsJumps(facts) &&
      (!facts.isCluttered ||
        (indexIn(context.view, JUMP_INDEX) ?? staleIndexIn(context.view, JUMP_INDEX)) !== undefined);
    this.portalSearch = portalSearch;
    this.hierarchy = hierarchy;
    this.ground = { movement: this.movement, arrays };
  }

  /** Whether there is a route. It takes no expansions. */
  mayReach(start: number, cell: number): boolean {
    return this.movement.fits(cell) && this.context.connectivity.reaches(this.ground, start, cell);
  }

  route(query: Query, outcome: Outcome): void {
    const { settings } = query;
    const { layout, budget, connectivity } = this.context;
    const refusal = refusalOf(this.movement, query);
    const start = refusal ? undefined : startOf(connectivity, this.ground, query, this.unitSize);
    if (start === undefined) {
      outcome.status = refusal ?? 'blocked-start';
      return;
    }
    this.lackedIndex = false;
    budget.begin(settings.maxExpansions, settings.trace ? outcome.trace : undefined);
    if (this.search(start, this.arrivalCells(start, query), query)) outcome.status = 'found';
    else if (settings.nearest && !budget.isSpent && this.approach(start, query)) outcome.status = 'partial';
    else if (budget.isSpent) outcome.status = 'limit-reached';
    if (outcome.status === 'found' || outcome.status === 'partial') this.report(query, outcome);
    outcome.expansions = budget.expansions;
    outcome.lackedIndex = this.lackedIndex;
    const { values: traced, length } = outcome.trace;
    for (let index = 0; index < length; index++)
      traced[index] = packPoint(layout.xOf(traced[index]), layout.yOf(traced[index]));
  }

  private arrivalCells(start: number, query: Query): number[] {
    const { layout } = this.context;
    const { settings, values, goals, goalCount } = query;
    if (goalCount === 1 && settings.within === undefined && !settings.nearest) {
      const goal = layout.cellAt(values[goals] | 0, values[goals + 1] | 0);
      return this.mayReach(start, goal) ? [goal] : [];
    }
    const [boxes, gap] = [arrivalBoxes(query, this.unitSize), gapWithin(settings.within)];
    if (gapToBoxes(boxes, layout.xOf(start), layout.yOf(start)) <= gap) return [start];
    return cellsNearBoxes(this.context, boxes, gap, (cell) => this.mayReach(start, cell));
  }

  private approach(start: number, query: Query): boolean {
    const boxes = goalBoxes(query, this.unitSize);
    const closest = cellsClosestToBoxes(this.context.layout, boxes, (cell) => this.mayReach(start, cell));
    return this.search(start, closest, query);
  }

  /** Writes the path to the cheapest goal, or returns false. */
  private search(start: number, goals: readonly number[], query: Query): boolean {
    if (goals.length === 0) return false;
    const { sharing } = query;
    const isRunning =
      sharing === 'if-running' && this.shared?.goal === goals[0] && this.shared.search.isIntact;
    if (sharing === 'always' || isRunning) return this.searchFromGoal(start, goals[0]);
    for (const method of methodsFor(query.settings, this.context.view.facts)) {
      // The few trips that a stale hierarchy cannot serve do not repay a backward search.
      const isSlow = method === 'portals' || (method !== 'hierarchy' && !this.hierarchy);
      if (sharing === 'if-slow' && isSlow) return this.searchFromGoal(start, goals[0]);
      const isFound = this.tryMethod(method, start, goals, query);
      if (isFound !== undefined) return isFound;
    }
    return false;
  }

  /** Nothing if the method lacks its index, or does not suit the trip. */
  private tryMethod(
    method: Method,
    start: number,
    goals: readonly number[],
    { settings, goalCount }: Query,
  ): boolean | undefined {
    const { context, movement, jumpSearch, portalSearch } = this;
    if (method === 'hierarchy') {
      const shortest = SHORTEST_BY_HIERARCHY * Math.sqrt(goals.length);
      if (goals.some((goal) => this.gapBetween(start, goal) < shortest)) return undefined;
      this.lackedIndex = !this.hierarchy && !settings.approximate;
      return this.hierarchy?.run(start, goals);
    }
    if (
      method === 'portals' &&
      (!portalSearch || goals.length > 1 || this.gapBetween(start, goals[0]) <= SHORTEST_BY_PORTALS)
    )
      return undefined;
    if (method === 'jumps' && !this.jumpsPay && settings.algorithm === 'auto') return undefined;
    if (method === 'jumps' && goalCount > 1)
      return jumpToCheapest(context, jumpSearch as JumpSearch, start, goals, settings.heuristic);
    context.heuristic.aim(goals, isBlind(settings) ? 'zero' : settings.heuristic);
    if (method === 'jumps') return jumpSearch?.run(start, goals);
    if (method === 'portals') return portalSearch?.run(start, goals[0]);
    if (method === 'turning')
      return new TurningSearch(context, movement, settings.turnCost, goals).run(start);
    const search = new BestFirst(context, movement, measureOf(settings.algorithm), [start]);
    const end = search.advance(goalTest(goals));
    if (end >= 0) search.writePath(end);
    return end >= 0;
  }

  private gapBetween(start: number, goal: number): number {
    const { layout } = this.context;
    const across = Math.abs(layout.xOf(start) - layout.xOf(goal));
    return Math.max(across, Math.abs(layout.yOf(start) - layout.yOf(goal)));
  }

  /** One backward search from the goal serves every trip to it, and goes on only as far as each needs. */
  private searchFromGoal(start: number, goal: number): boolean {
    const { context } = this;
    context.heuristic.aim([goal], 'zero');
    if (this.shared?.goal !== goal || !this.shared.search.isIntact) {
      this.shared = {
        goal,
        search: new BestFirst(context, this.movement, measureOf('dijkstra'), [goal], true),
      };
    }
    const { search } = this.shared;
    if (!context.state.isSettled(start) && search.advance(start) < 0) return false;
    search.writePath(start);
    return true;
  }

  private report(query: Query, outcome: Outcome): void {
    const { settings } = query;
    const { layout, view, pathBuilder, heuristic } = this.context;
    const { algorithm } = settings;
    const { moves, uniformCost } = view.facts;
    const stepsAreEqual = moves !== 8 && uniformCost > 0 && !this.movement.hasLinks;
    const findsCheapest =
      algorithm === 'bfs'
        ? stepsAreEqual
        : algorithm !== 'dfs' && algorithm !== 'greedy' && heuristic.isAdmissible;
    outcome.exact = findsCheapest && !settings.smooth && !settings.approximate;
    outcome.cost = pathBuilder.cost + pathBuilder.turns * settings.turnCost;
    if (query.goalCount > 1) {
      const boxes = (outcome.status === 'found' ? arrivalBoxes : goalBoxes)(query, this.unitSize);
      outcome.goal = closestBox(boxes, layout.xOf(pathBuilder.end), layout.yOf(pathBuilder.end));
    }
    if (settings.smooth) outcome.cost -= smooth(pathBuilder, this.movement, view.arrays.costs);
    // The place of the map's key, which only the main thread knows.
    outcome.path.push(0);
    outcome.path.append(pathBuilder.points.values, 0, pathBuilder.points.length);
  }
}
