import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { scratchFolder, wayfleet } from '../support/harness.js';

const file = scratchFolder();

test('load reports each worker count, and draws them with the name escaped', () => {
  const map = file('<b>.json', readFileSync('scenarios/dungeon.json'));
  const result = wayfleet([
    'load',
    map,
    '--agents',
    '20',
    '--frames',
    '30',
    '--workers',
    '1,2',
    '--svg',
    file('load.svg'),
  ]);
  expect(result.lines().map(({ workers }) => workers)).toEqual([1, 2]);
  for (const { routesPerSecond, answeredByNextFrame, latencyMs, memoryBytes } of result.lines()) {
    expect(answeredByNextFrame).toBeGreaterThan(0);
    // The clock may start late in the frame before the first, so 30 frames can take the time of 29.
    expect(routesPerSecond).toBeLessThanOrEqual(answeredByNextFrame * 20 * 60 * (30 / 28));
    expect(latencyMs.p99).toBeGreaterThanOrEqual(latencyMs.p50);
    expect(memoryBytes).toBeGreaterThan(96 * 64);
  }
  expect(readFileSync(file('load.svg'), 'utf8')).toContain('&#60;b&#62;.json');
});
