import { expect, onTestFinished, test, vi } from 'vitest';
import { TargetBuckets } from '../../../dist/src/maps/graph/search/target-buckets.js';
import { Reach } from '../../../dist/src/maps/network/hierarchy/reach.js';
import { MemoryLedger } from '../../../dist/src/planner/indexes/memory-ledger.js';
import { times } from '../../support/random.js';
import { steppedPlanner } from '../../support/stepped-planner.js';
import { costlyMaps } from './costly-maps.js';

const SIDE = 70;
const { terrain, streets } = costlyMaps(SIDE);

test.each([
  ['grid', terrain, times(8, (index) => [8 * index, 60 - 5 * index]), Reach.prototype, 'meet'],
  ['graph', streets, times(8, (index) => 555 * index), TargetBuckets.prototype, 'fillRow'],
])(
  'a matrix on a %s leaves the hierarchy out if its targets would pass the memory limit',
  async (_, map, places, owner, method) => {
    const { planner, step } = await steppedPlanner(map, { expectedTrips: Infinity }, places[0]);
    async function finish(promise) {
      let isOver = false;
      const settled = promise.finally(() => (isOver = true));
      while (!isOver) await step();
      return settled;
    }
    await finish(planner.prepared());
    const byHierarchy = vi.spyOn(owner, method);
    onTestFinished(() => void vi.restoreAllMocks());
    const roomy = await finish(planner.matrix(places));
    expect(byHierarchy).toHaveBeenCalled();
    byHierarchy.mockClear();
    vi.spyOn(MemoryLedger.prototype, 'freeBytes', 'get').mockReturnValue(10);
    const tight = await finish(planner.matrix(places));
    expect(byHierarchy).not.toHaveBeenCalled();
    expect([...tight.costs]).toEqual(Array.from(roomy.costs, (cost) => expect.closeTo(cost, 3)));
  },
);
