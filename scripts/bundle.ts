// Makes what browsers need from tsc's output: the engines as text, `wayfleet/worker`, the files for script tags
// and the playground. It also writes the stamp that saved indexes carry.
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { build, type OutputChunk, type Plugin } from 'rolldown';
import * as vite from 'vite';
import { dropUnusedDeclarations } from './declarations.js';
import { partOf } from './part.js';

const nameOf = (file: string): string => basename(file, '.js');

async function script(input: string, name?: string, plugins: Plugin[] = []): Promise<string> {
  const output = { format: 'iife', name, minify: true, codeSplitting: false, strict: true } as const;
  return (await build({ input, platform: 'browser', plugins, write: false, output })).output[0].code;
}

/** Small files compress badly, so what every grid game loads is put in two: the grid's own code, and the rest. */
async function engineChunks(): Promise<OutputChunk[]> {
  const usual = new Set<string>();
  const findUsual: Plugin = {
    name: 'find-usual',
    buildEnd() {
      for (const id of this.getModuleIds())
        if (/(planner|grid).engine\.js$|jobs.indexes/.test(id)) usual.add(id);
      for (const id of usual) for (const next of this.getModuleInfo(id)?.importedIds ?? []) usual.add(next);
    },
  };
  const isGrid = (id: string): boolean => /maps.grid\W/.test(id);
  const { output } = await build({
    input: { engine: 'dist/src/planner/engine.js' },
    platform: 'browser',
    plugins: [findUsual],
    preserveEntrySignatures: 'allow-extension',
    write: false,
    output: {
      minify: true,
      chunkFileNames: '[name].js',
      codeSplitting: {
        groups: [
          { name: 'common', test: (id) => usual.has(id) && !isGrid(id) },
          { name: 'grid', test: (id) => usual.has(id) && isGrid(id) },
        ],
      },
    },
  });
  return output.filter((file) => file.type === 'chunk');
}

function checkNoCircle(chunks: OutputChunk[], trail: string[]): void {
  for (const next of chunks.find(({ fileName }) => fileName === trail.at(-1))?.imports ?? []) {
    if (trail.includes(next)) throw new Error(`parts need each other: ${[...trail, next].join(', ')}`);
    checkNoCircle(chunks, [...trail, next]);
  }
}

/** Bundlers and pages without one take the parts from the same files. */
async function embedEngine(): Promise<void> {
  const chunks = await engineChunks();
  // By its name, no cache mixes the parts of two releases.
  const hash = createHash('sha256').update(chunks.map(({ code }) => code).join());
  const folder = `parts-${hash.digest('hex').slice(0, 8)}`;
  const path = `dist/browser/${folder}`;
  mkdirSync(path, { recursive: true });
  for (const { fileName, code } of chunks) {
    checkNoCircle(chunks, [fileName]);
    writeFileSync(`${path}/${fileName}`, code);
    writeFileSync(`${path}/${nameOf(fileName)}.text.js`, `export default ${JSON.stringify(partOf(code))};\n`);
  }
  const importOf = (name: string): string => `import('../../../browser/${folder}/${name}.js')`;
  const loaders = chunks.map(
    ({ fileName }) => `'${nameOf(fileName)}': () => ${importOf(`${nameOf(fileName)}.text`)}`,
  );
  const lines = [
    `export const STARTER = ${JSON.stringify(await script('dist/workers/embedded.js'))};`,
    `export const PARTS = { ${loaders.join(', ')} };`,
    `export const importEngine = () => ${importOf('engine')};`,
  ];
  writeFileSync('dist/src/pool/hosts/embedded.js', `${lines.join('\n')}\n`);
}

/** From the sources, so that the same ones give the same stamp on every machine. */
function stampIndexes(): void {
  const hash = createHash('sha256');
  for (const folder of ['src/core', 'src/maps']) {
    const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) =>
      file.endsWith('.ts'),
    );
    for (const file of files.sort()) hash.update(readFileSync(`${folder}/${file}`));
  }
  writeFileSync(
    'dist/src/planner/saving/index-stamp.js',
    `export const INDEX_STAMP = '${hash.digest('base64url')}';\n`,
  );
}

/** In one file there is nothing to load later, and the wrappers that would put off each module take room. */
const loadAtOnce: Plugin = {
  name: 'load-at-once',
  transform(code) {
    const imports: string[] = [];
    const body = code.replaceAll(/\bimport\(('[^']+')\)/g, (_, path) => {
      const name = `loadedAtOnce${imports.length}`;
      imports.push(`import * as ${name} from ${path};`);
      return `Promise.resolve(${name})`;
    });
    return imports.join('') + body;
  },
};

async function embedGridEngine(): Promise<void> {
  const text = JSON.stringify(await script('dist/workers/grid.js', undefined, [loadAtOnce]));
  writeFileSync('dist/src/pool/hosts/grid-script.js', `export const GRID_SCRIPT = ${text};\n`);
}

/** The playground is built with the modules for pages without a bundler, so that they share their files. */
async function buildModules(): Promise<void> {
  const root = resolve('src/pictures/playground');
  await vite.build({
    root,
    base: './',
    configFile: false,
    logLevel: 'warn',
    build: {
      outDir: resolve('dist/browser'),
      emptyOutDir: false,
      target: 'esnext',
      modulePreload: false,
      reportCompressedSize: false,
      rolldownOptions: {
        input: {
          wayfleet: resolve('dist/src/browser.js'),
          formats: resolve('dist/src/formats-browser.js'),
          playground: `${root}/index.html`,
        },
        external: /\/browser\/parts-/,
        preserveEntrySignatures: 'exports-only',
        checks: { ineffectiveDynamicImport: false },
        // So the playground's copy of the worker is `wayfleet/worker` itself.
        output: {
          paths: (id) => id.replace(/.*\/browser\//, './'),
          entryFileNames: '[name].js',
          chunkFileNames: '[name]-[hash].js',
          assetFileNames: '[name][extname]',
        },
      },
    },
  });
}

stampIndexes();
rmSync('dist/browser', { recursive: true, force: true });
await embedEngine();
await embedGridEngine();
writeFileSync('dist/browser/worker.js', await script('dist/workers/browser.js'));
writeFileSync('dist/browser/wayfleet.global.js', await script('dist/src/browser.js', 'wayfleet'));
await buildModules();
dropUnusedDeclarations();
