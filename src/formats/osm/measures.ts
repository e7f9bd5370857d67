// Sizes, weights and durations as mappers write them. See OpenStreetMap's wiki: Map features/Units, Key:duration.
import { DIMENSIONS, type Size } from '../../maps/graph/streets/extract.js';
import type { Tags } from '../networks/street-rules.js';

type Dimension = (typeof DIMENSIONS)[number];

const METRES_IN = new Map(
  Object.entries({ '': 1, m: 1, cm: 0.01, ft: 0.3048, "'": 0.3048, in: 0.0254, '"': 0.0254 }),
);
const TONNES_IN = new Map(
  Object.entries({
    '': 1,
    t: 1,
    kg: 0.001,
    lb: 0.00045359237,
    lbs: 0.00045359237,
    st: 0.90718474,
    lt: 1.0160469088,
  }),
);

/** The lowest of all that apply counts. A vehicle that is over a limit for `hgv` is one, whatever its profile. */
const LIMIT_KEY = /^max(height|width|length|weight)(rating)?(:(physical|legal|hgv))?$/;
const NO_LIMIT = /^(none|no|default|unsigned|no_sign|no_indications)$/;
/** `maxheight=below_default` says only that not every legal truck fits. This keeps the usual one out, and lets vans by. */
const BELOW_DEFAULT_METRES = 3.5;

const AMOUNT = /^(\d+(?:\.\d+)?|\.\d+) ?([a-z'"]*)$/;
const FEET_AND_INCHES = /^(\d+) ?(?:'|ft) ?(\d+(?:\.\d+)?) ?(?:"|in)?$/;

/** `Infinity` for no limit, and `NaN` for a value that cannot be understood. */
function amountOf(written: string, dimension: Dimension): number {
  const text = written
    .trim()
    .toLowerCase()
    .replace(/[’′]/g, "'")
    .replace(/[”″]|''/g, '"')
    // A comma groups thousands only in the small units.
    .replace(/,(?=\d{3} ?(kg|lb))/, '')
    .replace(',', '.');
  if (NO_LIMIT.test(text)) return Infinity;
  if (text === 'below_default' && dimension === 'height') return BELOW_DEFAULT_METRES;
  const [, feet, inches] = (dimension !== 'weight' && FEET_AND_INCHES.exec(text)) || [];
  const [, number, unit] = AMOUNT.exec(feet ? `${12 * Number(feet) + Number(inches)} in` : text) ?? [];
  const amount = Number(number) * ((dimension === 'weight' ? TONNES_IN : METRES_IN).get(unit) ?? Number.NaN);
  // Rounded, so that a vehicle of exactly the limit passes in any unit.
  return amount > 0 ? Math.round(amount * 1e6) / 1e6 : Number.NaN;
}

export function limitsOf(tags: Tags): { limits: Size; isUnclear: boolean } {
  const least = { height: Infinity, width: Infinity, length: Infinity, weight: Infinity };
  let isUnclear = false;
  for (const [key, values] of tags) {
    const dimension = LIMIT_KEY.exec(key)?.[1] as Dimension | undefined;
    if (!dimension) continue;
    for (const value of values.split(';')) {
      const amount = amountOf(value, dimension);
      if (Number.isNaN(amount)) isUnclear = true;
      else least[dimension] = Math.min(least[dimension], amount);
    }
  }
  const limited = DIMENSIONS.filter((name) => least[name] < Infinity);
  return { limits: Object.fromEntries(limited.map((name) => [name, least[name]])), isUnclear };
}

/** Each gives hours, minutes and seconds. */
const DURATIONS = [
  /^(\d+):(\d\d?)(?::(\d\d?))?$/,
  /^()(\d+(?:\.\d+)?)(?: ?min(?:ute)?s?)?$/,
  /^PT(?:(\d+)H)?(?:(\d+)M)?(?:(\d+)S)?$/,
];

/** Nothing for a duration that cannot be understood. */
export function secondsOf(duration: string): number | undefined {
  const [, hours = 0, minutes = 0, seconds = 0] =
    DURATIONS.map((form) => form.exec(duration.trim())).find(Boolean) ?? [];
  const total = 3600 * Number(hours) + 60 * Number(minutes) + Number(seconds);
  return total > 0 && total < Infinity ? total : undefined;
}
