import { Unzip, UnzipInflate, zipSync } from 'fflate';
import readWorkbook from 'read-excel-file/node';
import { messageOf, problem } from '../core/errors.js';
import { MOST_FILE_BYTES, readBytes } from './files.js';
import { inflateWithin, parsing } from './inflate.js';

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

/** The library would unpack any size, and waits for ever on some damaged archives. So it gets a sound, stored one. */
function repacked(bytes: Uint8Array): Uint8Array {
  const ranges = new Map<string, [start: number, end: number]>();
  let size = 0;
  const contents = inflateWithin(bytes, MOST_FILE_BYTES, (onData) => {
    const archive = new Unzip((member) => {
      const start = size;
      member.ondata = (error, chunk): void => {
        if (error) throw error;
        onData(chunk);
        size += chunk.length;
        ranges.set(member.name, [start, size]);
      };
      member.start();
    });
    archive.register(UnzipInflate);
    return archive;
  });
  if (ranges.size === 0)
    throw problem(
      'not a valid .xlsx workbook: it is no zip archive. An old .xls file has to be saved as .xlsx',
    );
  const members = Array.from(ranges, ([name, range]) => [name, contents.subarray(...range)]);
  return parsing('.xlsx', () => zipSync(Object.fromEntries(members), { level: 0 }));
}

/** Each sheet of an .xlsx file, with its cells as text. */
export async function readSheets(path: string): Promise<{ name: string; rows: string[][] }[]> {
  const sheets = await readWorkbook(Buffer.from(repacked(await readBytes(path)))).catch((error) => {
    throw problem(`not a valid .xlsx workbook: ${messageOf(error)}`);
  });
  return sheets.map(({ sheet, data }) => ({ name: sheet, rows: data.map((row) => row.map(textOf)) }));
}
