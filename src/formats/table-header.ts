import { problem, show } from '../core/errors.js';

export interface TableSpecification {
  /** A header has every column of at least one of these sets. */
  readonly required: readonly (readonly string[])[];
  readonly optional: readonly string[];
  onHeader?(cells: string[]): void;
}

export const NO_HEADER = 'found no header';

function plainName(header: string): string {
  // A unit in brackets is no part of the name.
  const letters = header.toLowerCase().replace(/[([].*|[^\p{L}\p{N}]/gu, '');
  return letters.replace(/(longitude|long|lng)$/, 'lon').replace(/latitude$/, 'lat');
}

/** Looks for the header among a table's first rows. */
export class HeaderSearch {
  private readonly specification: TableSpecification;
  private closest: { found: number; place: string; missing: string[] } | undefined;

  constructor(specification: TableSpecification) {
    this.specification = specification;
  }

  columnsOf(cells: readonly string[], place: string): Map<string, number> | undefined {
    const { required, optional } = this.specification;
    const names = cells.map(plainName);
    const isPresent = (column: string): boolean => names.includes(plainName(column));
    for (const set of required) {
      const missing = set.filter((column) => !isPresent(column));
      const found = set.length - missing.length;
      if (found > (this.closest?.found ?? 0)) this.closest = { found, place, missing };
      if (missing.length > 0) continue;
      const columns = [...set, ...optional].filter(isPresent);
      for (const column of columns) {
        if (names.indexOf(plainName(column)) === names.lastIndexOf(plainName(column))) continue;
        throw problem(`${place}: two columns are called ${show(column)}`);
      }
      this.specification.onHeader?.([...cells]);
      return new Map(columns.map((column) => [column, names.indexOf(plainName(column))]));
    }
    return undefined;
  }

  failure(): Error {
    const wanted = this.specification.required.map((set) => set.join(', ')).join('; or ');
    const hint = this.closest ? ` (${this.closest.place} lacks ${this.closest.missing.join(', ')})` : '';
    return problem(`${NO_HEADER} with the columns ${wanted}${hint}`);
  }
}
