import { readFileSync } from 'node:fs';
import polyline from '@googlemaps/polyline-codec';
import { strFromU8, unzipSync } from 'fflate';
import { afterAll, describe, expect, test } from 'vitest';
import { createPlanner } from 'wayfleet';
import { formatPage, formatSheets, formatVroom, parseProblems, readMap } from 'wayfleet/formats';
import { DATA, ROOT, scratchFolder, wayfleet } from '../../support/harness.js';

const file = scratchFolder();
/** Four places on a line. */
const along = (step) => [0, 1, 2, 3].map((from) => [0, 1, 2, 3].map((to) => step * Math.abs(from - to)));
const matrices = { car: { durations: along(100), distances: along(2000) } };
const van = { id: 7, start_index: 0, end_index: 0 };
const job = { id: 1, location_index: 1 };
const input = (vehicle = {}, task = {}, rest = {}) => ({
  vehicles: [{ ...van, ...vehicle }],
  jobs: [{ ...job, ...task }],
  matrices,
  ...rest,
});
const answer = (json, ...flags) =>
  wayfleet(['tour', file('day.json', json), '--format', 'vroom', '--workers', '0', ...flags]).lines()[0];
const example = (name) => JSON.parse(readFileSync(`${DATA}/fleets/vroom/${name}.json`, 'utf8'));
const mapless = await createPlanner(null, { workers: 0 });
afterAll(() => mapless.close());
async function solve(json, planner = mapless) {
  const [entry] = await parseProblems(JSON.stringify(json));
  return JSON.parse(await formatVroom(await planner.tour(entry.problem), entry));
}

test.skipIf(!DATA)("VROOM's second example gives its published answer", () => {
  expect(answer(example('example_2'))).toEqual(example('example_2_sol'));
});

test('jobs, shipments and breaks come back in its terms, and its answer can be checked', () => {
  const day = input(
    {
      description: 'Ann',
      capacity: [5],
      time_window: [0, 9000],
      costs: { fixed: 50, per_hour: 7200 },
      breaks: [{ id: 9, service: 60, time_windows: [[130, 130]] }],
    },
    {},
    {
      jobs: [
        {
          ...job,
          description: 'mill',
          location: [2, 48],
          delivery: [2],
          setup: 10,
          service: 20,
          priority: 3,
          time_windows: [[100, 100]],
        },
        { id: 2, location_index: 0, skills: [4] },
      ],
      shipments: [
        {
          amount: [4],
          pickup: { id: 1, location_index: 3 },
          delivery: {
            id: 5,
            location_index: 2,
            time_windows: [
              [0, 1],
              [600, 700],
            ],
          },
        },
      ],
    },
  );
  const solved = answer(day);
  expect(solved).toMatchObject({
    code: 0,
    summary: {
      cost: 1250,
      routes: 1,
      unassigned: 1,
      delivery: [6],
      pickup: [4],
      setup: 10,
      service: 80,
      duration: 600,
      waiting_time: 110,
      distance: 12000,
    },
    unassigned: [{ id: 2, type: 'job', location_index: 0 }],
    routes: [
      {
        vehicle: 7,
        description: 'Ann',
        steps: [
          { type: 'start', arrival: 0, load: [2] },
          {
            type: 'job',
            id: 1,
            description: 'mill',
            location: [2, 48],
            arrival: 100,
            setup: 10,
            service: 20,
            load: [0],
          },
          { type: 'break', id: 9, arrival: 130, service: 60, duration: 100 },
          { type: 'pickup', id: 1, arrival: 390, load: [4], distance: 6000 },
          { type: 'delivery', id: 5, arrival: 490, waiting_time: 110, load: [0] },
          { type: 'end', arrival: 800, duration: 600 },
        ],
      },
    ],
  });
  const plan = file('plan.json', solved);
  expect(answer(day, '--check', plan)).toEqual(solved);
  day.shipments[0].delivery.time_windows = [[0, 450]];
  const [{ steps, violations }] = answer(day, '--check', plan).routes;
  const delay = [{ cause: 'delay', duration: 40 }];
  expect([violations, steps[3].violations, steps[4].violations]).toEqual([delay, [], delay]);
});

test('planning again goes by the times in its earlier answer', () => {
  const steps = [
    { type: 'start', arrival: 500 },
    { type: 'job', id: 1, arrival: 600 },
  ];
  const plan = file('earlier.json', { routes: [{ vehicle: 7, steps }] });
  expect(answer(input(), '--initial', plan, '--now', '550').routes[0].steps.slice(0, 2)).toMatchObject(steps);
});

