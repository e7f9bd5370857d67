import { checkFields, checkList } from '../../core/checks.js';
import { checking, checkingEntry, expected, show, WayfleetError } from '../../core/errors.js';
import { type AgentGraph, NONE, nodeAt } from '../../core/structures/agent-graph.js';
import { requireCapability } from '../../maps/capabilities.js';
import type { MapStore } from '../versions/map-store.js';
import type { Agent } from './types.js';

const MOST_AGENTS = 10_000;
const ENDS = ['from', 'to'] as const;

/** The checked agents of one request, and the complaints that name them. */
export class Agents {
  /** Each agent's start, then its goal. */
  private readonly spots: number[] = [];
  private readonly agents: Agent<unknown>[];

  constructor(store: MapStore, given: unknown) {
    const agentGraph = checking('invalid-problem', 'moves', () => requireCapability(store, 'agentGraph'));
    const list = checking('invalid-problem', 'moves', () => {
      const list = checkList(given, 'agents', 'a list of { from, to }');
      if (list.length > MOST_AGENTS) throw expected('agents', `at most ${MOST_AGENTS}`, list);
      return list;
    });
    this.agents = Array.from(list, (entry, index) =>
      checkingEntry('invalid-trip', 'agent', index, () => {
        const agent = checkFields(entry, ['id', ...ENDS]);
        for (const end of ENDS) this.spots.push(agentGraph.spotOf(agent[end], end));
        return { id: agent.id, from: agent.from, to: agent.to };
      }),
    );
  }

  /** The nodes of the starts, and those of the goals. */
  checkNodes(graph: AgentGraph): number[][] {
    return ENDS.map((end, side) => {
      const noun = end === 'from' ? 'start' : 'goal';
      const owners = new Map<number, number>();
      for (const [index, agent] of this.agents.entries()) {
        const node = nodeAt(graph, this.spots[2 * index + side]);
        const other = owners.get(node);
        if (node === NONE)
          throw this.complaint([index], `the ${noun} ${show(agent[end])} is on a wall or off the map`);
        if (other !== undefined)
          throw this.complaint([other, index], `both have the ${noun} ${show(agent[end])}`);
        owners.set(node, index);
      }
      return [...owners.keys()];
    });
  }

  outOfReach(index: number): WayfleetError {
    const { from, to } = this.agents[index];
    return this.complaint([index], `the goal ${show(to)} cannot be reached from ${show(from)}`);
  }

  private complaint(indexes: number[], cause: string): WayfleetError {
    const names = indexes.map((index) => {
      const { id } = this.agents[index];
      return `agent ${index}${id === undefined ? '' : ` (${show(id)})`}`;
    });
    const error = new WayfleetError('invalid-trip', `${names.join(' and ')}: ${cause}`);
    error.index = indexes.at(-1);
    return error;
  }
}
