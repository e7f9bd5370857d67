import { expect, test } from 'vitest';
import {
  ENTRIES,
  exportsOf,
  publicDeclarations,
  reachedFrom,
  withoutHoverText,
} from '../support/declarations.js';

const MOST_FILES = 40;
const INTERNAL =
  /^(?!dist\/)|\/(pool|live|layers|search|indexes|versions|structures)\/|session|map-kind|checks/;
const HIDE = 'Declare the public type in a types.ts, or mark what users do not need with /** @internal */';
/** Lists that unions of strings are made from, and the shape of the main entries. */
const NEED_NO_NAME = /^([A-Z_]+|(Grid)?Entry)$/;

const declarations = publicDeclarations().filter(({ name }) => !NEED_NO_NAME.test(name));

test.each(ENTRIES)('%s reaches few files, and no internals or other packages', (entry) => {
  const chains = reachedFrom(entry);
  const leaks = [...chains].filter(([file]) => INTERNAL.test(file)).map(([, chain]) => chain.join(' → '));
  expect(leaks, HIDE).toEqual([]);
  expect(chains.size, HIDE).toBeLessThanOrEqual(MOST_FILES);
});

test('every type that a public declaration mentions is exported', () => {
  const exported = new Set(ENTRIES.flatMap(exportsOf).map(({ text }) => text));
  const missing = declarations.filter(({ text }) => !exported.has(text));
  expect(
    missing.map(({ file, name }) => `${name} in ${file}`),
    'Export it from its entry, or mark the member that mentions it with /** @internal */',
  ).toEqual([]);
});

test('every public name, member and option has hover text', () => {
  expect(declarations.length).toBeGreaterThan(100);
  expect(declarations.flatMap(withoutHoverText), 'Give each a /** comment */').toEqual([]);
});
