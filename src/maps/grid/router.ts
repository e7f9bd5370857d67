import { NumberList } from '../../core/structures/number-list.js';
import { hasLimits, MAX_COST_ROUNDING, type Outcome, type Query } from '../query.js';
import type { Settings, Status } from '../settings.js';
import { STRAIGHT } from './arrays/geometry.js';
import { Movement } from './arrays/movement.js';
import type { HierarchyRouter } from './hierarchy/hierarchy-router.js';
import { MethodSearch } from './method-search.js';
import { packPoint } from './model/grid-path.js';
import type { PortalSearch } from './portals/portal-search.js';
import type { Ground } from './regions/region-map.js';
import { BestFirst, measureOf } from './search/best-first.js';
import { searchCheapestGoal } from './search/cheapest-goal.js';
import { GoalRegion, refusalOf } from './search/goals.js';
import type { SearchContext } from './search/search-context.js';
import { Smoother } from './search/smoothing.js';
import { reachesRegion, startOf } from './search/snap-start.js';
import { turningCosts } from './turning/turning-costs.js';

/** Searches count in whole step lengths, whose ratio is not quite √2. */
const LIMIT_ROUNDING = 1 + 1e-6;
/** An approximate route that is dearer than `maxCost` by less than this may hide an exact one that is not. */
const MOST_EXCESS = 1.25;

/** Answers trips: it refuses what needs no search, reduces the rest to a start and a goal region, and smooths the result. */
export class Router {
  readonly movement: Movement;
  readonly methods: MethodSearch;
  private readonly context: SearchContext;
  private readonly ground: Ground;
  private readonly smoother: Smoother;
  private readonly expanded: NumberList = new NumberList();

  constructor(
    context: SearchContext,
    portalSearch: PortalSearch | undefined,
    hierarchy: HierarchyRouter | undefined,
  ) {
    const { facts, arrays } = context.view;
    this.context = context;
    this.movement = new Movement(context.layout, arrays, facts);
    this.methods = new MethodSearch(context, this.movement, portalSearch, hierarchy);
    this.ground = { movement: this.movement, arrays };
    this.smoother = new Smoother(context.layout, context.view);
  }

  /** Whether there is a route. It takes no expansions. */
  mayReach(start: number, cell: number): boolean {
    return this.movement.fits(cell) && this.context.connectivity.reaches(this.ground, start, cell);
  }

  route(query: Query, outcome: Outcome): void {
    const { settings } = query;
    const { layout, view, budget, connectivity } = this.context;
    const region = new GoalRegion(layout, view.arrays, view.facts.unitSize, query, settings);
    const refusal = refusalOf(layout, view.arrays.open, query);
    const start = refusal ? undefined : startOf(connectivity, this.ground, query, region);
    if (start === undefined) {
      outcome.status = refusal ?? 'blocked-start';
      return;
    }
    const mayFallShort = settings.nearest && hasLimits(settings);
    const expanded = settings.trace ? outcome.trace : mayFallShort ? this.expanded : undefined;
    this.expanded.length = 0;
    this.methods.lackedIndex = false;
    budget.begin(settings.maxExpansions, expanded);
    outcome.status = this.search(start, region, query);
    outcome.expansions = budget.expansions;
    if (outcome.status === 'limit-reached' && mayFallShort)
      this.fallShort(start, region, settings, expanded as NumberList, outcome);
    if (outcome.status === 'found' || outcome.status === 'partial') this.report(region, settings, outcome);
    outcome.lackedIndex = this.methods.lackedIndex;
    const { values: traced, length } = outcome.trace;
    for (let index = 0; index < length; index++)
      traced[index] = packPoint(layout.xOf(traced[index]), layout.yOf(traced[index]));
  }

  private search(start: number, region: GoalRegion, query: Query): Status {
    const { settings } = query;
    const { budget, connectivity } = this.context;
    if (this.searchRegion(start, region, query) && !budget.isSpent) return 'found';
    const isTooDear = settings.maxCost < Infinity && reachesRegion(connectivity, this.ground, start, region);
    if (budget.isSpent || isTooDear) return 'limit-reached';
    if (!settings.nearest || region.count === 0) return 'unreachable';
    const { cells } = connectivity.closestTo(this.ground, start, region.boxes);
    return this.searchCells(start, cells, settings, Infinity) < Infinity ? 'partial' : 'limit-reached';
  }

