import { availableParallelism } from 'node:os';
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { ReadMapOptions } from '../formats/read-map.js';
import { CORNERS } from '../maps/grid/geometry.js';
import type { PlannerOptions } from '../planner/create-planner.js';

export function parseNumber(text: string): number {
  if (text.trim() === '' || Number.isNaN(Number(text))) throw new InvalidArgumentError('Expected a number.');
  return Number(text);
}

export function parseCount(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Expected a whole number.');
  return Number(text);
}

/** `3,4` is a point. Anything else is a node's id. */
export function parsePlace(text: string): number[] | string {
  const parts = text.replace(/^\[(.*)\]$/, '$1').split(',');
  const isPoint =
    parts.length === 2 && parts.every((part) => part.trim() !== '' && Number.isFinite(Number(part)));
  return isPoint ? parts.map(Number) : text;
}

/** The flags that say how to read a map. Their names are those of `ReadMapOptions`. */
function mapFlags(): Option[] {
  return [
    new Option('--moves <count>', 'on a grid, the moves from a cell: 4 or 8').argParser(parseCount),
    new Option('--corners <rule>', 'on a grid, how diagonal steps pass walls').choices(CORNERS),
  ];
}

export function addMapFlags(command: Command): Command {
  for (const option of mapFlags()) command.addOption(option.helpGroup('Reading the map:'));
  return command;
}

export function mapOptionsOf(flags: object): ReadMapOptions {
  return pick(flags, mapFlags());
}

/** The values that were given for some of a command's options. */
export function pick(flags: object, options: readonly Option[]): Record<string, unknown> {
  const names = options.map((option) => option.attributeName());
  return Object.fromEntries(Object.entries(flags).filter(([name]) => names.includes(name)));
}

export interface PoolFlags {
  workers?: number;
  memoryLimit?: number;
}

export function addPoolFlags(command: Command): Command {
  return command
    .option('--workers <count>', 'worker threads (default: every core)', parseCount)
    .option(
      '--memory-limit <MiB>',
      'memory for the map, its indexes and scratch (default: 2048)',
      parseNumber,
    );
}

export function plannerOptionsOf({
  workers = availableParallelism(),
  memoryLimit,
}: PoolFlags): PlannerOptions {
  return { workers, deterministic: true, memoryLimit: memoryLimit && memoryLimit * 2 ** 20 };
}

export function formatOption(...formats: string[]): Option {
  return new Option('--format <name>', 'the output format')
    .choices(['text', 'ndjson', ...formats])
    .default(process.stdout.isTTY ? 'text' : 'ndjson', 'text on a terminal, else ndjson');
}
