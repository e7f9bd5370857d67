import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { graph } from 'wayfleet';
import { parseSheets } from '../../dist/src/formats/tables/sources/workbook.js';
import { scratchFolder, sharedPlanners, wayfleet } from '../support/harness.js';
import { seeded, times } from '../support/random.js';

const plannerFor = sharedPlanners();
const file = scratchFolder();
const van = (id, fields = {}) => ({ id, start: [0, 0], ...fields });
const stop = (x, fields = {}) => ({ id: `x${x}`, at: [x, 0], service: 10, demand: 1, ...fields });
const brief = ({ rounds }) =>
  Object.fromEntries(
    rounds.map(({ vehicle, stops }) => [
      vehicle,
      stops.map(({ id, kind, arrival }) => `${kind && kind !== id ? `${kind} ` : ''}${id} ${arrival}`),
    ]),
  );

/** The red van reaches 10 at 10, 20 at 30 and 30 at 50, and is home at 90. */
async function morning(vehicles, stops = [stop(10), stop(20), stop(30)]) {
  const planner = await plannerFor(null);
  const problem = { vehicles, stops };
  const initial = await planner.evaluate(problem, [{ vehicle: 'red', stops }]);
  const again = (change, options) =>
    planner.tour({ ...problem, ...change }, { initial, iterations: 200, ...options });
  return { planner, problem, initial, again };
}

test('a new demand goes only to a vehicle that will still load it', async () => {
  const stops = [stop(10), stop(20), stop(30), stop(25)];
  const alone = await (await morning([van('red')])).again({ stops }, { now: 15 });
  expect(alone.unassigned).toEqual([{ id: 'x25', reason: 'no-vehicle' }]);
  const helped = await (await morning([van('red'), van('blue')])).again(
    { stops },
    { now: 15, changeCost: 0 },
  );
  expect(brief(helped)).toEqual({ red: ['x10 10', 'x20 30', 'x30 50'], blue: ['x25 40'] });
  const reloading = await (await morning([van('red', { reload: {} })])).again({ stops }, { now: 15 });
  expect(brief(reloading).red.slice(3)).toEqual(['reload 90', 'x25 115']);
});

test('a vehicle that is home goes out again, and one without a reload does not', async () => {
  const stops = [stop(10), stop(20), stop(30), stop(5)];
  const plan = await (await morning([van('red', { reload: { service: 4 } })])).again({ stops }, { now: 200 });
  expect(plan.rounds[0].stops.slice(3)).toMatchObject([
    { kind: 'reload', arrival: 90, wait: 110, departure: 204 },
    { id: 'x5', arrival: 209 },
  ]);
  expect([plan.cost, plan.violations]).toEqual([70, []]);
  expect((await (await morning([van('red')])).again({ stops }, { now: 200 })).unassigned).toHaveLength(1);
});

test("a driver's true times stay, and the goods that are late for it are delivered and reported", async () => {
  const stops = [
    stop(10, { window: [0, 25] }),
    stop(20, { window: [0, 100] }),
    stop(30, { window: [0, 60] }),
  ];
  const { initial, again } = await morning([van('red', { shift: [0, 100] })], stops);
  Object.assign(initial.rounds[0].stops[0], { arrival: 40, departure: 50 });
  const plan = await again({}, { now: 45 });
  expect(brief(plan).red[0]).toBe('x10 40');
  expect(plan.unassigned).toEqual([]);
  expect(plan.violations).toMatchObject([
    { rule: 'window', id: 'x10', by: 15 },
    { rule: 'window', id: 'x30' },
    { rule: 'shift', by: 20 },
  ]);
});

test('goods on board are put in another order where that keeps their windows', async () => {
  const { initial, again } = await morning([van('red')], [stop(10), stop(20), stop(30, { window: [0, 70] })]);
  Object.assign(initial.rounds[0].stops[0], { arrival: 40, departure: 50 });
  const plan = await again({}, { now: 45 });
  expect([brief(plan).red, plan.violations]).toEqual([['x10 40', 'x30 70', 'x20 90'], []]);
});

test('the goods of a cancelled order keep their room on board', async () => {
  const { planner, problem, again } = await morning([van('red', { capacity: 3 })]);
  const stops = [stop(10), stop(20), stop(40, { demand: 0, pickup: 3 })];
  const plan = await again({ stops }, { now: 5 });
  expect(plan.rounds[0].undelivered).toEqual([{ id: 'x30', amount: 1, trip: 0 }]);
  const later = await planner.tour({ ...problem, stops }, { initial: plan, now: 35 });
  for (const { unassigned } of [plan, later])
    expect(unassigned).toEqual([{ id: 'x40', reason: 'no-vehicle' }]);
});

