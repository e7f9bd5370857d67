// Pushing cannot get one robot past another in a dead end. For that, robots are sent to other places for a while.

import { Random } from '../../../core/random.js';
import { type AgentGraph, NONE } from '../../../core/structures/agent-graph.js';
import { FIXED, type Fleet, PLAN_LENGTH, PRESENT } from '../fleet.js';

export interface Detour {
  readonly robot: number;
  readonly node: number;
}

/** For each robot that is to make way, this many places are drawn from. */
const PLACES_PER_ROBOT = 6;
const SCATTERED_NODES = 24;

/** The nodes in order of their distance from `start`, each with whether a fork lies between. */
export function* nodesAround(
  { starts, heads }: AgentGraph,
  start: number,
  walls?: Uint8Array,
): Generator<[number, boolean]> {
  const found = new Map([[start, false]]);
  for (const [node, isBeyondFork] of found) {
    yield [node, isBeyondFork];
    for (let arc = starts[node]; arc < starts[node + 1]; arc++)
      if (!found.has(heads[arc]) && !walls?.[heads[arc]])
        found.set(heads[arc], isBeyondFork || starts[node + 1] - starts[node] > 2);
  }
}

function movableOn({ traits, plans }: Fleet, nodes: ReadonlySet<number>): number[] {
  const robots: number[] = [];
  for (let robot = 0; robot < traits.length; robot++)
    if ((traits[robot] & (PRESENT | FIXED)) === PRESENT && nodes.has(plans[robot * PLAN_LENGTH] >> 2))
      robots.push(robot);
  return robots;
}

function drawLots({ time }: Fleet, robots: readonly number[], places: number[]): Detour[] {
  new Random(time).shuffle(places);
  return robots.slice(0, places.length).map((robot, index) => ({ robot, node: places[index] }));
}

/** Sends each idle robot on a stuck one's way to a place near that robot, off its way and beyond a fork. */
export function clearWay(
  graph: AgentGraph,
  fleet: Fleet,
  way: readonly number[],
  walls: Uint8Array,
): Detour[] {
  const onWay = new Set(way);
  const idle = movableOn(fleet, onWay).filter((robot) => fleet.goals[robot] === NONE);
  const places: number[] = [];
  for (const [node, isBeyondFork] of nodesAround(graph, way[0], walls)) {
    if (places.length >= PLACES_PER_ROBOT * idle.length) break;
    if (isBeyondFork && !onWay.has(node)) places.push(node);
  }
  return drawLots(fleet, idle, places);
}

/** The last resort: the robots around a node go to random places there, so that in time every arrangement is tried. */
export function scatter(graph: AgentGraph, fleet: Fleet, centre: number, walls: Uint8Array): Detour[] {
  const places = new Set<number>();
  for (const [node] of nodesAround(graph, centre, walls))
    if (places.add(node).size === SCATTERED_NODES) break;
  return drawLots(fleet, movableOn(fleet, places), [...places]);
}
