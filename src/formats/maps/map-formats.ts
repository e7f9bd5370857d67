import { type Fields, isObject } from '../../core/checks.js';
import { inputError } from '../../core/errors.js';
import { isSavedMap, SAVED_ENDING } from '../../planner/saving/signature.js';
import { foreignKind, isProblemJson, notAMap, osmEncodingOf } from '../foreign-files.js';
import { readBytes } from '../source.js';
import type { AnyMap } from '../types.js';
import type { MapFile } from './map-file.js';
import { parseMovingAiMap } from './moving-ai.js';

/** The options that only some formats take. Ignoring one would give another map than was asked for. */
export const FORMAT_OPTIONS = [
  'walls',
  'costs',
  'tags',
  'obstacles',
  'legend',
  'directed',
  'allLines',
  'planar',
  'microdegrees',
  'costProperty',
  'speedProperty',
  'positionUnit',
  'drivingSide',
  'columns',
] as const;

type Fit = (file: MapFile) => boolean | Promise<boolean>;

interface MapFormat {
  readonly name: string;
  /** A file with one of these endings is of this format, and is not looked into first. */
  readonly endings?: readonly string[];
  readonly fits?: Fit;
  readonly takes?: readonly (typeof FORMAT_OPTIONS)[number][];
  /** A map's description, or from the readers of large graphs and saved maps the map itself. */
  read(file: MapFile): Promise<Fields | AnyMap>;
}

/** A file with one of these was meant as a map file, and is told what it lacks. */
const MAP_FIELDS = ['kind', 'rows', 'costs', 'walls', 'edges', 'obstacles'];
const XML = /^\s*<[?!]?[a-z-]{2}[^>]*>/i;
/** A drawing's marks make no words, so a header with words, or with `u` and `v`, heads a table. */
const NAMES_ENDS =
  /from|source|target|start|origin|node|tail|src|\bu\b.*\bv\b|\bv\b.*\bu\b|\p{L}{3}.*[,;\t].*\p{L}{3}/iu;

