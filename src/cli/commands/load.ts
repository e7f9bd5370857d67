import { availableParallelism } from 'node:os';
import { basename } from 'node:path';
import { type Command, Option } from 'commander';
import { checkWhole } from '../../core/checks.js';
import { expected, inputError } from '../../core/errors.js';
import { readMap } from '../../formats/by-path.js';
import { writeText } from '../../formats/files.js';
import { mapFrom } from '../../formats/maps/any-map.js';
import { generate } from '../../generators/generate.js';
import type { TripFields } from '../../jobs/types.js';
import { MOST_AGENTS as MOST_IN_CROWD } from '../../planner/crowds/crowd.js';
import {
  addMapFlags,
  columnOption,
  formatOption,
  mapOptionsOf,
  parseCount,
  parseNumber,
} from '../flags/options.js';
import { addTripFlags, tripDefaultsOf } from '../flags/trip-flags.js';
import type { LoadOptions } from '../load/frame-loop.js';
import { testCrowdLoad, testLoad, USUAL_PIECE } from '../load/load-test.js';
import { crowdTableOf, drawCrowdResults, drawResults, tableOf } from '../load/reports.js';
import { printResults, svgOption } from '../output/pictures.js';
import { countOf, jsonLine, say } from '../output/terminal.js';

interface LoadFlags extends LoadOptions {
  crowd?: number;
  editEvery: number;
  workers?: number[];
  format: string;
  svg?: string;
}

const MOST_AGENTS = 1_000_000;
const MOST_FRAMES = 1_000_000;

export function addLoad(program: Command): void {
  const command = program
    .command('load')
    .description('measure a 60 Hz game loop, in which agents ask for routes while the map changes')
    .argument('[map]', 'a grid (default: a generated dungeon)')
    .option('--agents <count>', 'agents, each of which asks for a route in every frame', parseCount, 500)
    .addOption(
      new Option('--crowd <count>', 'test a crowd of so many agents, which walk to random goals')
        .argParser(parseCount)
        .conflicts(['agents', 'algorithm', 'heuristic', 'snapStart', 'turnCost', 'trace', 'maxExpansions']),
    )
    .option('--frames <count>', 'frames for each worker count', parseCount, 600)
    .option('--warm-up <frames>', 'frames to run first, and leave out of the figures', parseCount, 60)
    .option('--edits <count>', 'edits in each frame, adding and removing walls in turn', parseCount, 2)
    .option('--edit-every <frames>', 'edit only once in this many frames', parseCount, 1)
    .option('--paint', 'make every other edit a patch of ground with the cost of some other cell')
    .option('--demolish', "remove the map's own walls, not those that were added")
    .addOption(
      new Option(
        '--world',
        'use agents of several profiles, and edit by placing buildings and changing cost layers',
      ).conflicts(['edits', 'paint', 'demolish']),
    )
    .option(
      '--piece <cells>',
      'with --world, the side of the piece of a layer that an edit replaces',
      parseCount,
      USUAL_PIECE,
    )
    .option('--busy <share>', 'the share of each frame that the main thread is kept busy', parseNumber, 0.5)
    .option('--seed <number>', 'chooses the agents and the edits', parseCount, 1)
    .option(
      '--workers <counts>',
      'worker counts to try, such as 1,2,4 (default: doubling up to the cores)',
      (text) => text.split(',').map(parseCount),
    )
    .addOption(svgOption('the results'))
    .addOption(formatOption())
    .action(load);
  addMapFlags(addTripFlags(command.addOption(columnOption())));
}

function usualWorkerCounts(): number[] {
  const counts = [availableParallelism()];
  for (let count = 1; count < counts[counts.length - 1]; count *= 2) counts.splice(-1, 0, count);
  return counts;
}

async function load(mapPath: string | undefined, flags: LoadFlags): Promise<void> {
  checkWhole(flags.agents, '--agents', 1, MOST_AGENTS);
  if (flags.crowd !== undefined) checkWhole(flags.crowd, '--crowd', 1, MOST_IN_CROWD);
  checkWhole(flags.frames, '--frames', 1, MOST_FRAMES);
  checkWhole(flags.editEvery, '--edit-every', 1, MOST_FRAMES);
  checkWhole(flags.piece, '--piece', 1);
  if (!(flags.busy >= 0 && flags.busy <= 1)) throw expected('--busy', 'a share from 0 to 1', flags.busy);
  const mapOptions = mapOptionsOf(flags, true);
  const map = mapPath
    ? await readMap(mapPath, mapOptions)
    : mapFrom(generate('dungeon').toJSON(), mapOptions);
  if (map.kind !== 'grid')
    throw inputError(`${mapPath}: a load test needs a grid, and this is a ${map.kind}`);
  const pace = flags.editEvery > 1 ? `, editing in one frame of ${flags.editEvery}` : '';
  const edits = flags.world ? 'a building' : countOf(flags.edits, 'edit');
  const work = flags.crowd
    ? `a crowd of ${countOf(flags.crowd, 'agent')},`
    : countOf(flags.agents, 'request');
  const title = `${basename(mapPath ?? 'dungeon')}: ${work} and ${edits} a frame${pace}`;
  const options = { ...flags, agents: flags.crowd ?? flags.agents };
  const settings = tripDefaultsOf(flags) as TripFields<never>;
  const report = async <Result extends object>(
    test: (...parameters: Parameters<typeof testLoad>) => Promise<Result>,
    tabulate: (results: Result[]) => string,
    draw: (title: string, results: Result[]) => string,
  ): Promise<void> => {
    const results: Result[] = [];
    for (const workers of flags.workers ?? usualWorkerCounts()) {
      say(`${countOf(flags.frames, 'frame')} with ${countOf(workers, 'worker')}…`);
      results.push(await test(map, options, { workers }, settings));
    }
    if (flags.svg) await writeText(flags.svg, draw(title, results));
    printResults(flags, flags.format === 'text' ? tabulate(results) : results.map(jsonLine).join(''));
  };
  say(title);
  await (flags.crowd
    ? report(testCrowdLoad, crowdTableOf, drawCrowdResults)
    : report(testLoad, tableOf, drawResults));
}
