import { checkFields, checkList } from '../../core/checks.js';
import { checking, inputError, show } from '../../core/errors.js';
import { withProfiles } from '../../maps/graph/model/graph-builder.js';
import { GraphMap } from '../../maps/graph/model/graph-map.js';
import { withClearance } from '../../maps/grid/making/clearance.js';
import { GridMap } from '../../maps/grid/model/grid-map.js';
import { PlaneMap } from '../../maps/plane/model/plane-map.js';
import { readingFile, type Source, withEncoding } from '../source.js';
import type { AnyMap, ReadMapOptions } from '../types.js';
import { absentTagsNote } from './absent-tags.js';
import { mapFrom, overridesFor } from './any-map.js';
import { MapFile } from './map-file.js';
import { FORMAT_OPTIONS, formatOf } from './map-formats.js';
import { MAP_OPTIONS } from './map-options.js';

/** A reader that gives the map itself has applied the options, but for a graph's profiles. */
function finished(content: object, options: ReadMapOptions): AnyMap {
  if (content instanceof GridMap || content instanceof PlaneMap) return content;
  if (!(content instanceof GraphMap)) return mapFrom(content, options);
  const { profiles } = overridesFor('graph', options);
  return profiles === undefined ? content : withProfiles(content, profiles);
}

function checkProfile(map: AnyMap, profile: string): void {
  const names = (map.kind === 'plane' ? undefined : map.rules.profiles)?.all.map(({ name }) => name) ?? [];
  if (!names.includes(profile))
    throw inputError(
      `unknown profile ${show(profile)}; this map has ${names.map((name) => show(name)).join(', ') || 'none'}`,
    );
}

export async function mapIn(
  source: Source,
  given: ReadMapOptions = {},
  request = 'readMap',
): Promise<AnyMap> {
  const options = checking('invalid-option', request, () => {
    const { walls } = checkFields(given, MAP_OPTIONS);
    return {
      ...given,
      walls: walls === undefined ? undefined : checkList([walls].flat(), 'walls').map(String),
    };
  });
  const file = new MapFile(withEncoding(source, options), options);
  return readingFile(source, async () => {
    const { name, takes = [], read } = await formatOf(file);
    const stray = FORMAT_OPTIONS.find((option) => options[option] !== undefined && !takes.includes(option));
    if (stray) throw inputError(`${stray} does not apply to ${name}`);
    const content = await read(file);
    const map = finished(content, options);
    if (options.profile !== undefined) checkProfile(map, options.profile);
    const note = options.onNote && absentTagsNote(map, options.profile);
    if (note) options.onNote?.(note);
    if (options.radius === undefined) return map;
    if (map.kind !== 'grid') throw inputError(`radius applies to a grid, and this is a ${map.kind}`);
    return withClearance(map, options.radius);
  }).finally(() => file.close());
}
