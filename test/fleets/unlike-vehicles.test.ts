import { expect, test } from 'vitest';
import { graph, grid } from 'wayfleet';
import { parseMap } from 'wayfleet/formats';
import { sharedPlanners } from '../support/harness.js';
import { bruteForce } from '../support/oracles/fleet-brute-force.js';
import { checkPlan, compareScores } from '../support/oracles/fleet-checker.js';
import { toXml } from '../support/osm-files.js';
import { FEATURES } from '../support/problems/fleet-problems.js';
import { seeded, times } from '../support/random.js';

const plannerFor = sharedPlanners();
const SCALE = Number(process.env.WAYFLEET_FLEET_SCALE ?? 1);
const SIDE = 5;
const FACTORS = { van: { lane: 'wall', mud: 3 }, bike: { road: 2 }, tractor: { lane: 2, road: 3 } };
const profiles = Object.fromEntries(Object.entries(FACTORS).map(([name, costs]) => [name, { costs }]));
const cellOf = (node) => [node % SIDE, Math.floor(node / SIDE)];
const PAIRS = times(SIDE ** 2, (node) => [
  ...(node % SIDE > 0 ? [[node - 1, node]] : []),
  ...(node >= SIDE ? [[node - SIDE, node]] : []),
]).flat();
const factorOf = (profile, tag) =>
  FACTORS[profile][tag] === 'wall' ? Infinity : (FACTORS[profile][tag] ?? 1);
const someTag = (random) => random.pick(['road', 'road', 'road', 'mud', 'lane']);

/** Floyd and Warshall's method, over the pairs of neighbours. */
function tableOf(costOf) {
  const matrix = times(SIDE ** 2, (from) => times(SIDE ** 2, (to) => (from === to ? 0 : Infinity)));
  for (const [pair, [from, to]] of PAIRS.entries()) {
    matrix[from][to] = costOf(pair, to);
    matrix[to][from] = costOf(pair, from);
  }
  for (const via of matrix.keys())
    for (const row of matrix)
      for (const to of row.keys()) row[to] = Math.min(row[to], row[via] + matrix[via][to]);
  return { matrix };
}

const WORLDS = {
  grid(random) {
    // The depot's cell is open to all.
    const tags = times(SIDE ** 2, (node) => (node === 0 ? 'road' : someTag(random)));
    const rows = times(SIDE, (y) => times(SIDE, (x) => tags[SIDE * y + x][0]).join(''));
    const legend = Object.fromEntries(['road', 'mud', 'lane'].map((tag) => [tag[0], { tag, cost: 2 }]));
    return {
      map: grid({ rows, legend, profiles, moves: 4 }),
      placeOf: cellOf,
      costsFor: (profile) => (_, to) => 2 * factorOf(profile, tags[to]),
    };
  },
  graph(random) {
    const edges = PAIRS.map(([from, to]) => ({ from, to, cost: 1 + random.below(3), tag: someTag(random) }));
    return {
      map: graph({ nodes: times(SIDE ** 2, (id) => ({ id })), edges, profiles }),
      placeOf: (node) => node,
      costsFor: (profile) => (pair) => edges[pair].cost * factorOf(profile, edges[pair].tag),
    };
  },
};

