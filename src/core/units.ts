import { expected } from './errors.js';

const METRES_A_SECOND: Record<string, number> = {
  'km/h': 1 / 3.6,
  kmh: 1 / 3.6,
  kph: 1 / 3.6,
  mph: 0.44704,
  knots: 1852 / 3600,
  'm/s': 1,
};

/** In metres a second if it has a unit, or `usualUnit` gives it one. Otherwise as written. */
export function parseSpeed(value: unknown, field: string, usualUnit?: string): number {
  const [, amount, unit = usualUnit] =
    /^\s*([\d.e+]+)\s*(km\/h|kmh|kph|mph|knots|m\/s)?\s*$/.exec(String(value).toLowerCase()) ?? [];
  const speed = Number(amount) * (unit ? METRES_A_SECOND[unit] : 1);
  if (!(speed > 0 && speed < Infinity)) throw expected(field, 'a speed above 0, such as 30km/h', value);
  return speed;
}

const CLOCK = /^(\d{1,3}):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?\s*(?:([ap])\.?m\.?)?$/i;

export function isClockTime(value: unknown): boolean {
  return typeof value === 'string' && CLOCK.test(value.trim());
}

/** A number as it is, or a clock time such as 08:30 as seconds since midnight. */
export function parseTime(value: unknown, field: string): number {
  if (typeof value === 'number' && value >= 0) return value;
  const [, hours, minutes, seconds = '0', half] =
    CLOCK.exec(typeof value === 'string' ? value.trim() : '') ?? [];
  if (hours === undefined)
    throw expected(field, 'a number of at least 0, or a clock time such as 08:30', value);
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : Number(hours);
  return 3600 * hour + 60 * Number(minutes) + Number(seconds);
}
