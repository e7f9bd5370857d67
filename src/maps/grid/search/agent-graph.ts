import { giveWay } from '../../../core/give-way.js';
import { NODES_PER_STEP } from '../../../core/pace.js';
import {
  type AgentGraph,
  buildAgentGraph,
  MOST_AGENT_NODES,
  NONE,
} from '../../../core/structures/agent-graph.js';
import { DELTA_X, DELTA_Y, lowestBit } from '../arrays/geometry.js';
import type { Movement } from '../arrays/movement.js';
import { packPoint } from '../model/grid-path.js';

/** The open cells are the nodes. A link is one more move. */
export function agentGraphOf(movement: Movement, spare?: AgentGraph): AgentGraph | undefined {
  const { layout } = movement;
  const nodeAt = new Int32Array(layout.cells);
  const cells = new Int32Array(Math.min(layout.cells, MOST_AGENT_NODES));
  let count = 0;
  for (let cell = 0; cell < layout.cells; cell++) {
    if (cell % NODES_PER_STEP === 0) giveWay();
    nodeAt[cell] = movement.fits(cell) ? count : NONE;
    if (nodeAt[cell] === NONE) continue;
    if (count === MOST_AGENT_NODES) return undefined;
    cells[count++] = cell;
  }
  const spotOf = (node: number): number => packPoint(layout.xOf(cells[node]), layout.yOf(cells[node]));
  return buildAgentGraph(
    count,
    spotOf,
    (node, add) => {
      const cell = cells[node];
      for (let legal = movement.stepsFrom(cell); legal !== 0; legal &= legal - 1) {
        const direction = lowestBit(legal);
        const across = DELTA_X[direction];
        const down = DELTA_Y[direction] * layout.stride;
        const head = nodeAt[cell + across + down];
        if (across === 0 || down === 0 || layout.stagger) add(head);
        else add(head, nodeAt[cell + across], nodeAt[cell + down]);
      }
      for (const jump of movement.linksAt(cell)) add(nodeAt[jump.cell]);
    },
    spare,
  );
}
