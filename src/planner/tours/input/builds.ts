// What decides the ways that a vehicle may use.
import type { Fields } from '../../../core/checks.js';
import { expected, inputError } from '../../../core/errors.js';
import type { TourVehicle } from '../../../maps/capabilities.js';
import { checkName } from '../../../maps/profiles.js';

export const SIZES = ['height', 'width', 'length', 'weight'] as const;

export type Build = Pick<TourVehicle, 'profile' | 'size'>;

export function checkPositive(value: unknown, field: string): number {
  if (typeof value === 'number' && value >= 1e-6 && value <= 1e6) return value;
  throw expected(field, 'a number from 0.000001 to 1000000', value);
}

/** For where nothing can heed a size or a side of the street. */
export function refuseStreetRules({ size, isKerbside }: Omit<TourVehicle, 'profile'>): void {
  const [given] = Object.keys(size);
  if (given) throw inputError(`${given} needs a map with limits of size, as an OpenStreetMap extract has`);
  if (isKerbside) throw inputError('kerbside needs a map of streets');
}

export function checkBuild(fields: Fields): Build {
  const given = SIZES.filter((name) => fields[name] !== undefined);
  return {
    profile: fields.profile === undefined ? undefined : checkName(fields.profile, 'profile'),
    size: Object.fromEntries(given.map((name) => [name, checkPositive(fields[name], name)])),
  };
}
