import { type Command, InvalidArgumentError, Option } from 'commander';
import { isObject } from '../../core/checks.js';
import { conflict, inputError } from '../../core/errors.js';
import { clockText, isClockTime, splitUnit } from '../../core/units.js';
import { withNightShifts } from '../../formats/fleets/night-shifts.js';
import { type Dimension, parseSize } from '../../formats/fleets/vehicle-sizes.js';
import { hasClockWindows, hasSpeedUnit } from '../../formats/output/measures.js';
import type { StopReading } from '../../formats/problems/entries.js';
import { type Capacity, capacitiesFor } from '../../formats/problems/loads.js';
import { readClockWindow } from '../../formats/tables/times.js';
import { DIMENSIONS } from '../../maps/graph/streets/extract.js';
import type { Time, TourProblem, Vehicle } from '../../planner/tours/types.js';
import { parseCount, parseNumber, parsePlace } from './options.js';

export interface FleetFlags {
  fleet?: string;
  depot?: unknown;
  end?: unknown;
  open?: boolean;
  vehicles?: number;
  capacity?: Capacity[];
  shift?: [string, string];
  speedProperty?: string;
  speed?: string;
  profile?: string;
  height?: number;
  width?: number;
  length?: number;
  weight?: number;
  speedFactor?: number;
  kerbside?: boolean;
  maxStops?: number;
  maxDistance?: number;
  maxDuration?: Time;
  fixedCost?: number;
  costPerDistance?: number;
  costPerTime?: number;
  break?: { duration: Time; ends: [string, string] }[];
  reload?: Time;
  reloadAt?: unknown;
  reloadLast?: boolean;
  balance?: boolean;
}

function parseShift(text: string): string[] {
  const times = text.split(/[-–,]| to /).map((time) => time.trim());
  if (times.length !== 2 || times.includes(''))
    throw new InvalidArgumentError('Expected two times, such as 08:00-17:00.');
  return times;
}

/** A length of time. With a unit it becomes a clock time, so that the planner asks for a speed to match. */
function parseSpan(text: string): Time {
  if (isClockTime(text)) return text;
  const [amount, unit] = splitUnit(text.trim());
  if (!/^\d*\.?\d+$/.test(amount) || (unit && unit.kind !== 'time'))
    throw new InvalidArgumentError('Expected a length of time, such as 30min, 8h or 0:45.');
  return unit ? clockText(Number(amount) * unit.size) : Number(amount);
}

function parseBreak(text: string, earlier: FleetFlags['break'] = []): FleetFlags['break'] {
  const [duration, window, ...rest] = text.split('@');
  if (window === undefined || rest.length > 0)
    throw new InvalidArgumentError('Expected a length and when it may begin, such as 30min@12:00-13:00.');
  return [...earlier, { duration: parseSpan(duration), ends: parseShift(window) as [string, string] }];
}

function parseCapacity(text: string): Capacity[] {
  if (/,0\d\d(\D|$)/.test(text)) throw new InvalidArgumentError('Expected no thousands separator.');
  return text.split(',').map((part) => {
    const [amount, unit] = splitUnit(part.trim());
    return { amount: parseNumber(amount), unit };
  });
}

function sizeOption(dimension: Dimension, description: string): Option {
  return new Option(`--${dimension} <amount>`, description).argParser((text) =>
    parseSize(text, dimension, `--${dimension}`),
  );
}

/** Whether the flags make time a matter of hours and minutes. */
export function runsByClock(flags: FleetFlags): boolean {
  const { shift = [], break: breaks = [], speed, speedProperty, maxDuration, reload } = flags;
  const times = [...shift, ...breaks.flatMap(({ ends }) => ends)];
  const spans = [maxDuration, reload, ...breaks.map(({ duration }) => duration)];
  return (
    hasSpeedUnit(speed) || speedProperty !== undefined || times.some(isOfClock) || spans.some(isClockTime)
  );
}

function isOfClock(time: string): boolean {
  return Number.isNaN(Number(time)) || /^0\d/.test(time);
}

/** Beside clock times, 8-17 is in hours. Numbers too large for any clock are seconds, as in JSON. */
function windowOf(
  ends: [string, string],
  byClock: boolean,
  flag: string,
): readonly [Time | null, Time | null] {
  const isCounted = !ends.some(isOfClock) && (!byClock || Number(ends[1]) > 2400);
  return isCounted ? [Number(ends[0]), Number(ends[1])] : readClockWindow(ends, flag).times;
}

function capacityOf(capacities: Capacity[], reading: StopReading | undefined): number[] {
  if (reading) return capacitiesFor(reading.loads, capacities);
  if (capacities.some(({ unit }) => unit))
    throw inputError('its demands have no unit, so give --capacity without one');
  return capacities.map(({ amount }) => amount);
}

