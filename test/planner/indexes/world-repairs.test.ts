import { expect, test } from 'vitest';
import { grid } from 'wayfleet';
import { sharedPlanners } from '../../support/harness.js';
import { PROFILES, WorldOracle } from '../../support/oracles/world-oracle.js';
import { seeded, times } from '../../support/random.js';

const plannerFor = sharedPlanners();
const SIDE = 40;

test.each(times(6, (seed) => seed))(
  'barriers and pieces of layers are repaired, by seed %i',
  async (seed) => {
    const random = seeded(seed);
    const cell = (margin = 1) => times(2, () => random.below(SIDE - margin));
    const barrier = (id) => {
      const [x, y] = cell();
      return {
        id,
        barrier: {
          from: [x, y],
          to: random.pick([
            [x + 1, y],
            [x, y + 1],
          ]),
          bothWays: random.below(3) > 0,
        },
      };
    };
    // Odd seeds are plain, and have a jump table in place of a hierarchy.
    const isPlain = seed % 2 === 1;
    const side = isPlain ? 3 * SIDE : SIDE;
    const costs = times(side, () =>
      times(side, () => (random.below(10) === 0 ? Infinity : isPlain ? 1 : 1 + random.below(5))),
    );
    const description = { costs, moves: seed % 3 === 2 ? 4 : 8 };
    const first = times(2, barrier);
    const planner = await plannerFor(grid({ ...description, profiles: PROFILES, things: first }));
    let world = new WorldOracle(description).after(first.map((add) => ({ add })));
    const kind = { profile: 'scout' };
    await planner.prepared({ for: [kind] });
    for (let round = 0; round < (isPlain ? 2 : 6); round++) {
      const edits = [{ remove: round }, { add: barrier(round + 2) }];
      if (!isPlain)
        edits.push({
          layer: 'danger',
          area: [...cell(17), 17, 17],
          values: times(17 * 17, () => random.fraction()),
        });
      planner.edit(edits);
      world = world.after(edits);
      const trips = times(isPlain ? 2 : 4, () => ({ from: cell(), to: cell(), ...kind }));
      const early = planner.routes(trips);
      let isOver = false;
      const preparing = planner.prepared().finally(() => (isOver = true));
      while (!isOver) {
        expect(planner.stats().indexes.filter(({ state }) => state === 'building')).toEqual([]);
        await new Promise(setImmediate);
      }
      await preparing;
      for (const route of [...(await early), ...(await planner.routes(trips))])
        world.check(trips[route.index], route);
    }
    const name = isPlain ? 'jumps' : 'hierarchy';
    expect(planner.stats().indexes).toContainEqual(
      expect.objectContaining({ name, ...kind, state: 'ready' }),
    );
  },
);
