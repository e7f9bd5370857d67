import { expect, test } from 'vitest';
import { graph, grid, plane } from 'wayfleet';
import { collect, sharedPlanners } from '../support/harness.js';
import { checkPlan } from '../support/oracles/fleet-checker.js';
import { GridOracle } from '../support/oracles/grid-oracle.js';
import { times } from '../support/random.js';

const plannerFor = sharedPlanners();
const ROWS = ['.........', '.#######.', '.........', '.#######.', '.........'];
const description = {
  costs: ROWS.map((row) => [...row].map((cell) => (cell === '#' ? Infinity : 1))),
  moves: 4,
};
const oracle = new GridOracle(description);
const distance = (from, to) => oracle.costsFrom(from).get(`${to}`) ?? Infinity;

/** Where the legs end. Throws unless each begins where the last ended, and they add up. */
function endsOf({ legs, distance: total }, start) {
  const ends = legs.map(({ path }) => path.points().at(-1));
  expect(legs.map(({ path }) => path.points()[0])).toEqual([start, ...ends.slice(0, -1)]);
  expect(legs.reduce((sum, { cost }) => sum + cost, 0)).toBeCloseTo(total);
  return ends;
}

test.each([
  [5, 0],
  [8, 0],
  [8, 3],
])(
  'a price for length finds the shortest round, not the quickest: %i stops, %i shipments',
  async (size, pairs) => {
    // No detour is as cheap as an edge, so each leg is one edge.
    const lengthOf = (from, to) => 1 + ((37 * from + 61 * to * to + 17 * from * to) % 97);
    const nodes = times(size + 1, (id) => ({ id }));
    const edges = nodes.flatMap(({ id: from }) =>
      times(size, (step) => (from + step + 1) % (size + 1)).map((to) => ({
        from,
        to,
        directed: true,
        cost: 199 - lengthOf(from, to),
        length: lengthOf(from, to),
      })),
    );
    const shortest = (from, left) =>
      left.length === 0
        ? lengthOf(from, 0)
        : Math.min(
            ...left
              .filter((to) => !(to <= 2 * pairs && to % 2 === 0 && left.includes(to - 1)))
              .map(
                (to) =>
                  lengthOf(from, to) +
                  shortest(
                    to,
                    left.filter((other) => other !== to),
                  ),
              ),
          );
    const places = times(size, (index) => index + 1);
    const plan = await (await plannerFor(graph({ nodes, edges }))).tour(
      {
        vehicles: [{ start: 0, costPerDistance: 0, costPerLength: 2 }],
        stops: places.slice(2 * pairs).map((at) => ({ id: `s${at}`, at })),
        shipments: times(pairs, (id) => ({ id, pickup: { at: 2 * id + 1 }, delivery: { at: 2 * id + 2 } })),
      },
      { iterations: 2000 },
    );
    expect(plan.cost).toBe(2 * shortest(0, places));
  },
);

test('on a map and in a batch, every visit has its leg', async () => {
  const start = [0, 0];
  const problem = {
    vehicles: [{ start, capacity: 2, reload: { at: [0, 4] }, breaks: [{ duration: 3, window: [4, 6] }] }],
    stops: [
      { id: 'a', at: [8, 0], demand: 2 },
      { id: 'b', at: [8, 4], demand: 2 },
    ],
    shipments: [{ id: 's', amount: 1, pickup: { at: [4, 2] }, delivery: { at: [0, 2] } }],
  };
  const planner = await plannerFor(grid(description));
  const [{ index, ...plan }] = await collect(planner.tours([problem]));
  checkPlan(problem, plan, distance);
  const places = { a: [8, 0], b: [8, 4], pickup: [4, 2], delivery: [0, 2], reload: [0, 4] };
  const [round] = plan.rounds;
  const ends = endsOf(round, start);
  expect(round.stops).toHaveLength(6);
  expect(ends).toEqual([
    ...round.stops.map(({ id, kind = id }, leg) => places[kind] ?? ends[leg - 1] ?? start),
    start,
  ]);
  expect(await planner.evaluate(problem, plan.rounds)).toMatchObject({ cost: plan.cost, violations: [] });
});

