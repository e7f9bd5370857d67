import { expected, problem, show } from '../core/errors.js';

const PLAIN_NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const DECIMAL_COMMA = /^[+-]?(\d*|[1-9]\d{0,2}(\.\d{3})+),\d+(e[+-]?\d+)?$/i;
const COMMA_GROUPS = /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/;
const ONE_POINT_GROUP = /^[+-]?[1-9]\d{0,2}\.\d{3}$/;
const SPACED_GROUPS = /(?<=\d)[ \u00a0\u202f'’](?=\d{3}(\D|$))/g;

/** What the rows of one table have in common. */
export interface TableShape {
  /** The position of each column that was found, by its name in the specification. */
  readonly columns: ReadonlyMap<string, number>;
  /** What a row is called in messages. */
  readonly unit: 'line' | 'row';
  readonly separator: string;
  /** The decimal mark, once a number has shown it beyond doubt. */
  decimalMark?: '.' | ',';
}

export class TableRow {
  readonly line: number;
  private readonly cells: readonly string[];
  private readonly shape: TableShape;

  constructor(cells: readonly string[], line: number, shape: TableShape) {
    this.cells = cells;
    this.line = line;
    this.shape = shape;
  }

  get place(): string {
    return `${this.shape.unit} ${this.line}`;
  }

  hasColumn(column: string): boolean {
    return this.shape.columns.has(column);
  }

  /** Nothing for an empty cell or a missing column. */
  optionalText(column: string): string | undefined {
    return this.cells[this.shape.columns.get(column) ?? -1]?.trim() || undefined;
  }

  text(column: string): string {
    const text = this.optionalText(column);
    if (text === undefined) throw problem(`${this.place}: ${column} is empty`);
    return text;
  }

  optionalNumber(column: string): number | undefined {
    return this.optionalText(column) === undefined ? undefined : this.number(column);
  }

  /** Takes either decimal mark and any grouping, but refuses to guess what 1,234 means. */
  number(column: string): number {
    const { shape } = this;
    const written = this.text(column);
    const text = PLAIN_NUMBER.test(written) ? written : written.replace(SPACED_GROUPS, '').replace('−', '-');
    if (PLAIN_NUMBER.test(text)) {
      if (!text.includes('.')) return Number(text);
      if (!ONE_POINT_GROUP.test(text)) shape.decimalMark = '.';
      else if (shape.decimalMark === ',') throw this.ambiguous(column, written);
      return Number(text);
    }
    const mayBeGrouped = COMMA_GROUPS.test(text);
    if (!DECIMAL_COMMA.test(text)) {
      if (mayBeGrouped) return Number(text.replaceAll(',', ''));
      throw expected(`${this.place}: ${column}`, 'a number', written);
    }
    // Spreadsheets separate with semicolons exactly where the comma is the decimal mark.
    const mark = shape.decimalMark ?? (shape.separator === ';' ? ',' : undefined);
    if (mayBeGrouped && mark !== ',') throw this.ambiguous(column, written);
    if (!mayBeGrouped) shape.decimalMark = ',';
    return Number(text.replaceAll('.', '').replace(',', '.'));
  }

  private ambiguous(column: string, written: string): Error {
    const advice = 'write numbers without thousands separators, and with a decimal point';
    return problem(`${this.place}: ${column}: ${show(written)} could be a fraction or thousands; ${advice}`);
  }
}