/** Endings decide first, and then the first format that fits. Each format's code loads only when a file needs it. */
const MAP_FORMATS: readonly MapFormat[] = [
  {
    name: 'a saved map',
    endings: [SAVED_ENDING],
    fits: async (file) => isSavedMap(await file.start()),
    read: async (file) => (await import('./saved-map.js')).readSavedMap(file),
  },
  {
    name: 'an OpenStreetMap extract',
    endings: ['.osm', '.pbf'],
    fits: async (file) => osmEncodingOf(await file.start()) !== undefined,
    takes: ['drivingSide'],
    read: async (file) => (await import('../osm/osm.js')).readOsm(file),
  },
  {
    name: 'an image',
    endings: ['.png', '.pgm'],
    read: async ({ source }) => (await import('./images.js')).parsePlainImage(await readBytes(source, true)),
  },
  {
    name: 'a ROS map',
    endings: ['.yaml', '.yml'],
    read: async (file) => (await import('./ros.js')).readRosMap(file.source, await file.text(), file.options),
  },
  {
    name: 'a DIMACS graph',
    endings: ['.gr'],
    takes: ['microdegrees'],
    read: async (file) =>
      (await import('../networks/dimacs.js')).readDimacs(file.source, await file.text(), file.options),
  },
  {
    name: 'DIMACS positions',
    endings: ['.co'],
    takes: FORMAT_OPTIONS,
    read: () =>
      Promise.reject(
        inputError('this holds only the positions of a DIMACS graph; its arcs are in the .gr file'),
      ),
  },
  {
    name: 'a Tiled map',
    endings: ['.tmx'],
    fits: async (file) => (await file.headMatches(XML)) || jsonWith(isTiled)(file),
    takes: ['walls', 'costs', 'tags', 'obstacles'],
    read: async (file) =>
      (await import('../tiled/tiled.js')).readTiled(file.source, await tiledDocument(file), file.options),
  },
  {
    name: 'a problem',
    fits: async (file) => isProblemJson(await file.json()),
    takes: FORMAT_OPTIONS,
    read: () => Promise.reject(inputError('this is a tour problem, not a map; plan it with wayfleet tour')),
  },
  {
    name: 'an instance',
    fits: jsonWith(({ mapFile }) => mapFile !== undefined),
    takes: FORMAT_OPTIONS,
    read: () =>
      Promise.reject(
        inputError(
          'this is an instance of the League of Robot Runners, not a map; run it, as a .json file, with wayfleet traffic',
        ),
      ),
  },
  {
    name: 'a matrix of cells',
    fits: async (file) => Array.isArray(await file.json()),
    takes: ['legend', 'walls'],
    read: async (file) =>
      (await import('./cell-matrix.js')).parseCellMatrix((await file.json()) as unknown[], file.options),
  },
  {
    name: 'GeoJSON',
    fits: jsonWith(({ kind, type }) => kind === undefined && type !== undefined && type !== 'Topology'),
    takes: ['directed', 'allLines', 'planar', 'costProperty', 'speedProperty', 'positionUnit', 'drivingSide'],
    read: async (file) =>
      (await import('../networks/geojson.js')).parseGeoJson((await file.json()) as Fields, file.options),
  },
  { name: 'a map file', fits: async (file) => (await file.json()) !== undefined, read: ownDescription },
  {
    name: 'a Moving AI map',
    fits: async (file) =>
      (await file.headMatches(/^\s*(type|height|width)\s/i)) && !(await file.headMatches(/^.*\t.*\t/)),
    read: async (file) => ({
      kind: 'grid',
      ...parseMovingAiMap(await file.text()),
    }),
  },
  {
    name: 'a problem',
    fits: (file) => file.headMatches(/^\s*(NAME|TYPE|DIMENSION)\s*:/i),
    takes: FORMAT_OPTIONS,
    read: () =>
      Promise.reject(inputError('this is a TSPLIB or VRPLIB problem, not a map; plan it with wayfleet tour')),
  },
  {
    name: 'a table of edges',
    endings: ['.xlsx'],
    fits: isEdgeTable,
    takes: ['directed', 'allLines', 'costProperty', 'columns'],
    read: async (file) =>
      (await import('../networks/edge-table.js')).readEdgeTable(
        file.source,
        file.options,
        file.ending === '.xlsx' ? undefined : await file.text(),
      ),
  },
];

/** What fits no other format. */
const DRAWING: MapFormat = {
  name: 'a drawing',
  takes: ['legend', 'walls'],
  read: async (file) => (await import('./cell-matrix.js')).parseDrawing(await file.text(), file.options),
};

export async function formatOf(file: MapFile): Promise<MapFormat> {
  const named = MAP_FORMATS.find(({ endings }) => endings?.includes(file.ending));
  if (named) return named;
  for (const format of MAP_FORMATS) if (await format.fits?.(file)) return format;
  return DRAWING;
}

function jsonWith(test: (json: Fields) => boolean): Fit {
  return async (file) => {
    const json = await file.json();
    return isObject(json) && test(json);
  };
}

/** Tilesets and templates count too, so that the reader can say what they are. */
function isTiled({ kind, type, layers, tilecount }: Fields): boolean {
  if (type === 'tileset' || type === 'template' || tilecount !== undefined) return true;
  return kind === undefined && (type === 'map' || layers !== undefined);
}

async function tiledDocument(file: MapFile): Promise<string | Fields> {
  return file.ending === '.tmx' || (await file.headMatches(XML))
    ? file.text()
    : ((await file.json()) as Fields);
}

async function ownDescription(file: MapFile): Promise<Fields> {
  const json = await file.json();
  if (!isObject(json)) throw notAMap();
  if (json.type === 'Topology') throw foreignKind('a TopoJSON file', 'convert it to GeoJSON');
  if (!MAP_FIELDS.some((field) => field in json)) throw notAMap();
  return json;
}

async function isEdgeTable(file: MapFile): Promise<boolean> {
  const { legend, walls, columns } = file.options;
  return (
    legend === undefined && walls === undefined && (columns !== undefined || file.headMatches(NAMES_ENDS))
  );
}
