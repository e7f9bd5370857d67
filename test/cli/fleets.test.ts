import { expect, test } from 'vitest';
import { grid } from 'wayfleet';
import { scratchFolder, wayfleet } from '../support/harness.js';

const file = scratchFolder();
const tour = (path, ...flags) => wayfleet(['tour', path, '--workers', '0', ...flags]);
const idsOf = ({ rounds }) => rounds.map(({ stops }) => stops.map(({ id }) => id));
const LINE = {
  depot: [0, 0],
  stops: [10, 20, -30].map((x, index) => ({ id: 'abc'[index], at: [x, 0], demand: 1 })),
};
const line = file('line.json', LINE);
const rich = file('rich.json', {
  vehicles: [
    {
      id: 'van',
      start: [0, 0],
      shift: [0, 99],
      capacity: 1,
      reload: { at: [0, 3] },
      breaks: [{ duration: 5, window: [4, 4] }],
    },
  ],
  stops: [
    { id: 'a', at: [4, 0], demand: 1, window: [4, 4] },
    { id: 'b', at: [4, 3], demand: 1, window: [0, 18] },
  ],
  shipments: [
    { id: 's', amount: 1, pickup: { at: [8, 3], window: [20, 30] }, delivery: { at: [8, 0] } },
    { id: 'huge', amount: 9, pickup: { at: [1, 1] }, delivery: { at: [2, 2] } },
  ],
});

test('every printer shows shipments, breaks and reloads, or says that it cannot', () => {
  const print = (format) => tour(rich, '--format', format);
  expect(print('text').stdout).toContain('a → (break) → (reload) → b → pickup s → delivery s');
  const kinds = print('csv')
    .stdout.trim()
    .split('\n')
    .map((row) => row.split(',')[9]);
  expect(kinds).toEqual(['kind', '', 'break', 'reload', '', 'pickup', 'delivery', '']);
  const [, ...points] = JSON.parse(print('geojson').stdout).features.map(({ geometry }) =>
    String(geometry.coordinates),
  );
  expect(points).toEqual(['4,0', '4,0', '0,3', '4,3', '8,3', '8,0', '1,1', '2,2']);
  const picture = tour(rich, '--svg', '-').stdout;
  for (const part of ['<title>pickup s</title>', '<title>delivery s</title>', '>break<', '4 stops'])
    expect(picture).toContain(part);
  expect(print('vroom').stderr).toContain('cannot list reloads');
});

test('flags set the fields of vehicles', () => {
  const plan = (...flags) => tour(line, ...flags).lines()[0];
  expect(
    plan(
      '--capacity',
      '1',
      '--reload',
      '2',
      '--fixed-cost',
      '7',
      '--cost-per-time',
      '1',
      '--cost-per-distance',
      '2',
    ).cost,
  ).toBe(7 + 124 + 240);
  expect(idsOf(plan('--vehicles', '3', '--max-stops', '1'))).toHaveLength(3);
  expect(
    Math.max(
      ...plan('--vehicles', '2', '--fixed-cost', '9', '--balance').rounds.map(({ duration }) => duration),
    ),
  ).toBe(60);
  const [{ stops }] = plan('--speed', '0.01', '--shift', '08:00-17:00', '--break', '30min@9-10').rounds;
  const rest = stops.find(({ kind }) => kind === 'break');
  expect(rest.departure - rest.arrival - rest.wait).toBe(1800);
  expect(tour(line, '--shift', '08:00-17:00', '--break', '30@9-10').stderr).toContain('give 30 a unit');
});

test('--check names the rules that a plan breaks', () => {
  const plan = file('plan.json', tour(line).stdout);
  expect(tour(line, '--check', plan).lines()).toMatchObject([{ cost: 100, violations: [] }]);
  const checked = tour(line, '--check', plan, '--max-distance', '90', '--format', 'text');
  expect(checked.stdout).toContain('breaks the rule maxDistance by 10');
  expect([checked.status, checked.stderr]).toEqual([0, expect.stringContaining('1 violation')]);
  expect(tour(line, line, '--check', plan).stderr).toContain('there are 1 for 2');
});

test('a .sol file keeps which vehicle drives which route', () => {
  const problem = file(
    'unlike.vrp',
    'TYPE: HFVRP\nDIMENSION: 2\nVEHICLES: 3\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n1 0 0\n2 3 4\nDEMAND_SECTION\n1 0\n2 5\nCAPACITY_SECTION\n1 1\n2 1\n3 5\n',
  );
  const solution = tour(problem, '--format', 'sol').stdout;
  expect(solution).toBe('Route #1:\nRoute #2:\nRoute #3: 1\nCost 10\n');
  expect(tour(problem, '--check', file('wrong.sol', 'Route #2: 1\n')).lines()[0].violations).toMatchObject([
    { rule: 'capacity', by: 4 },
  ]);
  const pairs = file('pairs.txt', '2 10 1\n0 0 0 0 0 100 0 0 0\n1 3 4 -7 20 50 2 2 0\n2 3 0 7 0 30 1 0 1\n');
  expect(tour(pairs, '--format', 'sol').stdout).toBe('Route #1: 2 1\nCost 1012\n');
});

test('--initial keeps what is begun by --now', () => {
  const earlier = file('earlier.json', [{ vehicle: 0, stops: [{ id: 'a' }, { id: 'c' }] }]);
  const again = (...flags) => idsOf(tour(line, '--initial', earlier, '--now', '15', ...flags).lines()[0]);
  // The vehicle has left without the demand of b.
  expect([again(), again('--reload', '0')]).toMatchObject([[['a', 'c']], [['a', 'c', 'reload', 'b']]]);
  expect(tour(line, '--now', '10:30').stderr).toContain('--now needs --initial');
});

test('on a map in metres, shipments, reloads and reach are in metres', () => {
  const map = file('hall.json', grid({ rows: ['..........'], cellSize: 0.5, units: 'metres' }));
  const at = (cell) => [0.25 + cell / 2, 0.25];
  const day = file('hall-day.json', {
    vehicles: [{ start: at(0), end: null, capacity: 1, reload: { at: at(2) } }],
    stops: [1, 3].map((cell) => ({ at: at(cell), demand: 1 })),
    shipments: [{ id: 's', pickup: { at: at(5) }, delivery: { at: at(9), within: 1 } }],
  });
  const [plan] = tour(day, '--map', map).lines();
  expect([plan.cost, plan.rounds[0].legs.at(-1).points.at(-1)]).toEqual([3.5, at(7)]);
});
