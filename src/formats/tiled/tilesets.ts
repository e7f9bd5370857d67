import { dirname, resolve } from 'node:path';
import { type Fields, isObject } from '../../core/checks.js';
import { isInputError, type WayfleetError } from '../../core/errors.js';
import { readingFile, readText } from '../files.js';
import { listIn, numberIn, type Properties, parseDocument, propertiesOf, textIn } from './document.js';

export interface Tile {
  readonly properties: Properties;
  readonly hasShapes: boolean;
}

interface Tileset {
  readonly first: number;
  readonly tiles: ReadonlyMap<number, Tile>;
  readonly alignment: string;
  /** Why its file could not be read. That matters only if its contents are needed. */
  readonly failure?: WayfleetError;
}

/** Reads a file that a document names. */
export function readBeside(documentPath: string, name: string): Promise<Fields> {
  const path = resolve(dirname(documentPath), name);
  return readingFile(path, async () => parseDocument(await readText(path)));
}

export class Tilesets {
  /** The last first. */
  private readonly sets: readonly Tileset[];

  constructor(sets: readonly Tileset[]) {
    this.sets = sets.toSorted((first, second) => second.first - first.first);
  }

  static async read(map: Fields, path: string): Promise<Tilesets> {
    const sets: Tileset[] = [];
    for (const reference of listIn(map, 'tilesets')) {
      const first = numberIn(reference, 'firstgid');
      try {
        const tileset = reference.source ? await readBeside(path, textIn(reference, 'source')) : reference;
        sets.push({ first, tiles: tilesOf(tileset), alignment: textIn(tileset, 'objectalignment') });
      } catch (failure) {
        if (!isInputError(failure)) throw failure;
        sets.push({ first, tiles: new Map(), alignment: '', failure });
      }
    }
    return new Tilesets(sets);
  }

  setOf(tile: number): Tileset | undefined {
    return this.sets.find(({ first }) => first <= tile);
  }

  tile(number: number): Tile | undefined {
    const set = this.setOf(number);
    return set?.tiles.get(number - set.first);
  }

  all(): Tile[] {
    return this.sets.flatMap(({ tiles }) => [...tiles.values()]);
  }
}

function tilesOf(tileset: Fields): Map<number, Tile> {
  // Before Tiled 1.2, a tile's properties stood apart, under its number.
  const old = Object.entries(isObject(tileset.tileproperties) ? tileset.tileproperties : {}).map(
    ([id, properties]) => ({ id, properties }),
  );
  const tiles: Fields[] = [...old, ...(isObject(tileset.tiles) ? [] : listIn(tileset, 'tiles'))];
  const hasShapes = ({ objectgroup }: Fields): boolean =>
    isObject(objectgroup) && listIn(objectgroup, 'objects').length > 0;
  return new Map(
    tiles.map((tile) => [
      numberIn(tile, 'id'),
      { properties: propertiesOf(tile), hasShapes: hasShapes(tile) },
    ]),
  );
}
