import { deflateSync, gzipSync } from 'node:zlib';
import { strToU8, zipSync } from 'fflate';

const bytesOf = (tiles) => Buffer.from(Uint32Array.from(tiles).buffer);

/** A zstd frame with one block, stored as it is. */
const zstd = (bytes) =>
  Buffer.concat([
    Buffer.of(0x28, 0xb5, 0x2f, 0xfd, 0x20, bytes.length, (bytes.length << 3) | 1, bytes.length >> 5, 0),
    bytes,
  ]);

export const ENCODINGS = {
  xml: (tiles) =>
    `<data>${tiles.map((tile) => (tile ? `<tile gid="${tile}"/>` : '<tile/>')).join('')}</data>`,
  csv: (tiles) => `<data encoding="csv">\n${tiles.join(',\n')}\n</data>`,
  base64: (tiles) => `<data encoding="base64">\n ${bytesOf(tiles).toString('base64')}\n</data>`,
  ...Object.fromEntries(
    Object.entries({ zlib: deflateSync, gzip: gzipSync, zstd }).map(([name, pack]) => [
      name,
      (tiles) =>
        `<data encoding="base64" compression="${name}">${pack(bytesOf(tiles)).toString('base64')}</data>`,
    ]),
  ),
};

export const property = (name, value) =>
  `<properties><property name="${name}" value="${value}"/></properties>`;

/** Tile 1 is floor, 2 a wall, 3 mud, and 4 cannot be entered from below. */
export const TILES = [
  ['collides', false],
  ['collides', true],
  ['cost', 2.5],
  ['ge_collide_down', true],
]
  .map(([name, value], id) => `<tile id="${id}">${property(name, value)}</tile>`)
  .join('');

export const layer = (name, data, more = '') =>
  `<layer name="${name}" width="3" height="2">${more}${data}</layer>`;

export const tmx = (
  body,
  attributes = 'orientation="orthogonal"',
  tileset = `<tileset firstgid="1">${TILES}</tileset>`,
) =>
  `<?xml version="1.0"?>\n<map ${attributes} width="3" height="2" tilewidth="10" tileheight="10">${tileset}${body}</map>`;

/** An .xlsx file. A cell `{ time }` is that share of a day, shown as a clock time. */
export function workbook(rows) {
  const cellOf = (value, place) => {
    if (typeof value === 'string') return `<c r="${place}" t="inlineStr"><is><t>${value}</t></is></c>`;
    return `<c r="${place}"${value.time ? ' s="1"' : ''}><v>${value.time ?? value}</v></c>`;
  };
  const sheet = rows.map(
    (cells, row) =>
      `<row r="${row + 1}">${cells.map((value, column) => cellOf(value, `${'ABCDEFGH'[column]}${row + 1}`)).join('')}</row>`,
  );
  const types = 'application/vnd.openxmlformats-officedocument.spreadsheetml';
  const relations = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  const parts = {
    '[Content_Types].xml': `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"><Override PartName="/xl/workbook.xml" ContentType="${types}.sheet.main+xml"/><Override PartName="/xl/styles.xml" ContentType="${types}.styles+xml"/></Types>`,
    '_rels/.rels': `<Relationships><Relationship Id="a" Type="${relations}/officeDocument" Target="xl/workbook.xml"/></Relationships>`,
    'xl/workbook.xml': `<workbook xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main" xmlns:r="${relations}"><sheets><sheet name="Monday" sheetId="1" r:id="a"/></sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships><Relationship Id="a" Type="${relations}/worksheet" Target="worksheets/sheet1.xml"/><Relationship Id="b" Type="${relations}/styles" Target="styles.xml"/></Relationships>`,
    'xl/styles.xml': '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="20"/></cellXfs></styleSheet>',
    'xl/worksheets/sheet1.xml': `<worksheet><sheetData>${sheet.join('')}</sheetData></worksheet>`,
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, text]) => [name, strToU8(text)])));
}
