import type { Steps } from '../../core/steps.js';
import type { AgentGraph } from '../../core/structures/agent-graph.js';
import type { Searcher } from '../../maps/map-kind.js';
import { Budget, type StopRule } from '../../solvers/budget.js';
import { buildTables, type MovesTask } from '../../solvers/mapf/distances.js';
import { improve } from '../../solvers/mapf/improve.js';
import { findFirstSolution, type Path } from '../../solvers/mapf/lacam.js';
import type { JobKind } from '../job-kind.js';

/** The stages of planning moves, in order. An item is a group of goals for `tables`, and a seed after that. */
export type MovesStage =
  | { stage: 'graph' }
  | { stage: 'tables'; graph: AgentGraph; groups: number[][]; rule: StopRule }
  | { stage: 'first'; task: MovesTask; rule: StopRule }
  | { stage: 'improve'; task: MovesTask; rule: StopRule; paths: Path[]; log: Int32Array | undefined };

function* run(given: MovesStage, item: number, searcher: () => Searcher): Steps {
  switch (given.stage) {
    case 'graph':
      return searcher().agentGraph?.();
    case 'tables':
      return yield* buildTables(given.graph, given.groups[item], new Budget(given.rule));
    case 'first':
      return yield* findFirstSolution(given.task, given.rule, item);
    case 'improve':
      return yield* improve(given.task, given.paths, given.rule, item, given.log);
  }
}

export const job: JobKind<MovesStage> = (given, searcher) => (input, start) =>
  run(given, input[start], searcher);
