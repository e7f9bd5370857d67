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
  formats: ['core', 'maps', 'jobs', 'planner'],
  pictures: ['core', 'maps', 'jobs', 'planner', 'formats', 'generators', 'browser.js'],
  cluster: ['core', 'maps', 'jobs', 'planner', 'formats', 'node.js'],
  server: ['core', 'maps', 'jobs', 'planner', 'formats', 'node.js'],
  cli: [
    'core',
    'maps',
    'solvers',
    'jobs',
    'planner',
    'formats',
    'generators',
    'pictures',
    'cluster',
    'server',
    'node.js',
  ],
  'grid-api.ts': ['core', 'maps', 'jobs', 'planner'],
  'grid-node.ts': ['grid-api.js', 'planner'],
  'grid-browser.ts': ['grid-api.js', 'planner', 'pool'],
  'api.ts': ['grid-api.js', 'core', 'maps', 'solvers', 'jobs', 'planner'],
  'formats.ts': ['formats'],
  'formats-browser.ts': ['formats', 'pictures'],
  'node.ts': ['api.js', 'maps', 'planner', 'pool'],
  'browser.ts': ['api.js', 'maps', 'planner', 'pool'],
};
/** Each part of a grid imports only those before it. `top` stands for the files that are in no folder. */
const GRID_ORDER = [
  'types',
  'arrays',
  'model',
  'regions',
  'indexes',
  'search',
  'jps',
  'turning',
  'portals',
  'hierarchy',
  'live',
  'world',
  'questions',
  'crowd',
  'top',
  'making',
];
const MAY_USE_NODE = /^(pool\/hosts\/node|formats\/files|cli\/|cluster\/)/;

const MOST_FILES = 15;

const sourcesIn = (top) =>
  readdirSync(`${ROOT}/${top}`, { recursive: true }).filter(
    (file) => file.endsWith('.ts') && !file.includes('node_modules'),
  );
const files = sourcesIn('src');
const imports = files.flatMap((file) =>
  Array.from(
    readFileSync(`${ROOT}/src/${file}`, 'utf8').matchAll(/(?:from |import\()'([^']+)'/g),
    ([, name]) => ({
      file,
      isLocal: name.startsWith('.'),
      target: name.startsWith('.') ? posix.join(posix.dirname(file), name) : name,
    }),
  ),
);

const sourceOf = (target) =>
  ['.ts', '.d.ts'].map((ending) => target.replace(/\.js$/, ending)).find((name) => files.includes(name));

test('imports run one way', () => {
  expect(imports.length).toBeGreaterThan(100);
  const wrong = imports.filter(({ file, target, isLocal }) => {
    const [layer] = file.split('/');
    return isLocal && ![layer, ...BELOW[layer]].some((allowed) => target.startsWith(allowed));
  });
  expect(wrong).toEqual([]);
});

test("imports between a grid's folders run one way", () => {
  const rankOf = (path) => GRID_ORDER.indexOf(/^maps\/grid\/(\w+(?=\/)|types\b)/.exec(path)?.[1] ?? 'top');
  const inside = imports.filter(({ file, target }) =>
    [file, target].every((path) => path.startsWith('maps/grid/')),
  );
  expect(inside.length).toBeGreaterThan(100);
  expect(inside.filter(({ file, target }) => rankOf(file) < 0 || rankOf(target) > rankOf(file))).toEqual([]);
});

test('every part of src has its place in that order', () => {
  expect(readdirSync(`${ROOT}/src`).sort()).toEqual(Object.keys(BELOW).sort());
});

test('no files import each other in a circle, even for types', () => {
  const circles = [];
  const seen = new Set();
  function visit(file, trail) {
    if (trail.includes(file)) circles.push([...trail.slice(trail.indexOf(file)), file].join(' → '));
    if (seen.has(file)) return;
    seen.add(file);
    for (const { target } of imports.filter((entry) => entry.file === file && entry.isLocal))
      visit(sourceOf(target), [...trail, file]);
  }
  for (const file of files) visit(file, []);
  expect(circles).toEqual([]);
});

test('a folder holds no more files than a reader can take in', () => {
  const folders = ['src', 'test'].flatMap((top) =>
    sourcesIn(top).map((file) => posix.dirname(`${top}/${file}`)),
  );
  const isCrowded = (folder) => folders.filter((other) => other === folder).length > MOST_FILES;
  expect([...new Set(folders)].filter(isCrowded)).toEqual([]);
});

test('the planner and the jobs ask for capabilities, not for kinds of map', () => {
  const namesKind = (file) => /[!=]== '(grid|graph|plane)'/.test(readFileSync(`${ROOT}/src/${file}`, 'utf8'));
  expect(files.filter((file) => /^(planner|jobs)\//.test(file) && namesKind(file))).toEqual([]);
});

test("no export is a variable, since the engine's parts copy what they import", () => {
  expect(
    files.filter((file) => /^export (let|var) /m.test(readFileSync(`${ROOT}/src/${file}`, 'utf8'))),
  ).toEqual([]);
});

test('map kinds do not import each other', () => {
  const kindOf = (path) => /^maps\/(grid|graph|plane)\//.exec(path)?.[1];
  expect(
    imports.filter(({ file, target }) => kindOf(file) && kindOf(target) && kindOf(file) !== kindOf(target)),
  ).toEqual([]);
});

test('Node modules appear only where files and threads are handled', () => {
  expect(
    imports.filter(({ file, target }) => target.startsWith('node:') && !MAY_USE_NODE.test(file)),
  ).toEqual([]);
});

test('the files and folders that the architecture page names exist', () => {
  const page = readFileSync(`${ROOT}/docs/architecture.md`, 'utf8');
  const named = Array.from(page.matchAll(/`([\w./-]+(?:\.ts|\/))`/g), ([, name]) => name);
  const paths = ['src', 'test', 'scripts'].flatMap((top) => sourcesIn(top).map((file) => `/${top}/${file}`));
  expect(named.length).toBeGreaterThan(30);
  expect(named.filter((name) => !paths.some((path) => path.includes(`/${name}`)))).toEqual([]);
});
