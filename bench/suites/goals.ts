import { setTimeout } from 'node:timers/promises';
import { createPlanner, type GridMap, grid, type Planner } from 'wayfleet';
import { generate, randomCells } from 'wayfleet/generate';
import { times } from '../../test/support/random.js';
import { DATA, loadMovingAi, loadTerrains } from '../support/inputs.js';
import { measure, median, printTable, type Row, timed } from '../support/measure.js';
import { preparedPlanner } from '../support/runs.js';

const SIDE = DATA ? 512 : 128;
const REQUESTS = 200;
const PROFILES = {
  infantry: { layers: { danger: 2 } },
  tank: { size: 2, layers: { danger: 0.5 } },
  scout: { others: 0.8, layers: { danger: 1 } },
};

/** The microseconds that this thread spends on each request of a frame. */
async function mainThreadTime(planner: Planner, tripOf: () => object): Promise<number> {
  const [queue, trips] = [planner.queue(), times(REQUESTS, tripOf)];
  let [spent] = await timed(() => trips.map((trip, key) => queue.request(key, trip)));
  while (queue.pending > 0) {
    await setTimeout(1);
    spent += (await timed(() => queue.drain(() => {})))[0];
  }
  return (1000 * spent) / REQUESTS;
}

async function setAndField(name: string, map: GridMap): Promise<Row> {
  const [planner, nextCell] = [await preparedPlanner(map), randomCells(map, 4)];
  const toAny = planner.goals();
  for (let id = 0; id < 2000; id++) toAny.add(id, nextCell());
  const samples: Record<string, number[]> = { plain: [], set: [], live: [], anew: [] };
  for (let round = 0; round < 21; round++) {
    samples.plain.push(await mainThreadTime(planner, () => ({ from: nextCell(), to: nextCell() })));
    samples.set.push(await mainThreadTime(planner, () => ({ from: nextCell(), toAny })));
  }
  const to = nextCell();
  const field = await planner.field({ to, live: true });
  for (let id = 0; id < 101; id++) {
    const edit = { add: { id, area: [...nextCell(), 4, 4] } };
    samples.live.push((await timed(() => Promise.all([planner.edit([edit]), field.updated()])))[0]);
    if (id % 10 === 0) samples.anew.push((await timed(() => planner.field({ to })))[0]);
  }
  await planner.close();
  const [plain, set, live, anew] = Object.values(samples).map(median);
  return {
    map: name,
    'plain request µs': plain,
    'to a set µs': set,
    'new field ms': anew,
    'live field, % of that': (100 * live) / anew,
  };
}

async function underLimit(name: string, map: GridMap, workers: number): Promise<Row> {
  const nextCell = randomCells(map, 4);
  const kinds = Object.keys(PROFILES).map((profile) => ({ profile, approximate: true }));
  const patches = times(10, () => ({ layer: 'danger', area: [...nextCell(), 30, 30], values: 2 }));
  const trips = times(1500, (index) => ({ from: nextCell(), to: nextCell(), ...kinds[index % 3] }));
  const planners: Planner[] = [];
  for (const memoryLimit of [undefined, 50 * 2 ** 20]) {
    const planner = await createPlanner(grid({ ...map.toJSON(), profiles: PROFILES }), {
      workers,
      memoryLimit,
    });
    planner.edit(patches);
    await planner.prepared({ for: kinds });
    planners.push(planner);
  }
  const { free, limited } = await measure({
    free: () => planners[0].routes(trips),
    limited: () => planners[1].routes(trips),
  });
  await Promise.all(planners.map((planner) => planner.close()));
  return { map: name, workers, 'time ÷ with no limit': limited / free };
}

export async function run(): Promise<void> {
  const generated = (kind: 'dungeon' | 'terrain') => ({ name: kind, map: generate(kind, { size: SIDE }) });
  const terrains = [
    generated('terrain'),
    ...(DATA
      ? (await loadTerrains<GridMap>()).slice(-1).map(({ map }) => ({ name: 'Berlin terrain', map }))
      : []),
  ];
  const plain = [generated('dungeon'), ...(DATA ? [await loadMovingAi<GridMap>('Berlin_0_512')] : [])];
  const rows: Row[] = [];
  for (const { name, map } of [...plain, ...terrains]) rows.push(await setAndField(name, map));
  printTable('A set of 2,000 goals, and a live field after a 4 × 4 building', rows.splice(0));
  for (const { name, map } of terrains)
    for (const workers of [1, 2]) rows.push(await underLimit(name, map, workers));
  printTable('Approximate trips in three profiles under a limit of 50 MiB', rows);
}
