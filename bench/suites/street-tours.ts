import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createPlanner } from 'wayfleet';
import { readMap } from 'wayfleet/formats';
import { DATA } from '../support/inputs.js';
import { printTable, type Row, timed } from '../support/measure.js';

const COMMAND = fileURLToPath(new URL('../../dist/src/cli/main.js', import.meta.url));
const STOPS = 3000;
const MIXED_STOPS = 500;
const LIMIT_MS = 5000;
const FLEETS = { 'one van': {}, '40 vans': { count: 40, capacity: 100 } };

/** An extract also has the nodes of footpaths, far from any road. */
async function carNodesOf(map: Awaited<ReturnType<typeof readMap>>): Promise<{ at: number[] }[]> {
  const planner = await createPlanner(map, { workers: 0 });
  const nodes = map
    .toJSON()
    .nodes.filter(({ at }) => planner.routeSync({ from: at, to: at }).path?.hops.from < 0.01);
  await planner.close();
  return nodes;
}

async function timeTours(name: string, path: string, folder: string): Promise<Row[]> {
  const map = await readMap(path);
  const nodes = await carNodesOf(map);
  const placeAt = (index: number): number[] => nodes[Math.floor((index * nodes.length) / STOPS)].at;
  const stops = Array.from({ length: STOPS }, (_, index) => ({ at: placeAt(index), demand: 1 }));
  const depot = placeAt(STOPS / 2);
  const rows: Row[] = [];
  for (const [fleet, vehicle] of Object.entries(FLEETS)) {
    const problem = { stops, vehicles: [{ ...vehicle, start: depot, end: depot }] };
    const [libraryMs, plan] = await timed(async () => {
      const planner = await createPlanner(map, { workers: 2 });
      return planner.tour(problem, { timeLimitMs: LIMIT_MS }).finally(() => planner.close());
    });
    const file = join(folder, 'problem.json');
    writeFileSync(file, JSON.stringify(problem));
    const words = [COMMAND, 'tour', file, '--map', path, '--workers', '2', '--time', `${LIMIT_MS}ms`];
    const [commandMs] = await timed(() =>
      execFileSync(process.execPath, words, { stdio: 'pipe', maxBuffer: 2 ** 28 }),
    );
    rows.push({
      map: name,
      fleet,
      served: STOPS - plan.unassigned.length,
      'cold planner ÷ limit': libraryMs / LIMIT_MS,
      'whole command ÷ limit': commandMs / LIMIT_MS,
    });
  }
  return rows;
}

/** A cold planner and a fixed number of iterations, so that the maps, indexes and tables all count. */
async function timeProfiles(name: string, path: string): Promise<Row[]> {
  const map = await readMap(path);
  const nodes = await carNodesOf(map);
  const placeAt = (index: number): number[] => nodes[Math.floor((index * nodes.length) / MIXED_STOPS)].at;
  const stops = Array.from({ length: MIXED_STOPS }, (_, index) => ({ at: placeAt(index), demand: 1 }));
  const start = placeAt(MIXED_STOPS / 2);
  const rows: Row[] = [];
  for (const profiles of [
    ['car', 'car', 'car'],
    ['car', 'truck', 'bike'],
  ]) {
    const vehicles = profiles.map((profile) => ({ profile, start, count: 4, capacity: 50 }));
    const planner = await createPlanner(map, { workers: 2 });
    const [ms, plan] = await timed(() => planner.tour({ stops, vehicles }, { iterations: 20_000 }));
    const indexed = new Set(planner.stats().indexes.map(({ profile }) => profile ?? 'default'));
    await planner.close();
    rows.push({
      map: name,
      profiles: profiles.join(' '),
      served: MIXED_STOPS - plan.unassigned.length,
      ms,
      'indexes for': [...indexed].join(' '),
    });
  }
  return rows;
}

export async function run(): Promise<void> {
  if (!DATA) return;
  const folder = mkdtempSync(join(tmpdir(), 'wayfleet-'));
  try {
    const mixed: Row[] = [];
    for (const name of ['andorra', 'krems'])
      mixed.push(...(await timeProfiles(name, join(DATA, 'streets', `${name}.osm.pbf`))));
    printTable(`${MIXED_STOPS} stops, with one profile and with three`, mixed);
    const rows: Row[] = [];
    for (const name of ['andorra', 'krems'])
      rows.push(...(await timeTours(name, join(DATA, 'streets', `${name}.osm.pbf`), folder)));
    printTable(`${STOPS} stops on streets, with a limit of ${LIMIT_MS} ms`, rows);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
