import { createRequire } from 'node:module';
import type Papaparse from 'papaparse';
import { isInputError, problem, show } from '../core/errors.js';
import { endingOf, splitLines } from './files.js';
import { type LineBlock, LineReader } from './lines.js';
import { HeaderSearch, NO_HEADER, type TableSpecification } from './table-header.js';
import { TableRow, type TableShape } from './table-row.js';

/** How far down the header may be, below titles and empty rows. */
const MOST_TITLE_LINES = 100;
const LONGEST_QUOTED_CELL = 2 ** 20;
const SEPARATORS = [',', ';', '\t', '|'];

const TOTALS = /^\s*(grand\s+)?totals?:?\s*$/i;

let library: typeof Papaparse | undefined;

/** Loaded on first use, so that a command without tables goes without. */
function papa(): typeof Papaparse {
  library ??= createRequire(import.meta.url)('papaparse') as typeof Papaparse;
  return library;
}

export function isTable(path: string): boolean {
  return ['.csv', '.tsv', '.xlsx'].includes(endingOf(path));
}

/** `text` is the file's content, if that has been read already. */
export function openTable(
  path: string,
  specification: TableSpecification,
  text?: string,
): AsyncGenerator<TableRow[]> {
  if (endingOf(path) === '.xlsx') return readWorkbook(path, specification);
  return readTable(
    text === undefined ? new LineReader(path) : [{ first: 1, lines: splitLines(text) }],
    specification,
  );
}

/** The header's cells as they are written, or nothing if the table has no such header. */
export async function findHeader(
  path: string,
  specification: TableSpecification,
): Promise<string[] | undefined> {
  let header: string[] | undefined;
  const rows = openTable(path, { ...specification, onHeader: (cells) => (header = cells) });
  await rows.next().catch((error) => {
    if (!isInputError(error) || !error.message.startsWith(NO_HEADER)) throw error;
  });
  await rows.return(undefined);
  return header;
}

export function splitCells(line: string, separator: string): string[] {
  return papa().parse<string[]>(line, { delimiter: separator }).data[0] ?? [];
}

/** From the one sheet that has the header. */
async function* readWorkbook(path: string, specification: TableSpecification): AsyncGenerator<TableRow[]> {
  const search = new HeaderSearch(specification);
  const tables = (await (await import('./workbook.js')).readSheets(path)).flatMap(({ name, rows }) => {
    for (const [header, cells] of rows.slice(0, MOST_TITLE_LINES).entries()) {
      const columns = search.columnsOf(cells, `row ${header + 1}`);
      if (columns) return { name, rows, header, shape: { columns, unit: 'row', separator: '' } as const };
    }
    return [];
  });
  if (tables.length === 0) throw search.failure();
  if (tables.length > 1)
    throw problem(
      `the sheets ${tables.map(({ name }) => show(name)).join(' and ')} each hold such a table; keep one`,
    );
  const [{ rows, header, shape }] = tables;
  yield rows.flatMap((cells, index) => (index > header ? rowsOf(cells, index + 1, shape) : []));
}

/** None for an empty row. */
function rowsOf(cells: string[], line: number, shape: TableShape): TableRow[] {
  const label = cells.find(hasText);
  if (label === undefined) return [];
  if (TOTALS.test(label))
    throw problem(`${shape.unit} ${line} looks like a row of totals; remove it, or give it another name`);
  return [new TableRow(cells, line, shape)];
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
      const { data, meta } = papa().parse<string[]>(lines[start], { delimitersToGuess: SEPARATORS });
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
    const parser = new (papa().Parser)({ delimiter: this.shape.separator, newline: '\n' });
    const { data, meta, errors }: Papaparse.ParseResult<string[]> = parser.parse(text, 0, true);
    this.unfinished = text.slice(meta.cursor);
    const hasQuotes = text.includes('"');
    const rows: TableRow[] = [];
    for (const [index, cells] of data.entries()) {
      if (errors[0]?.row === index) throw problem(`line ${this.line}: text follows a closing quote`);
      // A comma inside a number or a name shifts every later cell.
      if (cells.length > this.width && cells.slice(this.width).some(hasText)) {
        throw problem(`line ${this.line} has ${cells.length} cells, but the header has ${this.width}`);
      }
      rows.push(...rowsOf(cells, this.line, this.shape));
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
  return `${papa().unparse(rows as unknown[][], { escapeFormulae: /^\s*[=+\-@]|^[\t\r]/, newline: '\n' })}\n`;
}
