import { expect, test } from 'vitest';
import { sharedPlanners } from '../support/harness.js';
import { checkPlan } from '../support/oracles/fleet-checker.js';
import { FEATURES, fleetProblem } from '../support/problems/fleet-problems.js';
import { seeded, times } from '../support/random.js';

const plannerFor = sharedPlanners();
const SCALE = Number(process.env.WAYFLEET_FLEET_SCALE ?? 1);
const vansOf = ({ rounds }) =>
  new Map(rounds.flatMap(({ vehicle, stops }) => stops.map(({ id }) => [id, vehicle])));
const idsOf = ({ rounds }) => rounds.map(({ stops }) => stops.map(({ id }) => id));
const line = (...places) => places.map((x) => ({ id: x, at: [x, 0], service: 10 }));

/** Throws unless what was begun or being driven to stays, and all else comes later. */
function expectKept(initial, plan, now) {
  const brief = ({ id, kind, arrival, departure }) => [id, kind, arrival.toFixed(6), departure.toFixed(6)];
  const begunIn = ({ rounds }) =>
    rounds
      .filter(({ departure }) => departure < now)
      .map(({ vehicle, departure, stops }) => {
        const begun = stops.filter((_, index) => (stops[index - 1]?.departure ?? departure) < now);
        return JSON.stringify([vehicle, departure.toFixed(6), begun.map(brief)]);
      })
      .sort();
  expect(begunIn(plan)).toEqual(begunIn(initial));
}

test.each(times(SCALE, (seed) => seed))(
  'one more order moves at most 5 of 150, and none that is begun (seed %i)',
  async (seed) => {
    const random = seeded(seed);
    const stops = times(151, (id) => ({
      id,
      at: [random.below(100), random.below(100)],
      // A vehicle that has left can take a new pickup, but has not loaded a new demand.
      [id < 150 ? 'demand' : 'pickup']: 1,
      service: 5,
    }));
    const problem = { vehicles: times(5, (id) => ({ id, start: [50, 50], capacity: 32 })), stops };
    const planner = await plannerFor(null);
    const initial = await planner.tour({ ...problem, stops: stops.slice(0, 150) }, { iterations: 2000 });
    for (const now of [undefined, 120]) {
      const plan = await planner.tour(problem, { initial, now });
      checkPlan(problem, plan);
      const vans = vansOf(plan);
      expect(vans.size).toBe(151);
      expect([...vansOf(initial)].filter(([id, van]) => vans.get(id) !== van).length).toBeLessThanOrEqual(5);
      if (now) expectKept(initial, plan, now);
    }
  },
);

test('with any features, begun visits stay and the new plan is valid', async () => {
  const planner = await plannerFor(null);
  for (let seed = 0; seed < 40 * SCALE; seed++) {
    const random = seeded(seed);
    const problem = fleetProblem(
      random,
      12,
      Object.keys(FEATURES).filter(() => random.below(4) === 0),
    );
    // A vehicle at the end of an open round would wait there for more work.
    for (const vehicle of problem.vehicles) vehicle.end ??= vehicle.start;
    const initial = await planner.tour(
      { ...problem, stops: problem.stops.slice(0, -2) },
      { iterations: 100 },
    );
    const now = 0.5 + random.below(15);
    const plan = await planner.tour(problem, { initial, now, iterations: 100 });
    expect(() => checkPlan(problem, plan), `seed ${seed}`).not.toThrow();
    expectKept(initial, plan, now);
  }
});

test('a stop changes vehicle only where that saves more than changeCost', async () => {
  const vehicles = [
    { id: 'west', start: [0, 0] },
    { id: 'east', start: [100, 0] },
  ];
  const initial = {
    rounds: [
      { vehicle: 'west', stops: [{ id: 90 }, { id: 'gone' }] },
      { vehicle: 'sold', stops: [] },
    ],
  };
  const planner = await plannerFor(null);
  const vanAt = async (changeCost) =>
    vansOf(await planner.tour({ vehicles, stops: line(90) }, { initial, changeCost })).get(90);
  expect([await vanAt(159), await vanAt(161), await vanAt(Infinity)]).toEqual(['east', 'west', 'west']);
});

test('visits keep their times when the stops before them are taken out of the problem', async () => {
  const planner = await plannerFor(null);
  const vehicles = [{ start: [0, 0], end: null }];
  const initial = await planner.tour({ vehicles, stops: line(10, 20, 30) });
  const plan = await planner.tour({ vehicles, stops: line(15, 20, 30) }, { initial, now: 25 });
  expect(idsOf(plan)).toEqual([[20, 15, 30]]);
  expect(plan.rounds[0].stops[0].departure).toBe(40);
});

test('nothing new begins before now, and a round that is done stays done', async () => {
  const planner = await plannerFor(null);
  const vehicles = [{ start: [0, 0], end: null }];
  const initial = await planner.tour({ vehicles, stops: line(10) });
  const stops = [...line(10), { id: 'late', at: [1, 0], window: [0, 40] }];
  const plan = await planner.tour({ vehicles, stops }, { initial, now: 50 });
  expect([plan.rounds, plan.unassigned]).toEqual([initial.rounds, [{ id: 'late', reason: 'window' }]]);
  expect((await planner.tour({ vehicles, stops: line(10) }, { now: 50 })).rounds[0].departure).toBe(50);
});
