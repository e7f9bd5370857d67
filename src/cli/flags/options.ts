import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { checking, inputError, messageOf } from '../../core/errors.js';
import { nameOf } from '../../formats/files.js';
import { decodeText, parseJson } from '../../formats/text.js';
import type { ColumnChoices, ReadMapOptions, TableOptions } from '../../formats/types.js';
import { CORNERS, STAGGERS } from '../../maps/grid/types.js';
import type { PlannerOptions } from '../../planner/create-planner.js';
import type { SolverOptions } from '../../planner/types.js';
import { protectInput } from '../output/guard.js';
import { say } from '../output/terminal.js';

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

function parseLegend(text: string, earlier: object = {}): object {
  const entries = text.split(',').map((entry) => {
    const [, mark, cost] = /^(.+)=(.+)$/.exec(entry) ?? [];
    if (!mark) throw new InvalidArgumentError('Expected marks with their costs, such as 1=wall,r=0.5.');
    const [, tag, tagCost = '1'] = /^tag:(.+?)(?::([^:]+))?$/.exec(cost) ?? [];
    if (tag) return [mark, { tag, cost: parseNumber(tagCost) }];
    return [mark, cost === 'wall' ? cost : parseNumber(cost)];
  });
  return { ...earlier, ...Object.fromEntries(entries) };
}

