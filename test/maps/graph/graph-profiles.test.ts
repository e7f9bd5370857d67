import { expect, test } from 'vitest';
import { graph } from 'wayfleet';
import { collect, sharedPlanners } from '../../support/harness.js';
import { allCosts, GraphOracle, randomGraph } from '../../support/oracles/graph-oracle.js';
import { expectClose } from '../../support/oracles/grid-oracle.js';
import { seeded, times } from '../../support/random.js';
import { drainAll } from '../../support/threads.js';

const plannerFor = sharedPlanners();
const TAGS = ['water', 'forest', 'door', null];
const PROFILES = {
  boat: { costs: { water: 0.5, door: 1 }, others: 'wall' },
  tank: { costs: { water: 'wall', forest: 3 } },
  scout: { costs: { door: 'wall', forest: 0.25 }, others: 2 },
};
const NAMES = [undefined, ...Object.keys(PROFILES)];

function randomEdit(random, { edges }) {
  const { id } = random.pick(edges);
  const [tag, cost] = [random.pick(TAGS), random.below(6)];
  return random.pick([
    { block: id },
    { open: id },
    { paint: id, cost },
    { paint: id, tag },
    { paint: id, tag, cost },
  ]);
}

test('every profile agrees with its graph worked out afresh, through edits and saving', async () => {
  for (let seed = 0; seed < 30; seed++) {
    const random = seeded(seed);
    const description = randomGraph(random, 4 + random.below(10));
    if (description.edges.length === 0) continue;
    for (const edge of description.edges) edge.tag = random.pick(TAGS);
    const ids = description.nodes.map(({ id }) => id);
    const oracle = new GraphOracle(description);
    let planner = await plannerFor(graph({ ...description, profiles: PROFILES }), {
      deterministic: seed % 3 === 0,
    });
    for (let round = 0; round < 5; round++) {
      if (round === 3) planner = await plannerFor(graph(JSON.parse(JSON.stringify(planner.map()))));
      if (round % 2 === 1) await planner.prepared();
      const seenBy = (profile) => oracle.seenBy(PROFILES[profile]);
      const trips = times(12, () => ({
        from: random.pick(ids),
        to: random.pick(ids),
        profile: random.pick(NAMES),
      }));
      const routes = await planner.routes(trips);
      for (const [index, trip] of trips.entries()) {
        const { from, to, profile } = trip;
        seenBy(profile).check(trip, routes[index]);
        const ifBlocked = times(random.below(3), () => random.pick(oracle.edges).id);
        const closed = seenBy(profile);
        closed.edit(ifBlocked.map((block) => ({ block })));
        expect(planner.connected(from, to, { profile, ifBlocked })).toBe(closed.answer(trip).cost < Infinity);
      }
      const profile = random.pick(NAMES);
      const costs = allCosts(seenBy(profile));
      const [matrix, field] = await Promise.all([
        planner.matrix(ids, { profile }),
        planner.field({ to: ids[0], profile }),
      ]);
      for (const [row, from] of ids.entries()) {
        expectClose(field.cost(from), costs[from][ids[0]]);
        for (const [column, to] of ids.entries()) expectClose(matrix.get(row, column), costs[from][to]);
      }
      const cheapest = Object.values(costs[ids[0]])
        .filter(Number.isFinite)
        .sort((first, second) => first - second)
        .slice(0, 4);
      const places = planner.spread(ids[0], 4, { profile });
      expect(new Set(places).size).toBe(cheapest.length);
      for (const [index, place] of places.entries()) expectClose(costs[ids[0]][place], cheapest[index]);

      const edits = times(1 + random.below(5), () => randomEdit(random, oracle));
      planner.edit(edits);
      oracle.edit(edits);
      for (const [index, route] of routes.entries()) {
        const { edges } = seenBy(trips[index].profile);
        const isOpen = (id) => !edges.find((edge) => edge.id === id).blocked;
        expect(planner.isClear(route)).toBe(route.path?.edges().every(isOpen) ?? false);
      }
    }
  }
});

/** A road a-b-c with a bend, and a canal from a dock to c. */
const HARBOUR = {
  nodes: [
    { id: 'a', at: [0, 0] },
    { id: 'b', at: [30, 0] },
    { id: 'c', at: [30, 40] },
    { id: 'dock', at: [0, 40] },
  ],
  edges: [
    { id: 'ab', from: 'a', to: 'b' },
    { id: 'bc', from: 'b', to: 'c' },
    { id: 'canal', from: 'dock', to: 'c', tag: 'water' },
  ],
  profiles: PROFILES,
};

