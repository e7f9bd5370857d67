import { readFileSync } from 'node:fs';
import { SaxesParser } from 'saxes';
import { expect, test } from 'vitest';
import { grid } from 'wayfleet';
import { drawSvg } from 'wayfleet/pictures';
import { scratchFolder, sharedPlanners, wayfleet } from '../support/harness.js';
import { seeded, times } from '../support/random.js';

const file = scratchFolder();
const plannerFor = sharedPlanners();
const HOSTILE = '<script>&"\u0007';

test('a grid is drawn with its walls, terrain, route and legend', async () => {
  const map = grid({ rows: ['.##', '..9'] });
  const svg = drawSvg(map, {
    routes: await (await plannerFor(map)).routes([
      { from: [0, 0], to: [1, 1] },
      { from: [0, 0], to: [1, 0] },
    ]),
  });
  for (const part of [
    'd="M1 0h2v1h-2z"',
    'd="M150 150L150 450L450 450"',
    '>cost 9<',
    '>0: 2<',
    '>1: blocked-goal<',
  ])
    expect(svg).toContain(part);
});

test('the busiest 1024 × 1024 map stays under 2 MB, with its routes', async () => {
  const random = seeded(1);
  const map = grid({ rows: times(1024, () => times(1024, () => random.pick('#123456789')).join('')) });
  const [route] = await (await plannerFor(map, { expectedTrips: 0 })).routes([
    { from: [1, 1], to: [1000, 900], nearest: true },
  ]);
  expect(route.path.points().length).toBeGreaterThan(100);
  expect(drawSvg(map, { routes: times(5000, () => route) }).length).toBeLessThan(2e6);
});

test.each([
  [['route', 'scenarios/town.json', '-'], JSON.stringify([{ id: HOSTILE, from: 'A1', to: 'P9' }])],
  [['route', 'scenarios/obstacles.json', '-'], JSON.stringify([{ id: HOSTILE, from: [0, 0], to: [9, 9] }])],
  [['tour', '-'], JSON.stringify({ name: HOSTILE, depot: [0, 0], stops: [{ id: HOSTILE, at: [1, 1] }] })],
  [
    ['tour', '-'],
    JSON.stringify({
      depot: 0,
      stops: [{ id: HOSTILE, at: 1 }],
      matrix: [
        [0, 1],
        [1, 0],
      ],
    }),
  ],
  [['info', file('<script>.json', { kind: 'graph', edges: [{ from: 1, to: 2 }] })], ''],
])('%j writes well-formed SVG in which names stay text', (words, input) => {
  expect(wayfleet([...words, '--svg', file('out.svg')], { input }).status).toBe(0);
  const svg = readFileSync(file('out.svg'), 'utf8');
  expect(() => new SaxesParser().write(svg).close()).not.toThrow();
  expect([svg.includes('<script'), svg.includes('&#60;script')]).toEqual([false, true]);
});
