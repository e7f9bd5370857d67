import { Argument, type Command, InvalidArgumentError } from 'commander';
import { mapFrom } from '../formats/any-map.js';
import { toCsv } from '../formats/table.js';
import { formatMap, writeText } from '../formats/write-map.js';
import {
  GENERATED_KINDS,
  type GeneratedKind,
  type GenerateOptions,
  generate,
  randomCells,
  randomPoints,
} from '../generators/generate.js';
import type { GridMap } from '../maps/grid/grid-map.js';
import type { PlaneMap } from '../maps/plane/plane.js';
import { addMapFlags, mapOptionsOf, parseCount, parseNumber } from './options.js';

interface GenerateFlags extends GenerateOptions {
  output?: string;
  trips?: string;
  count: number;
}

function parseSize(text: string): [number, number] {
  const [, width, height = width] = /^(\d+)(?:[x×,](\d+))?$/i.exec(text) ?? [];
  if (!width) throw new InvalidArgumentError('Expected a side such as 256, or a size such as 300x400.');
  return [Number(width), Number(height)];
}

export function addGenerate(program: Command): void {
  const command = program
    .command('generate')
    .description('make a map file from a seed')
    .addArgument(new Argument('<kind>', 'what to make').choices(GENERATED_KINDS))
    .option('--size <cells>', 'one side, or WIDTHxHEIGHT (default: 256)', parseSize)
    .option('--seed <number>', 'the same seed gives the same map (default: 1)', parseCount)
    .option(
      '--density <share>',
      'for random and obstacles, the share that is blocked (default: 0.2)',
      parseNumber,
    )
    .option('-o, --output <file>', 'where to write the map (default: standard output)')
    .option('--trips <file>', 'also write random trips there, as CSV')
    .option('--count <trips>', 'how many trips', parseCount, 100)
    .action(generateFiles);
  addMapFlags(command, ['moves', 'corners', 'margin']);
}

async function generateFiles(kind: GeneratedKind, flags: GenerateFlags): Promise<void> {
  const { size, seed, density } = flags;
  const map = mapFrom(generate(kind, { size, seed, density }).toJSON(), mapOptionsOf(flags)) as
    | GridMap
    | PlaneMap;
  if (flags.trips) {
    const nextPlace = map.kind === 'grid' ? randomCells(map, seed) : randomPoints(map, seed);
    const rows = Array.from({ length: flags.count }, () => [...nextPlace(), ...nextPlace()]);
    await writeText(flags.trips, toCsv([['from_x', 'from_y', 'to_x', 'to_y'], ...rows]));
  }
  if (flags.output) await writeText(flags.output, formatMap(map));
  else process.stdout.write(formatMap(map));
}
