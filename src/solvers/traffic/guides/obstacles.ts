import type { AgentGraph } from '../../../core/structures/agent-graph.js';
import { flatten, join } from '../../../core/structures/disjoint-sets.js';
import { type Fleet, HELD, PLAN_LENGTH } from '../fleet.js';

/** The held robots, which routes avoid, and the islands into which they and the map's walls divide the floor. */
export class Obstacles {
  /** 1 for each node on which a robot is held. */
  readonly walls: Uint8Array;
  private readonly graph: AgentGraph;
  private readonly islands: Int32Array;
  private revision = -1;

  constructor(graph: AgentGraph) {
    this.graph = graph;
    this.walls = new Uint8Array(graph.spots.length);
    this.islands = new Int32Array(graph.spots.length);
  }

  update({ traits, plans, revision }: Fleet): void {
    if (revision === this.revision) return;
    const { walls, islands } = this;
    const { starts, heads } = this.graph;
    this.revision = revision;
    walls.fill(0);
    for (let robot = 0; robot < traits.length; robot++)
      if (traits[robot] & HELD) walls[plans[robot * PLAN_LENGTH] >> 2] = 1;
    for (let node = 0; node < islands.length; node++) islands[node] = node;
    for (let node = 0; node < islands.length; node++)
      for (let arc = starts[node]; arc < starts[node + 1]; arc++)
        if (!walls[node] && !walls[heads[arc]]) join(islands, node, heads[arc]);
    flatten(islands, 0, islands.length);
  }

  /** It takes every arc as two-way, so there may be no route although it says false. */
  separate(first: number, second: number): boolean {
    return this.islands[first] !== this.islands[second];
  }
}
