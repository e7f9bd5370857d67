import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createPlanner, type GraphMap, graph, type Planner } from 'wayfleet';
import { readMap } from 'wayfleet/formats';
import { seeded, times } from '../../test/support/random.js';
import { checkCosts, costOf, DATA, type Query } from '../support/inputs.js';
import { measure, printTable, type Row, timed } from '../support/measure.js';
import { decoded } from '../support/runs.js';

const SIDE = 4;
const ROADS_BETWEEN = 15;
const TRIPS = 2000;
const CHECKED = 4;

/** Copies of a town side by side, with roads between the nodes that lie nearest to each shared border. */
function tiled(town: GraphMap): GraphMap {
  const { nodes, edges, ...rules } = town.toJSON();
  const numbers = new Map(nodes.map(({ id }, index) => [id, index]));
  const spans = [0, 1].map((axis) => {
    const sorted = [...nodes.keys()].sort((first, second) => nodes[first].at[axis] - nodes[second].at[axis]);
    const [low, high] = [sorted.slice(0, nodes.length >> 6), sorted.slice(-nodes.length >> 6)].map((rim) => {
      rim.sort((first, second) => nodes[first].at[1 - axis] - nodes[second].at[1 - axis]);
      return times(ROADS_BETWEEN, (road) => rim[Math.floor(((road + 0.5) * rim.length) / ROADS_BETWEEN)]);
    });
    return { low, high, size: nodes[sorted.at(-1)].at[axis] - nodes[sorted[0]].at[axis] };
  });
  const cost = (100 * edges.reduce((sum, edge) => sum + edge.cost, 0)) / edges.length;
  const region = { nodes: [], edges: [] };
  for (let tile = 0; tile < SIDE * SIDE; tile++) {
    const [place, first] = [[tile % SIDE, Math.floor(tile / SIDE)], tile * nodes.length];
    for (const [index, { at }] of nodes.entries())
      region.nodes.push({
        id: first + index,
        at: at.map((value, axis) => value + place[axis] * spans[axis].size),
      });
    for (const { from, to, cost, directed } of edges)
      region.edges.push({ from: first + numbers.get(from), to: first + numbers.get(to), cost, directed });
    for (const [axis, { low, high }] of spans.entries()) {
      const next = first + SIDE ** axis * nodes.length;
      for (let road = 0; place[axis] < SIDE - 1 && road < ROADS_BETWEEN; road++)
        region.edges.push({
          from: first + high[road],
          to: next + low[road],
          cost: Math.round(cost),
          directed: false,
        });
    }
  }
  return graph({ ...rules, ...region });
}

/** From the saved file to a planner with its indexes ready. */
async function reopening(planner: Planner): Promise<number> {
  const folder = await mkdtemp(join(tmpdir(), 'wayfleet-'));
  const path = join(folder, 'region.wayfleet');
  try {
    await writeFile(path, await planner.save());
    const [ms, opened] = await timed(async () => {
      const reopened = await createPlanner(await readMap(path), { workers: 1 });
      await reopened.prepared();
      return reopened;
    });
    await opened.close();
    return ms;
  } finally {
    await rm(folder, { recursive: true });
  }
}

async function rowOf(name: string, map: GraphMap, firstId: number): Promise<Row> {
  const [openMs, planner]: [number, Planner] = await timed(() => createPlanner(map, { workers: 1 }));
  const [preparationMs] = await timed(() => planner.prepared());
  const { fraction } = seeded(1);
  const draw = (): number => firstId + Math.floor(fraction() * map.nodeCount);
  const trips = times(TRIPS, () => ({ from: draw(), to: draw() }));
  const few = trips.slice(0, CHECKED);
  const plain = await planner.routes(few, { algorithm: 'dijkstra' });
  const queries = plain.map((route) => ({ trip: few[route.index], best: costOf(route), tolerance: 0 }));
  checkCosts(queries as Query[], (await planner.routes(few)).map(costOf));
  const { routes } = await measure({ routes: async () => decoded(await planner.routes(trips)) });
  const { indexes } = planner.stats();
  const reopenMs = await reopening(planner);
  await planner.close();
  const { state, bytes } = indexes.find((index) => index.name === 'hierarchy');
  return {
    map: name,
    nodes: map.nodeCount,
    hierarchy: state,
    MiB: bytes / 2 ** 20,
    'opening s': openMs / 1000,
    'preparing s': preparationMs / 1000,
    'saved file s': reopenMs / 1000,
    'route µs': (1000 * routes) / TRIPS,
  };
}

export async function run(): Promise<void> {
  if (!DATA) return;
  const town = (await readMap(`${DATA}/roads/rome.gr.gz`)) as GraphMap;
  const rows = [await rowOf('rome', town, 1), await rowOf('rome, 4 × 4', tiled(town), 0)];
  printTable('A region under the default memory limit, one worker', rows);
}
