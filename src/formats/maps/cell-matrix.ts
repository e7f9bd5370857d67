import { checkFields, type Fields, isObject } from '../../core/checks.js';
import { inputError, show } from '../../core/errors.js';
import { checkCost, checkGridSize } from '../../maps/grid/model/cells.js';
import { checkName } from '../../maps/profiles.js';
import { notAMap } from '../foreign-files.js';
import { splitCells } from '../tables/sources/text-table.js';
import { splitLines } from '../text.js';
import type { ReadMapOptions } from '../types.js';

interface Row {
  readonly place: string;
  readonly marks: ArrayLike<unknown>;
}

/** A grid drawn in text, with one character for each cell, or with separators between them. */
export function parseDrawing(text: string, options: ReadMapOptions): Fields {
  const lines = splitLines(text)
    .map((line, index) => ({ line, place: `line ${index + 1}` }))
    .filter(({ line }) => !/^(sep=.|[\s,;]*)$/i.test(line));
  const hasMark = (mark: string): boolean => Object.hasOwn(options.legend ?? {}, mark);
  const separator = [';', '\t', ',', ' '].find(
    (mark) => !hasMark(mark) && lines.every(({ line }) => line.trim().includes(mark)),
  );
  const marksOf = (line: string): string[] => {
    if (!separator) return [...(hasMark(' ') ? line : line.trim())];
    return separator === ' '
      ? line.trim().split(/ +/)
      : splitCells(line, separator).map((cell) => cell.trim());
  };
  const rows = lines.map(({ line, place }) => ({ place, marks: marksOf(line) }));
  if (!options.legend && !options.walls && isProse(rows)) throw notAMap();
  return gridOfRows(rows, options);
}

/** Most of a drawing's rows are equally long, or else most of its marks are the usual ones. */
function isProse(rows: readonly { marks: readonly string[] }[]): boolean {
  const widths = rows.map(({ marks }) => marks.length).sort((first, second) => first - second);
  const usual = widths.filter((width) => width === widths[widths.length >> 1]).length;
  if (usual > 1 && usual > rows.length / 2) return false;
  const marks = rows.flatMap((row) => row.marks.slice(0, 100));
  return marks.filter((mark) => /^[\d.,#]+$/.test(mark)).length < marks.length / 2;
}

/** A JSON list of rows. */
export function parseCellMatrix(rows: readonly unknown[], options: ReadMapOptions): Fields {
  if (!rows.some((row) => typeof row === 'string' || Array.isArray(row)) && rows.length > 0) throw notAMap();
  return gridOfRows(
    rows.map((row, index) => {
      if (typeof row !== 'string' && !Array.isArray(row))
        throw inputError(`row ${index}: expected a list of cells, got ${show(row)}`);
      return { place: `row ${index}`, marks: [...row] };
    }),
    options,
  );
}

function gridOfRows(rows: readonly Row[], { legend = {}, walls = [] }: ReadMapOptions): Fields {
  const [width, height] = [rows[0]?.marks.length ?? 0, rows.length];
  checkGridSize(width, height);
  const given = [...Object.entries(legend), ...walls.map((mark) => [mark, 'wall'] as const)];
  const known = new Map([
    ['.', 1],
    ['#', Infinity],
  ]);
  const tagNames: (string | null)[] = [null];
  const tagNumbers = new Map<string, number>();
  for (const [mark, entry] of given) {
    const field = `legend[${show(mark)}]`;
    const { tag, cost = 1 }: Fields = isObject(entry)
      ? checkFields(entry, ['tag', 'cost'], field)
      : { cost: entry ?? null };
    known.set(mark, cost === 'wall' ? Infinity : checkCost(cost, field, '"wall"'));
    if (tag === undefined) continue;
    const name = checkName(tag, `${field}.tag`);
    if (!tagNames.includes(name)) tagNames.push(name);
    tagNumbers.set(mark, tagNames.indexOf(name));
  }
  const tags = tagNumbers.size > 0 ? new Uint16Array(width * height) : undefined;
  // Once the wall is named, 0 can only be the floor.
  if (!known.has('0') && given.some(([, cost]) => cost === 'wall')) known.set('0', 1);
  const ragged = rows.find(({ marks }) => marks.length !== width);
  if (ragged)
    throw inputError(`${ragged.place} has ${ragged.marks.length} cells, but ${rows[0].place} has ${width}`);
  const costs = new Float64Array(width * height).map((_, index) => {
    const { place, marks } = rows[Math.floor(index / width)];
    const written = marks[index % width];
    const mark = typeof written === 'object' ? show(written) : String(written);
    const cost = known.get(mark) ?? Number(mark.replace(',', '.'));
    if (tags) tags[index] = tagNumbers.get(mark) ?? 0;
    if (cost > 0) return cost;
    const cell = `${place}, cell ${(index % width) + 1}`;
    if (mark === '0')
      throw inputError(
        `${cell}: 0 may be a wall or the floor; say which is the wall, with --legend 1=wall or --legend 0=wall`,
      );
    throw inputError(`${cell}: unknown mark ${show(mark)}; give its cost with --legend`);
  });
  return { kind: 'grid', width, height, costs, ...(tags && { tags, tagNames }) };
}
