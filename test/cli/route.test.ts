import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, test } from 'vitest';
import { COMMAND, scratchFolder, wayfleet } from '../support/harness.js';

const file = scratchFolder();
const map = file('map.json', { kind: 'grid', rows: ['..#.', '..#.'] });
const HEADER = 'id,from_x,from_y,to_x,to_y,best\n';

test('routes are printed in order, with a summary of statuses and best costs', () => {
  const result = wayfleet(['route', map, '-'], {
    input: `${HEADER}007,0,0,1,1,1.41\nb,0,0,3,0,\nc,0,0,1,0,2\n`,
  });
  expect(result.status).toBe(0);
  expect(result.lines()).toEqual([
    {
      index: 0,
      id: '007',
      status: 'found',
      cost: Math.SQRT2,
      exact: true,
      points: [
        [0, 0],
        [1, 1],
      ],
    },
    { index: 1, id: 'b', status: 'unreachable' },
    {
      index: 2,
      id: 'c',
      status: 'found',
      cost: 1,
      exact: true,
      points: [
        [0, 0],
        [1, 0],
      ],
    },
  ]);
  expect(result.stderr).toMatch(
    /^3 routes in .* routes a second: 2 found, 1 unreachable\n2 of 3 match the best cost\n$/,
  );
});

test('flags give one trip and the rules of the grid', () => {
  const words = ['route', map, '--from', '0,0', '--to', '1,1', '--moves', '4', '--algorithm', 'dfs'];
  expect(wayfleet(words).lines()).toMatchObject([{ cost: 2, exact: false }]);
});

test('the paths do not depend on the number of workers', () => {
  const words = ['route', 'scenarios/terrain.json', 'scenarios/terrain.trips.csv', '--workers'];
  const one = wayfleet([...words, '1']);
  expect(one.lines()).toHaveLength(200);
  expect(wayfleet([...words, '3']).stdout).toBe(one.stdout);
});

test('ids stay text in CSV and on a terminal', () => {
  const input = `${HEADER}=1+1,0,0,1,0,\n\u001b[2J,0,0,1,0,\n`;
  expect(wayfleet(['route', map, '-', '--format', 'csv'], { input }).stdout).toContain(
    `0,"'=1+1",found,1,true`,
  );
  expect(wayfleet(['route', map, '-', '--format', 'text'], { input }).stdout).toContain('\\u001b[2J');
});

test.each([
  [[map, file('half.csv', `${HEADER}a,0,0,1,1,\n\nb,0,half,1,1,`)], /half.csv: line 4: .*half/],
  [[map, file('typo.json', [{ from: [0, 0], too: [1, 1] }])], /typo.json: trip 0: unknown field "too"/],
  [
    [file('zero.json', { kind: 'grid', costs: [[0]] }), '--from', '0,0', '--to', '0,0'],
    /zero.json: .*cell \[0, 0\]/,
  ],
  [[map, '--from', '0,0'], /--from and --to/],
  [[map, '--form', '0,0'], /unknown option '--form'/],
  [[map, '--from', '0,0', '--to', '1,1', '--workers', '999'], /workers: expected/],
])('bad input %# gets one message and exit status 2', (words, message) => {
  const { status, stderr } = wayfleet(['route', ...words]);
  expect(status).toBe(2);
  expect(stderr).toMatch(message);
  expect(stderr.trim().split('\n')).toHaveLength(1);
});

test('it answers before its input ends, and stops quietly when its reader leaves', async () => {
  const child = spawn(process.execPath, [COMMAND, 'route', map, '-']);
  const line = '{"from":[0,0],"to":[1,0]}\n';
  let messages = '';
  child.stderr.on('data', (text) => (messages += text));
  child.stdin.on('error', () => {}).write(line);
  expect(JSON.parse((await once(child.stdout, 'data'))[0]).cost).toBe(1);
  child.stdout.destroy();
  child.stdin.write(line.repeat(50_000));
  expect((await once(child, 'close'))[0]).toBe(0);
  expect(messages).toBe('');
});

test('an index that does not fit is named, once', () => {
  const notesAt = (limit) =>
    wayfleet([
      'route',
      'scenarios/terrain.json',
      'scenarios/terrain.trips.csv',
      '--memory-limit',
      limit,
    ]).stderr.match(/The index "\w+" does not fit/g);
  expect(notesAt('1')).toEqual(['The index "landmarks" does not fit']);
  expect(notesAt('100')).toBeNull();
});
