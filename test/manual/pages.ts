import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../support/harness.js';

export const PAGES = [
  'README.md',
  'CHANGELOG.md',
  ...readdirSync(`${ROOT}/docs`, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

export const readPage = (page) => readFileSync(join(ROOT, page), 'utf8');

export function blocksOf(page, language) {
  const blocks = readPage(page).matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, 'gs'));
  return Array.from(blocks, ([, code]) => code);
}

/** The blocks of a guide make one program together. Elsewhere each block is a program. */
export function programsOf(page) {
  const blocks = blocksOf(page, 'js');
  return page.startsWith('docs/1-guides/') && blocks.length > 0 ? [blocks.join('\n')] : blocks;
}
