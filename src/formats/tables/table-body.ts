import { inputError, show } from '../../core/errors.js';
import { type Cell, textOf } from './cell.js';
import { DecimalMarks } from './decimal-marks.js';
import {
  type Column,
  columnFlag,
  describeColumns,
  type Header,
  type TableSpecification,
} from './table-header.js';
import { TableRow, type TableShape, WRITE_PLAINLY } from './table-row.js';
import { PADDED } from './times.js';
import { SWITCHES } from './vocabulary.js';

const TOTALS = /^(grand\s+|sub-?)?totals?(\s+(weight|load|kg|pallets|volume))?:?$/i;
/** What reports print below a table. Any other lone cell may be a stop that lacks its place. */
const FOOTERS = [
  /^(report )?(printed|generated|exported|created)\b.*\d[./:-]\d/i,
  /^(notes?|source):/i,
  /^(page \d+ of \d+|\(\d+ rows?( affected)?\)|end of report)$/i,
];
const TIME_OF_DAY = /window|earliest|latest|^shift/;
const SWITCHED_ON = /^(yes|y|x|true|1|✓|✔|active|available|[-–—]*)$/i;
export const ASKS_NOTHING: RegExp = /^([-–—]*|0|no|n|none|false|any|n\/a)$/i;

/** Checks the rows under a header, and holds them back while later ones may change what they mean. */
export class TableBody {
  readonly shape: TableShape;
  private readonly specification: TableSpecification;
  private readonly used: readonly Column[];
  private readonly times: readonly Column[];
  private readonly refused: Set<Column> = new Set();
  private held: TableRow[] = [];

  /** A workbook has no `separator`. */
  constructor(header: Header, specification: TableSpecification, separator = '') {
    this.shape = { ...header, unit: separator ? 'line' : 'row', marks: new DecimalMarks(header, separator) };
    this.specification = specification;
    const used = [...header.columns.values()];
    this.used = used;
    this.times = used.filter(({ field = '' }) => TIME_OF_DAY.test(field));
    // A table that has only the fields' own names needs no explaining.
    if (header.unused.length > 0 || used.some((column) => column.header !== column.field))
      specification.onNote?.(describeColumns(used, header.unused));
  }

  add(cells: readonly Cell[], line: number): void {
    const label = cells.find((cell) => textOf(cell));
    if (label === undefined) return;
    const row = new TableRow(cells, line, this.shape);
    // Reports repeat the header on each page, and a header cell may be merged over two rows.
    if (this.used.every(({ index, header }) => textOf(cells[index]).replace(/\s+/g, ' ') === header)) return;
    const { required, onLeftOut } = this.specification;
    if (
      onLeftOut &&
      cells.findLast(textOf) === label &&
      FOOTERS.some((footer) => footer.test(textOf(label)))
    ) {
      onLeftOut(`${row.place} is a note, and is left out: ${show(textOf(label))}`);
      return;
    }
    if (TOTALS.test(textOf(label))) {
      const hasPlace = this.used.some(
        ({ field = '', index }) =>
          required.flat().includes(field) && textOf(cells[index]) && cells[index] !== label,
      );
      if (hasPlace || !onLeftOut)
        throw inputError(`${row.place} looks like a row of totals; remove it, or give it another name`);
      onLeftOut(`${row.place} is left out as a row of totals`);
      return;
    }
    for (const column of this.shape.unused) {
      const text = textOf(cells[column.index]);
      if (
        this.specification.isLimit?.(column.words, text) &&
        !(SWITCHES.test(column.words) ? SWITCHED_ON : ASKS_NOTHING).test(text)
      )
        this.refuse(column, row, text);
    }
    this.shape.hasPaddedTimes ||= this.times.some(({ index }) => PADDED.test(textOf(cells[index])));
    this.shape.marks.observe(cells);
    this.held.push(row);
  }

  /** The rows so far, unless their numbers are in doubt and they are fewer than `mostHeld`. */
  take(mostHeld = 0): TableRow[] {
    const { misread, isInDoubt } = this.shape.marks;
    if (misread)
      throw inputError(
        `${misread}: later rows show that a number like 1.200 could be a fraction or thousands; ${WRITE_PLAINLY}`,
      );
    if (isInDoubt && this.held.length < mostHeld) return [];
    const rows = this.held;
    this.held = [];
    return rows;
  }

  private refuse(column: Column, row: TableRow, text: string): void {
    if (this.refused.has(column)) return;
    const { prefix = '', optional, keepsOthers, onUnusable } = this.specification;
    const { header } = column;
    const fields = this.refused.size === 0 ? `, where FIELD is one of ${optional.join(', ')}` : '';
    const keep = keepsOthers ? `, or only pass it on with ${columnFlag('keep', header)}` : '';
    const message = `${row.place}: the column ${show(header)} looks like a constraint (${show(text)}), but would not be used; say what it is with ${columnFlag(`${prefix}FIELD`, header)}${fields}, or leave it out with ${columnFlag('ignore', header)}${keep}`;
    if (!onUnusable) throw inputError(message);
    this.refused.add(column);
    onUnusable(message);
  }
}
