import { checkFields, type Fields, isObject } from '../core/checks.js';
import { checking, expected, problem } from '../core/errors.js';
import { type AnyMap, mapFrom } from './any-map.js';
import { endingOf, parseJson, readingFile, readText } from './files.js';
import { MAP_OPTIONS, type ReadMapOptions } from './map-options.js';

/** The options that replace a field of the map, and the kind of map that has the field. */
const OVERRIDES = { moves: 'grid', corners: 'grid', snapDistance: 'graph' } as const;

/** Reads a map in any of the known formats. Each format's code loads only when a file needs it. */
export async function readMap(path: string, options: ReadMapOptions = {}): Promise<AnyMap> {
  checking('invalid-option', 'readMap', () => checkFields(options, MAP_OPTIONS));
  return readingFile(path, async () => {
    const read = await readAnyFormat(path, options);
    const overrides = Object.entries(OVERRIDES).flatMap(([name, kind]) => {
      const value = options[name as keyof typeof OVERRIDES];
      if (value !== undefined && read.kind !== kind)
        throw problem(`${name} applies to a ${kind}, and this is not one`);
      return value === undefined ? [] : [[name, value]];
    });
    return 'open' in read && typeof read.open === 'function'
      ? (read as AnyMap)
      : mapFrom({ ...read, ...Object.fromEntries(overrides) });
  });
}

/** A map's description, or from the readers of large graphs the map itself. */
async function readAnyFormat(path: string, options: ReadMapOptions): Promise<Fields | AnyMap> {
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
