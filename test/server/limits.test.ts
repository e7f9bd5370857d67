import { once } from 'node:events';
import { connect } from 'node:net';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { createHandler } from 'wayfleet/server';
import { pause, wayfleet } from '../support/harness.js';
import { longRequest, startServer } from './running.js';

const ROUTE = '/route/v1/driving/3.00556,55.01393;3.01854,55';
const PAGE = 'https://dispatch.example';
const FLAGS = ['--max-body', '1', '--max-places', '400', '--max-read-time', '500ms', '--max-tours', '1'];
const server = await startServer('scenarios/harbour.osm', ...FLAGS, '--cors', PAGE);
afterAll(server.stop);

const post = (body, options = {}, { url } = server) => fetch(url, { method: 'POST', body, ...options });
const SMALL = JSON.stringify({
  vehicles: [{ id: 1, start: [3.00556, 55.01393] }],
  jobs: [{ id: 7, location: [3.01854, 55] }],
});

/** Sends the text and no more, and gives the answer's status. */
async function statusOf(text) {
  const socket = connect(Number(new URL(server.url).port), '127.0.0.1');
  socket.write(text);
  const [answer] = await once(socket, 'data');
  socket.destroy();
  return Number(String(answer).split(' ')[1]);
}

async function untilStatus(status, target = server) {
  while ((await post(SMALL, {}, target)).status !== status) await pause(10);
}

/** Resolves once a long tour holds the server's one place for tours. */
async function beginLongTour(target, signal) {
  const send = async () => {
    const response = await post(longRequest(), { signal }, target);
    return response.status === 503 ? send() : response;
  };
  const answer = send();
  await untilStatus(503, target);
  return { answer };
}

const posted = (body, length = body.length) =>
  `POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: ${length}\r\n\r\n${body}`;

test.each([
  ['what is not HTTP', 'hello\r\n\r\n', 400],
  ['broken JSON', posted('{"jobs":'), 400],
  ['JSON of another shape', posted('[]'), 400],
  ['an unknown method', 'PUT / HTTP/1.1\r\nHost: localhost\r\n\r\n', 404],
  ['a huge body, before it comes', posted('', 2 ** 30), 413],
  [
    'a huge body in chunks',
    `POST / HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n100001\r\n${' '.repeat(2 ** 20 + 1)}\r\n`,
    413,
  ],
  ['too many jobs', posted(JSON.stringify({ jobs: new Array(401).fill({}) })), 413],
  ['a huge address', `GET /${'1'.repeat(50_000)} HTTP/1.1\r\n\r\n`, 431],
  ['slow headers', 'GET /health HTTP/1.1\r\n', 408],
  ['a slow body', posted('{', 100), 408],
])('%s gets its status, and the next request its answer', async (_, text, status) => {
  expect(await statusOf(text)).toBe(status);
  expect((await (await fetch(server.url + ROUTE)).json()).code).toBe('Ok');
  expect(server.said()).not.toContain('wayfleet:');
});

test('a refusal for size ends its connection, since the rest of the body is not read', async () => {
  const { status, headers } = await fetch(server.url, {
    method: 'POST',
    body: JSON.stringify({ jobs: new Array(401).fill({}) }),
  });
  expect([status, headers.get('Connection')]).toEqual([413, 'close']);
});

test('it listens on loopback, and tells its health', async () => {
  expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:/);
  expect(await (await fetch(`${server.url}/health`)).json()).toEqual({ status: 'ok' });
});

test('only the named origins are answered', async () => {
  const from = async (Origin, method = 'GET') => {
    const { status, headers } = await fetch(server.url + ROUTE, { method, headers: { Origin } });
    return [status, headers.get('Access-Control-Allow-Origin')];
  };
  expect(await from(PAGE)).toEqual([200, PAGE]);
  expect(await from(PAGE, 'OPTIONS')).toEqual([204, PAGE]);
  expect(await from(server.url)).toEqual([200, null]);
  expect(await from('https://other.example')).toEqual([403, null]);
});

test('a page may send its own headers and read a refusal, and HEAD is answered as GET', async () => {
  const headers = { Origin: PAGE, 'Access-Control-Request-Headers': 'content-type' };
  const allowed = await fetch(server.url, { method: 'OPTIONS', headers });
  expect(allowed.headers.get('Access-Control-Allow-Headers')).toBe('content-type');
  const refused = await fetch(server.url, { method: 'PUT', headers });
  expect([refused.status, refused.headers.get('Access-Control-Allow-Origin')]).toEqual([404, PAGE]);
  expect((await fetch(`${server.url}/health`, { method: 'HEAD' })).status).toBe(200);
});

test('a long tour holds up no route, turns other tours away, and ends when its client leaves', async () => {
  const client = new AbortController();
  const { answer } = await beginLongTour(server, client.signal);
  expect((await fetch(server.url + ROUTE)).status).toBe(200);
  expect((await post(SMALL)).headers.get('Retry-After')).toBe('1');
  client.abort();
  await expect(answer).rejects.toThrow('aborted');
  await untilStatus(200);
});

test('a signal lets a running tour finish, which its limit on time cuts short', async () => {
  const own = await startServer('--speed', '30km/h', '--max-tours', '1', '--max-search-time', '700ms');
  onTestFinished(own.stop);
  const { answer } = await beginLongTour(own, undefined);
  own.child.kill('SIGTERM');
  expect((await (await answer).json()).summary.unassigned).toBe(0);
  expect(await own.ended).toEqual([0, null]);
});

test('the handler turns away what is past its limit, drops cancelled work, and says when it is closed', async () => {
  const handler = await createHandler(null, { workers: 1, maxRequests: 1 });
  const send = (signal) =>
    handler(new Request('http://localhost/', { method: 'POST', body: longRequest(), signal }));
  const client = new AbortController();
  const first = send(client.signal);
  while (handler.stats().workerUse[0] === 0) await pause();
  expect((await send()).status).toBe(503);
  expect((await handler(new Request('http://localhost/health'))).status).toBe(200);
  client.abort();
  expect((await first).status).toBe(499);
  await handler.close();
  expect(await (await send()).json()).toEqual({ code: 1, error: 'the server is closing' });
});

test.each([
  [['scenarios/maze.json'], 'a map of streets'],
  [['--cors', 'example.com'], 'an origin such as'],
  [['--port', new URL(server.url).port], 'is in use'],
])('serve %j says what is wrong', (words, message) => {
  expect(wayfleet(['serve', '--workers', '0', ...words])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});
