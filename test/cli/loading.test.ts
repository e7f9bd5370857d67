import { expect, test } from 'vitest';
import { COMMAND, runNode } from '../support/harness.js';

test('a command loads no parser that its files do not need', () => {
  const words = [COMMAND, 'route', 'scenarios/maze.json', '--from', '1,1', '--to', '1,1'];
  const { stderr } = runNode(words, { env: { ...process.env, NODE_DEBUG: 'module,esm' } });
  expect(stderr).toContain('commander');
  expect(stderr.match(/node_modules\/(papaparse|hucre|saxes|fflate|fzstd|pngjs|yaml)\//)).toBeNull();
});