test('a point joins only edges that its profile may use, and snapStart frees a node', async () => {
  const planner = await plannerFor(graph(HARBOUR));
  const trip = { from: [10, 38], to: 'c' };
  expect((await planner.route(trip)).cost).toBeCloseTo(20);
  expect((await planner.route({ ...trip, profile: 'tank' })).cost).toBeCloseTo(2);
  const stuck = { from: 'dock', to: 'b', profile: 'tank' };
  expect((await planner.route(stuck)).status).toBe('unreachable');
  const freed = await planner.route({ ...stuck, snapStart: true });
  expect([freed.cost, freed.path.hops.from]).toEqual([40, 30]);
  expect((await planner.matrix(['dock', 'b'], { profile: 'tank', snapStart: true })).get(0, 1)).toBe(40);
  expect((await planner.route({ ...stuck, from: [900, 900], snapStart: true })).status).toBe('outside');
});

test('a path can be followed, and only what lies ahead has to be clear', async () => {
  const planner = await plannerFor(graph(HARBOUR));
  const route = await planner.route({ from: [10, -1], to: 'c', profile: 'tank' });
  expect(route.path.length).toBeCloseTo(60);
  expect([-1, 30, 99].map((distance) => route.path.at(distance).map(Math.round))).toEqual([
    [10, 0],
    [30, 10],
    [30, 40],
  ]);
  planner.edit([{ paint: 'ab', tag: 'water' }]);
  expect([0, 19, 21, 99].map((after) => planner.isClear(route, { after }))).toEqual([
    false,
    false,
    true,
    true,
  ]);
});

test('a geographic path is measured in metres', async () => {
  const nodes = [
    { id: 0, at: [13, 52] },
    { id: 1, at: [13.01, 52] },
  ];
  const planner = await plannerFor(graph({ nodes, edges: [{ from: 0, to: 1 }], geographic: true }));
  const { path, cost } = await planner.route({ from: 0, to: 1 });
  expect(path.length).toBeCloseTo(cost);
  expect(path.at(cost / 2)[0]).toBeCloseTo(13.005, 6);
});

test('a field with within costs what trips do', async () => {
  for (let seed = 0; seed < 15; seed++) {
    const random = seeded(seed);
    const description = randomGraph(random);
    const { nodes } = description;
    if (!nodes[0].at) continue;
    const [costs, within] = [allCosts(description), 60 * random.fraction()];
    const near = nodes.filter(
      ({ at }) => Math.hypot(at[0] - nodes[0].at[0], at[1] - nodes[0].at[1]) <= within,
    );
    const field = await (await plannerFor(graph(description))).field({ to: nodes[0].id, within });
    for (const { id } of nodes)
      expectClose(field.cost(id), Math.min(...near.map((goal) => costs[id][goal.id])));
  }
});

test('a stream keeps the tags of its version, and a queue takes the new ones', async () => {
  const planner = await plannerFor(graph(HARBOUR));
  const trip = { from: 'a', to: 'c' };
  async function* trips() {
    yield trip;
    planner.edit([{ paint: 'ab', tag: 'forest' }]);
    yield { ...trip, profile: 'tank' };
  }
  expect((await collect(planner.stream(trips()))).map(({ cost }) => cost)).toEqual([70, 70]);
  const queue = planner.queue({ profile: 'tank' });
  queue.request('unit', trip);
  expect(await drainAll(queue)).toMatchObject([['unit', { cost: 130 }]]);
});

test('an unknown name is an error that changes nothing', async () => {
  const planner = await plannerFor(graph(HARBOUR));
  expect(() => planner.edit([{ block: 'ab' }, { paint: 'bc', tag: 'lava' }])).toThrow(/unknown tag "lava"/);
  expect(() => planner.edit([{ block: 'ab', tag: 'water' }])).toThrow(/tag goes with paint/);
  expect(() => planner.connected('a', 'c', { ifBlocked: ['zz'] })).toThrow(/unknown edge "zz"/);
  expect(() => graph({ ...HARBOUR, profiles: { tank: { size: 2 } } })).toThrow(/profiles.tank.*"size"/);
  expect(planner.map().toJSON()).toEqual(graph(HARBOUR).toJSON());
});
