import type { Arrays } from '../../core/arrays.js';
import { SearchState } from '../../core/search-state.js';
import type { Steps } from '../../core/steps.js';
import type { Engine, MapView, Searcher } from '../map-kind.js';
import type { Outcome, Query } from '../query.js';
import { Region } from '../region.js';
import { BestFirst } from './best-first.js';
import { buildComponents, type Components } from './components.js';
import { Estimate } from './estimate.js';
import { Layout } from './geometry.js';
import type { GridView } from './grid-data.js';
import { JumpSearch } from './jump-search.js';
import { buildJumpTable } from './jump-table.js';
import { buildLandmarks } from './landmarks.js';
import { Movement } from './movement.js';
import { refusalOf } from './refusals.js';
import type { SearchKit } from './search-kit.js';
import { Trail } from './trail.js';

const BUILDERS: Record<string, (layout: Layout, view: GridView, spare: Arrays) => Steps<Arrays>> = {
  components: buildComponents,
  jumps: buildJumpTable,
  landmarks: buildLandmarks,
};

export function createEngine(): Engine {
  let state: SearchState | undefined;
  return {
    get scratchBytes(): number {
      return state?.bytes ?? 0;
    },
    attach(mapView: MapView): Searcher {
      const view = mapView as GridView;
      const layout = new Layout(view.facts.width, view.facts.height);
      state ??= new SearchState(layout.cells);
      const tools = {
        estimate: new Estimate(view),
        trail: new Trail(layout, view),
      };
      return new GridSearcher({ layout, view, state, ...tools });
    },
  };
}

/** Refuses what needs no search, and chooses the method for the rest. */
class GridSearcher implements Searcher {
  private readonly kit: SearchKit;
  private readonly bestFirst: BestFirst;
  private readonly jumpSearch: JumpSearch;
  private readonly movement: Movement;
  private lastRegion: Region | undefined;
  private readonly labels: Int32Array | undefined;

  constructor(kit: SearchKit) {
    this.kit = kit;
    this.movement = new Movement(kit.layout, kit.view.arrays);
    this.bestFirst = new BestFirst(kit);
    this.jumpSearch = new JumpSearch(kit);
    this.labels = (kit.view.indexes.components as Components | undefined)?.labels;
  }

  buildIndex(name: string, spare: Arrays): Steps<Arrays> {
    return BUILDERS[name](this.kit.layout, this.kit.view, spare);
  }

  regionOf({ values, from }: Query): Region {
    const { layout } = this.kit;
    const start = layout.cellAt(values[from], values[from + 1]);
    // Every step can be taken back, so all the cells of a region have that same region.
    if (!this.lastRegion?.has(start)) {
      this.lastRegion = Region.around(start, layout.cells, (cell, visit) =>
        this.movement.forEachNext(cell, visit),
      );
    }
    return this.lastRegion;
  }

  route(query: Query, outcome: Outcome): void {
    const { settings, values, from, goals } = query;
    const { layout, view, estimate } = this.kit;
    const { facts } = view;
    const start = layout.cellAt(values[from] | 0, values[from + 1] | 0);
    const goal = layout.cellAt(values[goals] | 0, values[goals + 1] | 0);
    const refusal = refusalOf(this.movement, query);
    if (refusal) outcome.status = refusal;
    else if (!this.labels || this.labels[start] === this.labels[goal]) {
      const { algorithm, heuristic, maxExpansions } = settings;
      const isBlind = algorithm === 'dijkstra' || algorithm === 'bfs' || algorithm === 'dfs';
      estimate.aim(goal, layout.xOf(goal), layout.yOf(goal), isBlind ? 'zero' : heuristic);
      const jumpsPay = facts.uniformCost > 0 && (!facts.isCluttered || view.indexes.jumps !== undefined);
      if ((algorithm === 'jps' && facts.uniformCost > 0) || (algorithm === 'auto' && jumpsPay)) {
        this.jumpSearch.run(start, goal, maxExpansions, outcome);
      } else this.bestFirst.run(start, goal, algorithm, maxExpansions, outcome);
      const stepsAreEqual = facts.moves === 4 && facts.uniformCost > 0;
      outcome.exact =
        algorithm === 'bfs'
          ? stepsAreEqual
          : algorithm !== 'dfs' && algorithm !== 'greedy' && estimate.isAdmissible;
    }
  }
}