  private searchRegion(start: number, region: GoalRegion, query: Query): boolean {
    const { settings, values, goals } = query;
    const { layout, connectivity, pathBuilder } = this.context;
    const isOneCell = region.count === 1 && !query.hasAreas && settings.within === undefined;
    if (isOneCell && layout.contains(values[goals], values[goals + 1])) {
      const goal = layout.cellAt(values[goals] | 0, values[goals + 1] | 0);
      if (goal !== start)
        return (
          this.mayReach(start, goal) &&
          this.searchCells(start, [goal], settings, Infinity, query.sharing) < Infinity
        );
    }
    if (region.arrivedAt(layout.xOf(start), layout.yOf(start)) >= 0) {
      pathBuilder.begin(start);
      return true;
    }
    const isReached = connectivity.reachedFrom(this.ground, start);
    const search = (cells: readonly number[], limit: number): number =>
      this.searchCells(start, cells, settings, limit);
    // Only a search that finds the cheapest way by its own estimate can take the goals one by one.
    if (
      region.count > 1 &&
      (settings.algorithm === 'auto' || settings.algorithm === 'jps') &&
      !settings.heuristic
    )
      return searchCheapestGoal(this.context, region, start, isReached, search);
    const cells: number[] = [];
    for (let goal = 0; goal < region.count; goal++) region.addEntrances(goal, isReached, cells);
    return search(cells, Infinity) < Infinity;
  }

  /** Writes the path to the cheapest of the cells if that keeps to `maxCost` and `limit`, and gives its cost as searches count it. */
  private searchCells(
    start: number,
    cells: readonly number[],
    settings: Readonly<Settings>,
    limit: number,
    sharing?: Query['sharing'],
  ): number {
    const { pathBuilder } = this.context;
    const { maxCost, approximate } = settings;
    // A limit is the cost of a path that is already written, and only a cheaper one may replace that.
    const most =
      limit < Infinity
        ? limit * (1 - 1e-7)
        : STRAIGHT * maxCost * (approximate ? MOST_EXCESS : LIMIT_ROUNDING) + Number.MIN_VALUE;
    if (!this.methods.run(start, cells, settings, most, sharing)) return Infinity;
    const cost = pathBuilder.cost + pathBuilder.turns * settings.turnCost;
    if (cost <= maxCost * MAX_COST_ROUNDING) return STRAIGHT * cost;
    return approximate
      ? this.searchCells(start, cells, { ...settings, approximate: false }, limit)
      : Infinity;
  }

  /** Goes to the cell that is closest to a goal, of those that searches reach within the limits. */
  private fallShort(
    start: number,
    region: GoalRegion,
    settings: Readonly<Settings>,
    expanded: NumberList,
    outcome: Outcome,
  ): void {
    const { context, movement } = this;
    const { layout, budget, heuristic, state } = context;
    const { maxCost, turnCost } = settings;
    const isAffordable = (cell: number): boolean => state.costOf(cell) <= STRAIGHT * maxCost * LIMIT_ROUNDING;
    if (!budget.isSpent) {
      heuristic.aim([start], 'zero');
      new BestFirst(context, movement, measureOf('dijkstra'), [start]).advance((cell) => !isAffordable(cell));
      outcome.expansions = budget.expansions;
    }
    let cells = [start, ...expanded.values.subarray(0, expanded.length)].map((cell) => cell | 0);
    if (turnCost > 0 && maxCost < Infinity) {
      const costs = turningCosts(context, movement, turnCost, start, cells);
      cells = cells.filter((cell) => (costs.get(cell) ?? 0) <= maxCost * MAX_COST_ROUNDING);
    }
    const gaps = cells.map((cell) => region.leastGap(layout.xOf(cell), layout.yOf(cell)));
    // A search that was cut short may have passed some cells that are too dear.
    for (let isFound = false; !isFound; ) {
      const least = gaps.reduce((smallest, gap) => Math.min(smallest, gap));
      const closest = cells.filter((_, index) => gaps[index] === least);
      for (const [index, gap] of gaps.entries()) if (gap === least) gaps[index] = Infinity;
      budget.begin(Infinity, undefined);
      isFound = this.searchCells(start, closest, settings, Infinity) < Infinity || budget.isSpent;
    }
    outcome.status = 'partial';
  }

  private report(region: GoalRegion, settings: Readonly<Settings>, outcome: Outcome): void {
    const { view, pathBuilder, heuristic } = this.context;
    const { algorithm } = settings;
    const { moves, uniformCost } = view.facts;
    const stepsAreEqual = moves !== 8 && uniformCost > 0 && !this.movement.hasLinks;
    const isGuidedWell =
      settings.heuristic === undefined || heuristic.isAdmissible || pathBuilder.points.length === 1;
    const findsCheapest =
      algorithm === 'bfs' ? stepsAreEqual : algorithm !== 'dfs' && algorithm !== 'greedy' && isGuidedWell;
    outcome.exact = findsCheapest && !settings.smooth && !settings.approximate;
    outcome.cost = pathBuilder.cost + pathBuilder.turns * settings.turnCost;
    if (region.count > 1) {
      const [x, y] = pathBuilder.end;
      outcome.goal = outcome.status === 'found' ? region.arrivedAt(x, y) : region.closestTo(x, y);
    }
    if (settings.smooth) outcome.cost -= this.smoother.smooth(pathBuilder.points);
    // The place of the map's key, which only the main thread knows.
    outcome.path.push(0);
    outcome.path.append(pathBuilder.points.values, 0, pathBuilder.points.length);
  }
}
