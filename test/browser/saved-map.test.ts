import { expect, test } from 'vitest';
import { readMap } from 'wayfleet/formats';
import { browserPages, CHROMIUM } from '../support/browser.js';
import { plannerFor, ROOT } from '../support/harness.js';
import { HEADERS, serveFolder } from './packed.js';

const open = browserPages();
const HTML = `<script type="module">
  import { createPlanner } from './wayfleet.js';
  import { parseMap } from './formats.js';
  globalThis.reopen = async (bytes, trip) => {
    const planner = await createPlanner(await parseMap(Uint8Array.from(bytes)), { workers: 1 });
    const hierarchy = planner.stats().indexes.find(({ name }) => name === 'hierarchy').state;
    const { cost } = await planner.route(trip);
    const { nodeCount } = await parseMap(await planner.save());
    await planner.close();
    return { hierarchy, cost, nodeCount };
  };
</script>`;

test.skipIf(!CHROMIUM).each([true, false])(
  'a page opens a map that Node has saved, with shared memory: %s',
  async (isShared) => {
    const map = await readMap(`${ROOT}test/fixtures/format-3/extract.json`);
    const planner = await plannerFor(map, { workers: 1 });
    const trip = { from: 1, to: 6 };
    const { page, errors } = await open(
      await serveFolder(`${ROOT}/dist/browser`, HTML, () => (isShared ? HEADERS : {})),
    );
    const given = [Array.from(await planner.save()), trip];
    expect(await page.evaluate((own) => globalThis.reopen(...own), given)).toEqual({
      hierarchy: 'ready',
      cost: (await planner.route(trip)).cost,
      nodeCount: map.nodeCount,
    });
    expect(errors).toEqual([]);
  },
);
