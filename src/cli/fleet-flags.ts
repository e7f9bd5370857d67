import { type Command, InvalidArgumentError } from 'commander';
import { isObject } from '../core/checks.js';
import { conflict, problem } from '../core/errors.js';
import type { Time, TourProblem, Vehicle } from '../planner/tours/types.js';
import { parseCount, parseNumber, parsePlace } from './options.js';

export interface FleetFlags {
  depot?: unknown;
  end?: unknown;
  open?: boolean;
  vehicles?: number;
  capacity?: number[];
  shift?: [Time, Time];
  speed?: string;
}

function parseShift(text: string): Time[] {
  const times = text.split(/[-,]/).map((time) => (time.includes(':') ? time : parseNumber(time)));
  if (times.length !== 2) throw new InvalidArgumentError('Expected two times, such as 08:00-17:00.');
  return times;
}

export function addFleetFlags(command: Command): Command {
  return command
    .optionsGroup('Vehicles, in place of what the files say:')
    .option('--depot <place>', 'where the vehicles start, such as 3,4 or a node', parsePlace)
    .option('--end <place>', 'where they end (default: the depot)', parsePlace)
    .option('--open', 'they end at their last stop')
    .option('--vehicles <count>', 'how many there are (default: 1)', parseCount)
    .option('--capacity <amounts>', 'what each carries, such as 40 or 40,12', (text) =>
      text.split(',').map(parseNumber),
    )
    .option('--shift <times>', 'when they may work, such as 08:00-17:00', parseShift)
    .option('--speed <speed>', 'cost for each unit of time, or such as 30km/h (default: 1)')
    .optionsGroup('Options:');
}

/** The problem with the vehicles that the flags ask for. */
export function withFleetFlags(given: TourProblem, flags: FleetFlags): TourProblem {
  if (!isObject(given)) return given;
  if (flags.open && flags.end !== undefined) throw conflict('--open', '--end');
  const asked = {
    start: flags.depot,
    end: flags.open ? null : flags.end,
    count: flags.vehicles,
    capacity: flags.capacity,
    shift: flags.shift,
  };
  const changes = Object.entries(asked).filter(([, value]) => value !== undefined);
  const speed = flags.speed ?? given.speed;
  if (given.depot === undefined && !given.vehicles && flags.depot === undefined)
    throw problem('it has no depot; give one with --depot');
  if (changes.length === 0) return { ...given, speed };
  const { depot, vehicles = [{ start: depot }], ...rest } = given;
  const changed = Array.isArray(vehicles)
    ? vehicles.map((vehicle): Vehicle<unknown> => ({ ...vehicle, ...Object.fromEntries(changes) }))
    : vehicles;
  return { ...rest, speed, vehicles: changed };
}
