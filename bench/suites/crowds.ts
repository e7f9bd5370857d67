import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { createPlanner, grid } from 'wayfleet';
import { randomCells } from 'wayfleet/generate';
import { CROWD_SCENES, crowdScene } from '../../test/support/crowd-scenes.js';
import { playScene } from '../../test/support/oracles/crowd-checker.js';
import { seeded, times } from '../../test/support/random.js';
import { createDetourCrowd } from '../peers/detour.js';
import { CrowdGame } from '../support/crowd-game.js';
import { printTable, type Row, timed } from '../support/measure.js';

const { WAYFLEET_ONLY, WAYFLEET_SECONDS = '10', WAYFLEET_MINUTES = '60' } = process.env;

const FRAME_MS = 1000 / 60;
const PARTS: Record<string, () => Promise<void>> = { scenes, detour, frames, most, memory };

export async function run(): Promise<void> {
  const chosen = WAYFLEET_ONLY?.split(',') ?? Object.keys(PARTS);
  const unknown = chosen.find((name) => !(name in PARTS));
  if (unknown) throw new Error(`no part is called ${unknown}; there are ${Object.keys(PARTS).join(', ')}`);
  for (const name of chosen) await PARTS[name]();
}

async function scenes(): Promise<void> {
  const rows: Row[] = [];
  for (const name of Object.keys(CROWD_SCENES)) {
    const results: Record<string, number>[] = [];
    for (let seed = 1; seed <= 5; seed++) {
      const scene = crowdScene(name, seed);
      const planner = await createPlanner(grid({ rows: scene.rows }), { workers: 1 });
      results.push(await playScene(planner.crowd(), scene));
      await planner.close();
    }
    const worst = (field: string): number => Math.max(...results.map((result) => result[field]));
    rows.push({
      scene: name,
      'time ÷ free walk': worst('ratio'),
      'deepest overlap %': 100 * worst('overlap'),
      'cells into a wall': worst('inWall').toFixed(3),
      'settled, cells a second': worst('restless').toFixed(4),
      'not arrived': worst('notArrived'),
    });
  }
  printTable('Crowd scenes, the worst of five seeds', rows);
}

async function detour(): Promise<void> {
  const [side, steps, random] = [256, 400, seeded(1)];
  const cells = times(side, () => times(side, () => '.'));
  for (let count = 0; count < 150; count++) {
    const [left, top, width, height] = [
      random.below(side),
      random.below(side),
      3 + random.below(10),
      3 + random.below(10),
    ];
    for (const row of cells.slice(top, top + height)) row.fill('#', left, left + width);
  }
  const drawing = cells.map((row) => row.join(''));
  const map = grid({ rows: drawing });
  const rows: Row[] = [];
  for (const count of [1000, 5000]) {
    const nextCell = randomCells(map);
    const trips = times(count, () => ({ at: nextCell(), to: nextCell() }));
    const peer = await createDetourCrowd(drawing, trips);
    const planner = await createPlanner(map, { workers: 1 });
    const crowd = planner.crowd();
    for (const [id, { at, to }] of trips.entries()) {
      crowd.add(id, { at });
      crowd.send([id], { to });
    }
    let [ownMs, peerMs] = [0, 0];
    // They take turns of a simulated second, so that a noisy moment hits both.
    for (let done = 0; done < steps; done += 20) {
      const [elapsed] = await timed(async () => {
        for (let step = 0; step < 20; step++) await crowd.step(1 / 20);
      });
      ownMs += elapsed;
      peerMs += (await timed(() => times(20, () => peer.step(1 / 20))))[0];
    }
    rows.push({
      agents: count,
      'wayfleet µs': (1000 * ownMs) / (steps * count),
      'Detour µs': (1000 * peerMs) / (steps * count),
      'times as fast': peerMs / ownMs,
      'our searches': planner.stats().routes,
      "Detour's agents with a path at the end": peer.countWithPath(),
    });
    peer.close();
    await planner.close();
  }
  printTable(
    "An agent's step among rectangles on 256 × 256: the first 20 s, one worker, planning included",
    rows,
  );
}

