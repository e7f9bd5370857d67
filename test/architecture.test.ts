import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from './support/harness.js';

const BELOW = {
  core: [],
  maps: ['core'],
  solvers: ['core'],
  pool: ['core'],
  jobs: ['core', 'maps', 'solvers', 'pool/protocol'],
  planner: ['core', 'maps', 'solvers', 'jobs', 'pool'],
  generators: ['core', 'maps'],
};
const MAY_USE_NODE = /^(pool\/hosts\/node|formats\/|cli\/|cluster\/)/;

const imports = readdirSync(`${ROOT}/src`, { recursive: true })
  .filter((file) => file.endsWith('.ts'))
  .flatMap((file) =>
    Array.from(
      readFileSync(`${ROOT}/src/${file}`, 'utf8').matchAll(/(?:from |import\()'([^']+)'/g),
      ([, name]) => ({
        file,
        isLocal: name.startsWith('.'),
        target: name.startsWith('.') ? posix.join(posix.dirname(file), name) : name,
      }),
    ),
  );

test('imports run one way', () => {
  expect(imports.length).toBeGreaterThan(100);
  const wrong = imports.filter(({ file, target, isLocal }) => {
    const [layer] = file.split('/');
    return (
      isLocal && layer in BELOW && ![layer, ...BELOW[layer]].some((allowed) => target.startsWith(allowed))
    );
  });
  expect(wrong).toEqual([]);
});

test('map kinds do not import each other', () => {
  const kindOf = (path) => /^maps\/(\w+)\//.exec(path)?.[1];
  expect(
    imports.filter(({ file, target }) => kindOf(file) && kindOf(target) && kindOf(file) !== kindOf(target)),
  ).toEqual([]);
});

test('Node modules appear only where files and threads are handled', () => {
  expect(
    imports.filter(({ file, target }) => target.startsWith('node:') && !MAY_USE_NODE.test(file)),
  ).toEqual([]);
});
