import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';

/** tsc writes declarations for every file, but users can reach only the few that the entries lead to. */
export function dropUnusedDeclarations(): void {
  const { exports } = JSON.parse(readFileSync('package.json', 'utf8'));
  const entries = JSON.stringify(exports).match(/dist\/src\/[\w/-]+(?=\.js)/g) ?? [];
  const listing = execFileSync(
    process.execPath,
    [
      'node_modules/typescript/bin/tsc',
      '--ignoreConfig',
      '--listFilesOnly',
      '--module',
      'nodenext',
      ...entries.map((entry) => `${entry}.d.ts`),
    ],
    { encoding: 'utf8' },
  );
  const used = new Set(listing.split(/\r?\n/).map((file) => resolve(file)));
  for (const name of readdirSync('dist', { recursive: true, encoding: 'utf8' })) {
    const file = resolve('dist', name);
    if (file.endsWith('.d.ts') && !used.has(file)) rmSync(file);
  }
}
