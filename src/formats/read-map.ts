import { checkChoice, checkFields, isObject } from '../core/checks.js';
import { checking, expected } from '../core/errors.js';
import type { Corners, Moves } from '../maps/grid/geometry.js';
import { type GridOptions, grid } from '../maps/grid/grid.js';
import type { GridMap } from '../maps/grid/grid-map.js';
import { endingOf, parseJson, readingFile, readText } from './files.js';
import { parseMovingAiMap } from './moving-ai.js';

export interface ReadMapOptions {
  /** On a grid, these two take the place of what the file says. */
  moves?: Moves | undefined;
  corners?: Corners | undefined;
}

/** Reads a map file or a Moving AI map. */
export async function readMap(path: string, options: ReadMapOptions = {}): Promise<GridMap> {
  checking('invalid-option', 'readMap', () => checkFields(options, ['moves', 'corners']));
  return readingFile(path, async () => {
    const text = await readText(path);
    const isMovingAi = !/^\s*[[{]/.test(text) && (endingOf(path) === '.map' || /^\s*type\s/i.test(text));
    const description = isMovingAi ? { kind: 'grid', ...parseMovingAiMap(text) } : parseJson(text);
    if (!isObject(description))
      throw expected('the file', 'a map such as {"kind": "grid", "rows": […]}', description);
    checkChoice(description.kind, 'kind', ['grid']);
    const { moves = description.moves, corners = description.corners } = options;
    return grid({ ...description, moves, corners } as GridOptions);
  });
}