test.each(Object.keys(WORLDS))(
  'unlike vehicles on a tagged %s get valid plans, and 99% are the best',
  { timeout: 60_000 * SCALE },
  async (kind) => {
    const count = 12 * SCALE;
    let worse = 0;
    for (let seed = 0; seed < count; seed++) {
      const random = seeded(seed);
      const { map, placeOf, costsFor } = WORLDS[kind](random);
      const problem = {
        stops: times(4 + random.below(7), () => ({ at: 1 + random.below(SIDE ** 2 - 1), service: 1 })),
        vehicles: Object.keys(FACTORS).map((profile) => ({
          id: profile,
          profile,
          start: 0,
          count: 1,
          speedFactor: random.pick([0.5, 1]),
        })),
      };
      for (const name of ['capacity', random.pick(['window', 'maxDistance', 'costs', 'skills', 'pickup'])])
        FEATURES[name](random, problem);
      const planner = await plannerFor(map);
      const onMap = {
        stops: problem.stops.map((stop) => ({ ...stop, at: placeOf(stop.at) })),
        vehicles: problem.vehicles.map((vehicle) => ({ ...vehicle, start: placeOf(0) })),
      };
      const plan = await planner.tour(onMap);
      const matrices = Object.fromEntries(
        Object.keys(FACTORS).map((name) => [name, tableOf(costsFor(name))]),
      );
      const gap = compareScores(
        checkPlan({ ...problem, matrices }, plan),
        bruteForce({ ...problem, matrices }).best,
      );
      expect(gap, `seed ${seed}`).toBeGreaterThanOrEqual(0);
      if (gap > 0) worse++;
      for (const { legs, distance } of plan.rounds)
        expect(legs.reduce((sum, { cost }) => sum + cost, 0)).toBeCloseTo(distance);
      expect(await planner.evaluate(onMap, plan.rounds)).toMatchObject({ cost: plan.cost, violations: [] });
      const again = await planner.tour(onMap, { initial: plan, now: 6, iterations: 20 });
      expect(again.violations).toEqual([]);
      checkPlan({ ...problem, matrices }, again);
      await planner.close();
    }
    if (SCALE > 1) console.log({ kind, count, worse });
    expect(worse).toBeLessThanOrEqual(count / 100);
  },
);

const town = await parseMap(
  toXml({
    nodes: times(4, (index) => ({ id: index + 1, lon: 0.01 * index, lat: 0 })),
    ways: [
      { id: 1, refs: [1, 2], tags: { highway: 'residential', name: 'High Street' } },
      { id: 2, refs: [2, 3], tags: { highway: 'residential', name: 'Mill Lane', maxweight: '6' } },
      { id: 3, refs: [3, 4], tags: { highway: 'cycleway', name: 'Towpath' } },
    ],
  }),
);
const start = [0, 0];

test('a stop is served by the vehicle that may go there, and its street is named', async () => {
  const planner = await plannerFor(town);
  const stops = [{ at: [0.005, 0] }, { at: [0.018, 0] }];
  const truck = { id: 'truck', start, profile: 'truck', weight: 7.5 };
  const alone = await planner.tour({ stops, vehicles: [truck] });
  expect(alone.unassigned).toMatchObject([{ id: 1, reason: 'unreachable' }]);
  const bike = { id: 'bike', start, profile: 'bike', maxStops: 1 };
  const { rounds } = await planner.tour({ stops, vehicles: [truck, bike] });
  expect(Object.fromEntries(rounds.map(({ vehicle, stops }) => [vehicle, stops[0].street]))).toEqual({
    truck: 'High Street',
    bike: 'Mill Lane',
  });
});

test('where costs are times, a slower vehicle pays for its own, also when planning again', async () => {
  const planner = await plannerFor(town);
  const problemAt = (speedFactor) => ({ stops: [{ at: [0.005, 0] }], vehicles: [{ start, speedFactor }] });
  const [usual] = (await planner.tour(problemAt(1))).rounds;
  const initial = await planner.tour(problemAt(0.8));
  for (const { rounds } of [initial, await planner.tour(problemAt(0.8), { initial, now: 1e4 })]) {
    const [{ cost, duration, distance, legs }] = rounds;
    for (const time of [cost, duration, legs[0].cost + legs[1].cost])
      expect(time).toBeCloseTo(1.25 * usual.cost);
    expect(distance).toBeCloseTo(usual.distance);
  }
});

test.each([
  [{ vehicles: [{ start, height: 3 }] }, /vehicles\[0\]: height needs/],
  [{ vehicles: [{ start, profile: 'bike' }] }, /bike/],
  [{ vehicles: [{ start, speedFactor: 0 }] }, /speedFactor/],
  [{ depot: start, kerbside: true }, /kerbside needs/],
])('%j is refused by name where nothing heeds it', async (fields, message) => {
  for (const map of [null, grid({ rows: ['..'] })])
    await expect((await plannerFor(map)).tour({ stops: [{ at: [1, 0] }], ...fields })).rejects.toThrow(
      message,
    );
});
