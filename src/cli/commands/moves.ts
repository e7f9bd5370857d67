import { basename } from 'node:path';
import type { Command } from 'commander';
import { checking, inputError, isInputError, locate, show } from '../../core/errors.js';
import { fileAt, nameOf } from '../../formats/files.js';
import { checkScenarioMap } from '../../formats/maps/moving-ai.js';
import type { TripEntry } from '../../formats/problems/entries.js';
import { TripFile } from '../../formats/problems/trips.js';
import type { MovesOptions, MovesResult } from '../../planner/moves/types.js';
import {
  addPoolFlags,
  addSolverFlags,
  columnsOf,
  formatOption,
  type PoolFlags,
  parseCount,
  type SolverFlags,
  solverOptionsOf,
  type TableFlags,
} from '../flags/options.js';
import { addFloorFlags, type FloorFlags, lanesFor } from '../lanes.js';
import { closePlanner, openPlanner } from '../open-planner.js';
import { printResults, svgOption, writePicture } from '../output/pictures.js';
import { countOf, formatColumns, formatNumber, idText, jsonLine, say } from '../output/terminal.js';
import { Site } from '../site.js';

interface MovesFlags extends PoolFlags, SolverFlags, TableFlags, FloorFlags {
  agents?: number;
  format: string;
  svg?: string;
}

const REFUSALS = {
  none: 'there is no solution: the agents cannot get past each other',
  'limit-reached': 'no solution was found within the limit; there may be one, so try a longer --time',
};

export function addMoves(program: Command): void {
  const command = program
    .command('moves')
    .description('plan moves for all the agents at once, so that none collide')
    .argument('<map>', 'a grid or a graph')
    .argument('<agents>', 'a file of trips, or - for standard input')
    .option('--agents <count>', 'take only the first trips of the file', parseCount)
    .addOption(formatOption())
    .addOption(svgOption("the agents' paths"))
    .action(moves);
  addFloorFlags(addPoolFlags(addSolverFlags(command)));
}

async function readAgents(path: string, flags: MovesFlags): Promise<TripEntry[]> {
  const count = flags.agents;
  const entries: TripEntry[] = [];
  for await (const block of new TripFile(fileAt(path), {
    columns: columnsOf(flags),
    encoding: flags.encoding,
  })) {
    for (const entry of block) entries.push(entry);
    if (entries.length >= (count ?? Infinity)) return entries.slice(0, count);
  }
  if (count)
    throw inputError(`${nameOf(path)}: --agents is ${count}, but it has ${countOf(entries.length, 'trip')}`);
  return entries;
}

/** Agents move under one profile. A trip's own comes before the flag's, as in `route`. */
function sharedProfile(entries: readonly TripEntry[], path: string, flags: MovesFlags): string | undefined {
  const profiles = entries.map(({ trip }) => (trip.profile as string | undefined) ?? flags.profile);
  const [first = flags.profile] = profiles;
  const other = profiles.findIndex((profile) => profile !== first);
  const refusal = (index: number, cause: string): Error =>
    inputError(`${nameOf(path)}: ${entries[index].place}: ${cause}`);
  if (other >= 0) {
    const [own, usual] = [profiles[other], first].map((name) => (name === undefined ? 'none' : show(name)));
    throw refusal(other, `all agents must share a profile, but this has ${own} and the first has ${usual}`);
  }
  if (first !== undefined && flags.spacing !== undefined) throw refusal(0, '--spacing takes no profile');
  return first;
}

async function moves(mapPath: string, path: string, flags: MovesFlags): Promise<void> {
  const site = await Site.read(mapPath, flags);
  const lanes = lanesFor(site.map, flags, (cell) => site.placeOut(cell).join(','));
  const entries = await readAgents(path, flags);
  for (const entry of entries)
    checking('invalid-file', nameOf(path), () => checkScenarioMap(entry, site.map));
  const profile = sharedProfile(entries, path, flags);
  const agents = entries.map(({ trip, place }) => {
    const { profile: _, ...agent } = site.tripIn(trip) as { from: unknown; to: unknown; profile?: unknown };
    if (!lanes) return agent;
    return checking('invalid-trip', `${nameOf(path)}: ${place}`, () => ({
      ...agent,
      from: lanes.nodeNear(agent.from, 'from'),
      to: lanes.nodeNear(agent.to, 'to'),
    }));
  });
  const onLanes = lanes ? ` on lanes ${formatNumber(lanes.spacing, 6)} apart` : '';
  const planner = await openPlanner(lanes?.graph ?? site.map, flags, 0);
  const options: MovesOptions = { ...solverOptionsOf(flags), profile };
  const began = performance.now();
  const result: MovesResult<unknown> = await planner
    .moves(agents, options)
    .catch((error) => {
      if (!isInputError(error) || error.index === undefined) throw error;
      const { trip, place } = entries[error.index];
      error.message = site.wordedFor(trip, error.message) + onLanes;
      throw locate(error, error.code, `${nameOf(path)}: ${place}`);
    })
    .finally(() => closePlanner(planner));
  const took = `${countOf(entries.length, 'agent')}${onLanes} in ${formatNumber((performance.now() - began) / 1000, 2)} s`;
  if (result.status !== 'found') {
    printResults(flags, flags.format === 'text' ? `${result.status}\n` : jsonLine(result));
    return say(`${took}: ${REFUSALS[result.status]}`);
  }
  if (lanes) result.paths = result.paths.map((nodes) => nodes.map((node) => lanes.cellOf(node)));
  const paths = result.paths.map((places) => places.map((place) => site.placeOut(place as number[])));
  const rows = paths.map((places, index) => [
    idText(entries[index].trip.id ?? index),
    `${places.length - 1}`,
    places.map(idText).join(' '),
  ]);
  printResults(
    flags,
    flags.format === 'text'
      ? formatColumns([['agent', 'steps', 'places'], ...rows])
      : jsonLine({ ...result, paths }),
  );
  if (flags.svg) {
    const names = entries.map(({ trip }) => trip.id);
    await writePicture(flags.svg, site.map, { title: basename(mapPath), moves: result, names });
  }
  const [sum, bound, makespan] = [result.sumOfCosts, result.lowerBound, result.makespan].map((value) =>
    formatNumber(value),
  );
  say(`${took}: sum of costs ${sum}, lower bound ${bound}, makespan ${makespan}`);
}
