import { afterAll, expect, onTestFinished, test } from 'vitest';
import { readMap } from 'wayfleet/formats';
import { createHandler } from 'wayfleet/server';
import { plannerFor, ROOT } from '../support/harness.js';

const map = await readMap(`${ROOT}/scenarios/harbour.osm`);
const onMap = await createHandler(map, { workers: 1 });
afterAll(onMap.close);

async function post(request, handler = onMap) {
  const response = await handler(
    new Request('http://localhost/', { method: 'POST', body: JSON.stringify(request) }),
  );
  return { status: response.status, ...(await response.json()) };
}

const [start, location] = [
  [3.00556, 55.01393],
  [3.01854, 55],
];
const ON_MAP = { vehicles: [{ id: 1, start }], jobs: [{ id: 7, location }] };
const WITH_MATRIX = {
  vehicles: [{ id: 1, start_index: 0 }],
  jobs: [1, 2].map((id) => ({ id, location_index: id })),
  matrices: {
    car: {
      durations: [
        [0, 10, 50],
        [10, 0, 20],
        [50, 20, 0],
      ],
    },
  },
};

test("a request with locations takes the map's times", async () => {
  const planner = await plannerFor(map, { workers: 0 });
  const { rounds } = await planner.tour({ vehicles: [{ start, end: null }], stops: [{ at: location }] });
  expect(await post(ON_MAP)).toMatchObject({
    status: 200,
    code: 0,
    routes: [{ duration: Math.round(rounds[0].duration), steps: [{ type: 'start' }, { id: 7 }] }],
  });
});

test('a request with matrices takes its own, even where there is a map', async () => {
  expect((await post(WITH_MATRIX)).summary.duration).toBe(30);
});

test("errors have VROOM's shape", async () => {
  const mapless = await createHandler(null, { workers: 0 });
  onTestFinished(mapless.close);
  const refusal = (words) => ({ status: 400, code: 2, error: expect.stringContaining(words) });
  expect(await post({ vehicles: [] })).toEqual(refusal('vehicles'));
  expect(await post(ON_MAP, mapless)).toEqual(refusal('no matrices'));
});

test('with the option c, the steps are checked and nothing is added', async () => {
  const [{ id }] = ON_MAP.jobs;
  const vehicles = [{ ...ON_MAP.vehicles[0], max_travel_time: 1, steps: [{ type: 'job', id }] }];
  const { routes } = await post({ ...ON_MAP, vehicles, options: { c: true } });
  expect(routes).toMatchObject([{ steps: [{}, { id }], violations: [{ cause: 'max_travel_time' }] }]);
});
