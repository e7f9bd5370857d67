import { afterAll, expect, test } from 'vitest';
import { createPlanner } from 'wayfleet';

const planner = await createPlanner(null, { workers: 0 });
afterAll(() => planner.close());

const scattered = (count) =>
  Array.from({ length: count }, (_, index) => [(index * 37) % 101, (index * index * 13) % 89]);
const apart = (from, to) => Math.hypot(from[0] - to[0], from[1] - to[1]);
const lengthOf = (points) => points.slice(1).reduce((sum, to, leg) => sum + apart(points[leg], to), 0);

test.each([1, 5, 12, 40, 150])(
  'with no start, %d stops cost only the legs after the first',
  async (count) => {
    const points = scattered(count + 1);
    const matrix = points.map((from) => points.map((to) => apart(from, to)));
    for (const isMatrix of [false, true])
      for (const hasEnd of [false, true])
        for (const fleet of [{}, { count: 3, capacity: Math.ceil(count / 2), shift: [0, 1e6] }])
          for (const limits of [{ iterations: 50 }, { timeLimitMs: 1 }]) {
            const at = (place) => (isMatrix ? place : points[place]);
            const plan = await planner.tour(
              {
                ...(isMatrix && { matrix }),
                vehicles: [{ start: null, end: hasEnd ? at(count) : null, ...fleet }],
                stops: points.slice(1).map((_, place) => ({ at: at(place), demand: 1 })),
              },
              limits,
            );
            expect(plan.unassigned).toEqual([]);
            const lines = plan.rounds.map(({ stops }) => [
              ...stops.map(({ id }) => points[id]),
              ...(hasEnd ? [points[count]] : []),
            ]);
            expect(plan.cost).toBeCloseTo(lines.reduce((sum, line) => sum + lengthOf(line), 0));
          }
  },
);

test.each([6, 40])('with no start, %d stops on a line are served from the far end', async (count) => {
  const stops = Array.from({ length: count }, (_, index) => ({ at: [1 + ((index * 7) % count), 0] }));
  const problem = { vehicles: [{ start: null, end: [0, 0] }], stops };
  const plan = await planner.tour(problem);
  expect(plan.cost).toBeCloseTo(count);
  expect((await planner.tour(problem, { initial: plan, now: 2.5 })).cost).toBeCloseTo(count);
});

test.each([6, 60])(
  'the time at the wheel is limited and priced, and service is not: %d stops',
  async (count) => {
    const points = scattered(count + 1);
    const van = {
      start: points[0],
      count: Infinity,
      speedFactor: 2,
      costPerDistance: 0,
      costPerTravelTime: 3,
    };
    const stops = points.slice(1).map((at) => ({ at, service: 500 }));
    const problem = { vehicles: [{ ...van, maxTravelTime: 110 }], stops };
    for (const limits of [{ iterations: 200 }, { timeLimitMs: 1 }]) {
      const { rounds, unassigned } = await planner.tour(problem, limits);
      for (const round of rounds) {
        const time = lengthOf([points[0], ...round.stops.map(({ id }) => stops[id].at), points[0]]) / 2;
        expect(time).toBeLessThanOrEqual(110);
        expect(round.cost).toBeCloseTo(3 * time);
      }
      const tooFar = [...stops.keys()].filter((id) => apart(points[0], stops[id].at) > 110);
      expect(unassigned).toEqual(tooFar.map((id) => ({ id, reason: 'limit' })));
    }
    const { violations } = await planner.evaluate(problem, [
      { vehicle: 0, stops: stops.map((_, id) => ({ id })) },
    ]);
    expect(violations).toEqual([
      { rule: 'maxTravelTime', vehicle: 0, by: expect.closeTo(lengthOf([...points, points[0]]) / 2 - 110) },
    ]);
  },
);
