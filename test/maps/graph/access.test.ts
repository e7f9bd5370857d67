import { expect, test } from 'vitest';
import { graph } from 'wayfleet';
import { sharedPlanners } from '../../support/harness.js';
import { seeded, times } from '../../support/random.js';

const plannerFor = sharedPlanners();
const LEVELS = { destination: 1, private: 2 };

/** From one node, the cost of the way with the fewest changes of level, and of those the cheapest. */
function bestCostsFrom({ nodes, edges }, start) {
  const levelOf = ({ access }) => LEVELS[access] ?? 0;
  const nodeLevel = (node) =>
    Math.max(
      levelOf(nodes[node]),
      Math.min(...edges.filter(({ from, to }) => from === node || to === node).map(levelOf)),
    );
  const best = nodes.map(({ id }) => (id === start ? [0, 0] : [Infinity, Infinity]));
  for (const _ of nodes)
    for (const edge of edges.filter(({ blocked }) => !blocked))
      for (const [from, to] of [[edge.from, edge.to], ...(edge.directed ? [] : [[edge.to, edge.from]])]) {
        const changes = Math.abs(nodeLevel(from) - levelOf(edge)) + Math.abs(nodeLevel(to) - levelOf(edge));
        const way = [best[from][0] + changes, best[from][1] + edge.cost];
        if (way[0] < best[to][0] || (way[0] === best[to][0] && way[1] < best[to][1])) best[to] = way;
      }
  return best.map(([, cost]) => cost);
}

test.each(times(12, (seed) => seed))(
  'routes, matrices and fields keep off closed-off streets, seed %d',
  async (seed) => {
    const random = seeded(seed);
    const access = () => random.pick([undefined, undefined, undefined, 'destination', 'private']);
    const nodes = times(14, (id) => ({
      id,
      at: [random.below(50), random.below(50)],
      access: id % 5 ? undefined : access(),
    }));
    const edges = times(26, (id) => {
      const from = random.below(14);
      const to = (from + 1 + random.below(13)) % 14;
      return { id, from, to, cost: random.below(40) / 4, directed: random.below(4) === 0, access: access() };
    });
    const planner = await plannerFor(graph(JSON.parse(JSON.stringify(graph({ nodes, edges })))));
    const ids = nodes.map(({ id }) => id);
    for (const edit of [
      undefined,
      undefined,
      { block: 3 },
      { paint: 5, cost: 2 },
      { paint: 7, cost: 2 ** 10 },
    ]) {
      if (edit) planner.edit([edit]);
      if (edit)
        Object.assign(edges[edit.block ?? edit.paint], edit.block ? { blocked: true } : { cost: edit.cost });
      const expected = ids.map((start) => bestCostsFrom({ nodes, edges }, start));
      const routes = await planner.routes(ids.flatMap((from) => ids.map((to) => ({ from, to }))));
      expect(routes.map(({ cost = Infinity }) => cost)).toEqual(expected.flat());
      expect([...(await planner.matrix(ids)).costs]).toEqual(expected.flat());
      const field = await planner.field({ from: 0, maxCost: 12 });
      expect(ids.map((id) => field.cost(id))).toEqual(
        expected[0].map((cost) => (cost > 12 ? Infinity : cost)),
      );
      await planner.prepared({ for: [{}] });
    }
  },
);

test('a point on a private lane is reached from the end that is quicker', async () => {
  const nodes = [0, 100, 200].map((x, id) => ({ id, at: [x, 0] }));
  const edges = [
    { from: 0, to: 1, cost: 10, access: 'private' },
    { from: 0, to: 2, cost: 50 },
    { from: 2, to: 1, cost: 50 },
  ];
  const planner = await plannerFor(graph({ nodes: nodes.with(2, { id: 2, at: [50, 900] }), edges }));
  const costOf = async (from, to) => (await planner.route({ from, to })).cost;
  expect([await costOf(0, 1), await costOf(0, [75, 1]), await costOf([75, 1], 0)]).toEqual([100, 7.5, 7.5]);
});

test('a street that only a profile cannot get into is a small component for that profile', async () => {
  const nodes = [
    [0, 0],
    [1000, 0],
    [1000, 50],
    [1050, 50],
  ].map((at, id) => ({ id, at }));
  const edges = [
    { from: 0, to: 1 },
    { from: 1, to: 2, tag: 'gate' },
    { from: 2, to: 3 },
  ];
  const planner = await plannerFor(
    graph({ nodes, edges, streets: true, profiles: { van: { costs: { gate: 'wall' } } } }),
  );
  const [any, van] = await planner.routes(
    [undefined, 'van'].map((profile) => ({ from: 0, to: [1040, 55], profile })),
  );
  expect([any.cost, van.cost]).toEqual([1090, 1000]);
});