test.each([
  [{ costs: { per_hour: 0, per_km: 10 } }, 40],
  [{ costs: { per_km: 10 } }, 240],
  [{ speed_factor: 2 }, 100],
  [{ start_index: undefined }, 100],
  [{ end_index: undefined }, 100],
  [{ max_travel_time: 199 }, 0],
  [{ max_distance: 3999 }, 0],
  [{ max_distance: 4000, max_travel_time: 200 }, 200],
  [{ costs: { per_hour: 0, per_km: 10 }, max_distance: 3999 }, 0],
])('a vehicle with %j costs %d', async (vehicle, cost) =>
  expect((await solve(input(vehicle))).summary.cost).toBe(cost),
);

test('without matrices it needs a speed, and says so as VROOM would', () => {
  const day = { vehicles: [{ id: 1, start: [0, 0] }], jobs: [{ id: 1, location: [0.1, 0] }] };
  expect(answer(day)).toEqual({ code: 2, error: expect.stringContaining('needs --speed') });
  expect(answer(day, '--speed', '10m/s').summary).toMatchObject({ cost: 1112, duration: 1112 });
});

test('a setup is paid once at a place, and not at the start', async () => {
  const jobs = [1, 1, 0].map((location_index, id) => ({
    id,
    location_index,
    setup: 60,
    time_windows: [[0, id < 2 ? 999 : 0]],
  }));
  const { routes } = await solve(input({}, {}, { jobs }));
  expect(routes[0].steps.map(({ setup }) => setup)).toEqual([0, 0, 60, 0, 0]);
  expect(routes[0].steps.at(-1).arrival).toBe(260);
});

test('each vehicle has its own profile, speed and prices', async () => {
  const { routes } = await solve({
    vehicles: [
      { ...van, skills: [1], speed_factor: 0.8, costs: { per_km: 10 } },
      { ...van, id: 8, skills: [2], profile: 'bike', costs: { per_hour: 7200 } },
    ],
    jobs: [1, 2].map((id) => ({ ...job, id, skills: [id] })),
    matrices: { ...matrices, bike: { durations: along(300), distances: along(1500) } },
  });
  expect(routes.sort((first, second) => first.vehicle - second.vehicle)).toMatchObject([
    { duration: 250, distance: 4000, cost: 290 },
    { duration: 600, distance: 3000, cost: 1200 },
  ]);
});

test('a break with no window is taken within the shift', async () => {
  const day = (until) => input({ time_window: [0, until], breaks: [{ id: 3, service: 300 }] });
  const solved = await solve(day(500));
  expect(solved.routes[0].steps.slice(2)).toMatchObject([
    { type: 'break', id: 3, arrival: 100, service: 300 },
    { type: 'end', arrival: 500, duration: 200 },
  ]);
  expect(answer(day(500), '--check', file('rested.json', solved))).toEqual(solved);
  expect((await solve(day(499))).summary.unassigned).toBe(1);
});

test('keys of the user, an old amount and times by type are read as VROOM reads them', async () => {
  const task = { colour: 1, amount: [3], delivery: [1], service: 9, service_per_type: { van: 5 } };
  const { summary } = await solve(input({ capacity: [2], type: 'van' }, task));
  expect(summary).toMatchObject({ delivery: [1], service: 5, unassigned: 0 });
});

test('steps are where the search starts, and with the option c they are checked as they are', () => {
  const steps = [
    { type: 'start', service_at: 20 },
    { type: 'job', id: 1, service_after: 400 },
    { type: 'job', id: 3 },
    { type: 'job', id: 2 },
    { type: 'end' },
  ];
  const jobs = [1, 3, 2].map((location_index, index) => ({ id: index + 1, location_index, delivery: [1] }));
  const day = (vehicle, options) =>
    input(
      { steps, time_window: [50, 2000], ...vehicle },
      {},
      { jobs: jobs.with(0, { ...jobs[0], time_windows: [[0, 390]] }), options },
    );
  expect(answer(day({}, { t: 4, x: 5, l: 0.05 })).summary).toMatchObject({ cost: 600, violations: [] });
  const [route] = answer(day({ capacity: [1] }, { c: true })).routes;
  const [early, late, load] = [
    { cause: 'lead_time', duration: 30 },
    { cause: 'delay', duration: 10 },
    { cause: 'load' },
  ];
  expect(route.steps).toMatchObject([
    { arrival: 20, violations: [early, load] },
    { id: 1, arrival: 120, waiting_time: 280, violations: [late, load] },
    { id: 3, arrival: 500, violations: [] },
    { id: 2, arrival: 600 },
    { arrival: 900, duration: 600 },
  ]);
  expect(route.violations).toEqual([early, load, late]);
  steps[2].service_before = 450;
  expect(answer(day({}, { c: true })).error).toContain('job 3 cannot begin by 450');
});

