import { once } from 'node:events';
import { createServer } from 'node:http';
import { OSRM } from '@routingjs/osrm';
import { afterAll, expect, test } from 'vitest';
import { readMap } from 'wayfleet/formats';
import { browserPages, CHROMIUM } from '../support/browser.js';
import { plannerFor, ROOT } from '../support/harness.js';
import { startServer } from './running.js';

const PLACES = [
  [3.00556, 55.01393],
  [3.01854, 55],
  [3.00673, 55.00732],
];
const latitudeFirst = PLACES.map(([longitude, latitude]) => [latitude, longitude]);

const site = createServer((_, response) =>
  response
    .writeHead(200, { 'Content-Type': 'text/html' })
    .end('<link rel="icon" href="data:,"><div id="map" style="height: 600px"></div>'),
);
await once(site.listen(0, '127.0.0.1'), 'listening');
const origin = `http://127.0.0.1:${site.address().port}`;
const server = await startServer('scenarios/harbour.osm', '--cors', origin);
const openPage = browserPages();
afterAll(() => Promise.all([server.stop(), site.close()]));

test.skipIf(!CHROMIUM)('Leaflet Routing Machine draws a route with its instructions', async () => {
  const { page, errors } = await openPage(origin);
  for (const script of ['leaflet/dist/leaflet.js', 'leaflet-routing-machine/dist/leaflet-routing-machine.js'])
    await page.addScriptTag({ path: `${ROOT}/node_modules/${script}` });
  await page.evaluate(
    ([serviceUrl, waypoints]) => {
      const { L } = window;
      L.Routing.control({ serviceUrl, waypoints, createMarker: () => null }).addTo(
        L.map('map').setView(waypoints[0], 14),
      );
    },
    [`${server.url}/route/v1`, latitudeFirst],
  );
  await page.waitForSelector('.leaflet-routing-alt tr', { state: 'attached' });
  const rows = await page.locator('.leaflet-routing-alt tr').allTextContents();
  expect(rows[0]).toMatch(/^Head \w+ on \w+/);
  expect(rows.join('\n')).toMatch(/Turn (left|right) onto \w+/);
  expect(rows.filter((row) => row.startsWith('You have arrived'))).toHaveLength(2);
  const lines = await page.$$eval('.leaflet-overlay-pane path', (paths) =>
    paths.map((path) => path.getAttribute('d')),
  );
  expect(lines).toContainEqual(expect.stringMatching(/^M[^L]+(L[^L]+){4}/));
  expect(errors).toEqual([]);
});

test("RoutingJS reads a table, which is the planner's", async () => {
  const planner = await plannerFor(await readMap(`${ROOT}/scenarios/harbour.osm`), { workers: 0 });
  const { durations } = await new OSRM({ baseUrl: server.url }).matrix(latitudeFirst, 'driving', {
    sources: [0, 2],
  });
  const matrix = await planner.matrix(PLACES);
  expect(durations).toEqual([0, 2].map((row) => matrix.row(row).map((cost) => expect.closeTo(cost, 0))));
});
