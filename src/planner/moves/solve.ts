import { CAN_SHARE_MEMORY } from '../../core/arrays.js';
import { checking, WayfleetError } from '../../core/errors.js';
import { type AgentGraph, MOST_AGENT_NODES } from '../../core/structures/agent-graph.js';
import type { MovesStage } from '../../jobs/agents/moves.js';
import type { MapTypes } from '../../maps/types.js';
import type { StopRule } from '../../solvers/budget.js';
import {
  type DistanceTable,
  leastSteps,
  type MovesTask,
  tableTypeFor,
} from '../../solvers/mapf/distances.js';
import { type FirstSolution, type Path, sumOfCosts } from '../../solvers/mapf/lacam.js';
import { allocateLog } from '../../solvers/mapf/proposal-log.js';
import type { Session } from '../session.js';
import { checkLimits, type Limits, stopRuleOf } from '../solver-options.js';
import type { Version } from '../versions/map-store.js';
import { Agents } from './agents.js';
import type { MovesResult } from './types.js';

const GOALS_PER_ITEM = 32;
/** Kept back from a time limit, to turn nodes into places. */
const STEPS_READ_PER_MS = 4000;
const MEBIBYTE = 2 ** 20;

export async function solveMoves<Types extends MapTypes>(
  session: Session<Types>,
  version: Version<Types>,
  given: unknown,
  options: unknown,
): Promise<MovesResult<Types['spot']>> {
  const limits = checking('invalid-option', 'moves', () => checkLimits(options, []));
  const stages = new Stages(session, limits);
  const agents = new Agents(version.store, given);
  const graph = await stages.graph(version);
  const [origins, goals] = agents.checkNodes(graph);
  const tables = await stages.tables(graph, goals);
  const task = { graph, origins, goals, tables };
  let lowerBound = 0;
  for (const agent of tables.keys()) {
    if (leastSteps(task, agent) < 0) throw agents.outOfReach(agent);
    lowerBound += leastSteps(task, agent);
  }
  if (tables.length < goals.length) return { status: 'limit-reached', lowerBound };
  const first = await stages.first(task);
  if (first.status !== 'found') return { status: first.status, lowerBound };
  const paths = await stages.improve(task, first.paths, lowerBound);
  const { map } = session.store;
  return {
    status: 'found',
    sumOfCosts: sumOfCosts(paths),
    lowerBound,
    makespan: paths.reduce((most, path) => Math.max(most, path.length - 1), 0),
    paths: paths.map((path) => map.readTrace(new Float64Array(path).map((node) => graph.spots[node]))),
  };
}

/** Runs each stage on the workers, against one clock. */
class Stages {
  private readonly session: Session;
  private readonly limits: Limits;
  private readonly rule: StopRule;

  constructor(session: Session, limits: Limits) {
    this.session = session;
    this.limits = limits;
    this.rule = stopRuleOf(limits);
  }

  async graph(version: Version): Promise<AgentGraph> {
    const [graph] = await this.run<AgentGraph | undefined>({ stage: 'graph' }, [0], version);
    if (graph) return graph;
    throw new WayfleetError(
      'invalid-problem',
      `moves: the map may have at most ${MOST_AGENT_NODES} open cells or nodes`,
    );
  }

  /** If time runs out, the tables of only the first few goals. */
  async tables(graph: AgentGraph, goals: number[]): Promise<DistanceTable[]> {
    const bytes = goals.length * graph.spots.length * tableTypeFor(graph).BYTES_PER_ELEMENT;
    const spareBytes = this.session.maps.ledger.freeBytes;
    if (bytes > spareBytes) {
      const [needed, left] = [bytes, spareBytes].map((amount) => Math.ceil(Math.max(amount, 0) / MEBIBYTE));
      const cause = `${goals.length} agents need ${needed} MiB of distance tables, and the memory limit leaves ${left} MiB`;
      throw new WayfleetError('invalid-problem', `moves: ${cause}; raise it, or plan for fewer agents`);
    }
    const groups = Array.from({ length: Math.ceil(goals.length / GOALS_PER_ITEM) }, (_, index) =>
      goals.slice(index * GOALS_PER_ITEM, (index + 1) * GOALS_PER_ITEM),
    );
    const built = await this.run<DistanceTable[]>({ stage: 'tables', graph, groups, rule: this.rule }, [
      ...groups.keys(),
    ]);
    const cutShort = built.findIndex((tables, index) => tables.length < groups[index].length);
    return (cutShort < 0 ? built : built.slice(0, cutShort + 1)).flat();
  }

  async first(task: MovesTask): Promise<FirstSolution> {
    return (await this.run<FirstSolution>({ stage: 'first', task, rule: this.rule }, [this.limits.seed]))[0];
  }

  async improve(task: MovesTask, first: Path[], lowerBound: number): Promise<Path[]> {
    const { timeLimitMs, iterations, seed } = this.limits;
    const rule = { iterations, deadline: this.rule.deadline - lowerBound / STEPS_READ_PER_MS };
    const isTimed = timeLimitMs < Infinity;
    if (!isTimed && (iterations === 0 || iterations === Infinity)) return first;
    // Workers race for the log, so a repeatable search has only one.
    const workers = isTimed && CAN_SHARE_MEMORY ? this.session.workers : 1;
    let paths = first;
    // A round ends early when its log is full.
    for (let round = 0; Date.now() + 1 < rule.deadline && sumOfCosts(paths) > lowerBound; round++) {
      const seeds = Array.from(
        { length: workers },
        (_, worker) => seed + 2 ** 32 * (round * workers + worker),
      );
      const log = workers > 1 ? allocateLog() : undefined;
      for (const result of await this.run<Path[]>({ stage: 'improve', task, rule, paths, log }, seeds))
        if (sumOfCosts(result) < sumOfCosts(paths)) paths = result;
      if (!log) break;
    }
    return paths;
  }

  private run<Result>(parameters: MovesStage, items: number[], version?: Version): Promise<Result[]> {
    const { signal } = this.limits;
    const request = { kind: 'moves', lane: 'batch', isLong: true, version, parameters, signal } as const;
    return this.session.runEach(request, items) as Promise<Result[]>;
  }
}