test.skipIf(!DATA)("VROOM's third example is checked, with the fields of its published answer", () => {
  const published = example('example_3_sol');
  const found = answer({ ...example('example_3'), options: { c: true, g: true } }, '--speed', '45km/h');
  const shape = (value) => Object.keys(value).sort();
  const shapes = ({ summary, routes }) => [
    shape(summary),
    routes.map((route) => [shape(route), route.steps.map((step) => [shape(step), step.id, step.load])]),
  ];
  expect(shapes(found)).toEqual(shapes(published));
  expect(found.routes[0].steps.map(({ violations }) => violations).slice(0, 3)).toEqual(
    published.routes[0].steps.map(({ violations }) => violations).slice(0, 3),
  );
});

describe('on streets', async () => {
  const map = await readMap(`${ROOT}/scenarios/harbour.osm`);
  const streets = await createPlanner(map, { workers: 0 });
  afterAll(() => streets.close());
  const [depot, place] = [
    [3.01643, 55.00021],
    [3.00556, 55.01393],
  ];
  const day = (vehicle) => ({
    vehicles: [{ id: 1, start: depot, end: depot, ...vehicle }],
    jobs: [{ id: 1, location: place }],
    options: { g: true },
  });

  test.each([
    ['driving-car', 'car'],
    ['cycling-regular', 'bike'],
    ['foot', 'foot'],
  ])('a %s with no start has the time, length and line of the route home', async (name, profile) => {
    const home = await streets.route({ from: place, to: depot, profile });
    const [route] = (await solve(day({ profile: name, start: undefined, costs: { fixed: 3000 } }), streets))
      .routes;
    expect(route).toMatchObject({
      cost: Math.round(3000 + home.cost),
      duration: Math.round(home.cost),
      distance: Math.round(home.distance),
      steps: [{ type: 'job', arrival: 0, distance: 0 }, { type: 'end' }],
    });
    const [latitude, longitude] = polyline.decode(route.geometry).at(-1);
    expect([longitude, latitude]).toEqual(
      home.path
        .points()
        .at(-1)
        .map((part) => expect.closeTo(part, 4)),
    );
  });

  test('both limits bind', async () => {
    const { duration, distance } = (await solve(day({}), streets)).summary;
    const left = async (seconds, metres) =>
      (await solve(day({ max_travel_time: duration + seconds, max_distance: distance + metres }), streets))
        .summary.unassigned;
    expect([await left(1, 1), await left(-1, 1), await left(1, -1)]).toEqual([0, 1, 1]);
  });

  test("the drivers' sheets and the page are written from code", async () => {
    const [{ problem }] = await parseProblems(JSON.stringify(day({ start: undefined })));
    const plan = await streets.tour(problem);
    const parts = unzipSync(await formatSheets(plan, problem, { map, name: 'Monday' }));
    expect(
      Object.values(parts)
        .map((part) => strFromU8(part))
        .join(),
    ).toContain('Monday');
    const page = await formatPage(plan, problem, { map, name: 'Monday' });
    expect(page).toContain('<h1>Monday</h1>');
    expect(page).not.toContain('NaN');
  });
});

test.each([
  ['vehicles[0]: steps[0]: there is no job with the id 2', input({ steps: [{ type: 'job', id: 2 }] })],
  [
    'max_distance needs matrices: car: distances',
    input({ max_distance: 5 }, {}, { matrices: { car: { durations: along(1) } } }),
  ],
  ['per_task_hour is not', input({ costs: { per_task_hour: 5 } })],
  ['breaks[0]: max_load is not', input({ breaks: [{ id: 1, max_load: [1] }] })],
  [
    'jobs[0]: service_per_type is not',
    input({}, { service_per_type: { van: 1 } }, { vehicles: [van, { ...van, id: 8, type: 'van' }] }),
  ],
  ['jobs[0]: id: it is above', input({}, { id: 2 ** 53 })],
  ['location_index: expected a whole number from 0 to 3', input({}, { location_index: 4 })],
  ['options: g is not', input({}, {}, { options: { g: true } })],
  ['there is none for the profile "bike"', input({ profile: 'bike' })],
  ['another job has the id 1', input({}, {}, { jobs: [job, job] })],
])('it is refused by name: %s', (message, json) =>
  expect(parseProblems(JSON.stringify(json))).rejects.toThrow(message),
);
