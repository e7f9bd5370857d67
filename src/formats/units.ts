import { expected } from '../core/errors.js';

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
