import { inputError, show } from '../../core/errors.js';
import type { Unit } from '../../core/units.js';
import type { TableOptions } from '../types.js';
import { BRACKETS, groupTitle, plainName, readHeader, wordsOf } from './header-words.js';
import { DEGREE_PAIRS, QUALIFIERS, type Vocabulary } from './vocabulary.js';

export interface TableSpecification extends TableOptions {
  /** A header has every column of at least one of these sets. */
  readonly required: readonly (readonly string[])[];
  readonly optional: readonly string[];
  /** Where no one column is required: a header has at least this many of the fields. */
  readonly fewestFields?: number;
  /** Stands before a field in `--column`, such as `fleet.`. */
  readonly prefix?: string;
  /** The columns that no field reads come back with their rows. */
  readonly keepsOthers?: boolean;
  /** Other names for the fields. */
  readonly vocabulary?: Vocabulary;
  /** Whether a cell of a column that no field reads bears on the answer. `words` is the header in lower case. */
  isLimit?(words: string, cell: string): boolean;
  /** Given this, each such column is reported here once, and reading goes on. */
  onUnusable?(message: string): void;
  /** Fields that are added up over the rows, which therefore cannot share a merged cell. */
  readonly summed?: readonly string[];
  /** Given this, footers and rows of totals that have no place are left out, and not refused. */
  onLeftOut?(note: string): void;
  onHeader?(cells: string[], header: Header): void;
}

export interface Column {
  readonly index: number;
  readonly header: string;
  readonly words: string;
  readonly field?: string;
  readonly unit?: Unit | undefined;
}

export interface Header {
  readonly width: number;
  /** By field. Further columns of a field are `demand 2` and so on. */
  readonly columns: ReadonlyMap<string, Column>;
  /** Neither read by a field, nor ignored on request. */
  readonly unused: readonly Column[];
  /** Passed on by request, whatever they look like. */
  readonly kept: readonly Column[];
}

/** How far down the header may be, below titles and empty rows. */
export const MOST_TITLE_LINES = 100;
export const NO_HEADER = 'found no header';
/** Fields that mean the same under a title such as "Pickup" or "Return". */
const UNGROUPED = /^(pickup|from|end)|^(id|name|order)$/;
/** What `--column` may say of a column that no field is to read. */
export const SET_ASIDE: readonly string[] = ['ignore', 'keep'];

/** The field that a key of `--column` names, if it is one of these. */
export function fieldNamed(key: string, fields: readonly string[]): string | undefined {
  const { names } = readHeader(key);
  return fields.find((field) => names.includes(plainName(field)));
}

/** The flag that gives a column to a field, ready to be pasted. */
export function columnFlag(field: string, header = 'HEADER'): string {
  const choice = `${field}=${header}`;
  return `--column ${/^[\w=.]+$/.test(choice) ? choice : JSON.stringify(choice)}`;
}

export function describeColumns(
  used: Iterable<Column>,
  unused: readonly Column[],
  fate = 'not used',
): string {
  const uses = Array.from(
    used,
    ({ header, field, unit }) => `${show(header)} as ${field}${unit ? ` in ${unit.name}` : ''}`,
  );
  const others = unused.filter(({ header }) => header).map(({ header }) => show(header));
  return `columns: ${uses.join(', ')}${others.length > 0 ? `; ${fate}: ${others.join(', ')}` : ''}`;
}

const PAIR_NAMES = DEGREE_PAIRS.map(plainName);

/** Looks for the header among a table's first rows. */
export class HeaderSearch {
  private readonly specification: TableSpecification;
  /** The plain names of each field, best first. */
  private readonly names: ReadonlyMap<string, string[]>;
  private readonly choices: { field: string; header: string; unit: Unit | undefined }[];
  private closest: { found: number; place: string; missing: string[] } | undefined;

  constructor(specification: TableSpecification) {
    this.specification = specification;
    const { required, optional, vocabulary, columns = {} } = specification;
    const fields = [...new Set([...required.flat(), ...optional])];
    this.names = new Map(
      fields.map((field) => [field, [field, ...(vocabulary?.[field]?.names ?? [])].map(plainName)]),
    );
    this.choices = Object.entries(columns).flatMap(([key, headers]) => {
      const { unit } = readHeader(key);
      const field = fieldNamed(key, [...fields, ...SET_ASIDE]);
      if (!field)
        throw inputError(
          `--column: ${show(key)} is no field; choose from ${fields.join(', ')}, keep and ignore`,
        );
      if (!unit && BRACKETS.test(key)) throw inputError(`--column: ${show(key)} has an unknown unit`);
      return [headers].flat().map((header) => ({ field, header, unit }));
    });
  }

