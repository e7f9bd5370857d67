import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { read } from '@e965/xlsx';
import { describe, expect, onTestFinished, test } from 'vitest';
import { COMMAND, scratchFolder } from '../support/harness.js';
import { times } from '../support/random.js';

const file = scratchFolder();
/** Tells the test when the command has begun to listen for Ctrl-C. */
const ANNOUNCE = `data:text/javascript,process.on('newListener', (name) => name === 'SIGINT' && setImmediate(console.error, 'listening'))`;
const OPEN_FLOOR = `type octile\nheight 40\nwidth 40\nmap\n${`${'.'.repeat(40)}\n`.repeat(40)}`;
const stops = times(60, (id) => ({ id, at: [(id * 7) % 37, (id * 11) % 39], demand: 1 }));
const ONE_VAN = { depot: [20, 20], stops };
const FLEET = { vehicles: [{ start: [20, 20], end: [20, 20], count: 6, capacity: 12 }], stops };

/** Starts searches that would take an hour, and gives Ctrl-C once `cue` has been printed. */
async function interrupted(problems, flags, cue = 'listening') {
  const words = ['tour', file('problems.json', problems), '--time', '1h', '--workers', '1', ...flags];
  const child = spawn(process.execPath, ['--import', ANNOUNCE, COMMAND, ...words]);
  onTestFinished(() => void child.kill('SIGKILL'));
  const run = { child, stdout: '', stderr: '', ended: once(child, 'close') };
  for (const name of ['stdout', 'stderr']) child[name].on('data', (text) => (run[name] += text));
  await expect.poll(() => run.stdout + run.stderr, { timeout: 30_000 }).toContain(cue);
  child.kill('SIGINT');
  return run;
}

const servedBy = ({ rounds }) =>
  rounds.flatMap((round) => round.stops.map(({ id }) => id)).sort((first, second) => first - second);

function octile([x, y], [toX, toY]) {
  const [across, down] = [Math.abs(x - toX), Math.abs(y - toY)];
  return Math.max(across, down) + (Math.SQRT2 - 1) * Math.min(across, down);
}

describe.skipIf(process.platform === 'win32')('Ctrl-C', { timeout: 60_000 }, () => {
  test.for([ONE_VAN, FLEET])('gives the best plan so far, with its legs and files: %#', async (problem) => {
    const files = ['--html', file('plan.html'), '--sheets', file('plan.xlsx')];
    const run = await interrupted(problem, ['--map', file('floor.map', OPEN_FLOOR), ...files]);
    expect(await run.ended).toEqual([null, 'SIGINT']);
    expect(run.stderr).toContain('stopped');
    const plan = JSON.parse(run.stdout);
    expect(servedBy(plan)).toEqual(stops.map(({ id }) => id));
    let total = 0;
    for (const round of plan.rounds) {
      const places = [[20, 20], ...round.stops.map(({ id }) => stops[id].at), [20, 20]];
      expect(round.legs.map(({ points }) => points.at(-1))).toEqual(places.slice(1));
      for (const leg of round.legs.keys()) total += octile(places[leg], places[leg + 1]);
    }
    expect(plan.cost).toBeCloseTo(total, 6);
    expect(readFileSync(file('plan.html'), 'utf8')).toContain('</html>');
    expect(read(readFileSync(file('plan.xlsx'))).SheetNames.length).toBeGreaterThanOrEqual(
      plan.rounds.length,
    );
  });

  test('in a batch ends the search under way, and begins no other', async () => {
    const quick = { depot: [0, 0], stops: [{ id: 0, at: [3, 4] }] };
    const run = await interrupted([quick, FLEET, FLEET, FLEET], [], '"cost":10');
    await run.ended;
    const plans = run.stdout.trim().split('\n');
    expect(plans.map((line) => servedBy(JSON.parse(line)).length)).toEqual([1, 60]);
    expect(run.stderr).toContain('2 problems left without a plan');
  });

  test('ends the command at once when it is repeated', async () => {
    // Nobody reads this pipe, so the command cannot finish.
    execFileSync('mkfifo', [file('unread')]);
    const run = await interrupted(FLEET, ['--html', file('unread')]);
    const repeating = setInterval(() => run.child.kill('SIGINT'), 50);
    expect(await run.ended.finally(() => clearInterval(repeating))).toEqual([null, 'SIGINT']);
    expect(run.stderr).toContain('stopped');
    expect(run.stdout).toBe('');
  });
});
