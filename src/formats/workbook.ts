import { Unzip, UnzipInflate } from 'fflate';
import readWorkbook from 'read-excel-file/node';
import { messageOf, problem } from '../core/errors.js';
import { MOST_FILE_BYTES, readBytes } from './files.js';
import { inflateWithin } from './inflate.js';

/** A spreadsheet keeps a time of day as a moment on or just after this day. */
const DAY_ZERO = Date.UTC(1899, 11, 30);
const DAY_MS = 86_400_000;

function textOf(cell: unknown): string {
  if (!(cell instanceof Date)) return String(cell ?? '');
  const seconds = Math.round((cell.getTime() - DAY_ZERO) / 1000);
  if (!(seconds >= 0 && 1000 * seconds < 7 * DAY_MS)) return cell.toJSON() ?? '';
  return [seconds / 3600, (seconds / 60) % 60, seconds % 60]
    .map((part) => String(Math.floor(part)).padStart(2, '0'))
    .join(':');
}

/** Each sheet of an .xlsx file, with its cells as text. */
export async function readSheets(path: string): Promise<{ name: string; rows: string[][] }[]> {
  const bytes = await readBytes(path);
  // The library would unpack whatever the file holds, so its size is checked first.
  inflateWithin(bytes, MOST_FILE_BYTES, (onData) => {
    const archive = new Unzip((member) => {
      member.ondata = (error, chunk): void => {
        if (error) throw error;
        onData(chunk);
      };
      member.start();
    });
    archive.register(UnzipInflate);
    return archive;
  });
  const sheets = await readWorkbook(Buffer.from(bytes)).catch((error) => {
    throw problem(`not a valid .xlsx workbook: ${messageOf(error)}`);
  });
  return sheets.map(({ sheet, data }) => ({ name: sheet, rows: data.map((row) => row.map(textOf)) }));
}
