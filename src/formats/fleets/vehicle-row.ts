import { expected, inputError, show } from '../../core/errors.js';
import { clockText, parseTime } from '../../core/units.js';
import type { Break, Reload, Time, Vehicle } from '../../planner/tours/types.js';
import { durationOf, type WindowFields, windowsOf } from '../problems/stop-times.js';
import { ASKS_NOTHING } from '../tables/table-body.js';
import type { Column } from '../tables/table-header.js';
import { optionalPlaceIn, placeColumns } from '../tables/table-places.js';
import type { TableRow } from '../tables/table-row.js';
import { given, isYes, lengthIn, metresNamed, sizeIn, skillsIn, YES } from '../tables/values.js';

/** What the planner's numbers measure, for the problem and map at hand. */
export interface FleetUnits {
  readonly byClock: boolean;
  /** The metres in a `distance` of 1, where that is known. */
  readonly metres: number | undefined;
  /** The metres in what `costPerDistance` multiplies, where that is a length. */
  readonly pricedMetres: number | undefined;
}

export const START_PLACES: readonly string[][] = placeColumns('start_', 'start_node');
export const END_PLACES: readonly string[][] = placeColumns('end_', 'end_node');
const RELOAD_PLACES = placeColumns('reload_', 'reload_node');
const SHIFT: WindowFields = ['shift', 'shift_start', 'shift_end'];
const BREAK: WindowFields = ['break_window', 'break_earliest', 'break_latest'];
export const TIME_FIELDS: readonly string[] = [...SHIFT, ...BREAK, 'max_duration'];

const OPEN_END = /^(open|none|anywhere|last stop)$/i;
/** No day's round is longer in kilometres or miles, so a larger bare number is in metres. */
const MOST_KILOMETRES = 2000;

/** From its own columns, or from one cell with a node or a point such as `15.6, 48.4`. */
function placeOf(row: TableRow, ways: readonly string[][], cells: readonly string[]): unknown {
  const place = optionalPlaceIn(row, [...ways, ...cells.map((cell) => [cell])]);
  const point = typeof place === 'string' && /^\[?(-?[\d.]+) ?, ?(-?[\d.]+)\]?$/.exec(place);
  return point ? [Number(point[1]), Number(point[2])] : place;
}

function endOf(row: TableRow): unknown {
  if (OPEN_END.test(row.optionalText('end') ?? '')) return null;
  const end = placeOf(row, END_PLACES, ['end']);
  if (!isYes(row, 'open')) return end;
  if (end !== undefined) throw inputError(`${row.place}: an open round has no end`);
  return null;
}

function wholeIn(row: TableRow, key: string, least: number): number | undefined {
  const size = sizeIn(row, key);
  if (size !== undefined && !(Number.isInteger(size) && size >= least))
    throw expected(`${row.place}: ${key}`, `a whole number of at least ${least}`, size);
  return size;
}

/** Each is `30 min @ 12:00-13:00`, a length beside columns for when it begins, or fixed as in `12:00-12:30`. */
function breaksOf(row: TableRow, byClock: boolean): Break[] | undefined {
  const text = row.optionalText('breaks') ?? '';
  const unclear = (): Error =>
    expected(`${row.place}: breaks`, 'a length and when it may begin, such as 30 min @ 12:00-13:00', text);
  if (ASKS_NOTHING.test(text)) {
    if (!text && windowsOf(row, BREAK, byClock).length > 0) throw unclear();
    return undefined;
  }
  return text.split(/[;&\n]|, /).flatMap((part): Break[] => {
    const [length, when] = part.split(/@| between | at /i).map((piece) => piece.trim());
    if (when === undefined && /\d ?[-–] ?\d/.test(length)) {
      const [{ window }] = windowsOf(row, BREAK, byClock, length);
      const [begins, ends] = window.map((time) => parseTime(time, `${row.place}: breaks`));
      return [{ duration: ends - begins, window: [window[0], window[0]] }];
    }
    const duration = durationOf(row, 'breaks', byClock, length) as Time;
    const windows = windowsOf(row, BREAK, byClock, when);
    if (windows.length !== 1) throw unclear();
    return [{ duration, window: windows[0].window }];
  });
}

