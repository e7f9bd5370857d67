import Papa from 'papaparse';
import { problem, show } from '../core/errors.js';
import { endingOf, splitLines } from './files.js';
import { type LineBlock, LineReader } from './lines.js';
import { TableRow, type TableShape } from './table-row.js';

export interface TableSpecification {
  /** A header has every column of at least one of these sets. */
  readonly required: readonly (readonly string[])[];
  readonly optional: readonly string[];
}

/** How far down the header may be, below titles and empty rows. */
const MOST_TITLE_LINES = 100;
const LONGEST_QUOTED_CELL = 2 ** 20;
const SEPARATORS = [',', ';', '\t', '|'];

function plainName(header: string): string {
  // A unit in brackets is no part of the name.
  const letters = header.toLowerCase().replace(/[([].*|[^\p{L}\p{N}]/gu, '');
  return letters.replace(/(longitude|long|lng)$/, 'lon').replace(/latitude$/, 'lat');
}

/** Looks for the header among a table's first rows. */
class HeaderSearch {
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
      return new Map(columns.map((column) => [column, names.indexOf(plainName(column))]));
    }
    return undefined;
  }

  failure(): Error {
    const wanted = this.specification.required.map((set) => set.join(', ')).join('; or ');
    const hint = this.closest ? ` (${this.closest.place} lacks ${this.closest.missing.join(', ')})` : '';
    return problem(`found no header with the columns ${wanted}${hint}`);
  }
}

export function isTable(path: string): boolean {
  return ['.csv', '.tsv'].includes(endingOf(path));
}

/** `text` is the file's content, if that has been read already. */
export function openTable(
  path: string,
  specification: TableSpecification,
  text?: string,
): AsyncGenerator<TableRow[]> {
  return readTable(
    text === undefined ? new LineReader(path) : [{ first: 1, lines: splitLines(text) }],
    specification,
  );
}

/** The rows under the header, in blocks, without the empty ones. */
export async function* readTable(
  reader: AsyncIterable<LineBlock> | Iterable<LineBlock>,
  specification: TableSpecification,
): AsyncGenerator<TableRow[]> {
  const search = new HeaderSearch(specification);
  let body: TableBody | undefined;
  for await (const { first, lines } of reader) {
    let start = 0;
    for (; !body && start < lines.length; start++) {
      const line = first + start;
      if (line > MOST_TITLE_LINES) throw search.failure();
      // Guessed from the header alone, the separator is not misled by titles or decimal commas.
      const { data, meta } = Papa.parse<string[]>(lines[start], { delimitersToGuess: SEPARATORS });
      const columns = search.columnsOf(data[0] ?? [], `line ${line}`);
      if (columns)
        body = new TableBody({ columns, unit: 'line', separator: meta.delimiter }, data[0].length, line + 1);
    }
    if (body && start < lines.length) yield body.read(lines.slice(start));
  }
  if (!body) throw search.failure();
  body.finish();
}

class TableBody {
  private readonly shape: TableShape;
  private readonly width: number;
  private line: number;
  /** The start of a row whose quoted cell runs on into the next block. */
  private unfinished = '';

  constructor(shape: TableShape, width: number, line: number) {
    this.shape = shape;
    this.width = width;
    this.line = line;
  }

  read(lines: string[]): TableRow[] {
    const text = `${this.unfinished}${lines.join('\n')}\n`;
    const parser = new Papa.Parser({ delimiter: this.shape.separator, newline: '\n' });
    const { data, meta, errors }: Papa.ParseResult<string[]> = parser.parse(text, 0, true);
    this.unfinished = text.slice(meta.cursor);
    const hasQuotes = text.includes('"');
    const rows: TableRow[] = [];
    for (const [index, cells] of data.entries()) {
      if (errors[0]?.row === index) throw problem(`line ${this.line}: text follows a closing quote`);
      // A comma inside a number or a name shifts every later cell.
      if (cells.length > this.width && cells.slice(this.width).some(hasText)) {
        throw problem(`line ${this.line} has ${cells.length} cells, but the header has ${this.width}`);
      }
      if (cells.some(hasText)) rows.push(new TableRow(cells, this.line, this.shape));
      this.line += hasQuotes ? cells.join('').split('\n').length : 1;
    }
    if (this.unfinished.length > LONGEST_QUOTED_CELL) this.finish();
    return rows;
  }

  finish(): void {
    if (this.unfinished) throw problem(`line ${this.line}: a quote is never closed`);
  }
}

function hasText(cell: string): boolean {
  return cell.trim() !== '';
}

/** One line of CSV for each row. A cell that a spreadsheet would run as a formula gets a leading quote. */
export function toCsv(rows: readonly (readonly unknown[])[]): string {
  if (rows.length === 0) return '';
  return `${Papa.unparse(rows as unknown[][], { escapeFormulae: /^\s*[=+\-@]|^[\t\r]/, newline: '\n' })}\n`;
}
