import { setTimeout } from 'node:timers/promises';
import { createPlanner, type GridMap, type Planner } from 'wayfleet';
import { generate, randomCells } from 'wayfleet/generate';
import { times } from '../../test/support/random.js';
import { DATA, loadMovingAi, loadScenario } from '../support/inputs.js';
import { median, printTable, type Row } from '../support/measure.js';
import { preparedPlanner } from '../support/runs.js';

const MOST_MS = 1500;

/** Asks the only worker for one trivial route after another while `job` runs. */
async function waitsBehind(
  name: string,
  planner: Planner,
  place: number[],
  job: (signal: AbortSignal) => Promise<unknown>,
): Promise<Row> {
  const queue = planner.queue();
  async function wait(): Promise<number> {
    const began = performance.now();
    queue.request('unit', { from: place, to: place });
    while (queue.drain(() => {}) === 0) await setTimeout(0);
    return performance.now() - began;
  }
  await wait();
  const signal = AbortSignal.timeout(MOST_MS);
  let isOver = false;
  const running = job(signal)
    .catch((error) => {
      if (!signal.aborted) throw error;
    })
    .finally(() => {
      isOver = true;
    });
  const waits: number[] = [];
  while (!isOver && !signal.aborted) waits.push(await wait());
  await running;
  return {
    'A frame request behind': name,
    requests: waits.length,
    'median ms': median(waits),
    'longest ms': Math.max(...waits),
  };
}

export async function run(): Promise<void> {
  const { map } = await (DATA ? loadMovingAi<GridMap>('Berlin_0_512') : loadScenario<GridMap>('dungeon'));
  const side = DATA ? 2048 : 512;
  const large = generate('random', { size: side });
  const [corner, far] = times(2, randomCells(large));
  const wide = await createPlanner(large, { workers: 1, expectedTrips: 0 });
  const rows = [
    await waitsBehind(`a field, ${side} × ${side}`, wide, corner, (signal) =>
      wide.field({ to: far, signal }),
    ),
    await waitsBehind("Dijkstra's search there", wide, corner, (signal) =>
      wide.routes([{ from: corner, to: far }], { algorithm: 'dijkstra', signal }),
    ),
  ];
  await wide.close();
  const planner = await preparedPlanner(map);
  const places = times(200, randomCells(map));
  for (const [name, turnCost] of [
    ['a matrix', 0],
    ['a matrix with `turnCost`', 1],
  ] as const)
    rows.push(
      await waitsBehind(name, planner, places[0], (signal) =>
        planner.matrix(places, places, { turnCost, signal }),
      ),
    );
  await planner.close();
  printTable('Waits on one worker, with about a millisecond of polling', rows);
}
