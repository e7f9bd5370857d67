// Columns that say what kind of vehicle each row is.
import { inputError, show } from '../../core/errors.js';
import { convert, type Unit, unitNamed } from '../../core/units.js';
import type { StreetProfile } from '../../maps/graph/streets/extract.js';
import { textOf } from '../tables/cell.js';
import { wordsOf } from '../tables/header-words.js';
import { ASKS_NOTHING } from '../tables/table-body.js';
import { type Column, columnFlag } from '../tables/table-header.js';
import type { TableRow } from '../tables/table-row.js';
import { given } from '../tables/values.js';
import { anyWord } from '../tables/vocabulary.js';
import type { AnyMap } from '../types.js';

export interface VehicleKind {
  readonly profile?: string;
  /** In tonnes. */
  readonly weight?: number;
}

const KIND_WORDS: Readonly<Record<StreetProfile, string>> = {
  car: 'car van minivan lcv',
  truck: 'truck lorry hgv artic',
  bike: 'bike bicycle cycle e_bike cargo_bike trike',
  foot: 'foot walk walker walking pedestrian',
};
const KINDS = Object.entries(KIND_WORDS).map(([profile, words]) => ({ profile, words: anyWord(words) }));
/** No profile has their rules, although some have a known word in their name. */
const OTHER_KINDS = anyWord('motor_bike motor_cycle moped scooter bus tractor');
/** What a cell may hold beside the kind, and still be nothing but a kind. */
const DETAILS = new RegExp(
  anyWord('on by e electric cargo box panel delivery rigid articulated small medium large light heavy \\d+')
    .source,
  'g',
);
const WEIGHT = /(\d+(?:[.,]\d+)?)[\s-]*(t|tonnes?|tons?|kgs?|lbs?)\b/i;
const TONNE = unitNamed('t') as Unit;

function statedWeight(text: string, place: string): number | undefined {
  const [, digits, name] = WEIGHT.exec(text) ?? [];
  if (!digits) return undefined;
  const unit = unitNamed(name);
  if (!unit)
    throw inputError(`${place}: ${show(text)}: tons differ from country to country, so write t or lb`);
  // No vehicle is weighed to the gram, so 3,500 kg has a thousands separator.
  const plain = unit === TONNE ? digits : digits.replace(/[.,](?=\d{3}$)/, '');
  return convert(Number(plain.replace(',', '.')), unit, TONNE);
}

function streetProfileIn(text: string): string | undefined {
  const words = wordsOf(text.replace(WEIGHT, ' '));
  const [kind, second] = KINDS.filter((kind) => kind.words.test(words));
  return second || OTHER_KINDS.test(words) ? undefined : kind?.profile;
}

/** True of `7.5 t truck` and `Cargo bike 2`, and not of `Wash the van`. */
function isPlainKind(text: string): boolean {
  const words = wordsOf(text.replace(WEIGHT, ' '));
  const kind = [OTHER_KINDS, ...KINDS.map((kind) => kind.words)].find((known) => known.test(words));
  return kind !== undefined && words.replace(kind, '').replace(DETAILS, '').trim() === '';
}

function isExtract(map: AnyMap | undefined): boolean {
  return map?.kind === 'graph' && map.columns.extract !== undefined;
}

function cellOf(row: TableRow, { index }: Column): string {
  const text = textOf(row.cells[index]).slice(0, 200);
  return ASKS_NOTHING.test(text) ? '' : text;
}

/** The column of profiles, and any other whose cells name kinds. Failing those, the vehicles' names if `mayUseIds`. */
export function kindColumns(
  rows: readonly TableRow[],
  map: AnyMap | undefined,
  mayUseIds: boolean,
): Column[] {
  const { columns, unused } = rows[0].shape;
  const [profiles, ids] = [columns.get('profile'), columns.get('id')];
  const has = (column: Column, fits: (text: string) => boolean): boolean =>
    rows.some((row) => fits(cellOf(row, column)));
  const found = [...(profiles ? [profiles] : []), ...unused.filter((column) => has(column, isPlainKind))];
  if (found.length > 0 || !ids || !mayUseIds || !isExtract(map)) return found;
  return has(ids, (text) => isPlainKind(text) && streetProfileIn(text) !== 'car') ? [ids] : [];
}

function kindIn(row: TableRow, column: Column, map: AnyMap | undefined): VehicleKind {
  // This refuses a workbook's faulty cell, such as #N/A.
  if (column.field) row.optionalText(column.field);
  const text = cellOf(row, column);
  if (!text) return {};
  const names = (map?.kind === 'plane' ? undefined : map?.rules.profiles)?.all.map(({ name }) => name) ?? [];
  const own = names.find((name) => name === text) ?? names.find((name) => wordsOf(name) === wordsOf(text));
  if (own !== undefined) return { profile: own };
  const profile = isExtract(map) ? streetProfileIn(text) : undefined;
  if (profile) return given({ profile, weight: statedWeight(text, row.place) });
  const known = isExtract(map)
    ? `the known words are ${Object.values(KIND_WORDS).join(' ').replaceAll(' ', ', ').replaceAll('_', ' ')}`
    : map
      ? `the map's profiles are ${names.map((name) => show(name)).join(', ') || 'none'}`
      : 'without a map there are no profiles';
  const remedy =
    column.field === 'id'
      ? 'add a column Type, or give all one kind with --profile'
      : `change the cell, or only pass the column on with ${columnFlag('keep', column.header)}`;
  throw inputError(
    `${row.place}: the column ${show(column.header)} names kinds of vehicle, but ${show(text)} cannot be used: ${known}; ${remedy}`,
  );
}

/** Each row's kind, on which all the columns must agree. */
export function kindsIn(
  rows: readonly TableRow[],
  columns: readonly Column[],
  map: AnyMap | undefined,
): VehicleKind[] {
  return rows.map((row) => {
    const kinds = columns.map((column) => ({ column, kind: kindIn(row, column, map) }));
    const [first, ...others] = kinds.filter(({ kind }) => kind.profile);
    const other = others.find(({ kind }) => kind.profile !== first.kind.profile);
    if (other)
      throw inputError(
        `${row.place}: ${show(first.column.header)} and ${show(other.column.header)} name different kinds of vehicle; only pass one on, as with ${columnFlag('keep', other.column.header)}`,
      );
    return Object.assign({}, ...kinds.map(({ kind }) => kind).reverse());
  });
}
