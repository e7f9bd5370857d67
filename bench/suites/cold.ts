import { setTimeout } from 'node:timers/promises';
import { createPlanner, type GridMap, grid, type Planner } from 'wayfleet';
import { generate, randomCells } from 'wayfleet/generate';
import { DATA, loadTerrains } from '../support/inputs.js';
import { measure, median, printTable, type Row, timed } from '../support/measure.js';

const PENDING = 45;
const PROFILES = {
  infantry: { layers: { danger: 2 } },
  tank: { size: 2, layers: { danger: 0.5 } },
  scout: { others: 0.8, layers: { danger: 1 } },
};

type Kind = { profile?: string; approximate?: boolean };

/** Keeps requests pending until the index of each kind is ready, and gives the milliseconds that took. */
async function timeUnderLoad(planner: Planner, map: GridMap, kinds: Kind[]): Promise<number> {
  const queue = planner.queue<number>();
  const nextCell = randomCells(map);
  const ask = (key: number): void =>
    queue.request(key, { from: nextCell(), to: nextCell(), ...kinds[key % kinds.length] });
  const isFast = ({ profile, approximate }: Kind): boolean => {
    const own = planner.stats().indexes.filter((index) => index.profile === profile);
    const needed = ['landmarks', approximate ? 'portals' : 'hierarchy'];
    return own.every(
      ({ name, state }) => state === 'ready' || (state === 'absent' && !needed.includes(name)),
    );
  };
  const began = performance.now();
  for (let key = 0; key < PENDING; key++) ask(key);
  for (let polls = 1; polls % 5 > 0 || !kinds.every(isFast); polls++) {
    await setTimeout(1);
    queue.drain(ask);
  }
  const tookMs = performance.now() - began;
  for (let key = 0; key < PENDING; key++) queue.cancel(key);
  return tookMs;
}

function editsOn(map: GridMap): Record<string, object> {
  const nextCell = randomCells(map, 5);
  const wall = map.cells.walls.findIndex(
    (isWall, cell) => isWall && cell > map.width ** 2 / 2 && !map.cells.walls[cell + 1],
  );
  return {
    'a wall of the map opens': { open: [(wall % map.width) - 1, Math.floor(wall / map.width) - 1, 3, 3] },
    'a link': { add: { id: 'link', link: { from: nextCell(), to: nextCell(), cost: 50 } } },
    'a whole layer': { layer: 'danger', area: [0, 0, map.width, map.height], values: 0.3 },
  };
}

async function timesToFullSpeed(map: GridMap, workers: number): Promise<Row[]> {
  const rows: Row[] = [];
  const everyProfile = Object.keys(PROFILES).map((profile) => ({ profile }));
  const loads: [string, Kind[]][] = [
    ['exact', [{}]],
    ['exact, three profiles', everyProfile],
    ['approximate, three profiles', everyProfile.map((kind) => ({ ...kind, approximate: true }))],
  ];
  for (const [load, kinds] of loads) {
    const idle = await createPlanner(map, { workers });
    const [idleMs] = await timed(() => idle.prepared({ for: kinds }));
    await idle.close();
    const planner = await createPlanner(map, { workers });
    const row: Row = {
      workers,
      load,
      'idle build ms': idleMs,
      cold: (await timeUnderLoad(planner, map, kinds)) / idleMs,
    };
    for (const [name, edit] of Object.entries(editsOn(map))) {
      planner.edit([edit]);
      row[name] = (await timeUnderLoad(planner, map, kinds)) / idleMs;
    }
    await planner.close();
    rows.push(row);
  }
  return rows;
}

/** Puts up or takes down one of some walls, and awaits a route of 20 cells. */
async function editAndRoute(size: number): Promise<{ planner: Planner; run(): Promise<void> }> {
  const planner = await createPlanner(grid({ width: size, height: size }), { workers: 1 });
  await planner.prepared();
  let count = 0;
  async function run(): Promise<void> {
    const cell = [size / 2, size / 2 + (count % 5)];
    planner.edit([count++ % 10 < 5 ? { block: cell } : { open: cell }]);
    const route = await planner.route({ from: [size / 2 - 10, size / 2], to: [size / 2 + 10, size / 2] });
    if (route.status !== 'found' || route.cost > 25) throw new Error('the short route is wrong');
  }
  return { planner, run };
}

async function shortRoutes(): Promise<Row> {
  const times: number[] = [];
  for (const size of [128, 1024]) {
    const { planner, run } = await editAndRoute(size);
    times.push(1000 * (await measure({ run }, 300)).run);
    await planner.close();
  }
  return { 'µs at 128': times[0], 'µs at 1024': times[1], ratio: times[1] / times[0] };
}

/** Exact routes on repaired indexes, against a new planner's. */
async function afterPatches(map: GridMap): Promise<Row> {
  const nextCell = randomCells(map, 7);
  const trips = Array.from({ length: DATA ? 8000 : 500 }, () => ({
    from: nextCell(),
    to: nextCell(),
    profile: 'infantry',
  }));
  const prepare = async (on: GridMap): Promise<Planner> => {
    const planner = await createPlanner(on, { workers: 1 });
    await planner.prepared({ for: [{ profile: 'infantry' }] });
    await planner.routes(trips.slice(0, 500));
    return planner;
  };
  const planner = await prepare(map);
  const states = new Set<string>();
  const repairMs: number[] = [];
  for (let patch = 0; patch < 8; patch++) {
    const [x, y] = nextCell().map((value) => Math.min(value, map.height - 32, map.width - 32));
    const values = Array.from(
      { length: 32 * 32 },
      (_, cell) => 3 / (1 + Math.hypot((cell % 32) - 16, (cell >> 5) - 16)),
    );
    planner.edit([
      { layer: 'danger', area: [x, y, 32, 32], values },
      { add: { id: patch, barrier: { from: [x, y], to: [x + 1, y], bothWays: true } } },
    ]);
    const repairing = timed(() => planner.prepared());
    for (const { state } of planner.stats().indexes) states.add(state);
    repairMs.push((await repairing)[0]);
  }
  if (states.has('building')) throw new Error('an index was built again');
  const [repairedMs] = await timed(() => planner.routes(trips));
  const fresh = await prepare(planner.map());
  const [freshMs] = await timed(() => fresh.routes(trips));
  await Promise.all([planner.close(), fresh.close()]);
  return { 'median repair ms': median(repairMs), 'routes ÷ on fresh indexes': repairedMs / freshMs };
}

export async function run(): Promise<void> {
  const [{ name, map: ground }] = DATA
    ? (await loadTerrains<GridMap>()).slice(-1)
    : [{ name: 'terrain', map: generate('terrain', { size: 256 }) }];
  const map = grid({ ...ground.toJSON(), profiles: PROFILES });
  const rows = [...(await timesToFullSpeed(map, 1)), ...(await timesToFullSpeed(map, 2))];
  printTable(`Time to full speed on ${name} with ${PENDING} requests pending, in idle build times`, rows);
  printTable('After eight patches of 32 × 32 and eight barriers', [await afterPatches(map)]);
  printTable('An edit and a short route on an open grid', [await shortRoutes()]);
}
