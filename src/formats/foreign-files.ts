import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-browser.js';
import { isObject } from '../core/checks.js';
import { inputError, type WayfleetError } from '../core/errors.js';

const TO_GEOJSON = 'convert it to GeoJSON, as with QGIS or ogr2ogr';
const TO_TABLE = 'save it as .xlsx or CSV';
const TO_PNG = 'save a picture of a map as PNG';
const TO_DATA = 'export its data as CSV or GeoJSON';
const TO_TILED = 'export the level as a Tiled map (TMX or JSON) or as PNG';
const UNPACK = 'unpack it and name the file inside';

/** An XML document by its root element. A comment cannot run past its end, so matching takes linear time. */
function xml(root: string): RegExp {
  return new RegExp(
    String.raw`^\s*(?:(?:<\?[^>]*>|<!--(?:(?!-->)[^])*-->|<!DOCTYPE[^>]*>)\s*)*<(?:\w+:)?(?:${root})[\s>/]`,
    'i',
  );
}

/** By their first bytes, read as Latin-1. The first match counts. */
const KINDS: readonly (readonly [start: RegExp, kind: string, advice: string])[] = [
  [
    xml('osmChange'),
    'a file of changes to OpenStreetMap',
    'apply it to an extract with osmium apply-changes',
  ],
  [/^\xff\xe0.o5[mc]2/s, 'an o5m file', 'convert it to PBF, as with osmium cat'],
  [/^\s*\{[^[]*"generator"\s*:\s*"Overpass/, "Overpass's own JSON", 'export it as XML or GeoJSON'],
  [xml('kml'), 'a KML file', TO_GEOJSON],
  [xml('gpx'), 'a GPX file', TO_GEOJSON],
  [xml('FeatureCollection'), 'a GML file', TO_GEOJSON],
  [xml('graphml'), 'a GraphML file', 'export its edges as CSV'],
  [xml('gexf'), 'a GEXF file', 'export its edges as CSV'],
  [xml('svg'), 'an SVG drawing', TO_PNG],
  [/^\s*<!DOCTYPE html/i, 'an HTML page', 'download the raw file, or export its table as CSV'],
  [xml('html|head|body|table|meta'), 'an HTML page', 'download the raw file, or export its table as CSV'],
  [xml('Workbook'), 'an Excel 2003 XML workbook', TO_TABLE],
  [/^\0\0'\n/, 'a shapefile', TO_GEOJSON],
  [/^SQLite format 3\0.{52}GP/s, 'a GeoPackage', TO_GEOJSON],
  [/^SQLite format 3\0/, 'an SQLite database or GeoPackage', TO_DATA],
  [/^fgb.fgb/s, 'a FlatGeobuf file', TO_GEOJSON],
  [/^PAR1\W/, 'a Parquet file', TO_DATA],
  [/^\s*\{[^[]*"type"\s*:\s*"Topology"/, 'a TopoJSON file', TO_GEOJSON],
  [/^\s*\{[^[]*"(?:fileType|app)"\s*:\s*"LDtk/, 'an LDtk project', 'have LDtk export Tiled maps'],
  [
    /^\s*\{[^[]*"jsonVersion"\s*:[^[]*"(?:defs|appBuildId|worldLayout)"/,
    'an LDtk project',
    'have LDtk export Tiled maps',
  ],
  [/^\s*\{\s*"ogmoVersion"/, 'an Ogmo level', TO_TILED],
  [/^\s*\[gd_(?:scene|resource)\b/, 'a Godot scene or resource', TO_TILED],
  [/^%YAML[^%]*%TAG !u!/, 'a Unity scene or asset', TO_TILED],
  [/^return \{[^{]*\bluaversion =/, "Tiled's export for Lua", TO_TILED],
  [/^\(function\(name,data\)\{/, "Tiled's export for JavaScript", TO_TILED],
  [/^\s*\{\s*"automappingRulesFile"/, 'a Tiled project', 'name one of its maps'],
  [/^\s*\{\s*"maps"\s*:\s*\[\s*\{[^}]*"fileName"/, 'a Tiled world', 'name one of its maps'],
  [/^ *0\r?\nSECTION\r?\n/, 'a DXF drawing', `${TO_GEOJSON}, or ${TO_PNG}`],
  [/^(?:GEOGCS|PROJCS)\["/, "a shapefile's projection (.prj)", 'convert the shapefile to GeoJSON'],
  [
    /^PK.{28}(?:\[Content_Types\]|_rels\/|docProps\/|(?=word\/)).*word\/(?:_rels\/)?document\.xml/s,
    'a Word document',
    TO_DATA,
  ],
  [/^PK.{28}doc\.kml/s, 'a zipped KML file (KMZ)', TO_GEOJSON],
  [/^8BPS\0/, 'a Photoshop image', TO_PNG],
  [/^P[1346](?: |\r?\n)(?:#[^\n]*\n)*\d+ \d+\s/, 'a PBM or PPM image', TO_PNG],
  [/^%PDF-/, 'a PDF document', `${TO_DATA}, or ${TO_PNG}`],
  [/^\{\\rtf/, 'an RTF document', 'save it as plain text'],
  [/^\xff\xd8\xff/, 'a JPEG image', TO_PNG],
  [/^GIF8[79]a/, 'a GIF image', TO_PNG],
  [/^BM.{4}\0{4}/s, 'a BMP image', TO_PNG],
  [/^(?:II\*\0|MM\0\*)/, 'a TIFF image', TO_PNG],
  [/^RIFF.{4}WEBP/s, 'a WebP image', TO_PNG],
  [/^\xd0\xcf.\xe0\xa1\xb1/s, 'an old Excel workbook (.xls), or a protected one', `${TO_TABLE}, unprotected`],
  [/^PK.{28}mimetype.*opendocument/s, 'an OpenDocument file (.ods)', TO_TABLE],
  [/^(?:7z\xbc\xaf|Rar!\W|BZh\d1AY|\xfd7zXZ|\(\xb5\/\xfd|.{257}ustar[\0 ])/s, 'an archive', UNPACK],
];

/** Kinds whose first bytes may say too little. */
const ENDINGS: Readonly<Record<string, readonly [kind: string, advice: string]>> = {
  '.kmz': ['a zipped KML file (KMZ)', TO_GEOJSON],
  '.shp': ['a shapefile', TO_GEOJSON],
  '.dbf': ["a shapefile's table (.dbf)", TO_GEOJSON],
  '.topojson': ['a TopoJSON file', TO_GEOJSON],
  '.ldtk': ['an LDtk project', 'have LDtk export Tiled maps'],
  '.ldtkl': ['an LDtk level', 'have LDtk export Tiled maps'],
  '.world': ['a Tiled world', 'name one of its maps'],
  '.tiled-project': ['a Tiled project', 'name one of its maps'],
  '.ods': ['an OpenDocument spreadsheet (.ods)', TO_TABLE],
  '.xlsb': ['a binary Excel workbook (.xlsb)', TO_TABLE],
  '.numbers': ['a Numbers spreadsheet', TO_TABLE],
  '.docx': ['a Word document', TO_DATA],
  '.dxf': ['a DXF drawing', `${TO_GEOJSON}, or ${TO_PNG}`],
};

/** How much of a file tells its kind. */
const HEAD_BYTES = 4096;

export function foreignKind(kind: string, advice: string): WayfleetError {
  return inputError(`this is ${kind}, which wayfleet does not read; ${advice}`);
}

export function notAMap(): WayfleetError {
  return inputError(
    'this is not a map; wayfleet opens its own map files, OpenStreetMap extracts, GeoJSON, Tiled, ROS and Moving AI maps, DIMACS graphs, PNG and PGM images, tables of edges, and grids drawn in text',
  );
}

function startOf(bytes: Uint8Array): string {
  const head = bytes.subarray(0, HEAD_BYTES);
  return getBOMEncoding(head) ? legacyHookDecode(head) : String.fromCharCode(...head);
}

/** Nothing if this is not the start of an OpenStreetMap extract. */
export function osmEncodingOf(bytes: Uint8Array): 'pbf' | 'xml' | undefined {
  const start = startOf(bytes);
  if (/^\0\0..\n.OSMHeader/s.test(start)) return 'pbf';
  return xml('osm').test(start) ? 'xml' : undefined;
}

/** Throws for a file of a kind that no reader takes. */
export function refuseForeign(bytes: Uint8Array, ending: string): void {
  const start = startOf(bytes);
  const found = KINDS.find(([pattern]) => pattern.test(start));
  if (found) throw foreignKind(found[1], found[2]);
  if (Object.hasOwn(ENDINGS, ending)) throw foreignKind(...ENDINGS[ending]);
  if (start.startsWith('PK\x03\x04') && !/^\.xls[xm]$/.test(ending))
    throw foreignKind('a zip archive', `${UNPACK}, or give a workbook the ending .xlsx`);
  if (start.startsWith('\x1f\x8b')) throw inputError('this is gzip data; give its name the ending .gz');
}

/** Throws for a file that is neither plain text nor a workbook, as only maps may be. */
export function refuseMarkupOrBinary(bytes: Uint8Array): void {
  const start = startOf(bytes);
  if (osmEncodingOf(bytes)) throw inputError('this is an OpenStreetMap extract, and no map is expected here');
  if (xml('map').test(start)) throw inputError('this is a Tiled map, and no map is expected here');
  if (xml('tileset').test(start) || /^\s*\{.*"(?:tilecount"|type"\s*:\s*"tileset")/s.test(start))
    throw foreignKind('a Tiled tileset', 'name the map that uses it');
  if (xml(String.raw`[\w.-]+`).test(start)) throw foreignKind('an XML file of another kind', TO_DATA);
  if (!start.startsWith('PK')) refuseBinary(bytes);
}

export function refuseBinary(bytes: Uint8Array): void {
  const start = startOf(bytes);
  if (/^(?:\x89PNG|P5\s+[#\d])/.test(start))
    throw inputError('this is an image, which is read only as a map with the ending .png or .pgm');
  if (/^(?:(?:[\t-~]\0){4}|(?:\0[\t-~]){4})/.test(start))
    throw inputError(
      'this is UTF-16 text without a byte-order mark; name it with --encoding utf-16le or utf-16be',
    );
  if (start.includes('\0')) throw foreignKind('a binary file of an unknown kind', TO_DATA);
}

/** A tour problem, ours or VROOM's, or a list of them. */
export function isProblemJson(json: unknown): boolean {
  const first = Array.isArray(json) ? json[0] : json;
  return (
    isObject(first) &&
    !('kind' in first) &&
    ['stops', 'jobs', 'shipments'].some((list) => Array.isArray(first[list]))
  );
}
