import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { fileAt } from '../../dist/src/formats/files.js';
import { instanceIn } from '../../dist/src/formats/traffic/instance.js';
import { COMMAND, scratchFolder, wayfleet } from '../support/harness.js';
import { gridWorld } from '../support/oracles/moves-oracle.js';
import { TrafficChecker } from '../support/oracles/traffic.js';

const file = scratchFolder();
const ROWS = ['E.....S', '.@@.T@.', '.......', '.@@.@@.', '.......'];
const STARTS = [0, 6, 28, 34, 17];
const TASKS = [34, 28, 6, 0, 3, 3, 14, 20, 31, 17, 17];
const listOf = (cells) => `${[cells.length, ...cells].join('\n')}\n`;
const floor = file('floor.map', `type octile\nheight 5\nwidth 7\nmap\n${ROWS.join('\n')}\n`);
file('robots.agents', `# starts\r\n${listOf(STARTS).replaceAll('\n', '\r\n')}\r\n`);
file('jobs.tasks', listOf(TASKS));
const instance = (fields = {}) =>
  file('instance.json', {
    mapFile: 'floor.map',
    agentFile: 'robots.agents',
    taskFile: 'jobs.tasks',
    teamSize: 4,
    taskAssignmentStrategy: 'roundrobin',
    ...fields,
  });
const traffic = (path, ...flags) => wayfleet(['traffic', path, '--steps', '61', '--workers', '0', ...flags]);
const outputAt = (name) => JSON.parse(readFileSync(file(name), 'utf8'));

/** Plays the competition's output under the checker, and holds its events to what happens. */
function replay(output, dwell = 0) {
  const COMPASS = ['east', 'south', 'west', 'north'];
  const poses = output.start.map(([y, x, facing]) => ({ x, y, facing: 'ESWN'.indexOf(facing) }));
  const ids = [...poses.keys()];
  const checker = new TrafficChecker(
    gridWorld((x, y) => /[.ES]/.test(ROWS[y]?.[x] ?? ''), 4),
    poses.map(({ x, y, facing }, id) => ({ id, at: [x, y], heading: COMPASS[facing] })),
  );
  const eventsOf = (id, kind) => output.events[id].filter((event) => event[2] === kind);
  const goals = ids.map((id) => eventsOf(id, 'assigned').map(([task]) => output.tasks[task]));
  for (const id of ids)
    checker.send(
      id,
      goals[id].map(([, y, x]) => ({ to: [x, y], dwell })),
    );
  let waits = 0;
  for (let step = 1; step <= output.makespan; step++) {
    const arrived = ids.filter((id) => eventsOf(id, 'finished').some(([, time]) => time === step));
    const idle = [];
    for (const [id, pose] of poses.entries()) {
      const action = output.actualPaths[id].split(',')[step - 1];
      pose.facing = (pose.facing + { F: 0, W: 0, R: 1, C: 3 }[action]) % 4;
      if (action === 'F')
        [pose.x, pose.y] = [pose.x + [1, 0, -1, 0][pose.facing], pose.y + [0, 1, 0, -1][pose.facing]];
      const { goals: left, dwellLeft } = checker.robots.get(id);
      if (left.length === +arrived.includes(id) && dwellLeft === 0) idle.push(id);
      if (action === 'W' && left.length > 0 && dwellLeft === 0 && !arrived.includes(id)) waits++;
    }
    const [places, headings] = [poses.map(({ x, y }) => [x, y]), poses.map(({ facing }) => COMPASS[facing])];
    checker.step({ ids, places, headings, arrived, idle });
  }
  return { errands: checker.errands, waits, cells: goals.map((some) => some.map(([, y, x]) => 7 * y + x)) };
}

test.each([
  [1, 0],
  [3, 2],
])('an instance that reveals %i tasks runs legally with a dwell of %i', (numTasksReveal, dwell) => {
  const flags = ['--dwell', `${dwell}`, '-o', file('run.json'), '--svg', file('waits.svg')];
  const [figures] = traffic(instance({ numTasksReveal }), ...flags).lines();
  const output = outputAt('run.json');
  const { errands, waits, cells } = replay(output, dwell);
  expect(errands).toBeGreaterThan(8);
  expect(figures).toMatchObject({ robots: 4, steps: 61, errands, unreachable: 0 });
  expect(figures.errandsPerStep).toBeCloseTo(errands / 61, 4);
  expect(figures.waiting).toBeCloseTo(waits / (4 * 61), 4);
  expect(output).toMatchObject({
    actionModel: 'MAPF_T',
    teamSize: 4,
    numTaskFinished: errands,
    sumOfCost: 4 * 61,
  });
  expect(output.start.map(String)).toEqual(['0,0,E', '0,6,E', '4,0,E', '4,6,E']);
  expect(output.plannerPaths).toEqual(output.actualPaths);
  expect(output.plannerTimes).toHaveLength(61);
  expect(output.tasks.map(([id]) => id)).toEqual([...Array(errands + 4 * numTasksReveal).keys()]);
  expect(cells).toEqual(
    cells.map((own, id) => own.map((_, round) => TASKS[(4 * round + id) % TASKS.length])),
  );
  expect(readFileSync(file('waits.svg'), 'utf8')).toMatch(
    waits > 0 ? /steps? of waiting/ : /no robot waited/,
  );
});

