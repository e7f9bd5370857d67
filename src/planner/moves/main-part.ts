import { inputError } from '../../core/errors.js';
import { type AgentGraph, MOST_AGENT_NODES } from '../../core/structures/agent-graph.js';
import { strongParts } from '../../core/structures/strong-parts.js';
import type { MovesStage } from '../../jobs/agents/moves.js';
import { requireCapability } from '../../maps/capabilities.js';
import type { MapTypes } from '../../maps/types.js';
import { BatchWriter } from '../routes/trips.js';
import type { Session } from '../session.js';

/** The largest set of places among which an agent can get from each to every other. */
export interface MainPart<Spot> {
  readonly size: number;
  placeAt(index: number): Spot;
}

export async function findMainPart<Types extends MapTypes>(
  session: Session<Types>,
  profile: string | undefined,
): Promise<MainPart<Types['spot']>> {
  const { settings } = new BatchWriter(session.store.map, { profile });
  const version = session.maps.storeFor(settings).current();
  requireCapability(version.store, 'agentGraph', 'traffic');
  const parameters: MovesStage = { stage: 'graph' };
  const request = { kind: 'moves', lane: 'batch', isLong: true, version, parameters } as const;
  const [graph] = (await session.runEach(request, [0])) as (AgentGraph | undefined)[];
  if (!graph) throw inputError(`the map may have at most ${MOST_AGENT_NODES} open cells or nodes`);
  const parts = strongParts(graph, graph.spots.length);
  const sizes = new Int32Array(parts.length);
  let largest = 0;
  for (const part of parts) if (++sizes[part] > sizes[largest]) largest = part;
  const spots = graph.spots.filter((_, node) => parts[node] === largest);
  const { map } = session.store;
  return { size: spots.length, placeAt: (index) => map.readTrace(spots.subarray(index, index + 1))[0] };
}