  headerOf(cells: readonly string[], place: string, above: readonly string[] = []): Header | undefined {
    const { required, optional, vocabulary, fewestFields = 0, prefix = '' } = this.specification;
    const all = cells.map((cell, index) => {
      const header = cell.slice(0, 200).trim().replace(/\s+/g, ' ');
      return { index, header, words: wordsOf(header), ...readHeader(header) };
    });
    const chosen = this.choices.map((choice) => {
      const exact = all.filter(({ header }) => header === choice.header);
      return {
        ...choice,
        fits: exact.length > 0 ? exact : all.filter(({ words }) => words === wordsOf(choice.header)),
      };
    });
    const free = all.filter((column) => !chosen.some(({ fits }) => fits.includes(column)));
    const namedFor = (field: string): Column[] => {
      const given = chosen.filter((choice) => choice.field === field);
      if (given.length > 0)
        return given.flatMap(({ fits, unit }) =>
          fits.map((column) => ({ ...column, unit: unit ?? column.unit })),
        );
      const known = this.names.get(field) as string[];
      const rank = ({ names }: (typeof all)[0]): number => known.findIndex((name) => names.includes(name));
      const isQualified = ({ header }: Column): boolean =>
        QUALIFIERS.test(wordsOf(BRACKETS.exec(header)?.[0] ?? ''));
      const fits = free.filter((column) => rank(column) >= 0 && !(vocabulary && isQualified(column)));
      return vocabulary?.[field]?.several === 'first'
        ? fits.sort((a, b) => rank(a) - rank(b)).slice(0, 1)
        : fits;
    };
    // One column may hold both degrees, unless others give the place.
    const pairs = free.filter(({ names }) => PAIR_NAMES.includes(names[0]));
    const isPaired =
      pairs.length > 0 && !required.some((set) => set.every((field) => namedFor(field).length > 0));
    const columnsFor = (field: string): Column[] =>
      isPaired && (field === 'lon' || field === 'lat') ? pairs : namedFor(field);
    if (fewestFields && optional.filter((field) => columnsFor(field).length > 0).length < fewestFields)
      return undefined;
    for (const set of required) {
      const missing = set.filter((field) => columnsFor(field).length === 0);
      const found = set.length - missing.length;
      if (found > (this.closest?.found ?? 0)) this.closest = { found, place, missing };
      // A choice of `lon` rules out `x` and `y`.
      const isRuledOut = chosen.some(({ field }) => !set.includes(field) && required.flat().includes(field));
      if (missing.length > 0 || isRuledOut) continue;
      const absent = chosen.find(({ field, fits }) => !SET_ASIDE.includes(field) && fits.length === 0);
      if (absent)
        throw inputError(`${place}: --column names ${show(absent.header)}, but there is no such column`);
      const columns = new Map<string, Column>();
      for (const field of [...set, ...optional]) {
        const fits = columnsFor(field);
        const [first, second] = fits;
        const twin = fits.find(
          ({ words }, index) => fits.findIndex((other) => other.words === words) < index,
        );
        if (twin) throw inputError(`${place}: two columns are called ${show(twin.header)}`);
        if (second && vocabulary?.[field]?.several !== 'all')
          throw inputError(
            `${place}: either ${show(first.header)} or ${show(second.header)} could be the ${field}; leave one out, as with ${columnFlag('ignore', second.header)}`,
          );
        for (const column of free.filter((column) => fits.includes(column))) {
          const title = groupTitle(above, column.index);
          if (title && vocabulary && !UNGROUPED.test(field) && !QUALIFIERS.test(column.words))
            throw inputError(
              `${place}: the title ${show(title)} in the row above may change what ${show(column.header)} means; write each header in one cell, or say what it is, as with ${columnFlag(prefix + field, column.header)}`,
            );
        }
        for (const [nth, column] of fits.entries())
          columns.set(nth ? `${field} ${nth + 1}` : field, { ...column, field });
      }
      const used = new Set(Array.from(columns.values(), ({ index }) => index));
      const unused = free.filter(({ index }) => !used.has(index));
      const kept = chosen.flatMap(({ field, fits }) => (field === 'keep' ? fits : []));
      const header = { width: cells.length, columns, unused, kept };
      this.specification.onHeader?.([...cells], header);
      return header;
    }
    return undefined;
  }

  failure(): Error {
    const { closest, specification } = this;
    const { fewestFields, optional, prefix = '' } = specification;
    if (fewestFields)
      return inputError(
        `${NO_HEADER} with ${fewestFields} or more of the columns ${optional.join(', ')}; name a column with ${columnFlag(`${prefix}FIELD`)}`,
      );
    const wanted = specification.required.map((set) => set.join(', ')).join('; or ');
    const hint = closest?.missing.length ? ` (${closest.place} lacks ${closest.missing.join(', ')})` : '';
    const advice = specification.vocabulary
      ? `; name a column with ${columnFlag(closest?.missing[0] ?? 'FIELD')}`
      : '';
    return inputError(`${NO_HEADER} with the columns ${wanted}${hint}${advice}`);
  }
}
