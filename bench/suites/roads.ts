import createGraph from 'ngraph.graph';
import { nba } from 'ngraph.path';
import { createPlanner, type GraphMap } from 'wayfleet';
import { checkCosts, DATA, loadInput, type Query, sample } from '../support/inputs.js';
import { checked, measure, printTable, type Row, timed } from '../support/measure.js';
import { routesRun } from '../support/runs.js';

const PEER_QUERIES = 60;
const TABLE_SIDE = 1000;
const DIJKSTRA_SAMPLE = 10;

function ngraphRun(map: GraphMap, queries: Query[]): () => unknown {
  const { nodes, edges } = map.toJSON();
  const graph = createGraph();
  for (const { id, at } of nodes) graph.addNode(String(id), at);
  const apart = (first, second): number =>
    Math.sqrt((first.data[0] - second.data[0]) ** 2 + (first.data[1] - second.data[1]) ** 2);
  let rate = Infinity;
  for (const { from, to, cost, directed = map.rules.directed } of edges) {
    for (const [tail, head] of (directed
      ? [[from, to]]
      : [
          [from, to],
          [to, from],
        ]
    ).map((ends) => ends.map(String))) {
      if (!(graph.getLink(tail, head)?.data <= cost)) graph.addLink(tail, head, cost);
      if (apart(graph.getNode(tail), graph.getNode(head)) > 0)
        rate = Math.min(rate, cost / apart(graph.getNode(tail), graph.getNode(head)));
    }
  }
  const finder = nba(graph, {
    oriented: true,
    distance: (_from, _to, link) => link.data,
    heuristic: (from, to) => rate * apart(from, to),
  });
  // Its paths run from the goal back to the start.
  const costOf = (path): number =>
    path.length === 0
      ? Infinity
      : path.slice(1).reduce((sum, { id }, index) => sum + graph.getLink(id, path[index].id).data, 0);
  return checked(
    () => queries.map(({ trip }) => finder.find(trip.from, trip.to)),
    (paths) => checkCosts(queries, paths.map(costOf)),
  );
}

export async function run(): Promise<void> {
  const rows: Row[] = [];
  for (const name of DATA ? ['andorra', 'amsterdam', 'rome'] : ['town']) {
    const [mapPath, tripsPath] = DATA
      ? [`${DATA}/roads/${name}.gr.gz`, `${DATA}/roads/${name}.trips.csv`]
      : ['scenarios/town.json', 'scenarios/town.trips.csv'];
    const { map, queries } = await loadInput<GraphMap>(name, mapPath, tripsPath);
    const few = sample(queries, PEER_QUERIES);
    const plain = await createPlanner(map, { workers: 1, expectedTrips: 0 });
    const planner = await createPlanner(map, { workers: 1 });
    const [preparationMs] = await timed(() => planner.prepared());
    const places = queries.slice(0, TABLE_SIDE);
    const [sources, targets] = [places.map(({ trip }) => trip.from), places.map(({ trip }) => trip.to)];
    const diagonalIsBest = (matrix): void =>
      checkCosts(
        places.slice(0, matrix.rows),
        Array.from({ length: matrix.rows }, (_, row) => matrix.get(row, row)),
      );
    const times = await measure({
      peer: ngraphRun(map, few),
      unprepared: routesRun(plain, few),
      prepared: routesRun(planner, queries),
      table: checked(() => planner.matrix(sources, targets), diagonalIsBest),
      dijkstra: checked(() => plain.matrix(sources.slice(0, DIJKSTRA_SAMPLE), targets), diagonalIsBest),
    });
    await Promise.all([plain.close(), planner.close()]);
    const peerMs = times.peer / few.length;
    rows.push({
      map: name,
      'ngraph.path µs': 1000 * peerMs,
      'unprepared ratio': times.peer / times.unprepared,
      'prepared µs': (1000 * times.prepared) / queries.length,
      'prepared ratio': peerMs / (times.prepared / queries.length),
      'preparation, in peer queries': preparationMs / peerMs,
      'table against Dijkstra': ((times.dijkstra / DIJKSTRA_SAMPLE) * places.length) / times.table,
    });
  }
  printTable('Street networks, one worker', rows);
}
