import { cpSync, mkdirSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { PAGES, programsOf } from '../manual/pages.js';
import { ROOT, runNode, scratchFolder } from '../support/harness.js';

const file = scratchFolder();
const examples = [];
const PROGRAMS = ['uses.mts', 'variables.mts', 'mistakes.mts'];

// A copy, so that none of the project's own packages can be found from it.
beforeAll(() => {
  mkdirSync(file('node_modules/wayfleet'), { recursive: true });
  for (const name of ['package.json', 'dist/src']) {
    const filter = (path) => !path.endsWith('.js');
    cpSync(`${ROOT}/${name}`, file(`node_modules/wayfleet/${name}`), { recursive: true, filter });
  }
  for (const name of PROGRAMS) cpSync(`${ROOT}/test/types/${name.replace('.mts', '.ts')}`, file(name));
  for (const page of PAGES) {
    for (const [index, code] of programsOf(page).entries())
      examples.push(file(`${page.replaceAll('/', '-')}-${index + 1}.mts`, code));
  }
});

function compile(files, options) {
  const compilerOptions = { strict: true, noEmit: true, skipLibCheck: false, target: 'es2022', ...options };
  const project = file('tsconfig.json', { compilerOptions, files });
  const { status, stdout, stderr } = runNode([`${ROOT}/node_modules/typescript/bin/tsc`, '-p', project]);
  return [stdout + stderr, status];
}

test("in Node, the docs' examples and other uses compile, and mistakes do not", () => {
  expect(examples.length).toBeGreaterThan(5);
  const typeRoots = [`${ROOT}/node_modules/@types`];
  const options = { module: 'nodenext', lib: ['es2023'], types: ['node'], typeRoots };
  expect(compile([...examples, ...PROGRAMS], options)).toEqual(['', 0]);
});

test("with a bundler, the types need neither Node's nor any other package's", () => {
  const options = { module: 'esnext', moduleResolution: 'bundler', lib: ['es2022', 'dom'], types: [] };
  expect(compile(PROGRAMS, options)).toEqual(['', 0]);
});

test("the types hold under the strictest settings, with neither the DOM's nor Node's", () => {
  const strictest = { exactOptionalPropertyTypes: true, noUncheckedIndexedAccess: true };
  expect(compile(PROGRAMS, { module: 'nodenext', lib: ['es2022'], types: [], ...strictest })).toEqual([
    '',
    0,
  ]);
});
