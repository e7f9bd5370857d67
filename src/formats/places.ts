import { isObject } from '../core/checks.js';
import { expected } from '../core/errors.js';
import { endingOf, parseJson, readingFile } from './files.js';
import { LineReader } from './lines.js';
import { readTable } from './table.js';
import { PLACE_COLUMNS, placeIn } from './table-places.js';

export interface PlaceEntry {
  id: unknown;
  at: unknown;
  /** Where it stands in the file. */
  place: string;
}

/** A table of places, or a JSON list of places or of `{ id, at }`. */
export function readPlaces(path: string): Promise<PlaceEntry[]> {
  return readingFile(path, async () => {
    const reader = new LineReader(path);
    const firstLine = await reader.firstLine();
    if (endingOf(path) === '.json' || (firstLine.startsWith('[') && !/^\.[ct]sv$/.test(endingOf(path)))) {
      const list = parseJson(await reader.text());
      if (!Array.isArray(list)) throw expected('the file', 'a list of places', list);
      return list.map((entry, index) => ({
        id: isObject(entry) ? entry.id : undefined,
        at: isObject(entry) ? entry.at : entry,
        place: `place ${index}`,
      }));
    }
    const entries: PlaceEntry[] = [];
    for await (const rows of readTable(reader, { required: PLACE_COLUMNS, optional: ['id'] })) {
      for (const row of rows)
        entries.push({
          id: row.optionalText('id'),
          at: placeIn(row, PLACE_COLUMNS),
          place: row.place,
        });
    }
    return entries;
  });
}