test('the shortcut for small rounds steps aside for what it does not know', async () => {
  const planner = await plannerFor(grid(description));
  const stops = [{ at: [2, 0] }, { at: [8, 4] }];
  for (const fields of [
    { vehicles: [{ start: [0, 0], maxStops: 1 }], stops },
    { vehicles: [{ start: [0, 0], maxDistance: 9 }], stops },
    { depot: [0, 0], stops: [stops[0], { ...stops[1], prize: 1 }] },
    { depot: [0, 0], stops: [stops[0], { ...stops[1], skills: ['lift'] }] },
  ])
    expect((await planner.tour(fields)).unassigned).toMatchObject([{ id: 1 }]);
  expect(
    (await planner.tour({ vehicles: [{ start: [0, 0], fixedCost: 5, costPerDistance: 2 }], stops })).cost,
  ).toBe(53);
});

test('racks are served from the aisle that suits the round', async () => {
  const planner = await plannerFor(grid(description));
  const racks = [
    [6, 1],
    [5, 1],
    [4, 3],
  ].map((at) => ({ at, within: 1 }));
  const problem = {
    vehicles: [{ start: [0, 0], end: [8, 2] }],
    stops: [...racks, { at: [1, 2] }, { at: [4, 1], within: 0.5 }],
  };
  const plan = await planner.tour(problem);
  expect(plan).toMatchObject({ exact: false, unassigned: [{ id: 4, reason: 'unreachable' }] });
  const ends = endsOf(plan.rounds[0], [0, 0]);
  for (const [leg, { id }] of plan.rounds[0].stops.entries()) {
    const { at, within = 0 } = problem.stops[id];
    expect(Math.hypot(at[0] - ends[leg][0], at[1] - ends[leg][1])).toBeLessThanOrEqual(within);
  }
  expect(plan.cost).toBe(10);
  expect((await planner.evaluate(problem, plan.rounds)).cost).toBe(plan.cost);
});

test('within works on a graph, and a plane refuses it', async () => {
  const nodes = times(5, (id) => ({ id, at: [10 * id, 0] }));
  const street = graph({ nodes, edges: times(4, (from) => ({ from, to: from + 1 })) });
  const problem = { depot: [0, 0], stops: [{ at: [40, 0], within: 20 }] };
  expect((await (await plannerFor(street)).tour(problem)).cost).toBe(40);
  await expect((await plannerFor(plane({}))).tour(problem)).rejects.toThrow(
    'stops[0]: within does not apply',
  );
});

test('where lengths do not bear on the plan, its rounds still have their distances', async () => {
  // On a line there is one way between two nodes, and its length is the difference of their marks.
  const markOf = (node) => node * (node + 3);
  const nodes = times(31, (id) => ({ id }));
  const edges = times(30, (from) => ({
    from,
    to: from + 1,
    cost: 1,
    length: markOf(from + 1) - markOf(from),
  }));
  const planner = await plannerFor(graph({ nodes, edges }));
  const problem = {
    vehicles: [{ start: 0, end: 0, count: 3, capacity: 12, breaks: [{ duration: 2, window: [5, 9] }] }],
    stops: times(30, (index) => ({ id: index + 1, at: index + 1, demand: 1 })),
  };
  const limits = { iterations: 200 };
  const heard = [];
  const plan = await planner.tour(problem, limits);
  const watched = await planner.tour(problem, { ...limits, onProgress: (better) => heard.push(better) });
  const others = [
    await planner.evaluate(problem, plan.rounds),
    await planner.tour(problem, { ...limits, initial: plan, now: 12 }),
  ];
  expect(watched.rounds.map(({ stops }) => stops)).toEqual(plan.rounds.map(({ stops }) => stops));
  expect(heard.length).toBeGreaterThan(0);
  for (const { stops, distance } of [plan, watched, ...heard, ...others].flatMap(({ rounds }) => rounds)) {
    const marks = [0, ...stops.flatMap(({ id, kind }) => (kind ? [] : markOf(id))), 0];
    expect(distance).toBe(marks.slice(1).reduce((sum, mark, leg) => sum + Math.abs(mark - marks[leg]), 0));
  }
});