test('the goods of a stopped vehicle are fetched from its last place, again if need be', async () => {
  const { planner, problem, again } = await morning([
    van('red'),
    van('blue'),
    van('green', { fixedCost: 9 }),
  ]);
  const plan = await again({}, { now: 25, stopped: ['red'] });
  expect(plan.rounds[0]).toMatchObject({ stopped: true, finish: 20, distance: 10 });
  const fetched = plan.rounds[1].stops;
  expect(fetched.slice(0, 2)).toMatchObject(times(2, () => ({ kind: 'pickup', from: 'red', arrival: 35 })));
  expect(
    fetched
      .slice(2)
      .map(({ id, kind }) => `${kind} ${id}`)
      .sort(),
  ).toEqual(['delivery x20', 'delivery x30']);
  expect((await planner.evaluate(problem, plan.rounds, { now: 25 })).violations).toEqual([]);
  const later = await planner.tour(problem, { initial: plan, now: 36, stopped: ['blue'], iterations: 200 });
  expect(later.rounds[2].stops[0]).toMatchObject({ kind: 'pickup', from: 'blue', arrival: 46 });
  expect([later.unassigned, later.violations]).toEqual([[], []]);
});

test('a road that has closed changes neither the times nor the legs of the past', async () => {
  const edges = [
    { id: 'short', from: 'depot', to: 'a', cost: 10 },
    { from: 'a', to: 'b', cost: 10 },
    { from: 'b', to: 'depot', cost: 100 },
  ];
  const planner = await plannerFor(graph({ edges }));
  const problem = {
    vehicles: [{ start: 'depot' }],
    stops: ['a', 'b'].map((at) => ({ id: at, at, service: 5 })),
  };
  const initial = await planner.evaluate(problem, [{ vehicle: 0, stops: problem.stops }]);
  planner.edit([{ block: 'short' }]);
  const [round] = (await planner.tour(problem, { initial, now: 27 })).rounds;
  expect(round.stops).toEqual(initial.rounds[0].stops);
  expect([round.legs.map(({ cost }) => cost), round.distance, round.finish]).toEqual([
    [10, 10, 100],
    120,
    130,
  ]);
});

test('new orders are served even when there is no time to search', async () => {
  const random = seeded(1);
  const order = (id, load) => ({ id, at: [random.below(100), random.below(100)], [load]: 1 });
  const vehicles = [{ start: [50, 50], capacity: 100, count: 18 }];
  const stops = times(1000, (id) => order(id, 'demand'));
  const planner = await plannerFor(null);
  const initial = await planner.tour({ vehicles, stops }, { iterations: 0 });
  for (const count of [100, 700]) {
    const more = [...stops, ...times(count, (index) => order(1000 + index, 'pickup'))];
    expect(
      (await planner.tour({ vehicles, stops: more }, { initial, now: 20, timeLimitMs: 0 })).unassigned,
    ).toEqual([]);
  }
});

test('a round that left after its break had closed is accepted without now too', async () => {
  const planner = await plannerFor(null);
  const problem = {
    vehicles: [van('red', { breaks: [{ duration: 5, window: [10, 20] }] })],
    stops: [stop(30)],
  };
  const plan = await planner.tour(problem, { now: 25 });
  for (const options of [{}, { now: 25 }])
    expect((await planner.evaluate(problem, plan.rounds, options)).violations).toEqual([]);
});

test('options that cannot be followed are refused', async () => {
  const { planner, problem, initial, again } = await morning([van('red'), van('blue', { count: 2 })]);
  await expect(planner.evaluate(problem, initial.rounds, { nwo: 5 })).rejects.toThrow('unknown field "nwo"');
  await expect(again({}, { stopped: ['red'] })).rejects.toThrow('stopped needs now');
  await expect(again({}, { now: 5, stopped: ['pink'] })).rejects.toThrow('no vehicle "pink"');
  await expect(again({}, { now: 5, stopped: ['blue'] })).rejects.toThrow('stands for 2 vehicles');
  await expect(again({ vehicles: [van('blue')] }, { now: 15 })).rejects.toThrow('list it in stopped');
});

test('the command tells of lateness and breakdowns in every output, and reads its table back', async () => {
  const timed = (x, closes) => stop(x, { at: [1000 * x, 0], service: 600, window: ['08:00', closes] });
  const vehicles = ['red', 'blue'].map((id) => van(id, { shift: ['08:00', '18:00'] }));
  const day = file('day.json', {
    speed: '60km/h',
    vehicles,
    stops: [timed(10, '08:15'), timed(20, '17:00'), timed(30, '17:00')],
  });
  const stops = [{ id: 'x10', arrival: '08:40', departure: '08:50' }, { id: 'x20' }, { id: 'x30' }];
  const run = (plan, ...flags) =>
    wayfleet(['tour', day, '--workers', '0', '--initial', plan, '--iterations', '100', ...flags]);
  const initial = file('morning.json', { rounds: [{ vehicle: 'red', departure: '08:00', stops }] });
  const flags = ['--now', '08:55', '--stopped', 'red'];
  const { stdout } = run(
    initial,
    ...flags,
    '--format',
    'text',
    '--sheets',
    file('day.xlsx'),
    '--html',
    file('day.html'),
  );
  const sheets = await parseSheets(readFileSync(file('day.xlsx')));
  for (const text of [stdout, readFileSync(file('day.html'), 'utf8'), sheets[1].rows.join()]) {
    expect(text).toContain('It misses the time window by 25 min.');
    expect(text).toContain('It has stopped.');
  }
  expect(sheets[2].rows.join()).toContain('Pick up x20 from red');
  const again = (format) =>
    run(
      file(`plan.${format}`, run(initial, ...flags, '--format', format).stdout),
      '--now',
      '09:10',
    ).lines()[0];
  expect(again('csv')).toEqual(again('ndjson'));
});
