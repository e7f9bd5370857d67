import { checkFields, type Fields, isObject } from '../core/checks.js';
import { checking, expected } from '../core/errors.js';
import { GraphMap } from '../maps/graph/graph-map.js';
import { type AnyMap, mapFrom, overridesFor } from './any-map.js';
import { endingOf, parseJson, readingFile, readText } from './files.js';
import { MAP_OPTIONS, type ReadMapOptions } from './map-options.js';

/** Reads a map in any of the known formats. Each format's code loads only when a file needs it. */
export async function readMap(path: string, options: ReadMapOptions = {}): Promise<AnyMap> {
  checking('invalid-option', 'readMap', () => checkFields(options, MAP_OPTIONS));
  return readingFile(path, async () => {
    const read = await readAnyFormat(path, options);
    if (!(read instanceof GraphMap)) return mapFrom(read, options);
    overridesFor('graph', options);
    return read;
  });
}

/** A map's description, or from the readers of large graphs the map itself. */
async function readAnyFormat(path: string, options: ReadMapOptions): Promise<Fields | GraphMap> {
  const ending = endingOf(path);
  if (ending === '.csv' || ending === '.tsv')
    return (await import('./edge-table.js')).readEdgeTable(path, options);
  const text = await readText(path);
  if (ending === '.gr') return (await import('./dimacs.js')).readDimacs(path, text, options);
  if (!/^\s*[[{]/.test(text) && (ending === '.map' || /^\s*type\s/i.test(text))) {
    return { kind: 'grid', ...(await import('./moving-ai.js')).parseMovingAiMap(text) };
  }
  const json = parseJson(text);
  if (!isObject(json)) throw expected('the file', 'a map such as {"kind": "grid", "rows": […]}', json);
  if (json.kind === undefined && json.type !== undefined)
    return (await import('./geojson.js')).parseGeoJson(json, options);
  return json;
}
