import { generate, randomCells } from 'wayfleet/generate';
import { pathfindingRun } from '../peers/pathfinding.js';
import { costOf } from '../support/inputs.js';
import { printTable, type Row } from '../support/measure.js';
import { preparationMs, preparedPlanner } from '../support/runs.js';

const PEER_QUERIES = 6;

export async function run(): Promise<void> {
  const rows: Row[] = [];
  for (const size of [512, 4096]) {
    const map = generate('dungeon', { size });
    const nextCell = randomCells(map);
    const trips = Array.from({ length: PEER_QUERIES }, () => ({ from: nextCell(), to: nextCell() }));
    const planner = await preparedPlanner(map);
    const routes = await planner.routes(trips, { algorithm: 'dijkstra' });
    const { memory } = planner.stats();
    await planner.close();
    const buildMs = await preparationMs(map, 1);
    const queries = routes.map((route) => ({ trip: trips[route.index], best: costOf(route), tolerance: 0 }));
    const peer = pathfindingRun(map, queries, 'AStarFinder')() as { overriddenDuration: number };
    rows.push({
      dungeon: `${size} × ${size}`,
      'index ms': buildMs,
      'in pathfinding A* searches': buildMs / (peer.overriddenDuration / PEER_QUERIES),
      'shared bytes a cell': memory.sharedBytes / size ** 2,
      'scratch bytes a cell': memory.scratchBytes / size ** 2,
    });
  }
  printTable('Indexes and memory, one worker', rows);
}
