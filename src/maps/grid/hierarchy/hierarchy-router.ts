import { Pace } from '../../../core/pace.js';
import type { Steps } from '../../../core/steps.js';
import type { NumberList } from '../../../core/structures/number-list.js';
import { type CostChange, indexIn, staleIndexIn } from '../../index-definition.js';
import type { Reach } from '../../network/hierarchy/reach.js';
import { HierarchySearch } from '../../network/hierarchy/search.js';
import { Shortenings } from '../../network/hierarchy/shortenings.js';
import type { Gate, Guide, Hierarchy } from '../../network/hierarchy/types.js';
import type { Query } from '../../query.js';
import { STRAIGHT } from '../arrays/geometry.js';
import type { Movement } from '../arrays/movement.js';
import { HIERARCHY_INDEX } from '../indexes/definitions.js';
import { cellsOf } from '../search/field.js';
import { LandmarkBound } from '../search/landmark-bound.js';
import type { SearchContext } from '../search/search-context.js';
import { CellNetwork } from './cell-network.js';

/** With more cells opened or made cheaper, a stale hierarchy's bounds take longer than they save. */
const MOST_CHEAPER_CELLS = 1000;

/** How many steps of a flood take as long as a search upward, and as meeting two. */
const SEARCH_WORK = 400;
const MEETING_WORK = 4;

function gateAt(node: number): Gate {
  return { node, cost: 0 };
}

/** Answers trips from a grid's hierarchy, or from a stale one where the edits since cannot affect them. */
export class HierarchyRouter {
  readonly isStale: boolean;
  private readonly context: SearchContext;
  private readonly network: CellNetwork;
  private readonly search: HierarchySearch;
  private readonly cheaper: readonly CostChange[];
  private guides: LandmarkBound[] | undefined;
  private shortenings: Shortenings | undefined;
  /** The ways to each table's targets, for as long as its job lasts. */
  private readonly tables: WeakMap<Float64Array, Map<number, Reach>> = new WeakMap();

  static of(context: SearchContext): HierarchyRouter | undefined {
    const data = indexIn(context.view, HIERARCHY_INDEX);
    const index = data ? { data, changes: [] } : staleIndexIn(context.view, HIERARCHY_INDEX);
    return index && new HierarchyRouter(context, index.data, index.changes);
  }

  private constructor(context: SearchContext, hierarchy: Hierarchy, changes: readonly CostChange[]) {
    this.context = context;
    this.network = new CellNetwork(context.layout, context.view);
    this.search = new HierarchySearch(hierarchy, this.network);
    this.isStale = changes.length > 0;
    this.cheaper = changes.filter(({ before, after }) => after < before);
  }

  /** Writes the path to the cheapest goal if it costs under `limit`, or returns false. Nothing if it takes another search to tell. */
  run(start: number, goals: readonly number[], limit: number): boolean | undefined {
    const { search } = this;
    if (this.cheaper.length > MOST_CHEAPER_CELLS || !search.fronts.has(start)) return undefined;
    const [starts, ends] = [[gateAt(start)], goals.map(gateAt)];
    const shortenings = this.findShortenings();
    const cost = search.cost(starts, ends, {
      limit,
      isThorough: shortenings !== undefined,
      guides: () => this.guidesFor(start, goals),
    });
    if (!this.context.budget.afford(search.expansions)) return undefined;
    const path = cost < Infinity ? search.path() : undefined;
    if ((cost < Infinity && !path) || shortenings?.mayBeat(starts, ends, Math.min(cost, limit)))
      return undefined;
    if (path) this.writePath(path.nodes);
    return path !== undefined;
  }

  /** Adds a row of a table. The hierarchy must not be stale. False if the targets would take too much memory. */
  *writeCosts(
    movement: Movement,
    { values, from, goals, goalCount, tableBytes = Infinity }: Query,
    output: NumberList,
  ): Steps<boolean> {
    const { search } = this;
    const targets = this.tables.get(values) ?? new Map<number, Reach>();
    this.tables.set(values, targets);
    const reachOf = (cell: number, backward: boolean): Reach =>
      search.reach(cell < 0 ? [] : [gateAt(cell)], backward);
    const source = reachOf(cellsOf(movement, values, from, 1)[0], false);
    // The ways upward from any two cells are about as large.
    if (source.bytes * goalCount > tableBytes) return false;
    const pace = new Pace();
    for (const goal of cellsOf(movement, values, goals, goalCount)) {
      const known = targets.get(goal);
      const target = known ?? reachOf(goal, true);
      if (!known) targets.set(goal, target);
      output.push(source.meet(target) / STRAIGHT);
      if (pace.isDue(known ? MEETING_WORK : SEARCH_WORK)) yield;
    }
    return true;
  }

  private guidesFor(start: number, goals: readonly number[]): Guide[] | undefined {
    const table = this.context.heuristic.landmarks;
    this.guides ??= table && [0, 1].map(() => new LandmarkBound(table, this.context.view));
    this.guides?.[0].aim(goals);
    this.guides?.[1].aim([start]);
    return this.guides;
  }

  private findShortenings(): Shortenings | undefined {
    const { network, cheaper } = this;
    if (cheaper.length === 0) return undefined;
    this.shortenings ??= new Shortenings(
      this.search,
      [...network.arcsAround(cheaper)].filter(({ from, to }) => network.costBetween(from, to) < Infinity),
    );
    return this.shortenings;
  }

  private writePath(walk: number[]): void {
    const { network } = this;
    const { pathBuilder } = this.context;
    const cells = (network.hasLinks ? withoutLoops(walk) : walk).reverse();
    pathBuilder.begin(cells[0]);
    let start = 1;
    for (let index = 1; index < cells.length && network.hasLinks; index++) {
      const cost = network.linkCost(cells[index], cells[index - 1]);
      if (STRAIGHT * cost >= network.stepCost(cells[index], cells[index - 1])) continue;
      pathBuilder.backThrough(cells, start, index);
      pathBuilder.backAlongLink(cells[index], cost);
      start = index + 1;
    }
    pathBuilder.backThrough(cells, start, cells.length);
  }
}

/** Free links can bring a cheapest walk back to a cell. */
function withoutLoops(walk: readonly number[]): number[] {
  const lastVisits = new Map(walk.map((cell, index) => [cell, index]));
  const cells: number[] = [];
  for (let index = 0; index < walk.length; index = (lastVisits.get(walk[index]) as number) + 1)
    cells.push(walk[index]);
  return cells;
}
