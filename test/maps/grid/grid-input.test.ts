import { expect, test } from 'vitest';
import { grid } from 'wayfleet';
import { generate } from 'wayfleet/generate';
import { GridOracle } from '../../support/oracles/grid-oracle.js';
import { times } from '../../support/random.js';

const costsOf = (map) => times(map.height, (y) => times(map.width, (x) => map.costAt([x, y])));

test.each([
  [{ rows: ['.3#', 'r..'], legend: { r: 0.5 } }],
  [{ rows: ['.3🌲', 'r..'], legend: { r: 0.5, '🌲': 'wall' } }],
  [
    {
      costs: [
        [1, 3, Infinity],
        [0.5, 1, 1],
      ],
    },
  ],
  [{ width: 3, height: 2, walls: Uint8Array.of(0, 0, 7, 0, 0, 0), costs: [1, 3, 9, 0.5, 1, 1] }],
])('%j is the same grid, and survives being saved', (options) => {
  const costs = [
    [1, 3, Infinity],
    [0.5, 1, 1],
  ];
  expect(costsOf(grid(options))).toEqual(costs);
  expect(costsOf(grid(JSON.parse(JSON.stringify(grid(options)))))).toEqual(costs);
});

test.each([
  [{ rows: ['...', '..'] }, /rows\[1\] has 2 cells, but rows\[0\] has 3/],
  [{ rows: ['..', '.x'] }, /unknown mark "x" at cell \[1, 1\]/],
  [{ rows: [] }, /at least one row/],
  [{ costs: [[1, 0]] }, /cell \[1, 0\].*use walls/],
  [{ costs: [[1], [-2]] }, /cell \[0, 1\]: expected a cost above 0, got -2/],
  [{ costs: [[Number.NaN]] }, /got NaN/],
  [{ costs: [[1e300]] }, /a cost from 1e-100 to 1e\+100/],
  [{ width: 2, height: 2, walls: [0, 0, 0] }, /walls has 3 cells/],
  [{ width: 2.5, height: 2 }, /width: expected a whole number/],
  [{ width: 30_000, height: 30_000 }, /too large/],
  [{ rows: ['.'], move: 4 }, /unknown field "move"/],
  [{ rows: ['.'], corners: 'round' }, /corners: expected one of/],
  [{ rows: ['.'], format: 4 }, /map formats 1 to 3, got 4/],
])('%j is refused', (options, message) => {
  expect(() => grid(options)).toThrow(
    expect.objectContaining({ code: 'invalid-map', message: expect.stringMatching(message) }),
  );
});

test.each(['random', 'dungeon', 'maze', 'warehouse', 'terrain'])(
  'a generated %s follows its seed',
  (kind) => {
    const text = (seed) => JSON.stringify(generate(kind, { size: [60, 40], seed }));
    expect(text(1)).toBe(text(1));
    expect(text(1)).not.toBe(text(2));
  },
);

test.each(['dungeon', 'maze', 'warehouse'])('a generated %s is all in one piece', (kind) => {
  for (const size of [3, 4, 9, [17, 50], 40]) {
    const costs = costsOf(generate(kind, { size }));
    const open = costs.flatMap((row, y) => row.flatMap((cost, x) => (cost === 1 ? [[x, y]] : [])));
    expect(new GridOracle({ costs, moves: 4 }).costsFrom(open[0]).size).toBe(open.length);
  }
});

test('random obstacles follow their probability', () => {
  const walls = costsOf(generate('random', { size: 100, density: 0.3 }))
    .flat()
    .filter((cost) => cost === Infinity);
  expect(Math.abs(walls.length - 3000)).toBeLessThan(150);
});
