import { type Cell, type CellStyle, type WriteSheet, writeXlsx } from 'hucre/xlsx';
import type { Sheet, SheetCell } from './sheets.js';

const WIDEST_COLUMN = 26;
/** Excel opens no longer cell. */
const LONGEST_TEXT = 32_767;
const TALLEST_ROW = 409;
const FONT = { name: 'Calibri', size: 11 };
const RULED: CellStyle = { border: { bottom: { style: 'thin', color: { rgb: 'C8C8C8' } } } };

type StyledCell = Partial<Cell>;

/** Text is marked as text, so that it stays so when edited. `_x0041_` is the format's own escape, for an A. */
function textCell(text: string, style?: CellStyle): StyledCell {
  const value = text
    .slice(0, LONGEST_TEXT)
    .replace(/_(?=x[\da-f]{4}_)/gi, '_x005F_')
    .replace(/[\ufffe\uffff]/g, '');
  // The library would write a plain "#N/A" as an error.
  const content = value.startsWith('#') ? { richText: [{ text: value }] } : { value };
  return { ...content, style: { ...style, numFmt: '@' } };
}

function bodyCell(cell: SheetCell): StyledCell {
  if (cell === undefined || cell === '') return { style: RULED };
  if (typeof cell === 'string')
    return textCell(cell, { ...RULED, alignment: { vertical: 'top', wrapText: true } });
  const { value, format } = typeof cell === 'number' ? { value: cell, format: undefined } : cell;
  if (!Number.isFinite(value)) return { style: RULED };
  return { value, style: { ...RULED, numFmt: format, alignment: { vertical: 'top', horizontal: 'center' } } };
}

/** In points. LibreOffice does not grow these rows to fit their wrapped text. */
function heightOf(cell: SheetCell): number {
  const lines = typeof cell === 'string' ? cell.split('\n') : [''];
  // Breaks between words leave wrapped lines short of the column's width.
  const wrapped = lines.map(({ length }) =>
    length > WIDEST_COLUMN ? Math.ceil(length / (0.85 * WIDEST_COLUMN)) : 1,
  );
  return Math.min(TALLEST_ROW, 3 + 15 * wrapped.reduce((sum, count) => sum + count));
}

function layOut({ name, heading, headers, rows, notes }: Sheet): WriteSheet {
  const head = headers.map((header, column) => {
    const isText = rows.some((row) => row[column] && typeof row[column] === 'string');
    return textCell(header, {
      ...RULED,
      font: { ...FONT, bold: true },
      fill: { type: 'pattern', pattern: 'solid', fgColor: { rgb: 'E4E9F0' } },
      alignment: { vertical: 'top', horizontal: isText ? 'left' : 'center', wrapText: true },
    });
  });
  const columns = headers.map((header, column) => {
    const lengthOf = (cell: SheetCell): number =>
      typeof cell === 'object' ? cell.format.length : String(cell ?? '').length;
    const longest = rows.reduce((most, row) => Math.max(most, lengthOf(row[column])), header.length);
    return { width: Math.min(longest, WIDEST_COLUMN) + 2 };
  });
  const [title, ...lines] = heading;
  const top = [
    [textCell(title, { font: { ...FONT, bold: true, size: 16 } })],
    ...lines.map((line) => [textCell(line)]),
    [],
    head,
  ];
  const all = [...top, ...rows.map((row) => row.map(bodyCell)), [], ...notes.map((note) => [textCell(note)])];
  return {
    name,
    columns,
    rows: [],
    cells: new Map(
      all.flatMap((cells, row) => cells.map((cell, column) => [`${row},${column}`, cell] as const)),
    ),
    rowDefs: new Map(
      rows.map((row, index) => [top.length + index, { height: Math.max(...row.map(heightOf)) }]),
    ),
    view: { showGridLines: false },
    freezePane: { rows: top.length },
    // In print, a sheet is one page wide. Narrow margins leave its letters larger.
    pageSetup: {
      orientation: 'landscape',
      fitToPage: true,
      fitToHeight: 0,
      margins: { left: 0.3, right: 0.3 },
    },
  };
}

/** The bytes of an .xlsx file. */
export function formatWorkbook(sheets: readonly Sheet[]): Promise<Uint8Array> {
  return writeXlsx({ sheets: sheets.map(layOut), defaultFont: FONT });
}
