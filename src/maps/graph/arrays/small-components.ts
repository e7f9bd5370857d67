// Street data is full of small components: stubs that join nothing, and one-way streets cut off by the edge of the map.

import { allocate } from '../../../core/arrays.js';
import { flatten, join } from '../../../core/structures/disjoint-sets.js';
import { strongParts } from '../../../core/structures/strong-parts.js';
import { type Copies, originalEdge, originalNode } from '../turns/copies.js';
import { distanceInSpace, type FixedArrays } from './network.js';

export const IN_NETWORK = -1;
/** A strongly connected part is a network in its own right with this share of the largest's length, or these metres. */
const LEAST_SHARE = 1 / 3;
const LEAST_METRES = 5000;

type Streets = Pick<FixedArrays, 'starts' | 'heads' | 'arcEdges' | 'ends' | 'space'> & Copies;

/** The arcs that enter a node come after all those that leave one. */
export function streetParts(
  { starts, heads }: Streets,
  nodes: number,
  isOpen: (arc: number) => boolean,
): Int32Array {
  return strongParts({ starts, heads, backStarts: starts.subarray(nodes), tails: heads }, nodes, isOpen);
}

/**
 * For each node and then each edge, the small component that it is on, or `IN_NETWORK`. Empty if there is no network to join instead. Blocked
 * edges count as open, so that closing a street does not move an address to the far side of the closure.
 */
export function labelSmallComponents(
  streets: Streets,
  nodes: number,
  isAllowed: (edge: number) => boolean = () => true,
): Int32Array {
  const { ends, space } = streets;
  const parts = streetParts(streets, nodes, (arc) => isAllowed(streets.arcEdges[arc]));
  const lengths = new Float64Array(nodes);
  for (let end = 0; end < ends.length; end += 2)
    if (parts[ends[end]] === parts[ends[end + 1]] && isAllowed(end >> 1))
      lengths[parts[ends[end]]] += distanceInSpace(space, ends[end], ends[end + 1]);
  const least = Math.min(
    LEAST_METRES,
    LEAST_SHARE * lengths.reduce((most, length) => Math.max(most, length), 0),
  );
  // A split junction is on the network if any of its copies is.
  const isJoined = new Uint8Array(nodes);
  for (let node = 0; node < nodes; node++)
    if (lengths[parts[node]] >= least) isJoined[originalNode(streets, node)] = 1;
  const isSmall = (node: number): boolean => !isJoined[originalNode(streets, node)];
  // Bans may leave no way into an edge, or out of it, although both of its ends are on the network.
  const edges = ends.length / 2;
  const isEdgeJoined = new Uint8Array(edges);
  for (let edge = 0; edge < edges; edge++) {
    const part = parts[ends[2 * edge]];
    if (part === parts[ends[2 * edge + 1]] && lengths[part] >= least)
      isEdgeJoined[originalEdge(streets, edge)] = 1;
  }
  const isSmallEdge = (edge: number): boolean => !isEdgeJoined[originalEdge(streets, edge)];
  if (!parts.some((_, node) => isSmall(node)) && !isEdgeJoined.some((_, edge) => isSmallEdge(edge)))
    return allocate(Int32Array, 0);
  const smallComponents = allocate(Int32Array, nodes + edges);
  for (let node = 0; node < nodes; node++) smallComponents[node] = originalNode(streets, node);
  for (let end = 0; end < ends.length; end += 2)
    if (isSmall(ends[end]) && isSmall(ends[end + 1]) && isAllowed(end >> 1))
      join(smallComponents, ends[end], ends[end + 1]);
  flatten(smallComponents, 0, nodes);
  for (let node = 0; node < nodes; node++) if (!isSmall(node)) smallComponents[node] = IN_NETWORK;
  for (let edge = 0; edge < edges; edge++) {
    const ofEnds = Math.max(smallComponents[ends[2 * edge]], smallComponents[ends[2 * edge + 1]]);
    smallComponents[nodes + edge] = ofEnds === IN_NETWORK && isSmallEdge(edge) ? nodes + edge : ofEnds;
  }
  return smallComponents;
}