/** It keeps up if, in the second half, 95% of frames show a state that is at most a tenth of a second old. */
async function playFrames(agents: number): Promise<{ row: Row; keepsUp: boolean }> {
  const game = await CrowdGame.start(512, agents);
  const lags: number[] = [];
  const [began, busyBefore] = [performance.now(), performance.eventLoopUtilization()];
  let [asked, shown, orders] = [0, 0, 0];
  let latest = Promise.resolve();
  for (let frame = 0; asked < 1000 * Number(WAYFLEET_SECONDS); frame++) {
    await sleep(FRAME_MS - ((performance.now() - began) % FRAME_MS) + 1);
    const now = performance.now() - began;
    lags.push(now - shown);
    for (; orders < now / 10; orders++) game.order();
    if (frame % 6 === 0) game.build();
    game.crowd.drain(() => {});
    latest = game.crowd.step((now - asked) / 1000).then(() => {
      shown = now;
    });
    asked = now;
  }
  // The event loop's busy time includes taking up the workers' answers between frames.
  const mainShare = performance.eventLoopUtilization(busyBefore).utilization;
  await latest;
  const late = lags.slice(lags.length >> 1).sort((first, second) => first - second);
  const lag = late[Math.floor(0.95 * late.length)];
  const keepsUp = lag <= 100;
  const row = {
    agents,
    'frames a second': (1000 * lags.length) / asked,
    'main thread %': 100 * mainShare,
    'ms behind, second half, p95': lag,
    'ms behind, worst': Math.max(...lags),
    '% walking at the end': 100 * game.walkingShare(),
    searches: game.planner.stats().routes,
    'keeps up': keepsUp ? 'yes' : 'no',
  };
  await game.planner.close();
  return { row, keepsUp };
}

async function frames(): Promise<void> {
  const title =
    'From cold at 60 Hz: 512 × 512 terrain, three profiles, 10 buildings and 100 orders a second, two workers';
  printTable(title, [(await playFrames(10_000)).row]);
}

async function most(): Promise<void> {
  const rows: Row[] = [];
  let [enough, tooMany] = [0, Infinity];
  for (let agents = 10_000; agents > enough && agents < tooMany && rows.length < 6; ) {
    const { row, keepsUp } = await playFrames(agents);
    rows.push(row);
    if (keepsUp) enough = agents;
    else tooMany = agents;
    agents = tooMany === Infinity ? 2 * enough : 1000 * Math.round((enough + tooMany) / 2000);
  }
  printTable(`The most agents that keep up: ${enough.toLocaleString('en')}`, rows);
}

async function memory(): Promise<void> {
  setFlagsFromString('--expose-gc');
  const collectGarbage = runInNewContext('gc');
  const game = await CrowdGame.start(256, 1000);
  const minutes = Number(WAYFLEET_MINUTES);
  const rows: Row[] = [];
  for (let minute = 1; minute <= minutes; minute++) {
    for (let step = 0; step < 60 * 20; step++) {
      game.order();
      if (step % 4 === 0) game.replaceAgent();
      if (step % 10 === 0) game.build();
      await game.crowd.step(1 / 20);
      game.crowd.drain(() => {});
    }
    if (minute > 1 && minute < minutes && minute % 10 !== 0) continue;
    collectGarbage();
    const { rss, heapUsed } = process.memoryUsage();
    const { sharedBytes, scratchBytes } = game.planner.stats().memory;
    rows.push({
      minute,
      'process MB': rss / 1e6,
      'main heap MB': heapUsed / 1e6,
      'shared maps MB': sharedBytes / 1e6,
      'scratch MB': scratchBytes / 1e6,
    });
  }
  await game.planner.close();
  printTable(
    'Memory of 1,000 agents, with 20 orders, 5 replaced agents and 2 buildings a simulated second',
    rows,
  );
}
