// The other files' tests run from here, so that all share one browser and its pages.
import { get } from 'node:http';
import { expect, test } from 'vitest';
import './playground-work.js';
import './playground-scenes.js';
import './playground-input.js';
import { serve, YARD } from './playground-page.js';

test('the server gives out only its own files and the map, to its own name', async () => {
  const url = await serve(YARD);
  const ask = (path, headers) =>
    new Promise((resolve) => get(url, { path, headers }, (response) => resolve(response.resume())));
  expect((await ask('/')).headers).toMatchObject({
    'cross-origin-embedder-policy': 'require-corp',
    'cross-origin-opener-policy': 'same-origin',
  });
  const paths = ['/map.json', '/../../package.json', '/%2e%2e/src/node.js', '/assets'];
  expect(await Promise.all(paths.map(async (path) => (await ask(path)).statusCode))).toEqual([
    200, 404, 404, 404,
  ]);
  expect((await ask('/map.json', { host: 'elsewhere.example' })).statusCode).toBe(403);
});
