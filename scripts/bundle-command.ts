// Node takes longer to load some hundred small modules than a small job takes to run. So the command is joined
// into a few files.
import { rmSync, writeFileSync } from 'node:fs';
import { isAbsolute, relative, resolve, sep } from 'node:path';
import { build, type Plugin } from 'rolldown';

const COMMAND = resolve('dist/src/cli/main.js');
const FOLDER = 'dist/command';

/** Modules find files, such as the worker's, from where tsc put them. */
const keepAddresses: Plugin = {
  name: 'keep-addresses',
  transform(code, id) {
    const path = JSON.stringify(relative(FOLDER, id).replaceAll(sep, '/'));
    return code.replaceAll('import.meta.url', `new URL(${path}, import.meta.url)`);
  },
};

rmSync(FOLDER, { recursive: true, force: true });
await build({
  input: COMMAND,
  platform: 'node',
  external: (id) => !id.startsWith('.') && !isAbsolute(id),
  plugins: [keepAddresses],
  checks: { ineffectiveDynamicImport: false },
  output: {
    dir: FOLDER,
    minify: true,
    // The entry awaits the whole run, so a file that loads later would wait forever if it imported the entry.
    codeSplitting: { groups: [{ name: 'start', tags: ['$initial'], test: (id) => id !== COMMAND }] },
  },
});
writeFileSync(COMMAND, "#!/usr/bin/env node\nimport '../../command/main.js';\n");
