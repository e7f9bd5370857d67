import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { grid } from 'wayfleet';
import { runCrowdFrames } from '../../dist/src/cli/load/crowd-loop.js';
import { runFrames } from '../../dist/src/cli/load/frame-loop.js';
import { scratchFolder, wayfleet } from '../support/harness.js';

const file = scratchFolder();

test('load reports each worker count, and draws them with the name escaped', () => {
  const map = file('<b>.json', readFileSync('scenarios/dungeon.json'));
  const result = wayfleet([
    'load',
    map,
    '--agents',
    '20',
    '--frames',
    '3',
    '--warm-up',
    '1',
    '--workers',
    '1,2',
    '--svg',
    file('load.svg'),
  ]);
  expect(result.lines().map(({ workers }) => workers)).toEqual([1, 2]);
  for (const { memoryBytes } of result.lines()) expect(memoryBytes).toBeGreaterThan(96 * 64);
  expect(readFileSync(file('load.svg'), 'utf8')).toContain('&#60;b&#62;.json');
});

test.each([
  { drainMs: 2, share: 1, framesPerSecond: 60 },
  { drainMs: 2, share: 0.25, framesPerSecond: 60 },
  { drainMs: 42, share: 1, framesPerSecond: 1000 / (42 + 1000 / 120) },
])('the figures of a pathfinder with %j', async ({ drainMs, share, framesPerSecond }) => {
  let time = 0;
  // Reading the clock moves it a little, so that the loop's busy wait ends.
  const clock = {
    now: () => (time += 0.001),
    sleep: async (duration) => {
      time += Math.max(0, duration);
    },
  };
  const counts = { edits: 0, requests: 0 };
  let waiting = [];
  const pathfinder = {
    edit: (edits) => (counts.edits += edits.length),
    drain() {
      time += drainMs;
      for (const agent of waiting.slice(0, share * waiting.length)) agent.answer = 'none';
    },
    request(agents) {
      waiting = agents;
      counts.requests += agents.length;
    },
  };
  const options = { agents: 20, frames: 100, warmUp: 10, edits: 2, busy: 0.5, seed: 1 };
  const figures = await runFrames(grid({ rows: ['....', '....'] }), pathfinder, options, clock);
  expect(counts).toEqual({ edits: 2 * 110, requests: 20 * 111 });
  expect(figures.answeredByNextFrame).toBe(share);
  expect(figures.mainThreadMs).toBeCloseTo(drainMs, 1);
  expect(figures.routesPerSecond / (20 * share * framesPerSecond)).toBeCloseTo(1, 2);
});

test('load --crowd walks agents of several profiles, and draws the results', () => {
  const map = file('yard.json', { kind: 'grid', rows: Array(12).fill('.'.repeat(12)) });
  const flags = '--crowd 20 --world --edit-every 100 --within 20 --frames 20 --warm-up 0 --workers 0';
  const [result] = wayfleet(['load', map, ...flags.split(' '), '--svg', file('crowd.svg')]).lines();
  expect(result.workers).toBe(0);
  expect(result.arrived).toBeGreaterThan(0);
  expect(readFileSync(file('crowd.svg'), 'utf8')).toContain('a crowd of 20 agents');
});

test.each([
  ['--crowd 5 --agents 5', /--crowd.*--agents/],
  ['--crowd 5 --turn-cost 1', /--crowd.*--turn-cost/],
  ['--crowd 5 --snap-start', /--crowd.*--snap-start/],
  ['--crowd 0', /--crowd/],
  ['--crowd 250001', /--crowd.*250,?000/],
])('load refuses %s', (flags, message) => {
  const { status, stderr } = wayfleet(['load', ...flags.split(' ')]);
  expect(status).not.toBe(0);
  expect(stderr).toMatch(message);
});

test.each([
  { stepFrames: 1, pace: 1 },
  { stepFrames: 6, pace: 1 },
  { stepFrames: 30, pace: 0.5 },
])('the figures of a crowd with %j', async ({ stepFrames, pace }) => {
  let [time, frame, orders] = [0, 0, 0];
  let unfinished = { dueAt: 0, resolve: (_?) => {} };
  const options = { agents: 20, frames: 300, warmUp: 60, edits: 0, busy: 0, seed: 1 };
  const lastFrame = options.warmUp + options.frames;
  const clock = {
    now: () => time,
    async sleep(duration) {
      time += duration;
      if (++frame >= unfinished.dueAt) unfinished.resolve();
    },
  };
  const crowd = {
    add() {},
    send: () => orders++,
    drain: (callback) => callback(0, frame % 3 === 0 ? 'stuck' : 'arrived'),
    step: () =>
      new Promise((resolve) => {
        unfinished = { dueAt: Math.min(frame + stepFrames, lastFrame), resolve };
        if (frame === lastFrame) resolve(undefined);
      }),
  };
  const game = { crowd, edit() {}, bodies: [{}], order: {} };
  const figures = await runCrowdFrames(grid({ rows: ['....'] }), game, options, clock);
  expect(figures).toMatchObject({ arrived: 200, unreachable: 0, stuck: 100 });
  expect(orders).toBe(20 + 360);
  expect(figures.pace).toBeCloseTo(pace, 1);
  expect(figures.stepMs.p50 / (1000 / 60)).toBeCloseTo(stepFrames, 0);
});
