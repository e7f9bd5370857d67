import { type CellObject, type Range, read, SSF, utils, type WorkBook, type WorkSheet } from '@e965/xlsx';
import { unzipSync } from 'fflate';
import { inputError, messageOf } from '../../../core/errors.js';
import { clockText, unitNamed } from '../../../core/units.js';
import { MOST_FILE_BYTES, tooLarge } from '../../source.js';
import type { Cell } from '../cell.js';

export interface Sheet {
  readonly name: string;
  readonly rows: Cell[][];
  /** Rows and columns count from 0, here and in `hiddenRows`. */
  readonly merges: readonly Range[];
  readonly hiddenRows: readonly number[];
}

const DAY = 86_400;
/** A smaller number of days is a time or a duration, and no date. */
const FIRST_DATE = 7;
const MOST_MERGED_CELLS = 2 ** 22;

function momentOf(days: number, is1904: boolean): string {
  const seconds = Math.round(days * DAY);
  if (days < FIRST_DATE) return clockText(seconds);
  const dayZero = is1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 30);
  const moment = new Date(dayZero + 1000 * seconds).toJSON() ?? String(days);
  return moment.slice(0, 19).replace('T', ' ');
}

/** The text after the digits of a format for positive numbers. Excel quotes it, or escapes each of its characters. */
function unitShownBy(format: string): string | undefined {
  const literals = /^[^;]*?[0#?]((?:"[^"]*"|\\.|_.| )+)(?:;|$)/.exec(format)?.[1];
  return literals?.replace(/"([^"]*)"|\\(.)|_./g, '$1$2').trim();
}

function cellOf(cell: CellObject | undefined, r: number, c: number, is1904: boolean): Cell {
  if (!cell) return '';
  const { t: type, v: value, f: formula, z: format } = cell;
  const fault = (cause: string): Cell => ({ fault: `the cell ${utils.encode_cell({ r, c })} ${cause}` });
  if (type === 'e') return fault(`holds the error ${cell.w ?? 'of a formula'}; mend it or empty it`);
  if (type === 'z' || value === undefined)
    return formula === undefined
      ? ''
      : fault('has a formula without a result; open the workbook in a spreadsheet and save it');
  if (typeof value !== 'number') return String(value);
  // A format may show what the number lacks: a unit, or the zeros of 007 and 08:30.
  const unit = unitShownBy(String(format));
  if (unit && unitNamed(unit)) return `${value} ${unit}`;
  if (cell.w && Number.isInteger(value) && /^0+(0|(\\:|":")00)$/.test(String(format))) return cell.w;
  if (value < 0 || !SSF.is_date(format ?? '')) return value;
  const moment = momentOf(value, is1904);
  return /[hs]/i.test(String(format)) ? moment : moment.replace(' 00:00:00', '');
}

function rowsOf(sheet: WorkSheet, is1904: boolean): Cell[][] {
  const data: (CellObject[] | undefined)[] = sheet['!data'] ?? [];
  const rows = Array.from(data, (cells = [], r) =>
    Array.from(cells, (cell, c) => cellOf(cell, r, c, is1904)),
  );
  let merged = 0;
  for (const { s: first, e: last } of sheet['!merges'] ?? []) {
    for (const cells of rows.slice(first.r, last.r + 1)) {
      merged += Math.max(1, last.c - first.c + 1);
      if (merged > MOST_MERGED_CELLS)
        throw inputError(`too large: at most ${MOST_MERGED_CELLS} cells can be merged`);
      for (let column = first.c; column <= last.c; column++) cells[column] = rows[first.r][first.c] ?? '';
    }
  }
  return rows;
}

/** The workbook library would unpack any size, and never returns from some damaged archives. */
function checkArchive(bytes: Uint8Array): void {
  const sizes = new Map<string, number>();
  let total = 0;
  const members = unzipSync(bytes, {
    filter: ({ name, originalSize }) => {
      sizes.set(name, originalSize);
      total += originalSize;
      if (total > MOST_FILE_BYTES) throw tooLarge();
      return true;
    },
  });
  for (const [name, size] of sizes)
    if (members[name].length !== size) throw inputError(`${name} is cut short`);
}

/** Each worksheet of an .xlsx file. Times and dates are text, and every cell of a merged range has its value. */
export function parseSheets(bytes: Uint8Array): Sheet[] {
  if (bytes[0] !== 0x50 || bytes[1] !== 0x4b)
    throw inputError(
      'not a valid .xlsx workbook: it is no zip archive. An old .xls file has to be saved as .xlsx',
    );
  let book: WorkBook;
  try {
    checkArchive(bytes);
    // Only with `cellStyles` does the library tell which rows are hidden.
    book = read(bytes, { dense: true, cellStyles: true, cellNF: true, cellHTML: false, sheetStubs: true });
  } catch (error) {
    throw inputError(`not a valid .xlsx workbook: ${messageOf(error)}`);
  }
  const { SheetNames, Sheets, Workbook } = book;
  return SheetNames.map((name) => {
    if (!Sheets[name])
      throw inputError(`not a valid .xlsx workbook: the sheet ${JSON.stringify(name)} is damaged`);
    return {
      name,
      rows: rowsOf(Sheets[name], Boolean(Workbook?.WBProps?.date1904)),
      merges: Sheets[name]['!merges'] ?? [],
      hiddenRows: (Sheets[name]['!rows'] ?? []).flatMap((row, index) => (row?.hidden ? index : [])),
    };
  });
}
