import { type Command, Option } from 'commander';
import type { TripFields } from '../../jobs/types.js';
import { ALGORITHMS, HEURISTICS } from '../../maps/settings.js';
import { parseCount, parseNumber, pick, profileOption } from './options.js';

/** One flag for each setting of a trip, under the setting's own name. */
function tripFlags(): Option[] {
  return [
    new Option(
      '--algorithm <name>',
      'the search method; by default, auto picks the fastest exact one',
    ).choices(ALGORITHMS),
    new Option('--heuristic <name>', 'the estimate that guides the search').choices(HEURISTICS),
    profileOption(),
    new Option('--approximate', 'trade a few percent of cost for speed on terrain'),
    new Option('--nearest', 'with no route, go as near to the goal as possible'),
    new Option('--snap-start', 'start from the nearest open place, if the start is in a wall'),
    new Option('--within <distance>', 'stop this close to the goal').argParser(parseNumber),
    new Option('--size <cells>', 'on a grid, how many cells wide the unit is').argParser(parseCount),
    new Option('--turn-cost <cost>', 'on a grid, the cost of each change of direction').argParser(
      parseNumber,
    ),
    new Option('--smooth', 'on a grid, use straight segments at any angle'),
    new Option('--trace', 'also list the places that were searched'),
    new Option('--max-expansions <count>', 'give up on a trip after searching this many places').argParser(
      parseCount,
    ),
  ];
}

export function addTripFlags(command: Command, without: readonly string[] = []): Command {
  for (const option of tripFlags())
    if (!without.includes(option.name())) command.addOption(option.helpGroup('Defaults for every trip:'));
  return command;
}

export function tripDefaultsOf(flags: object): TripFields<unknown> {
  return pick(flags, tripFlags());
}
