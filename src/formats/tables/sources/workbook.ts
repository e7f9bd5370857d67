import { type MergeRange, readXlsx, type Sheet as Worksheet } from 'hucre/xlsx';
import { inputError, messageOf } from '../../../core/errors.js';
import type { Cell } from '../cell.js';
import { outlineOf, unpackWorkbook } from './workbook-archive.js';
import { cellOf } from './workbook-cell.js';

export interface Sheet {
  readonly name: string;
  readonly rows: Cell[][];
  /** Rows and columns count from 0, here and in `hiddenRows`. */
  readonly merges: readonly MergeRange[];
  readonly hiddenRows: readonly number[];
}

const MOST_MERGED_CELLS = 2 ** 22;

function rowsOf(sheet: Worksheet, is1904: boolean): Cell[][] {
  // The library pads every row to the width of the widest.
  const rows = sheet.rows.map((values, row) => {
    const cells = values.map((_, column) => cellOf(sheet, row, column, is1904));
    return cells.slice(0, cells.findLastIndex((cell) => cell !== '') + 1);
  });
  let merged = 0;
  for (const { startRow, startCol, endRow, endCol } of sheet.merges ?? []) {
    for (const cells of rows.slice(startRow, endRow + 1)) {
      merged += Math.max(1, endCol - startCol + 1);
      if (merged > MOST_MERGED_CELLS)
        throw inputError(`too large: at most ${MOST_MERGED_CELLS} cells can be merged`);
      for (let column = startCol; column <= endCol; column++)
        cells[column] = rows[startRow]?.[startCol] ?? '';
    }
  }
  return rows;
}

async function readBook(bytes: Uint8Array): Promise<{ sheets: Worksheet[]; is1904: boolean }> {
  try {
    const { is1904, sheetsWithoutCells } = outlineOf(unpackWorkbook(bytes));
    const { sheets } = await readXlsx(bytes, {
      readStyles: true,
      // Counted from 1904, its dates give back the cells' own numbers. From 1900, two days share a date.
      dateSystem: '1904',
      sheets: ({ name }) => !sheetsWithoutCells.includes(name.trim()),
    });
    return { sheets, is1904 };
  } catch (error) {
    // The library's own advice names options that our users cannot set.
    const cause = messageOf(error)
      .replace(/^Invalid XLSX: /, '')
      .replace(/\. Use the `range`.*/, '; delete the unused rows and columns, or save it as CSV');
    throw inputError(`not a valid .xlsx workbook: ${cause}`);
  }
}

/** Each worksheet of an .xlsx file. Times and dates are text, and every cell of a merged range has its value. */
export async function parseSheets(bytes: Uint8Array): Promise<Sheet[]> {
  if (bytes[0] !== 0x50 || bytes[1] !== 0x4b)
    throw inputError(
      'not a valid .xlsx workbook: it is no zip archive. An old .xls file has to be saved as .xlsx',
    );
  const { sheets, is1904 } = await readBook(bytes);
  return sheets.map((sheet) => ({
    name: sheet.name,
    rows: rowsOf(sheet, is1904),
    merges: sheet.merges ?? [],
    hiddenRows: [...(sheet.rowDefs ?? [])].flatMap(([row, { hidden }]) => (hidden ? row : [])),
  }));
}