test.each(['greedy', 'roundrobin_fixed'])('%s deals each task once, and then the run ends', (strategy) => {
  const flags = ['--robots', '2', '--steps', '500', '-o', file('run.json.gz')];
  const [figures] = traffic(instance({ taskAssignmentStrategy: strategy }), ...flags).lines();
  const output = JSON.parse(gunzipSync(readFileSync(file('run.json.gz'))).toString());
  const { errands, cells } = replay(output);
  expect([figures.errands, errands]).toEqual([TASKS.length, TASKS.length]);
  expect(figures.steps).toBeLessThan(500);
  if (strategy === 'greedy') expect(output.tasks.map(([, y, x]) => 7 * y + x)).toEqual(TASKS);
  else expect(cells).toEqual([0, 1].map((id) => TASKS.filter((_, task) => task % 2 === id)));
});

test('random errands follow the seed', () => {
  const flags = ['--robots', '4', '--moves', '4', '--headings', '--iterations', '20', '-o', '-'];
  const runs = ['1', '1', '2'].map((seed) => JSON.parse(traffic(floor, ...flags, '--seed', seed).stdout));
  expect(replay(runs[0]).errands).toBeGreaterThan(8);
  expect(runs[1].actualPaths).toEqual(runs[0].actualPaths);
  expect(runs[2].tasks).not.toEqual(runs[0].tasks);
});

test('random errands keep off islands and one-way traps', () => {
  const edges = ['ab', 'bc', 'cd', 'da', 'dt', 'xy', 'yx'].map(([from, to]) => ({ from, to }));
  const ring = file('ring.json', { kind: 'graph', directed: true, edges });
  const { stdout } = traffic(ring, '--robots', '2', '--format', 'text');
  expect(Number(/^errands +(\d+)$/m.exec(stdout)[1])).toBeGreaterThan(30);
  expect(stdout).not.toContain('cut off');
  expect(traffic(ring, '--robots', '5').stderr).toMatch(/ring.json: too small for 5 robots.* has 4 places/);
});

test('random errands keep to the profile', () => {
  const flags = ['--legend', '~=tag:water', '--profiles', '{"cart": {"costs": {"water": "wall"}}}'];
  const { stderr } = traffic(
    file('lake.txt', '..~...\n..~...\n'),
    ...flags,
    '--profile',
    'cart',
    '--robots',
    '7',
  );
  expect(stderr).toContain('has 6 places');
});

test.each([
  [{ taskAssignmentStrategy: undefined }, /instance.json: taskAssignmentStrategy is missing/],
  [{ taskAssignmentStrategy: 'nearest' }, /taskAssignmentStrategy: expected one of/],
  [{ numTasksReveal: 1.5 }, /numTasksReveal: expected a whole number/],
  [{ delay: 2 }, /instance.json: unknown field "delay"/],
  [{ teamSize: 6 }, /6 robots are asked for, but .*robots.agents has 5/],
  [{ mapFile: 'absent.map' }, /absent.map: no such file/],
  [{ agentFile: file('twice', '4\n0\n1\n0\n2\n') }, /twice: line 4: the robot of line 2 starts on 0 too/],
  [{ taskFile: file('wall', '2\n0\n8\n') }, /wall: line 3: 8 is a wall, in row 1 and column 1/],
  [{ taskFile: file('far', '1\n35\n') }, /far: line 2: 35 is off the map/],
  [{ taskFile: file('short', '3\n0\n1\n') }, /short: line 1 announces 3 cells, but the file has 2/],
  [{ taskFile: file('pairs', '1\n0,1\n') }, /pairs: line 2: expected one cell/],
])('a faulty instance is refused: %#', (fields, message) =>
  expect(instanceIn(fileAt(instance(fields)), undefined)).rejects.toThrow(message),
);

test.each([
  [{}, ['--moves', '8'], /--moves does not apply to an instance/],
  [{}, ['-o', file('jobs.tasks')], /is an input/],
  [undefined, [], /floor.map is a map; say how many robots/],
  [undefined, ['--robots', '2', '--headings'], /add --moves 4/],
  [undefined, ['--robots', '2', '-o', '-'], /--output needs --headings/],
])('flags that do not fit the file are refused: %#', (fields, flags, message) => {
  const { status, stderr } = traffic(fields ? instance(fields) : floor, ...flags);
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
});

test.skipIf(process.platform === 'win32')('Ctrl-C gives the steps so far', async () => {
  const announce = `data:text/javascript,process.on('newListener', (name) => name === 'SIGINT' && setImmediate(console.error, 'listening'))`;
  const words = ['traffic', instance(), '--steps', '1000000000', '--workers', '1', '-o', file('cut.json')];
  const child = spawn(process.execPath, ['--import', announce, COMMAND, ...words]);
  onTestFinished(() => void child.kill('SIGKILL'));
  let stdout = '';
  child.stdout.on('data', (text) => (stdout += text));
  child.stderr.once('data', () => child.kill('SIGINT'));
  expect(await once(child, 'close')).toEqual([null, 'SIGINT']);
  const { steps, errands } = JSON.parse(stdout);
  expect(outputAt('cut.json')).toMatchObject({ makespan: steps, numTaskFinished: errands });
});
