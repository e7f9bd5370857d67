import { expect, test } from 'vitest';
import { graph, grid } from 'wayfleet';
import { runToEnd } from '../../../dist/src/core/steps.js';
import * as graphEngine from '../../../dist/src/maps/graph/engine.js';
import * as gridEngine from '../../../dist/src/maps/grid/engine.js';
import { seeded, times } from '../../support/random.js';

const SIDE = 20;
const random = seeded(1);
const cells = (cost) => times(SIDE, () => times(SIDE, () => (random.below(9) === 0 ? Infinity : cost())));
const line = {
  nodes: times(SIDE, (id) => ({ id, at: [id, 0] })),
  edges: times(SIDE - 1, (from) => ({ from, to: from + 1 })),
};

await gridEngine.loadTerrain();

// A deterministic planner with no room to spare drops a build that outgrows its plan.
test.each([
  ['a plain grid', grid({ costs: cells(() => 1) }), gridEngine],
  ['a grid with four moves', grid({ costs: cells(() => 1), moves: 4 }), gridEngine],
  ['terrain', grid({ costs: cells(() => 1 + random.below(3)) }), gridEngine],
  ['a graph', graph(line), graphEngine],
])('the indexes of %s fit the bytes that they plan', (_, map, { createEngine }) => {
  const live = map.open();
  const view = { facts: live.facts(), arrays: { ...live.fixed, ...live.arrays }, indexes: {} };
  const plans = live.indexes().filter(({ name }) => name !== 'hierarchy' && name !== 'portals');
  expect(plans.length).toBeGreaterThan(0);
  for (const { name, bytes } of plans) {
    const arrays = Object.values(runToEnd(createEngine(0).attach(view).buildIndex(name, {})));
    const taken = arrays.reduce((sum, array) => sum + array.byteLength, 0);
    expect(taken, name).toBeGreaterThan(0);
    expect(taken, name).toBeLessThanOrEqual(bytes);
  }
});
