import { basename } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { inputError } from '../../core/errors.js';
import { fileAt, isStandardOutput, nameOf, writeText } from '../../formats/files.js';
import { inFile, withEncoding } from '../../formats/source.js';
import { instanceIn, type TrafficInstance } from '../../formats/traffic/instance.js';
import { Recording } from '../../formats/traffic/recording.js';
import type { GridMap } from '../../maps/grid/model/grid-map.js';
import type { Cell } from '../../maps/grid/types.js';
import {
  addPoolFlags,
  addSolverFlags,
  formatOption,
  mapOptionsOf,
  type PoolFlags,
  parseCount,
  type SolverFlags,
  solverOptionsOf,
} from '../flags/options.js';
import { addFloorFlags, type FloorFlags, lanesFor } from '../lanes.js';
import { closePlanner, openPlanner } from '../open-planner.js';
import { printResults, svgOption, writePicture } from '../output/pictures.js';
import { countOf, formatColumns, formatNumber, jsonLine } from '../output/terminal.js';
import { Site } from '../site.js';
import { runTraffic } from '../traffic/run.js';
import type { TrafficFigures } from '../traffic/tally.js';
import { instanceWorkload, randomWorkload } from '../traffic/workloads.js';

interface TrafficFlags extends PoolFlags, SolverFlags, FloorFlags {
  steps: number;
  robots?: number;
  headings?: boolean;
  dwell?: number;
  encoding?: string;
  format: string;
  svg?: string;
  output?: string;
}

function parsePositive(text: string): number {
  if (parseCount(text) === 0) throw new InvalidArgumentError('Expected at least 1.');
  return Number(text);
}

export function addTraffic(program: Command): void {
  const command = program
    .command('traffic')
    .summary('simulate robots whose errands keep coming')
    .description(
      'simulate robots whose errands keep coming, and count the errands that they finish; --time and --iterations limit the search of each step',
    )
    .argument('<file>', 'a grid or a graph, or an instance of the League of Robot Runners')
    .requiredOption('--steps <count>', 'how many time steps to run (required)', parsePositive)
    .option(
      '--robots <count>',
      'on a map, how many robots get random errands (required); in an instance, how many of its robots run',
      parsePositive,
    )
    .option(
      '--headings',
      'robots face one way, and take a step to turn a quarter; needs a grid with four moves',
    )
    .option('--dwell <steps>', 'how long a robot stays at each goal (default: 0)', parseCount)
    .option(
      '-o, --output <file>',
      "write the run as the League's JSON, which its viewer PlanViz opens; on a map, needs --headings",
    )
    .addOption(formatOption())
    .addOption(svgOption('where robots wait'))
    .action(traffic);
  addFloorFlags(addPoolFlags(addSolverFlags(command)));
}

function siteOfInstance({ map }: TrafficInstance, flags: TrafficFlags, command: Command): Site {
  const ownRules = [...Object.keys(mapOptionsOf(flags)), 'spacing', 'close', 'column'];
  const stray = command.options.find((option) => {
    const name = option.attributeName();
    return name !== 'encoding' && name in flags && ownRules.includes(name);
  });
  if (stray) throw inputError(`${stray.long} does not apply to an instance, which has its own map and rules`);
  return new Site(map);
}

async function siteOfMap(path: string, flags: TrafficFlags): Promise<Site> {
  const site = await Site.read(path, flags, true);
  if (flags.robots === undefined)
    throw inputError(`${nameOf(path)} is a map; say how many robots run on it, as with --robots 100`);
  if (flags.output && !flags.headings)
    throw inputError("--output needs --headings, as the competition's robots have");
  if (flags.headings && (site.map.kind !== 'grid' || flags.spacing !== undefined))
    throw inputError('--headings needs a grid, without --spacing');
  if (flags.headings && (site.map as GridMap).rules.moves !== 4)
    throw inputError('--headings needs a grid with four moves; add --moves 4');
  return site;
}

async function traffic(path: string, flags: TrafficFlags, command: Command): Promise<void> {
  const { steps, robots, dwell = 0, profile, output } = flags;
  const instance = await instanceIn(withEncoding(fileAt(path), flags), robots);
  const site = instance ? siteOfInstance(instance, flags, command) : await siteOfMap(path, flags);
  const lanes = lanesFor(site.map, flags, String);
  const planner = await openPlanner(lanes?.graph ?? site.map, flags, 0);
  try {
    const workload = instance
      ? instanceWorkload(instance)
      : await planner
          .mainPart(profile)
          .then((part) => randomWorkload(part, robots as number, flags))
          .catch((error) => Promise.reject(inFile(error, nameOf(path))));
    const recording = output
      ? new Recording(site.map as GridMap, { ...workload, places: workload.places as Cell[] })
      : undefined;
    const options = { ...solverOptionsOf(flags), profile };
    const tally = await runTraffic(planner, workload, { steps, dwell, options, recording });
    const figures = tally.figures();
    if (!isStandardOutput(output))
      printResults(flags, flags.format === 'text' ? tableOf(figures) : jsonLine(figures));
    if (output && recording) await writeText(output, recording.text());
    if (!flags.svg) return;
    const waits = Array.from(tally.waits.values(), (wait) => ({
      ...wait,
      at: lanes?.cellOf(wait.at) ?? wait.at,
    }));
    const title = `${basename(path)}: where ${countOf(figures.robots, 'robot')} waited in ${countOf(figures.steps, 'step')}`;
    await writePicture(flags.svg, site.map, { title, waits });
  } finally {
    await closePlanner(planner);
  }
}

function tableOf({
  robots,
  steps,
  errands,
  errandsPerStep,
  waiting,
  unreachable,
  stepMs,
}: TrafficFigures): string {
  return formatColumns([
    ['robots', formatNumber(robots)],
    ['steps', formatNumber(steps)],
    ['errands', formatNumber(errands)],
    ['errands a step', formatNumber(errandsPerStep, 3)],
    ['waiting', `${formatNumber(100 * waiting, 1)}%`],
    ...(unreachable > 0 ? [['cut off from their goal', countOf(unreachable, 'robot')]] : []),
    ['time a step', `${formatNumber(stepMs.mean, 1)} ms, at worst ${formatNumber(stepMs.worst, 1)} ms`],
  ]);
}