function reloadOf(row: TableRow, byClock: boolean): Reload<unknown> | undefined {
  const [text = '', at] = [row.optionalText('reload'), optionalPlaceIn(row, RELOAD_PLACES)];
  const last = isYes(row, 'reload_last') || undefined;
  if (ASKS_NOTHING.test(text))
    return !last && (at === undefined || /^[nf]/i.test(text)) ? undefined : given({ at, last });
  return given({ at, last, service: YES.test(text) ? undefined : durationOf(row, 'reload', byClock) });
}

function maxDistanceOf(row: TableRow, { metres }: FleetUnits): number | undefined {
  const length = lengthIn(row, 'max_distance');
  if (!length) return undefined;
  const { amount } = length;
  const field = `${row.place}: max_distance`;
  if (!metres) {
    if (!length.metres) return amount;
    throw inputError(`${field}: the map's distances have no known unit, so give this without one`);
  }
  if (!length.metres && metres === 1 && amount <= MOST_KILOMETRES)
    throw inputError(`${field}: ${amount} has no unit; write "${amount} km", or add (km) to the header`);
  return (amount * (length.metres ?? metres)) / metres;
}

/** Where a price has a unit, costs are money, and driving costs only what the table says. */
function pricesOf(row: TableRow, units: FleetUnits): Partial<Vehicle<unknown>> {
  const { byClock, pricedMetres } = units;
  const [distance, time] = ['cost_per_distance', 'cost_per_time'].map((key) => row.shape.columns.get(key));
  const [perDistance, perTime] = [sizeIn(row, 'cost_per_distance'), sizeIn(row, 'cost_per_time')];
  const metres = metresNamed(distance?.words);
  const seconds = time?.unit?.size ?? (time?.words.includes('hourly') ? 3600 : undefined);
  const refuse = ({ header }: Column, cause: string): Error =>
    inputError(
      `${row.place}: ${show(header)} cannot be used, since ${cause}; leave it out with --column ignore=HEADER`,
    );
  if (distance && perDistance && metres && !pricedMetres && !units.metres)
    throw refuse(distance, "the map's distances have no known unit");
  if (time && perTime && seconds && !byClock) throw refuse(time, 'the plan does not run by the clock');
  if ((metres || seconds) && perDistance === undefined && perTime === undefined)
    throw inputError(`${row.place}: the vehicle has no price, so it cannot be compared with the others`);
  const scale = metres ? (pricedMetres ?? 0) / metres : 1;
  return {
    fixedCost: sizeIn(row, 'fixed_cost'),
    costPerDistance: perDistance === undefined ? (metres || seconds ? 0 : undefined) : perDistance * scale,
    // On streets the legs cost seconds, and have their lengths beside that.
    costPerLength:
      perDistance && metres && !pricedMetres ? (perDistance * (units.metres ?? 0)) / metres : undefined,
    costPerTime: perTime && perTime / (seconds ?? 1),
  };
}

/** All of a vehicle but its id, capacity, kind, size and speed. */
export function vehicleIn(row: TableRow, units: FleetUnits): Partial<Vehicle<unknown>> {
  const { byClock } = units;
  const [shift, second] = windowsOf(row, SHIFT, byClock);
  if (second) throw inputError(`${row.place}: a vehicle has one shift; give each a row, or use a break`);
  const longest = durationOf(row, 'max_duration', byClock);
  return given({
    start: placeOf(row, START_PLACES, ['start', 'depot']),
    end: endOf(row),
    count: wholeIn(row, 'count', 1),
    shift: shift?.window,
    skills: skillsIn(row),
    breaks: breaksOf(row, byClock),
    reload: reloadOf(row, byClock),
    maxStops: wholeIn(row, 'max_stops', 0),
    maxDistance: maxDistanceOf(row, units),
    // As a clock time, it makes the planner ask for a speed to match.
    maxDuration: byClock && typeof longest === 'number' ? clockText(longest) : longest,
    ...pricesOf(row, units),
  });
}
