import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, onTestFinished } from 'vitest';
import { createPlanner, createPool } from 'wayfleet';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const COMMAND = join(ROOT, 'dist/src/cli/main.js');
/** Commands optimize as late as the tests do; see vitest.config.ts. */
export const V8_FLAGS = process.execArgv.filter((flag) => flag.startsWith('--interrupt-budget'));
export const DATA = process.env.WAYFLEET_DATA;

/** A planner with its own threads, closed when the test ends. */
export async function plannerFor(map, options = {}) {
  const planner = await createPlanner(map, options.pool ? options : { workers: 2, ...options });
  onTestFinished(() => planner.close());
  return planner;
}

/** For a file that makes many planners: they share two threads. */
export function sharedPlanners() {
  const pool = createPool({ workers: 2 });
  afterAll(() => pool.close());
  return (map, options = {}) => plannerFor(map, { pool, ...options });
}

/** Returns a function that gives the path of a file in a temporary folder, and writes it if given content. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'wayfleet-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  return (name, content) => {
    const path = join(folder, name);
    const isPlain = typeof content === 'string' || content instanceof Uint8Array;
    if (content !== undefined) writeFileSync(path, isPlain ? content : JSON.stringify(content));
    return path;
  };
}

export function runNode(words, options = {}) {
  return spawnSync(process.execPath, words, {
    cwd: ROOT,
    encoding: 'utf8',
    timeout: 50_000,
    maxBuffer: 2 ** 28,
    ...options,
  });
}

export function wayfleet(words, options) {
  const { status, stdout, stderr } = runNode([...V8_FLAGS, COMMAND, ...words], options);
  return {
    status,
    stdout,
    stderr,
    lines: () =>
      stdout
        .split('\n')
        .filter(Boolean)
        .map((line) => JSON.parse(line)),
  };
}

export async function collect(stream) {
  const items = [];
  for await (const item of stream) items.push(item);
  return items;
}

export const pause = (milliseconds = 1) => new Promise((resolve) => setTimeout(resolve, milliseconds));
