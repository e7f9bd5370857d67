import type { Adjacency } from '../../../core/structures/adjacency.js';
import { type AgentGraph, buildAgentGraph, MOST_AGENT_NODES } from '../../../core/structures/agent-graph.js';

export function agentGraphOf(
  { starts, heads, costs }: Adjacency,
  spare?: AgentGraph,
): AgentGraph | undefined {
  if (starts.length - 1 > MOST_AGENT_NODES) return undefined;
  return buildAgentGraph(
    starts.length - 1,
    (node) => node,
    (node, add) => {
      for (let arc = starts[node]; arc < starts[node + 1]; arc++) if (costs[arc] < Infinity) add(heads[arc]);
    },
    spare,
  );
}
