import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import autocannon from 'autocannon';
import type { GraphMap } from 'wayfleet';
import { readMap } from 'wayfleet/formats';
import { startServer } from '../../test/server/running.js';
import { DATA } from '../support/inputs.js';
import { mean, printTable, type Row } from '../support/measure.js';

const CONNECTIONS = 32;
const SECONDS = 4;
const TRIPS = 500;
const TOUR_STOPS = 300;
const REQUESTS = 100_000;
const MEMORY_SAMPLES = 4;

/** The same framework, with an answer that takes no work. */
const FIXED = `
  import { FastResponse, serve } from 'srvx/node';
  const body = JSON.stringify('x'.repeat(Number(process.argv[1]) - 2));
  const fetch = () => new FastResponse(body, { headers: { 'Content-Type': 'application/json' } });
  const server = await serve({ fetch, hostname: '127.0.0.1', port: 0, silent: true, gracefulShutdown: false }).ready();
  console.log(new URL(server.url).origin);`;

async function load(url: string, paths: string[], extent: object = { duration: SECONDS }): Promise<Row> {
  const requests = paths.map((path) => ({ path }));
  const result = await autocannon({ url, connections: CONNECTIONS, requests, ...extent });
  if (result.non2xx + result.errors > 0) throw new Error(`${result.non2xx + result.errors} requests failed`);
  return { 'requests a second': result.requests.average, 'p99, ms': result.latency.p99 };
}

async function loadFixed(bytes: number, paths: string[]): Promise<Row> {
  const child = spawn(process.execPath, ['--input-type=module', '-e', FIXED, String(bytes)]);
  try {
    const url = String(await once(child.stdout, 'data')).trim();
    await load(url, paths, { duration: 1 });
    return await load(url, paths);
  } finally {
    child.kill();
  }
}

/** Sends one tour after another for as long as the load lasts. */
async function loadBesideTour(url: string, paths: string[], places: string[]): Promise<Row> {
  const stop = new AbortController();
  const touring = (async () => {
    for (;;) {
      const response = await fetch(`${url}/trip/v1/driving/${places.join(';')}`, { signal: stop.signal });
      if (!response.ok) throw new Error(await response.text());
      await response.arrayBuffer();
    }
  })();
  return Promise.race([load(url, paths), touring]).finally(() => stop.abort());
}

export async function run(): Promise<void> {
  const path = DATA ? `${DATA}/streets/andorra.osm.pbf` : 'scenarios/harbour.osm';
  const { nodes, edges } = ((await readMap(path)) as GraphMap).toJSON();
  const positions = new Map(nodes.map(({ id, at }) => [id, String(at)]));
  const placeAt = (index: number): string =>
    positions.get(edges[(index * 7919) % edges.length].from) as string;
  const server = await startServer(path);
  try {
    const { url, child } = server;
    const found: { path: string; place: string; bytes: number }[] = [];
    for (let index = 0; found.length < TRIPS; index += 2) {
      const [place, other] = [placeAt(index), placeAt(index + 1)];
      const [there, back] = [`${place};${other}`, `${other};${place}`].map(
        (ends) => `/route/v1/driving/${ends}`,
      );
      const responses = await Promise.all([there, back].map((own) => fetch(url + own)));
      const [bytes] = await Promise.all(responses.map(async (response) => (await response.text()).length));
      if (responses.every(({ ok }) => ok)) found.push({ path: there, place, bytes });
    }
    const paths = found.map((trip) => trip.path);
    const bytes = Math.round(mean(found.map((trip) => trip.bytes)));
    await load(url, paths, { duration: 2 });
    const stops = found.slice(0, TOUR_STOPS).map(({ place }) => place);
    const rows: Row[] = [
      { load: `a fixed answer of ${bytes} bytes`, ...(await loadFixed(bytes, paths)) },
      { load: 'routes', ...(await load(url, paths)) },
      { load: `routes beside a tour of ${TOUR_STOPS} stops`, ...(await loadBesideTour(url, paths, stops)) },
    ];
    const shareOf = (row: Row): number =>
      Number(row['requests a second']) / Number(rows[0]['requests a second']);
    printTable(
      `Serving with one worker, to ${CONNECTIONS} connections`,
      rows.map((row) => ({ ...row, 'share of fixed': shareOf(row) })),
    );
    const memory: Row[] = [];
    for (let sample = 0; sample <= MEMORY_SAMPLES; sample++) {
      if (sample > 0) await load(url, paths, { amount: REQUESTS / MEMORY_SAMPLES });
      const kibibytes = Number(execFileSync('ps', ['-o', 'rss=', '-p', String(child.pid)]));
      memory.push({
        'further requests': (sample * REQUESTS) / MEMORY_SAMPLES,
        'resident MiB': kibibytes / 1024,
      });
    }
    printTable("The server's memory", memory);
  } finally {
    await server.stop();
  }
}
