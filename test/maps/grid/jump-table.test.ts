import { expect, test } from 'vitest';
import { grid } from 'wayfleet';
import { runToEnd } from '../../../dist/src/core/steps.js';
import { createEngine } from '../../../dist/src/maps/grid/engine.js';
import { DEFAULT_SETTINGS, Outcome, queryOf } from '../../../dist/src/maps/query.js';
import { expectClose, GridOracle } from '../../support/oracles/grid-oracle.js';
import { randomCell, randomEdit, randomGrid, randomPassages, seeded, times } from '../../support/random.js';

function attach(live, staleIndexes = {}) {
  const arrays = { ...live.fixed, ...live.arrays };
  return createEngine(0).attach({ facts: live.facts(), arrays, indexes: {}, staleIndexes });
}

const build = (live) => runToEnd(attach(live).buildIndex('jumps', {}));

/** A grid after a few edits, with the table from before them. */
function editedGrid(seed) {
  const random = seeded(seed);
  const plain = randomGrid(random, { side: 30, styles: ['uniform'] });
  const description = seed % 4 === 0 ? { ...plain, ...randomPassages(random, plain) } : plain;
  const live = grid(description).open();
  const data = build(live);
  const edits = times(1 + random.below(3), () => randomEdit(random, description, true));
  const changes = [];
  live.checkEdits(edits, (_, check) => check())({
    version: 1,
    touch() {},
    mostListed: () => Infinity,
    replace: (name, array) => Object.assign(live.arrays, { [name]: array }),
    noteCost: (key, before, after) => changes.push({ key, before, after }),
  });
  return { random, description, live, data, edits, changes };
}

test('a repaired jump table equals a new one, and reports all that it wrote', () => {
  for (let seed = 0; seed < 300; seed++) {
    const { live, data, changes } = editedGrid(seed);
    const copy = data.jumps.slice();
    const ranges = [];
    const touch = (_, start, end) => ranges.push([start, end]);
    expect(runToEnd(attach(live).repairIndex('jumps', { data, changes, touch }))).toBe(true);
    for (const [start, end] of ranges) copy.set(data.jumps.subarray(start, end), start);
    const fresh = build(live.toMap().open()).jumps;
    expect(
      copy.findIndex((jump, slot) => jump !== fresh[slot]),
      `seed ${seed}`,
    ).toBe(-1);
  }
});

test('a table that awaits repair gives the cheapest routes', () => {
  for (let seed = 0; seed < 100; seed++) {
    const { random, description, live, data, edits, changes } = editedGrid(seed);
    const oracle = new GridOracle(description);
    oracle.edit(edits);
    const from = randomCell(random, description);
    const costs = oracle.costsFrom(from);
    const searcher = attach(live, { jumps: { data, changes } });
    for (const to of times(40, () => randomCell(random, description))) {
      const outcome = new Outcome();
      const settings = { ...DEFAULT_SETTINGS, algorithm: 'jps' };
      searcher.route(queryOf(settings, Float64Array.of(...from, ...to), 0, 2), outcome);
      expectClose(outcome.status === 'found' ? outcome.cost : Infinity, costs.get(`${to}`) ?? Infinity);
    }
  }
});
