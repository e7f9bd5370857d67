import type { Steps } from '../../core/steps.js';
import { NUMBERS_PER_SET, type Turn } from '../../maps/grid/crowd/agents.js';
import type { GoalSource } from '../../maps/grid/crowd/scene.js';
import { runTurn } from '../../maps/grid/crowd/simulation.js';
import { Handover } from '../../pool/protocol.js';
import { type GoalTable, TableGoals } from '../goal-table.js';
import type { JobKind } from '../job-kind.js';

export interface CrowdParameters extends Turn {
  /** For each goal set in use: its table's resource, length and removals, and its revision. */
  readonly goalSets: Int32Array;
}

/** Its one item is a turn of a crowd. It has a view for each of the crowd's maps. */
export const job: JobKind<CrowdParameters> = (turn, searcher, resources) => {
  const sources: GoalSource[] = [];
  function goalSet(target: number): GoalSource {
    const [resource, count, removals, revision] = turn.goalSets.subarray(NUMBERS_PER_SET * target);
    let goals: TableGoals | undefined;
    sources[target] ??= {
      revision,
      get goals(): TableGoals {
        goals ??= new TableGoals((resources.get(resource) as GoalTable).entries, count, removals);
        return goals;
      },
    };
    return sources[target];
  }
  return function* (): Steps {
    const searchers = turn.news.map((_, map) => searcher(map));
    const result = yield* runTurn(turn, searchers, goalSet);
    return new Handover(result, result.after ? [result.after as ArrayBuffer] : []);
  };
};