/** The JSON itself, or the path of a file that holds it. */
function parseProfiles(text: string): unknown {
  if (/^\s*\{/.test(text)) return checking('invalid-option', '--profiles', () => parseJson(text));
  protectInput(text);
  try {
    return parseJson(decodeText(readFileSync(text)));
  } catch (error) {
    throw inputError(`--profiles: ${text}: ${messageOf(error)}`);
  }
}

export function profileOption(): Option {
  return new Option(
    '--profile <name>',
    "who travels: one of the map's profiles, or on OpenStreetMap car (default), truck, bike or foot",
  );
}

/** The flags that say how to read a map. Their names are those of `ReadMapOptions`. */
function mapFlags(): Option[] {
  return [
    new Option('--moves <count>', 'on a grid, the moves from a cell: 4, 8, or 6 for hexagons').argParser(
      parseCount,
    ),
    new Option('--corners <rule>', 'on a grid, how diagonal steps pass walls').choices(CORNERS),
    new Option(
      '--stagger <layout>',
      'on hexagons, which rows (r) or columns (q) are shifted by half a cell',
    ).choices(STAGGERS),
    new Option('--radius <distance>', 'on a grid, keep this far from walls').argParser(parseNumber),
    new Option(
      '--walls <rule>',
      'in Tiled, what counts as a wall: layer:NAME, property:NAME, objects:NAME, tiles:NUMBERS, shapes or empty; may be repeated',
    ).argParser((rule, rules: string[] = []) => [...rules, rule]),
    new Option('--costs <rule>', "in Tiled, where a tile's cost comes from: property:NAME"),
    new Option('--tags <rule>', "in Tiled, where a tile's tag comes from: class (default) or property:NAME"),
    new Option(
      '--profiles <json>',
      'kinds of unit and what each tag costs them, as JSON or a JSON file',
    ).argParser(parseProfiles),
    new Option('--obstacles <layer>', 'in Tiled, read this object layer as a plane'),
    new Option(
      '--legend <marks>',
      'in a text drawing or a matrix, what each mark means, such as 1=wall,r=0.5,~=tag:water',
    ).argParser(parseLegend),
    new Option('--snap-distance <distance>', 'on a graph, how far from an edge a point may be').argParser(
      parseNumber,
    ),
    new Option('--cost-unit <unit>', 'on a graph, what the costs measure, such as metres or seconds'),
    new Option('--driving-side <side>', 'on streets, the side that traffic keeps to').choices([
      'right',
      'left',
    ]),
    new Option('--all-lines', 'in GeoJSON or a table of edges, keep the lines that a van may not take'),
    new Option('--margin <distance>', 'on a plane, how far to keep from obstacles').argParser(parseNumber),
    new Option('--directed', 'on a graph, edges are one-way unless they say otherwise'),
    new Option('--planar', 'GeoJSON coordinates are x and y, not longitude and latitude'),
    new Option('--microdegrees', 'DIMACS positions are millionths of a degree'),
    new Option('--cost-property <name>', "the property or column with each edge's cost"),
    new Option('--speed-property <name>', "the property with each street's speed, in km/h"),
    new Option('--encoding <label>', 'the encoding of text files that are not UTF-8, such as windows-1252'),
    new Option('--position-unit <unit>', 'in GeoJSON, the unit of projected positions').choices([
      'metres',
      'feet',
    ]),
  ];
}

/** With `names`, only those flags. */
export function addMapFlags(
  command: Command,
  names?: readonly string[],
  heading = 'Reading the map:',
): Command {
  for (const option of mapFlags())
    if (!names || names.includes(option.name())) command.addOption(option.helpGroup(heading));
  return command;
}

/** Marks a `--column` as the map's, where a command reads another table too. */
const EDGE_PREFIX = /^edge\./;

export function mapOptionsOf(flags: object, isOnlyTable = false): ReadMapOptions {
  const choices = Object.entries((flags as TableFlags).column ?? {})
    .filter(([field]) => isOnlyTable || EDGE_PREFIX.test(field))
    .map(([field, headers]) => [field.replace(EDGE_PREFIX, ''), headers]);
  const columns = choices.length > 0 ? Object.fromEntries(choices) : undefined;
  return { ...pick(flags, [...mapFlags(), profileOption()]), columns, onNote: say };
}

export interface TableFlags {
  column?: ColumnChoices;
  encoding?: string;
}

export function columnOption(): Option {
  return new Option(
    '--column <field=header>',
    "say which column of a table holds a field, such as demand=Kilos, ignore=Driver or, in a map's table, edge.from=Start; may be repeated",
  ).argParser((text, earlier: ColumnChoices = {}) => {
    const [, field, header] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
    if (!field) throw new InvalidArgumentError('Expected a field and a header, such as demand=Kilos.');
    return { ...earlier, [field]: [Object.hasOwn(earlier, field) ? earlier[field] : [], header].flat() };
  });
}

/** The choices that are not the map's. */
export function columnsOf({ column = {} }: TableFlags): ColumnChoices {
  return Object.fromEntries(Object.entries(column).filter(([field]) => !EDGE_PREFIX.test(field)));
}

export function tableOptionsOf(flags: TableFlags, path: string): TableOptions {
  return {
    columns: columnsOf(flags),
    encoding: flags.encoding,
    onNote: (note) => say(`${nameOf(path)}: ${note}`),
  };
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
    .option('--workers <count>', 'worker threads, or 0 for none (default: every core)', parseCount)
    .option(
      '--memory-limit <MiB>',
      'the most memory for the map, its indexes and the searches (default: 2048)',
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

const MILLISECONDS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, min: 60_000, h: 3_600_000 };

export function parseDuration(text: string): number {
  const [, amount, unit = 's'] = /^(\d*\.?\d+)\s*(ms|s|min|m|h)?$/.exec(text) ?? [];
  if (!amount) throw new InvalidArgumentError('Expected a time such as 200ms, 5s or 2min.');
  return Number(amount) * MILLISECONDS[unit];
}

export interface SolverFlags {
  time?: number;
  iterations?: number;
  seed?: number;
}

export function addSolverFlags(command: Command): Command {
  return command
    .addOption(
      new Option('--time <limit>', 'search for this long, such as 5s')
        .argParser(parseDuration)
        .conflicts('iterations'),
    )
    .option(
      '--iterations <count>',
      'search for this many iterations instead, which gives the same result on any machine',
      parseCount,
    )
    .option('--seed <number>', 'another seed gives another search (default: 1)', parseCount);
}

export function solverOptionsOf({ time, iterations, seed }: SolverFlags): SolverOptions {
  return { timeLimitMs: time, iterations, seed };
}
