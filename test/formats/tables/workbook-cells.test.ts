import { utils, write } from '@e965/xlsx';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { parseTrips } from 'wayfleet/formats';

const SHEET = 'xl/worksheets/sheet1.xml';

function bookWith(cell, options = {}, date1904 = false) {
  const book = utils.book_new(
    utils.aoa_to_sheet(
      [
        ['from', 'to'],
        ['a', cell],
      ],
      { UTC: true, ...options },
    ),
  );
  return write({ ...book, Workbook: { WBProps: { date1904 } } }, { type: 'buffer', ...options });
}

function edited(bytes, edit) {
  const members = unzipSync(bytes);
  return zipSync({ ...members, [SHEET]: strToU8(edit(strFromU8(members[SHEET]))) });
}

const read = async (bytes) => (await parseTrips(bytes, { name: 't.xlsx' }))[0].to;

test.each([
  [0.375, 'h:mm AM/PM', '09:00:00'],
  [0.375, 'hhmm', '09:00:00'],
  [0.375, 'h"時"mm"分"', '09:00:00'],
  [60.1, '0.00 [$Din.-81A]', '60.1'],
  [1.25, '[h]:mm', '30:00:00'],
  [45_418, 'dd.mm.yyyy', '2024-05-06'],
  [45_418, 'yyyy-mm-dd hh:mm', '2024-05-06 00:00:00'],
  [45_418.374_999_99, 'm/d/yy', '2024-05-06 09:00:00'],
  [830, '00\\:00', '08:30'],
  [12_345, '000', '12345'],
  [-7, '000', '-007'],
  [2.5, '0.0" kg"', '2.5 kg'],
  [2.5, '#,##0.00;[Red]-#,##0.00', '2.5'],
])('%d in the format %s is %s', async (v, z, text) => {
  expect(await read(bookWith({ t: 'n', v, z }))).toBe(text);
});

test('dates may count from 1904, or be written in ISO form', async () => {
  expect(await read(bookWith({ t: 'n', v: 43_956, z: 'm/d/yy' }, {}, true))).toBe('2024-05-06');
  const iso = (text) =>
    edited(bookWith({ t: 'n', v: 0.5, z: 'h:mm' }), (xml) => xml.replace('><v>0.5', ` t="d"><v>${text}`));
  expect(await read(iso('2024-05-06T09:00:00.000Z'))).toBe('2024-05-06 09:00:00');
  expect(await read(iso('08:59:59.9999'))).toBe('09:00:00');
  expect(await read(bookWith('2024-05-06T09:00:00'))).toBe('2024-05-06T09:00:00');
});

test('a formula gives its saved result', async () => {
  expect(await read(bookWith({ t: 'n', v: 0.5, f: '1/2', z: 'h:mm' }))).toBe('12:00:00');
  expect(await read(bookWith({ t: 's', v: 'b', f: 'LOWER("B")' }))).toBe('b');
});

test.each([
  [(xml) => xml.slice(0, xml.indexOf('<row r="2"')), 'sheet1.xml is cut short'],
  [(xml) => xml.replace('r="B2"', 'r="XFD9000"'), 'delete the unused rows and columns'],
])('a sheet that is cut short or vast is refused', async (edit, message) => {
  await expect(read(edited(bookWith(1), edit))).rejects.toThrow(message);
});
