import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readMap, readProblems, readTrips } from 'wayfleet/formats';
import { scratchFolder } from '../support/harness.js';

const file = scratchFolder();
const XML = '<?xml version="1.0"?>\n<!-- exported -->\n';

test.each([
  ['a.osc', `${XML}<osmChange version="0.6"></osmChange>`, 'changes to OpenStreetMap'],
  ['a.kml', `${XML}<kml></kml>`, 'KML'],
  ['a.gpx', `${XML}<gpx></gpx>`, 'GPX'],
  ['a.xml', `${XML}<graphml></graphml>`, 'GraphML'],
  ['b.xml', `${XML}<orders></orders>`, 'XML file'],
  ['a.svg', '<svg></svg>', 'SVG'],
  ['a.csv', '<!DOCTYPE html><html><br>', 'HTML'],
  ['a.shp', "\0\0'\n\0\0", 'shapefile'],
  ['a.gpkg', `SQLite format 3${'\0'.repeat(53)}GPKG`, 'GeoPackage'],
  ['a.pdf', '%PDF-1.7\n\xe2', 'PDF'],
  ['a.png', '\xff\xd8\xff\xe0', 'JPEG'],
  ['a.zip', 'PK\x03\x04\xff', 'zip'],
  ['a.xlsx', '\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1', 'old Excel'],
  ['a.ods', 'PK\x03\x04\xff', 'OpenDocument'],
  ['a.json', '{"__header__": {"fileType": "LDtk Project JSON"}}', 'LDtk'],
  ['b.json', '{"type": "Topology", "arcs": []}', 'TopoJSON'],
  ['a.tsx', `${XML}<tileset name="a"></tileset>`, 'Tiled tileset'],
  ['a.tsj', '{"columns": 1, "type": "tileset"}', 'Tiled tileset'],
  ['a.tscn', '[gd_scene format=3]\n', 'Godot'],
  ['a.unity', '%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n', 'Unity'],
  ['a.lua', 'return {\n  luaversion = "5.1",\n', 'Lua'],
  ['a.js', '(function(name,data){\n', 'JavaScript'],
  ['c.json', '{"ogmoVersion": "3.4.0", "layers": []}', 'Ogmo'],
  ['d.json', '{"maps": [{"fileName": "a.tmx"}], "type": "world"}', 'Tiled world'],
  ['e.json', '{"jsonVersion": "1.5.3", "defs": {}}', 'LDtk'],
  ['a.txt', '  0\r\nSECTION\r\n', 'DXF'],
  ['b.xlsx', `PK\x03\x04${'\0'.repeat(26)}word/document.xml`, 'Word'],
  ['a.ppm', 'P3\n1 1\n255\n0 0 0\n', 'PPM'],
  ['a.bin', '\x01\0\xff', 'binary file'],
])('every reader says what %s is', async (name, bytes, kind) => {
  const path = file(name, '');
  writeFileSync(path, bytes, 'latin1');
  for (const read of [readMap, readTrips, readProblems])
    await expect(read(path)).rejects.toThrow(new RegExp(`${name}: this is .*${kind}.*does not read; `));
});
