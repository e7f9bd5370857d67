import { type Command, Option } from 'commander';
import type { Trip } from '../jobs/trip.js';
import { ALGORITHMS, HEURISTICS } from '../maps/query.js';
import { parseCount, pick } from './options.js';

/** One flag for each setting of a trip, under the setting's own name. */
function tripFlags(): Option[] {
  return [
    new Option('--algorithm <name>', 'the search method (default: auto)').choices(ALGORITHMS),
    new Option('--heuristic <name>', 'the estimate that guides the search').choices(HEURISTICS),
    new Option('--max-expansions <count>', 'give up after this much work').argParser(parseCount),
  ];
}

export function addTripFlags(command: Command): Command {
  for (const option of tripFlags()) command.addOption(option.helpGroup('Defaults for every trip:'));
  return command;
}

export function tripDefaultsOf(flags: object): Trip<unknown> {
  return pick(flags, tripFlags());
}
