import { expect, test } from 'vitest';
import { graph } from 'wayfleet';
import { readMap } from 'wayfleet/formats';
import { fileAt } from '../../../dist/src/formats/files.js';
import { TripFile } from '../../../dist/src/formats/problems/trips.js';
import { collect, DATA, sharedPlanners } from '../../support/harness.js';
import {
  allCosts,
  checkWalk,
  randomGraph,
  randomStreets,
  withPoint,
} from '../../support/oracles/graph-oracle.js';
import { expectClose } from '../../support/oracles/grid-oracle.js';
import { seeded, times } from '../../support/random.js';
import { drainAll } from '../../support/threads.js';

const plannerFor = sharedPlanners();
const ALGORITHMS = ['auto', 'auto', 'auto', 'astar', 'dijkstra', 'bfs', 'dfs', 'greedy'];

test.each([randomGraph, randomStreets])(
  'routes, tables and fields on a %o agree with Floyd-Warshall, through edits and with any indexes',
  async (generate) => {
    for (let seed = 0; seed < 50; seed++) {
      const random = seeded(seed);
      const description = generate(random);
      const ids = description.nodes.map(({ id }) => id);
      const planner = await plannerFor(graph(description), seed % 4 === 0 ? { expectedTrips: 0 } : {});
      for (let round = 0; round < 4; round++) {
        if (round % 2 === 0) await planner.prepared();
        const costs = allCosts(description);
        const trips = times(16, () => ({
          from: random.pick(ids),
          toAny: times(random.pick([1, 1, 3]), () => random.pick(ids)),
          algorithm: random.pick(ALGORITHMS),
        }));
        for (const route of await planner.routes(trips)) {
          const { from, toAny, algorithm } = trips[route.index];
          const best = Math.min(...toAny.map((to) => costs[from][to]));
          expect(route.status).toBe(best < Infinity ? 'found' : 'unreachable');
          if (!route.path) continue;
          checkWalk(description, route, from, toAny[route.goal]);
          if (algorithm !== 'bfs') expect(route.exact).toBe(algorithm !== 'dfs' && algorithm !== 'greedy');
          if (route.exact) expectClose(route.cost, best);
        }
        const [matrix, flow, range] = await Promise.all([
          planner.matrix(ids),
          planner.field({ to: ids.slice(0, 2) }),
          planner.field({ from: ids[0] }),
        ]);
        for (const [row, from] of ids.entries()) {
          for (const [column, to] of ids.entries()) expectClose(matrix.get(row, column), costs[from][to]);
          expectClose(flow.cost(from), Math.min(costs[from][ids[0]], costs[from][ids[1]]));
          expectClose(range.cost(from), costs[ids[0]][from]);
          const next = flow.next(from);
          if (next) expectClose(costs[from][next] + flow.cost(next), flow.cost(from));
        }
        for (const edge of description.edges.filter(() => random.below(6) === 0)) {
          const action = random.pick(['block', 'open', 'paint']);
          Object.assign(
            edge,
            action === 'paint'
              ? { cost: edge.cost * random.pick([0, 0.1, 5]) }
              : { blocked: action === 'block' },
          );
          planner.edit([{ [action]: edge.id, ...(action === 'paint' && { cost: edge.cost }) }]);
        }
      }
      expect(allCosts(graph(JSON.parse(JSON.stringify(planner.map()))).toJSON())).toEqual(
        allCosts(description),
      );
    }
  },
);

test('points join the nearest edge part-way, and respect one-way edges', async () => {
  for (let seed = 0; seed < 120; seed++) {
    const random = seeded(seed);
    const description = randomGraph(random, 2 + random.below(7));
    const pairs = description.edges.map(({ from, to }) => `${[from, to].sort()}`);
    // The oracle's new node would join parallel edges to each other.
    description.edges = description.edges.filter((_, index) => pairs.indexOf(pairs[index]) === index);
    if (!description.nodes[0].at || description.edges.length === 0) continue;
    const planner = await plannerFor(
      graph({ ...description, snapDistance: 200 }),
      seed % 2 ? { expectedTrips: 0 } : {},
    );
    await planner.prepared();
    for (const [from, to] of times(4, () =>
      times(2, () => [100 * random.fraction(), 100 * random.fraction()]),
    )) {
      const started = withPoint(description, 'from', from);
      const best = allCosts(withPoint(started, 'to', to)).from.to;
      const route = await planner.route({ from, to });
      for (const cost of [
        route.cost ?? Infinity,
        (await planner.matrix([from], [to])).get(0, 0),
        (await planner.field({ to: [to] })).cost(from),
      ]) {
        expectClose(cost, best);
      }
      if (route.path) expect(route.path.hops.from).toBeCloseTo(started.hop, 9);
    }
  }
});

const street = graph({
  geographic: true,
  nodes: [
    [10, 60],
    [10.01, 60],
    [10.02, 60],
    [10.03, 60],
  ].map((at, id) => ({ id, at })),
  edges: [
    { from: 0, to: 1 },
    { from: 2, to: 3 },
    { id: 'bridge', from: 1, to: 2, blocked: true },
  ],
});

test('on a street, lengths are metres, far points are outside, and nearest and within stop short', async () => {
  const planner = await plannerFor(street);
  const routes = await planner.routes(
    [{ to: [10.005, 60.0001] }, { to: [10, 61] }, { to: 3, nearest: true }, { to: 2, within: 600 }],
    { from: 0 },
  );
  expect(routes.map(({ status, cost }) => [status, cost && Math.round(cost)])).toEqual([
    ['found', 278],
    ['outside', undefined],
    ['partial', 556],
    ['found', 556],
  ]);
  expect(routes[0].path.hops.to).toBeCloseTo(11.12, 2);
  await expect(planner.route({ from: 0, to: 'x' })).rejects.toThrow('to: unknown node "x"');
  await expect(planner.route({ from: 0, to: 1, algorithm: 'jps' })).rejects.toThrow('does not fit a graph');
  await expect(planner.route({ from: 0, to: 1, size: 2 })).rejects.toThrow('size does not apply to a graph');
});

test('the queue plans again when an edit blocks a route or ends a refusal', async () => {
  const planner = await plannerFor(street);
  const queue = planner.queue();
  queue.request('cut', { from: 0, to: 1 });
  queue.request('joined', { from: 1, to: 3 });
  await expect.poll(() => planner.stats().routes).toBe(2);
  planner.edit([{ block: 0 }, { open: 'bridge' }]);
  expect(Object.fromEntries(await drainAll(queue))).toMatchObject({
    cut: { status: 'unreachable' },
    joined: { status: 'found' },
  });
});

test.skipIf(!DATA).each(['andorra', 'amsterdam', 'rome'])(
  '%s has its best costs, with and without indexes',
  async (name) => {
    const map = await readMap(`${DATA}/roads/${name}.gr.gz`);
    const entries = (await collect(new TripFile(fileAt(`${DATA}/roads/${name}.trips.csv`)))).flat();
    for (const options of [{ expectedTrips: 0 }, {}]) {
      const planner = await plannerFor(map, options);
      await planner.prepared();
      const routes = await planner.routes(entries.map(({ trip }) => trip));
      expect(routes.map(({ cost }) => cost ?? Infinity)).toEqual(entries.map(({ best }) => best));
      for (const { path, index } of routes.filter((route) => route.path))
        expect(`${path.nodes().at(-1)}`).toBe(entries[index].trip.to);
    }
  },
);
