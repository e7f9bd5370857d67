import { expect, test } from 'vitest';
import { grid } from 'wayfleet';
import { Movement } from '../../../dist/src/maps/grid/arrays/movement.js';
import { Connectivity } from '../../../dist/src/maps/grid/regions/connectivity.js';
import { EditedGrid } from '../../support/edited-grid.js';
import { plannerFor } from '../../support/harness.js';
import { GridOracle } from '../../support/oracles/grid-oracle.js';
import { randomCell, randomEdit, randomPassages, seeded, times } from '../../support/random.js';

/** Sides on and around the edges of clusters, with about as many walls as part a map. */
function randomLevel(random) {
  const [width, height] = [random.pick([32, 33, 34, 65, 70]), random.pick([1, 3, 33, 40])];
  const density = random.pick([0.05, 0.3, 0.4, 0.55]);
  const costs = times(height, () => times(width, () => (random.fraction() < density ? Infinity : 1)));
  return { costs, moves: random.pick([4, 8, 8]), corners: random.pick(['avoid', 'cut', 'squeeze']) };
}

function floodFrom(start, neighbours) {
  const reached = new Map([[`${start}`, start]]);
  for (const at of reached.values()) for (const next of neighbours(at)) reached.set(`${next}`, next);
  return reached;
}

function groundOf(edited) {
  const { arrays, facts } = edited.view();
  return { arrays, movement: new Movement(edited.layout, arrays, facts) };
}

function wallAcross(random, { costs }) {
  const x = Math.min(random.pick([1, 31, 32, 33]), costs[0].length - 1);
  return { [random.pick(['block', 'open'])]: [x, 0, 1, costs.length] };
}

test.each(times(24, (seed) => seed))('regions follow edits, forward and back (seed %i)', (seed) => {
  const random = seeded(seed);
  const level = randomLevel(random);
  if (seed % 3 > 0) Object.assign(level, randomPassages(random, level));
  if (seed % 6 === 1) {
    const x = random.pick([20, 30]);
    level.barriers = level.costs.map((_, y) => ({ from: [x, y], to: [x + 1, y] }));
  }
  const oracle = new GridOracle(level);
  const edited = new EditedGrid(grid(level));
  const cellOf = (place) => edited.layout.cellAt(...place);
  const kept = new Connectivity();
  const versions = [];
  for (let round = 0; round < 8; round++) {
    const edits = [round % 4 === 3 ? wallAcross(random, level) : randomEdit(random, level, true)];
    oracle.edit(edits);
    edited.edit(edits);
    const start = times(20, () => randomCell(random, level)).find((cell) => oracle.fits(cell));
    if (!start) continue;
    const neighbours = (at) => oracle.successors({ at, heading: '', cost: 0 }, {}).map(({ at }) => at);
    versions.push({ ground: groundOf(edited), start, reached: floodFrom(start, neighbours) });
    for (const { ground, start, reached } of [random.pick(versions), versions.at(-1)]) {
      const goals = times(100, () => randomCell(random, level));
      const [x, y] = [random.below(90) - 10, random.below(60) - 10];
      for (const connectivity of [kept, new Connectivity()]) {
        expect(goals.map((goal) => connectivity.reaches(ground, cellOf(start), cellOf(goal)))).toEqual(
          goals.map((goal) => reached.has(`${goal}`)),
        );
        expect(
          connectivity.closestTo(ground, cellOf(start), [{ left: x, top: y, right: x, bottom: y }]).gap,
        ).toBe(Math.min(...[...reached.values()].map((at) => (at[0] - x) ** 2 + (at[1] - y) ** 2)));
      }
    }
  }
});

test.each(['odd-r', 'even-r', 'odd-q', 'even-q'])(
  'regions agree with a flood on hexagons (%s)',
  (stagger) => {
    const random = seeded(5);
    const costs = times(67, () => times(67, () => (random.fraction() < 0.47 ? Infinity : 1)));
    const edited = new EditedGrid(grid({ costs, moves: 6, stagger }));
    const connectivity = new Connectivity();
    for (let round = 0; round < 20; round++) {
      const from = randomCell(random, { costs });
      edited.edit([randomEdit(random, { costs }, false), { open: from }]);
      const ground = groundOf(edited);
      const start = edited.layout.cellAt(...from);
      const reached = new Set([start]);
      for (const cell of reached) ground.movement.forEachNext(cell, (next) => reached.add(next));
      const goals = times(200, () => edited.layout.cellAt(...randomCell(random, { costs })));
      expect(goals.filter((goal) => connectivity.reaches(ground, start, goal))).toEqual(
        goals.filter((goal) => reached.has(goal)),
      );
    }
  },
);

const RING = [
  [60, 60, 9, 1],
  [60, 68, 9, 1],
  [60, 60, 1, 9],
  [68, 60, 1, 9],
];
const field = (mark, extra) => grid({ rows: times(100, () => mark + '.'.repeat(99)), ...extra });

test.each([
  ['plain', field('.')],
  ['terrain', field('3')],
  ['a link out', field('.', { links: [{ from: [63, 63], to: [5, 5], cost: 1 }] })],
])('a goal costs no expansions as soon as it is sealed (%s)', async (_, map) => {
  const planner = await plannerFor(map, { workers: 1 });
  const trip = { from: [2, 2], to: [64, 64] };
  expect((await planner.route(trip)).status).toBe('found');
  planner.edit(RING.map((block) => ({ block })));
  const toAny = times(20, (index) => [62 + (index % 5), 62 + (index >> 2)]);
  const options = [{}, { within: 3 }, { to: undefined, toAny }, { turnCost: 1 }, { approximate: true }];
  for (const option of [...options, { size: 2 }, { algorithm: 'dijkstra' }])
    expect(await planner.route({ ...trip, ...option })).toMatchObject({
      status: 'unreachable',
      expansions: 0,
    });
  const partial = await planner.route({ ...trip, nearest: true });
  expect(partial.status).toBe('partial');
  expect(partial.expansions).toBeLessThan(1000);
  planner.edit([{ open: [60, 64] }]);
  expect((await planner.route(trip)).status).toBe('found');
  expect(await planner.route({ ...trip, size: 2 })).toMatchObject({ status: 'unreachable', expansions: 0 });
});
