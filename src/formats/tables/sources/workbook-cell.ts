import { cellRef, type Sheet } from 'hucre/xlsx';
import { clockText, unitNamed } from '../../../core/units.js';
import type { Cell } from '../cell.js';

const DAY = 86_400;
/** A smaller number of days is a time or a duration, and no date. */
const FIRST_DATE = 7;
const ISO_MOMENT = /^(\d{4}-\d\d-\d\d)?(?:T?(\d\d:\d\d:\d\d(?:\.\d+)?)Z?)?$/;
const START_OF_1904 = Date.UTC(1904, 0, 1);

function daysBetween(from: number, to: number): number {
  return (to - from) / (1000 * DAY);
}

/** The letters by which a format shows parts of a date or a time. The library's own test misses `hhmm`. */
function timeLettersOf(format: string): string {
  return format.replace(/"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]|[^dhmsy]/gi, '');
}

/** `dayZero` is the moment from which the workbook counts its days. */
function momentOf(days: number, dayZero: number, letters: string): Cell {
  const seconds = Math.round(days * DAY);
  if (days < FIRST_DATE) return clockText(seconds);
  const moment = (new Date(dayZero + 1000 * seconds).toJSON() ?? String(days)).slice(0, 19).replace('T', ' ');
  return /[hs]/i.test(letters) ? moment : moment.replace(' 00:00:00', '');
}

/** Strict workbooks write their dates and times in ISO form, which the library hands on as text. */
function daysIn(text: string, dayZero: number): number {
  const [whole, day, time = '00:00:00'] = ISO_MOMENT.exec(text) ?? [];
  if (!whole) return Number.NaN;
  // Writers disagree on the date of a bare time.
  if (!day || day.startsWith('1899-12-3')) return daysBetween(0, Date.parse(`1970-01-01T${time}Z`));
  return daysBetween(dayZero, Date.parse(`${day}T${time}Z`));
}

/** The text after the digits of a format for positive numbers. Excel quotes it, or escapes each of its characters. */
function unitShownBy(format: string): string | undefined {
  const literals = /^[^;]*?[0#?]((?:"[^"]*"|\\.|_.| )+)(?:;|$)/.exec(format)?.[1];
  return literals?.replace(/"([^"]*)"|\\(.)|_./g, '$1$2').trim();
}

/** A format may show what the number lacks: a unit, or the zeros of 007 and 08:30. */
function numberAsShown(value: number, format: string): Cell {
  const unit = unitShownBy(format);
  if (unit && unitNamed(unit)) return `${value} ${unit}`;
  if (!Number.isInteger(value) || !/^0+(0|(\\:|":")00)$/.test(format)) return value;
  const digits = String(Math.abs(value)).padStart(format.replace(/\D/g, '').length, '0');
  return (value < 0 ? '-' : '') + (format.includes(':') ? digits.replace(/..$/, ':$&') : digits);
}

/** What a cell of the library's sheet means. Times and dates become text. */
export function cellOf({ rows, cells }: Sheet, row: number, column: number, is1904: boolean): Cell {
  const { type, formula, style } = cells?.get(`${row},${column}`) ?? {};
  const format = style?.numFmt ?? '';
  const stored = rows[row][column];
  const fault = (cause: string): Cell => ({ fault: `the cell ${cellRef(row, column)} ${cause}` });
  if (type === 'error') return fault(`holds the error ${stored || 'of a formula'}; mend it or empty it`);
  if (stored === null)
    return formula === undefined
      ? ''
      : fault('has a formula without a result; open the workbook in a spreadsheet and save it');
  const dayZero = is1904 ? START_OF_1904 : Date.UTC(1899, 11, 30);
  // The library has no text for the built-in date formats of East Asia.
  const letters = stored instanceof Date && !format ? 'd' : timeLettersOf(format);
  if (typeof stored === 'boolean') return String(stored);
  if (typeof stored === 'string') {
    const days = letters ? daysIn(stored, dayZero) : Number.NaN;
    return days >= 0 ? momentOf(days, dayZero, letters) : stored.replaceAll('\r\n', '\n');
  }
  // The library's dates are exact to a millisecond, which is about the eighth decimal of a day.
  const value =
    stored instanceof Date ? Number(daysBetween(START_OF_1904, stored.getTime()).toFixed(7)) : stored;
  if (Number.isNaN(value)) return fault('is too large for a date; change its format');
  return letters && value >= 0 ? momentOf(value, dayZero, letters) : numberAsShown(value, format);
}
