// Keeps every command from writing over a file that it reads, or writing two things to one place.
import { fstatSync, readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Command } from 'commander';
import { isStandardOutput, watchReading } from '../../formats/files.js';
import { endingOf } from '../../formats/source.js';
import { SAVED_ENDING } from '../../planner/saving/signature.js';

const OUTPUT_FLAGS = ['output', 'trips', 'sheets', 'html', 'svg'];

const inputs = new Set<string | undefined>();
let checkInputs = (): void => {};

/** The regular file that a path leads to, behind any links. `-` is standard input. */
function identityOf(path: string): string | undefined {
  try {
    const file = path === '-' ? fstatSync(0, { bigint: true }) : statSync(path, { bigint: true });
    return file.isFile() ? `${file.dev} ${file.ino}` : undefined;
  } catch {
    return undefined;
  }
}

function isMapFile(path: string): boolean {
  if (endingOf(path) === SAVED_ENDING) return true;
  try {
    return ['grid', 'graph', 'plane'].includes(JSON.parse(readFileSync(path, 'utf8')).kind);
  } catch {
    return false;
  }
}

/** Flags that name a file may be read before the outputs are known. */
export function protectInput(path: string): void {
  inputs.add(identityOf(path));
  checkInputs();
}

/** Inputs are checked as they are opened, which covers those that other files refer to, such as tilesets. */
export function guardOutputs(command: Command): void {
  // Not an input error, which a reader may set aside for a file that it can do without.
  const refuse = (cause: string): never => command.error(`error: ${cause}; choose another name`);
  const outputs = new Map<string, { name: string; path: string }>();
  for (const name of OUTPUT_FLAGS) {
    const path: unknown = command.getOptionValue(name);
    if (typeof path !== 'string') continue;
    const target = isStandardOutput(path) ? '-' : (identityOf(path) ?? resolve(path));
    const other = outputs.get(target);
    if (other) refuse(`--${other.name} and --${name} both write to ${path}`);
    outputs.set(target, { name, path });
  }
  checkInputs = () => {
    for (const [target, { name, path }] of outputs) {
      // A map file may be brought up to date, or given profiles, where it is.
      if (inputs.has(target) && !(command.name() === 'convert' && isMapFile(path)))
        refuse(`--${name}: ${path} is an input, and would be overwritten`);
    }
  };
  checkInputs();
  watchReading(protectInput);
}
