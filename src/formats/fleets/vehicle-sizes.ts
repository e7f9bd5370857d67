// A vehicle's height, width, length and weight, from a cell or a flag.
import { expected, inputError, show } from '../../core/errors.js';
import { splitUnit, unitNamed } from '../../core/units.js';
import type { Size } from '../../maps/graph/streets/extract.js';
import { BRACKETS, wordsOf } from '../tables/header-words.js';
import type { Column } from '../tables/table-header.js';
import type { TableRow } from '../tables/table-row.js';

export type Dimension = keyof Size;

const INCH = 0.0254;
const LENGTHS: readonly (readonly [names: RegExp, metres: number])[] = [
  [/^(m|met(re|er)s?)$/i, 1],
  [/^(cm|centimet(re|er)s?)$/i, 0.01],
  [/^(mm|millimet(re|er)s?)$/i, 0.001],
  [/^(ft|foot|feet|['′’])$/i, 12 * INCH],
  [/^(in|inch|inches|["″”])$/i, INCH],
];
const FEET_AND_INCHES = /^(\d+) ?(?:ft|['′’]) ?(\d+) ?(?:in|["″”]|'')?$/i;
/** No road vehicle is larger in metres or tonnes, so a larger number is in some other unit. */
const LARGEST: Readonly<Record<Dimension, number>> = { height: 5, width: 4, length: 60, weight: 200 };
const EXAMPLES: Readonly<Record<Dimension, string>> = {
  height: '3.2 m, 320 cm or 10 ft 6 in',
  width: '2.5 m, 250 cm or 8 ft',
  length: '7 m, 700 cm or 23 ft',
  weight: '7.5 t, 7500 kg or 16500 lb',
};

/** The metres or tonnes in a unit. */
function scaleOf(dimension: Dimension, name: string): number | undefined {
  if (dimension !== 'weight') return LENGTHS.find(([names]) => names.test(name))?.[1];
  const unit = unitNamed(name);
  return unit?.kind === 'mass' ? unit.size / 1000 : undefined;
}

/** In metres or tonnes. `usualScale` is that of a bare number. */
export function parseSize(
  text: string,
  dimension: Dimension,
  field: string,
  numberOf: (digits: string) => number = Number,
  usualScale = 1,
): number {
  const [, feet, inches] = (dimension !== 'weight' && FEET_AND_INCHES.exec(text)) || [];
  const [, digits, unit] = /^(.*\d)\s?(\D*)$/.exec(text.slice(0, 64)) ?? [];
  const scale = unit ? scaleOf(dimension, unit) : usualScale;
  const size = feet
    ? (12 * Number(feet) + Number(inches)) * INCH
    : digits && scale && numberOf(digits) * scale;
  if (!size || !(size > 0 && size <= LARGEST[dimension]))
    throw expected(field, `a vehicle's ${dimension} with its unit, such as ${EXAMPLES[dimension]}`, text);
  return Number(size.toFixed(6));
}

export function dimensionIn(row: TableRow, dimension: Dimension): number | undefined {
  const [text, column] = [row.filled(dimension), row.shape.columns.get(dimension)];
  if (text === undefined || !column) return undefined;
  const { header, words, unit } = column;
  const scale = scaleOf(dimension, unit?.name ?? words.slice(words.lastIndexOf(' ') + 1));
  const note = wordsOf(BRACKETS.exec(header)?.[0] ?? '');
  if (!scale && (unit || note))
    throw inputError(
      `${row.place}: ${show(header)} has no known unit of ${dimension}, as in ${EXAMPLES[dimension]}`,
    );
  const numberOf = (digits: string): number => row.number(dimension, digits);
  return parseSize(text, dimension, `${row.place}: ${show(header)}`, numberOf, scale);
}

/** A plain "Weight" is as likely to be the payload, unless another column is that. */
export function isWeightInDoubt(rows: readonly TableRow[]): boolean {
  const { columns } = rows[0].shape;
  const isPayload = ([key, { field, unit, words }]: [string, Column]): boolean =>
    field === 'capacity' &&
    (/payload|weight/.test(words) ||
      rows.some((row) => (splitUnit(row.filled(key) ?? '')[1] ?? unit)?.kind === 'mass'));
  return /^weight/.test(columns.get('weight')?.words ?? '') && ![...columns].some(isPayload);
}

/** `0.8` or `80%`. */
export function speedFactorIn(row: TableRow): number | undefined {
  const text = row.filled('speed_factor');
  if (text === undefined) return undefined;
  const digits = text.replace(/ ?%$/, '');
  const isPercent = digits !== text || row.shape.columns.get('speed_factor')?.header.includes('%');
  const factor = row.number('speed_factor', digits) / (isPercent ? 100 : 1);
  if (!(factor > 0 && factor <= 10))
    throw expected(`${row.place}: speed_factor`, 'a factor above 0 and up to 10, such as 0.8 or 80%', text);
  return factor;
}