export function addFleetFlags(command: Command): Command {
  return command
    .optionsGroup('Vehicles, in place of what the files say:')
    .addOption(new Option('--fleet <file>', 'a table with a row for each vehicle').conflicts('vehicles'))
    .option('--depot <place>', 'where the vehicles start, such as 3,4 or a node', parsePlace)
    .option('--end <place>', 'where they end (default: the depot)', parsePlace)
    .option('--open', 'they end at their last stop')
    .option('--vehicles <count>', 'how many there are (default: 1)', parseCount)
    .option('--capacity <amounts>', 'what each carries, such as 40, 40,12 or 1.2t', parseCapacity)
    .addOption(sizeOption('height', 'how high each is, such as 3.2m, 320cm or 11ft'))
    .addOption(sizeOption('width', 'how wide each is'))
    .addOption(sizeOption('length', 'how long each is'))
    .addOption(sizeOption('weight', 'what each weighs with its load, such as 7.5t or 7500kg'))
    .option('--speed-factor <factor>', 'multiplies their speed: 0.8 takes a quarter longer', parseNumber)
    .option('--kerbside', 'they reach each stop on its own side of the street, and drive on')
    .option('--shift <times>', 'when they may work, such as 08:00-17:00', parseShift)
    .option(
      '--break <break>',
      'a rest and when it may begin, such as 30min@12:00-13:00; may be repeated',
      parseBreak,
    )
    .option(
      '--reload <time>',
      'they may refill at their start, which takes this long, such as 15min',
      parseSpan,
    )
    .option('--reload-at <place>', 'they refill and unload there, and not at their start', parsePlace)
    .option('--reload-last', 'they unload their pickups there before they end')
    .option('--max-stops <count>', 'the most stops in a round', parseCount)
    .option(
      '--max-distance <distance>',
      "the longest that a round may be, in the map's lengths (metres on streets), or else in its costs",
      parseNumber,
    )
    .option('--max-duration <time>', 'the longest that a round may last, such as 8h', parseSpan)
    .option('--fixed-cost <cost>', 'the cost of using a vehicle at all (default: 0)', parseNumber)
    .option(
      '--cost-per-distance <factor>',
      "what a round pays for each unit of its legs' costs (default: 1)",
      parseNumber,
    )
    .option(
      '--cost-per-time <factor>',
      'what a round pays for each unit of its duration (default: 0)',
      parseNumber,
    )
    .option('--balance', 'make the longest round as short as it can be')
    .option(
      '--speed <speed>',
      'how fast they go, such as 30km/h, or as cost per unit of time (default: 1); not for maps whose costs are times, such as OpenStreetMap',
    )
    .optionsGroup('Options:');
}

export function isByClock(given: TourProblem, flags: FleetFlags, reading?: StopReading): boolean {
  return reading?.byClock || hasClockWindows(given) || hasSpeedUnit(given.speed) || runsByClock(flags);
}

/** The problem with the vehicles that the flags ask for. */
export function withFleetFlags(given: TourProblem, flags: FleetFlags, reading?: StopReading): TourProblem {
  if (!isObject(given as unknown)) return given;
  if (flags.open && flags.end !== undefined) throw conflict('--open', '--end');
  const byClock = isByClock(given, flags, reading);
  const shift = flags.shift && windowOf(flags.shift, byClock, '--shift');
  const { maxStops, maxDistance, maxDuration, fixedCost, costPerDistance, costPerTime } = flags;
  // A bare 30 beside clock times would be seconds, which nobody means.
  const spans = [maxDuration, flags.reload, ...(flags.break ?? []).map(({ duration }) => duration)];
  const bare = spans.find((span) => typeof span === 'number' && span > 0);
  if (byClock && bare) throw inputError(`times are by the clock, so give ${bare} a unit, such as ${bare}min`);
  const reload = { at: flags.reloadAt, service: flags.reload, last: flags.reloadLast };
  const asked = {
    start: flags.depot,
    end: flags.open ? null : flags.end,
    count: flags.vehicles,
    capacity: flags.capacity && capacityOf(flags.capacity, reading),
    shift,
    breaks: flags.break?.map(({ duration, ends }) => ({
      duration,
      window: windowOf(ends, byClock, '--break'),
    })),
    reload: Object.values(reload).some((value) => value !== undefined) ? reload : undefined,
    maxStops,
    maxDistance,
    maxDuration,
    fixedCost,
    costPerDistance,
    costPerTime,
    ...Object.fromEntries(DIMENSIONS.map((name) => [name, flags[name]])),
    speedFactor: flags.speedFactor,
  };
  const changes = Object.entries(asked).filter(([, value]) => value !== undefined);
  const speed = flags.speed ?? given.speed;
  if (given.depot === undefined && !given.vehicles && flags.depot === undefined)
    throw inputError('it has no depot; give one with --depot');
  const settings = {
    ...(flags.profile !== undefined && { profile: flags.profile }),
    ...(flags.kerbside && { kerbside: true }),
    ...(flags.balance && { balance: true }),
  };
  if (changes.length === 0 && flags.fleet === undefined) return { ...given, ...settings, speed };
  const { depot, vehicles = [{ start: depot }], ...rest } = given;
  const changed = Array.isArray(vehicles)
    ? vehicles.map((vehicle): Vehicle<unknown> => ({ ...vehicle, ...Object.fromEntries(changes) }))
    : vehicles;
  const problem = { ...rest, ...settings, speed, vehicles: changed };
  return reading?.byClock ? withNightShifts(problem) : problem;
}
