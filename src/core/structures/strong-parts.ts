import type { AgentGraph } from './agent-graph.js';

type Arcs = Pick<AgentGraph, 'starts' | 'heads' | 'backStarts' | 'tails'>;

/** Labels each node with one node of its strongly connected part, by Kosaraju's method. */
export function strongParts(
  { starts, heads, backStarts, tails }: Arcs,
  nodes: number,
  isOpen: (arc: number) => boolean = () => true,
): Int32Array {
  const cursors = starts.slice(0, nodes);
  const isSeen = new Uint8Array(nodes);
  const finished: number[] = [];
  const stack: number[] = [];
  for (let root = 0; root < nodes; root++) {
    if (!isSeen[root]) stack.push(root);
    while (stack.length > 0) {
      const node = stack[stack.length - 1];
      isSeen[node] = 1;
      if (cursors[node] === starts[node + 1]) finished.push(stack.pop() as number);
      else if (isOpen(cursors[node]++) && !isSeen[heads[cursors[node] - 1]])
        stack.push(heads[cursors[node] - 1]);
    }
  }
  const parts = new Int32Array(nodes).fill(-1);
  for (const root of finished.reverse()) {
    for (stack.push(root); stack.length > 0; ) {
      const node = stack.pop() as number;
      if (parts[node] >= 0) continue;
      parts[node] = root;
      for (let arc = backStarts[node]; arc < backStarts[node + 1]; arc++)
        if (isOpen(arc)) stack.push(tails[arc]);
    }
  }
  return parts;
}
