import createL1Planner from 'l1-path-finder';
import ndarray from 'ndarray';
import type { GridMap } from 'wayfleet';
import { checkCosts, DATA, loadMovingAi, loadUniformGrids, NOISY_MAP } from '../support/inputs.js';
import { checked, measure, printTable, type Row, timed } from '../support/measure.js';
import { preparationMs, preparedPlanner, routesRun } from '../support/runs.js';

export async function run(): Promise<void> {
  const inputs = await loadUniformGrids<GridMap>({ moves: 4 });
  if (DATA) inputs.push(await loadMovingAi(NOISY_MAP, { moves: 4 }));
  const rows: Row[] = [];
  for (const { name, map, queries } of inputs) {
    const [peerMs, peer] = await timed(() =>
      createL1Planner(ndarray(map.cells.walls, [map.width, map.height], [1, map.width])),
    );
    const planner = await preparedPlanner(map);
    const times = await measure({
      peer: checked(
        () => queries.map(({ trip: { from, to } }) => peer.search(from[0], from[1], to[0], to[1], [])),
        (costs) => checkCosts(queries, costs),
      ),
      ours: routesRun(planner, queries),
    });
    await planner.close();
    rows.push({
      map: name,
      'l1-path-finder µs': (1000 * times.peer) / queries.length,
      'wayfleet µs': (1000 * times.ours) / queries.length,
      ratio: times.peer / times.ours,
      'its preparation ms': peerMs,
      'our preparation ms': await preparationMs(map),
    });
  }
  printTable('Four moves, one worker', rows, ['ratio', 'its preparation ms', 'our preparation ms']);
}
