// An instance of the League of Robot Runners, in the form of its 2023 round.
import { checkChoice, checkFields, checkWhole, type Fields, isObject } from '../../core/checks.js';
import { expected, inputError } from '../../core/errors.js';
import type { GridMap } from '../../maps/grid/model/grid-map.js';
import type { Cell } from '../../maps/grid/types.js';
import { LineReader } from '../lines.js';
import { mapIn } from '../maps/read-map.js';
import { endingOf, readingFile, readText, type Source } from '../source.js';
import { parseJson } from '../text.js';

const FILE_FIELDS = ['mapFile', 'agentFile', 'taskFile'];
const FIELDS = [...FILE_FIELDS, 'teamSize', 'numTasksReveal', 'taskAssignmentStrategy'];
const STRATEGIES = ['roundrobin', 'roundrobin_fixed', 'greedy'] as const;
const MOST_REVEALED = 1000;

export interface TrafficInstance {
  readonly map: GridMap;
  /** Cells are numbered row by row. */
  readonly starts: readonly number[];
  readonly tasks: readonly number[];
  /** How many of its tasks a robot knows at a time. */
  readonly revealed: number;
  readonly strategy: (typeof STRATEGIES)[number];
}

export function cellNumbered({ width, placement }: GridMap, number: number): Cell {
  return [placement.firstX + (number % width), placement.firstY + Math.floor(number / width)];
}

/** Nothing for a file of another kind. `robots` takes the place of its `teamSize`. */
export function instanceIn(source: Source, robots: number | undefined): Promise<TrafficInstance | undefined> {
  return readingFile(source, async () => {
    if (endingOf(source.name) !== '.json') return undefined;
    const text = await readText(source, true);
    // A large map is not parsed only to learn that it is one.
    const json = FILE_FIELDS.some((field) => text.includes(`"${field}"`)) && parseJson(text);
    return isObject(json) && FILE_FIELDS.some((field) => field in json)
      ? readInstance(source, json, robots)
      : undefined;
  });
}

async function readInstance(
  source: Source,
  json: Fields,
  robots: number | undefined,
): Promise<TrafficInstance> {
  if (json.taskAssignmentStrategy === undefined)
    throw inputError(
      'taskAssignmentStrategy is missing; instances from 2024 on, where the planner hands out the tasks, are not read',
    );
  const { teamSize, numTasksReveal = 1, taskAssignmentStrategy } = checkFields(json, FIELDS);
  const strategy = checkChoice(taskAssignmentStrategy, 'taskAssignmentStrategy', STRATEGIES);
  const revealed = checkWhole(numTasksReveal, 'numTasksReveal', 1, MOST_REVEALED);
  const size = robots ?? checkWhole(teamSize, 'teamSize', 1);
  const [mapFile, agentFile, taskFile] = FILE_FIELDS.map((field) => {
    const path = json[field];
    if (typeof path !== 'string' || path === '') throw expected(field, 'the path of a file', path);
    return source.beside(path);
  });
  const map = await mapIn(mapFile, { moves: 4, encoding: source.encoding });
  if (map.kind !== 'grid') throw inputError(`mapFile: expected a grid, got a ${map.kind}`);
  const lineOf = new Map<number, number>();
  const starts = await readCells(agentFile, map, (cell, line) => {
    if (lineOf.has(cell))
      throw inputError(`line ${line}: the robot of line ${lineOf.get(cell)} starts on ${cell} too`);
    if (lineOf.size < size) lineOf.set(cell, line);
  });
  if (starts.length < size)
    throw inputError(`${size} robots are asked for, but ${agentFile.name} has ${starts.length}`);
  return { map, starts: starts.slice(0, size), tasks: await readCells(taskFile, map), revealed, strategy };
}

/** A count, and then one open cell a line. */
function readCells(
  source: Source,
  map: GridMap,
  check?: (cell: number, line: number) => void,
): Promise<number[]> {
  return readingFile(source, async () => {
    const cells: number[] = [];
    let count: { value: number; line: number } | undefined;
    for await (const { first, lines } of new LineReader(source)) {
      for (const [index, untrimmed] of lines.entries()) {
        const [text, line] = [untrimmed.trim(), first + index];
        if (text === '' || text.startsWith('#')) continue;
        if (!/^\d+$/.test(text))
          throw expected(
            `line ${line}`,
            count ? 'one cell, as row × width + column' : 'the number of cells',
            text,
          );
        if (count) {
          cells.push(checkOpen(map, Number(text), line));
          check?.(Number(text), line);
        } else count = { value: Number(text), line };
      }
    }
    if (count && count.value !== cells.length)
      throw inputError(`line ${count.line} announces ${count.value} cells, but the file has ${cells.length}`);
    if (cells.length === 0) throw inputError('the file has no cells');
    return cells;
  });
}

function checkOpen({ width, height, cells }: GridMap, cell: number, line: number): number {
  if (cell >= width * height)
    throw inputError(`line ${line}: ${cell} is off the map of ${width} × ${height} cells`);
  if (cells.walls[cell])
    throw inputError(
      `line ${line}: ${cell} is a wall, in row ${Math.floor(cell / width)} and column ${cell % width}`,
    );
  return cell;
}

/** Hands out the tasks as the instance says. A robot gets nothing once they have run out. */
export function taskDealer({
  starts,
  tasks,
  strategy,
}: TrafficInstance): (robot: number) => number | undefined {
  let dealt = 0;
  if (strategy === 'greedy') return () => tasks[dealt++];
  const rounds = starts.map(() => 0);
  return (robot) => {
    const index = rounds[robot]++ * starts.length + robot;
    return tasks[strategy === 'roundrobin' ? index % tasks.length : index];
  };
}
