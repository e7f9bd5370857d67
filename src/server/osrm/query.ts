// The address of a request, as OSRM's docs/http.md describes it.
import polyline from '@googlemaps/polyline-codec';
import { show } from '../../core/errors.js';
import type { WantedPoint } from '../../maps/capabilities.js';
import { Refusal } from '../limits.js';

const GENERAL_OPTIONS = [
  'radiuses',
  'approaches',
  'bearings',
  'hints',
  'generate_hints',
  'skip_waypoints',
  'snapping',
];
/** OSRM has these, and each would change the answer. */
const LACKING_OPTIONS = ['exclude', 'waypoints', 'fallback_speed', 'fallback_coordinate', 'scale_factor'];
const SIDES = new Map<string, WantedPoint['side']>([
  ['', undefined],
  ['unrestricted', undefined],
  ['curb', 'kerb'],
  ['opposite', 'opposite'],
]);
const NUMBER = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;

export function lacking(subject: string): Refusal {
  return new Refusal('NotImplemented', `${subject} is not supported`);
}

export function badOption(name: string, wanted: string, value: unknown): Refusal {
  return new Refusal('InvalidOptions', `${name}: expected ${wanted}, got ${show(value)}`);
}

export function readCoordinates(text: string): [number, number][] {
  const [, six, encoded] = /^polyline(6?)\(([?-~]*)\)$/.exec(text) ?? [];
  const points =
    encoded === undefined
      ? text.split(';').map((pair, index): [number, number] => {
          const parts = pair.split(',');
          if (parts.length === 2 && parts.every((part) => NUMBER.test(part)))
            return [Number(parts[0]), Number(parts[1])];
          throw new Refusal(
            'InvalidQuery',
            `coordinate ${index}: expected longitude,latitude, got ${show(pair)}`,
          );
        })
      : polyline
          .decode(encoded, six ? 6 : 5)
          .map(([latitude, longitude]): [number, number] => [longitude, latitude]);
  const bad = points.findIndex(
    ([longitude, latitude]) => !(Math.abs(longitude) <= 180 && Math.abs(latitude) <= 90),
  );
  if (bad >= 0)
    throw new Refusal('InvalidValue', `coordinate ${bad}: ${show(points[bad])} is no longitude and latitude`);
  return points;
}

/** The options of one request. Any that its service does not know is refused. */
export class Query {
  private readonly values: URLSearchParams;

  constructor(values: URLSearchParams, known: readonly string[]) {
    this.values = values;
    for (const name of values.keys()) {
      if (LACKING_OPTIONS.includes(name)) throw lacking(`the option ${name}`);
      if (!known.includes(name) && !GENERAL_OPTIONS.includes(name))
        throw new Refusal('InvalidQuery', `this service has no option ${show(name)}`);
      if (values.getAll(name).length > 1)
        throw new Refusal('InvalidQuery', `the option ${name} is given twice`);
    }
    if (/[^;]/.test(values.get('bearings') ?? '')) throw lacking('the option bearings');
    if (this.choice('snapping', ['default', 'any']) === 'any') throw lacking('snapping=any');
  }

  text(name: string): string | undefined {
    return this.values.get(name) ?? undefined;
  }

  /** The first choice is the default. */
  choice<const Choice extends string>(name: string, choices: readonly Choice[]): Choice {
    const value = (this.text(name) ?? choices[0]) as Choice;
    if (!choices.includes(value)) throw badOption(name, `one of ${choices.join(', ')}`, value);
    return value;
  }

  flag(name: string, usual = false): boolean {
    return this.choice(name, [String(usual), String(!usual)]) === 'true';
  }

  /** Indexes into a list of `count` coordinates. All by default. */
  indexes(name: string, count: number): number[] {
    const text = this.text(name) ?? 'all';
    if (text === 'all') return Array.from({ length: count }, (_, index) => index);
    return text.split(';').map((part) => {
      if (/^\d+$/.test(part) && Number(part) < count) return Number(part);
      throw badOption(name, `indexes from 0 to ${count - 1}`, part);
    });
  }

  wantedPoints(coordinates: readonly [number, number][]): WantedPoint[] {
    const [radiuses, approaches] = ['radiuses', 'approaches'].map((name) => {
      const parts = this.text(name)?.split(';');
      if (parts && parts.length !== coordinates.length)
        throw badOption(name, `${coordinates.length} values, one for each coordinate`, parts.length);
      return parts;
    });
    return coordinates.map((at, index) => {
      const approach = approaches?.[index] ?? '';
      if (!SIDES.has(approach)) throw badOption('approaches', 'curb, opposite or unrestricted', approach);
      return { at, radius: radiusOf(radiuses?.[index]), side: SIDES.get(approach) };
    });
  }
}

function radiusOf(text: string | undefined): number | undefined {
  if (!text) return undefined;
  if (text === 'unlimited') return Infinity;
  if (NUMBER.test(text) && Number(text) >= 0) return Number(text);
  throw badOption('radiuses', 'metres or unlimited', text);
}
