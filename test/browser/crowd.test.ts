import { expect, test } from 'vitest';
import { browserPages, CHROMIUM } from '../support/browser.js';
import { ROOT } from '../support/harness.js';
import { HEADERS, serveFolder } from './packed.js';

const open = browserPages();
const ROWS = ['......#.......', '......#.......', '......#.......', '..............', '..............'];

/** Runs in the page. */
async function walk(rows) {
  const { createPlanner, grid } = globalThis.wayfleet;
  const planner = await createPlanner(grid({ rows }), { workers: 2 });
  const crowd = planner.crowd();
  const ids = [0, 1, 2, 3];
  for (const id of ids) crowd.add(id, { at: [0, id] });
  crowd.send(ids, { to: [12, 1] });
  const [events, trail] = [[], []];
  while (events.length < ids.length) {
    await crowd.step(1 / 10);
    trail.push(...ids.map((id) => crowd.agent(id).at));
    crowd.drain((_, event) => events.push(event));
  }
  await planner.close();
  return { events, trail, isShared: crossOriginIsolated };
}

test.skipIf(!CHROMIUM).each([true, false])(
  'a crowd walks to its goal, with shared memory: %s',
  async (isShared) => {
    const html = '<script src="wayfleet.global.js"></script>';
    const { page, errors } = await open(
      await serveFolder(`${ROOT}/dist/browser`, html, () => (isShared ? HEADERS : {})),
    );
    const result = await page.evaluate(walk, ROWS);
    expect(result).toMatchObject({ isShared, events: Array(4).fill('arrived') });
    expect(result.trail.filter(([x, y]) => ROWS[Math.round(y)][Math.round(x)] !== '.')).toEqual([]);
    for (const [x, y] of result.trail.slice(-4)) expect(Math.hypot(x - 12, y - 1)).toBeLessThan(2.5);
    expect(errors).toEqual([]);
  },
);
