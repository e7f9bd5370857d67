import { Option } from 'commander';
import { inputError, show } from '../core/errors.js';
import { readMap } from '../formats/by-path.js';
import type { AnyMap } from '../formats/types.js';
import { withClosures } from '../maps/graph/streets/street-map.js';
import { mapOptionsOf } from './flags/options.js';
import { say } from './output/terminal.js';

export const MAP_HELP =
  'a map file, or a map from Tiled, OpenStreetMap, GeoJSON, Moving AI and others; "wayfleet info" shows how it is read';

export function closeOption(): Option {
  return new Option(
    '--close <way>',
    'close a street by its name, or a way or edge by its id; may be repeated',
  ).argParser((id, ids: string[] = []) => [...ids, id]);
}

/** The map as the flags ask for it, with its closures. */
export async function readFlaggedMap(path: string, flags: object, isOnlyTable: boolean): Promise<AnyMap> {
  const map = await readMap(path, mapOptionsOf(flags, isOnlyTable));
  const { close } = flags as { close?: string[] };
  if (!close) return map;
  if (map.kind !== 'graph')
    throw inputError(`--close needs streets or a graph, and ${path} is a ${map.kind}`);
  const closed = withClosures(map, close, '--close');
  say(`closed: ${close.map((id) => show(id)).join(', ')}`);
  return closed;
}
