import { inputError, isInputError, show } from '../../core/errors.js';
import { GraphBuilder } from '../../maps/graph/model/graph-builder.js';
import type { GraphMap } from '../../maps/graph/model/graph-map.js';
import { notAMap } from '../foreign-files.js';
import type { Source } from '../source.js';
import { type Cell, textOf } from '../tables/cell.js';
import { isTable, openTable } from '../tables/table.js';
import { columnFlag, NO_HEADER } from '../tables/table-header.js';
import type { TableRow } from '../tables/table-row.js';
import { splitLines } from '../text.js';
import type { ColumnChoices, ReadMapOptions } from '../types.js';
import { costKeysOf, stemOf, unitNamed } from './column-names.js';
import { checkMark, isBlocked, isTagColumn, respell, tagsOf } from './exported-tags.js';
import { addPassage, isEndless, openLines, passageOf, separateTwins, twinsAmong } from './network-lines.js';
import { directionNamed, isMainRoad, streetNameOf } from './street-rules.js';

/** The pairs of columns that name an edge's ends. */
const EDGE_ENDS: readonly (readonly string[])[] = [
  ['from', 'to'],
  ['source', 'target'],
  ['u', 'v'],
  ['from_node', 'to_node'],
  ['from_id', 'to_id'],
  ['from_node_id', 'to_node_id'],
  ['source_id', 'target_id'],
  ['start_node', 'end_node'],
  ['src', 'dst'],
  ['origin', 'destination'],
  ['start', 'end'],
  ['node1', 'node2'],
  ['fnode', 'tnode'],
  ['init_node', 'term_node'],
];
const CHOOSABLE_FIELDS = ['from', 'to', 'id', 'cost', 'oneway', 'tag', 'ignore'];
const COST_COLUMNS = ['cost', 'weight', 'distance', 'length', 'time'];
/** Looked for where there is none of those. */
const OTHER_COSTS =
  /^((travel|drive|driving|shape|edge|link|road|segment)?(cost|weight|dist|distance|leng(th)?|time|duration))?(m|km|mi|miles|met(re|er)s|feet|s|secs?|seconds|mins?|minutes|hours)?$/;

/** Numbers that name or place an edge, and so are no cost. */
const LABELS =
  /(^|[^a-z])(f?id|gid|osmid|objectid|edgeid|linkid|key|index|unnamed|[xy][12]?|lat|lon)([^a-z]|$)/i;
const AMOUNT = /^\p{Sc}?\s*-?[.,]?\d[\d.,' ]*(e[-+]?\d+)?\s*(\p{Sc}|[a-z]{1,3})?$/iu;

function lettersOf(header: string): string {
  return header.toLowerCase().replace(/[([].*|[^\p{L}\p{N}]/gu, '');
}

/** Whether at least half of its first lines have as many cells as each other, unlike those of prose. */
function hasColumns(text: string): boolean {
  const lines = splitLines(text.slice(0, 10_000)).filter((line) => line.trim());
  return [',', ';', '\t', '|'].some((separator) => {
    const counts = lines.map((line) => line.split(separator).length);
    return counts.some(
      (count) => count > 1 && 2 * counts.filter((other) => other === count).length >= counts.length,
    );
  });
}

/** The fields of the ends, and the other headers: a chosen column's is its field, and an ignored one has none. */
async function headerOf(
  source: Source,
  columns: ColumnChoices,
  text: string | undefined,
): Promise<{ ends: string[]; header: string[]; indexes: Map<string, number> }> {
  const indexes = new Map<string, number>();
  let ends: string[] = [];
  let header: string[] = [];
  const optional = ['id', 'oneway', 'tag'].filter((field) => field in columns);
  const rows = openTable(
    source,
    {
      required: EDGE_ENDS,
      optional,
      columns,
      onHeader: (_, found) => {
        const fields = [...found.columns.keys()];
        for (const column of found.unused) indexes.set(column.header, column.index);
        ends = fields.slice(0, 2);
        header = [...fields.slice(2), ...found.unused.map((column) => column.header).filter(Boolean)];
      },
    },
    text,
  );
  await rows.next().catch((error) => {
    if (!isInputError(error) || Object.keys(columns).length > 0) throw error;
    const hasHeader = !error.message.startsWith(NO_HEADER);
    if (!isTable(source) && !(hasHeader && hasColumns(text ?? ''))) throw notAMap();
    if (hasHeader) throw error;
    const lack = /\((?:line|row) \d+ lacks .*\)/.exec(error.message)?.[0];
    throw inputError(
      `${notAMap().message}. A table of edges needs the columns from and to${lack ? ` ${lack}` : ''}; name others with ${columnFlag('from')} and ${columnFlag('to')}`,
    );
  });
  await rows.return(undefined);
  return { ends, header, indexes };
}

/** The cost is chosen apart from the other columns, since its header also gives its unit and its reverse. */
function choicesOf({ columns: given = {}, costProperty }: ReadMapOptions): {
  columns: ColumnChoices;
  costProperty: string | undefined;
} {
  const stray = Object.keys(given).find((field) => !CHOOSABLE_FIELDS.includes(field));
  if (stray !== undefined)
    throw inputError(
      `--column: ${show(stray)} is no field of an edge; choose from ${CHOOSABLE_FIELDS.join(', ')}`,
    );
  const { cost = [], ...columns } = given;
  const [first, second] = new Set([cost, costProperty ?? []].flat());
  if (second) throw inputError(`both ${show(first)} and ${show(second)} are named as the cost; name one`);
  return { columns, costProperty: first };
}

/** The header of the cost, as it is written. */
function chooseCost(header: readonly string[], costProperty: string | undefined): string | undefined {
  const among = (names: readonly string[]): string[] =>
    names.flatMap((name) => header.filter((cell) => lettersOf(cell) === lettersOf(name)));
  if (costProperty && header.includes(costProperty)) return costProperty;
  const usual = among(costProperty ? [costProperty] : COST_COLUMNS);
  if (costProperty && usual.length === 0)
    throw inputError(`the header lacks ${costProperty}, which is named as the cost`);
  const isCost = (cell: string): boolean =>
    [cell, stemOf(cell)].map(lettersOf).some((letters) => letters && OTHER_COSTS.test(letters));
  const [first, second] = usual.length > 0 ? usual : header.filter(isCost);
  if (second && (lettersOf(first) !== 'cost' || lettersOf(second) === 'cost'))
    throw inputError(
      `either ${show(first)} or ${show(second)} could be the cost; choose with --cost-property`,
    );
  return first;
}

/** With no cost column every edge costs 1, which is right only if no other column may hold the costs. */
function refuseLikelyCost(header: string, cells: readonly Cell[]): void {
  const filled = cells.map((cell) => textOf(cell)).filter(Boolean);
  if (LABELS.test(header) || filled.filter((text) => AMOUNT.test(text)).length <= filled.length / 2) return;
  throw inputError(
    `no column is known as the cost, but ${show(header)} holds numbers; use ${columnFlag('cost', header)}, or ${columnFlag('ignore', header)} if it is not the cost`,
  );
}

function tagsOfRow(row: TableRow, columns: readonly string[]): Map<string, string> {
  const tags = tagsOf(Object.fromEntries(columns.map((column) => [column, row.optionalText(column)])));
  for (const key of ['blocked', 'closed']) checkMark(tags.get(key), `${row.place}: ${key}`);
  const direction = tags.get('direction');
  if (!direction || tags.has('oneway')) return tags;
  // Single letters are settled later, by the whole column.
  if (direction.length > 1 && directionNamed(direction) === undefined)
    throw inputError(
      `${row.place}: direction: ${show(direction)} is not forward, backward or both; if the column marks no one-ways, use ${columnFlag('ignore', 'direction')}`,
    );
  tags.set('oneway', direction);
  return tags;
}

/** Ids keep their spelling, so a slip of the keyboard makes a second node. */
function lookAlikes(ids: readonly string[]): string[] | undefined {
  const spellings = new Map<string, string>();
  for (const id of new Set(ids)) {
    const plain = id.normalize('NFKC').toLowerCase().replace(/\.$/, '');
    const earlier = spellings.get(plain);
    if (earlier) return [earlier, id];
    spellings.set(plain, id);
  }
}

/** A table with an edge in each row. */
export async function readEdgeTable(
  source: Source,
  options: ReadMapOptions,
  text?: string,
): Promise<GraphMap> {
  const { columns, costProperty } = choicesOf(options);
  const { ends, header, indexes } = await headerOf(source, columns, text);
  // These are the names of TNTP's traffic networks, whose links run one way.
  const { directed = ends[0] === 'init_node', snapDistance, onNote } = options;
  const cost = chooseCost(header, costProperty);
  const costKeys = costKeysOf(cost, header);
  const { reverse, signs } = costKeys;
  // osm2pgrouting says the same in `one_way` and in `oneway`.
  const tagColumns = header.filter(
    (cell) => isTagColumn(cell) && !(cell === 'one_way' && header.includes('oneway')),
  );
  const isUsed = (cell: string): boolean =>
    ['id', 'tag'].includes(lettersOf(cell)) || [cost, reverse, ...signs, ...tagColumns].includes(cell);
  const optional = header
    .filter(isUsed)
    .map((cell) => (/^(id|tag)$/.test(lettersOf(cell)) ? lettersOf(cell) : cell));
  const unused = header.filter((cell) => !isUsed(cell));
  // Set aside, `length_m` is no rival to `length`.
  const ignore = [columns.ignore ?? [], unused].flat();
  const lines: { row: TableRow; index: number; place: string; tags: Map<string, string> }[] = [];
  for await (const rows of openTable(
    source,
    { required: [ends], optional, columns: { ...columns, ignore } },
    text,
  ))
    for (const row of rows)
      lines.push({ row, index: lines.length, place: row.place, tags: tagsOfRow(row, tagColumns) });
  if (lines.length === 0) throw inputError('the table has no edges');
  for (const name of cost ? [] : unused)
    refuseLikelyCost(
      name,
      lines.map(({ row }) => row.cells[indexes.get(name) ?? -1] ?? ''),
    );
  respell(lines, header);

  const isOsmnx = ends[0] === 'u' && header.includes('key');
  const costUnit = options.costUnit ?? (isOsmnx && cost === 'length' ? 'metres' : unitNamed(cost ?? ''));
  onNote?.(
    cost
      ? `costs are ${costUnit ? `${costUnit}, ` : ''}from the column ${show(cost)}${reverse ? `, and backward from ${show(reverse)}` : ''}`
      : 'there is no cost column, so every edge costs 1',
  );
  if (unused.length > 0) onNote?.(`columns not used: ${unused.map((cell) => show(cell)).join(', ')}`);

  const builder = new GraphBuilder({ directed, geographic: false, snapDistance, costUnit });
  // pandas may write one column of whole numbers as 1.0, and the other as 1.
  const hasPoints = ends.map((column) => lines.every(({ row }) => /^\d+\.0$/.test(row.text(column))));
  const endOf = (row: TableRow, side: number): string =>
    row.text(ends[side]).slice(0, hasPoints[side] && !hasPoints[1 - side] ? -2 : undefined);
  const pairs = lines.map(({ row }) => [endOf(row, 0), endOf(row, 1)]);
  if (isOsmnx)
    separateTwins(
      lines.map(({ tags }) => tags),
      pairs,
    );
  const alike = lookAlikes(pairs.flat());
  if (alike)
    onNote?.(
      `${alike.map((id) => show(id)).join(' and ')} are two nodes; if they are one place, spell them alike`,
    );
  const isUnsaid =
    options.directed === undefined && !directed && !reverse && !lines.some(({ tags }) => tags.has('oneway'));
  const twins = isUnsaid ? twinsAmong(pairs.filter(([from, to]) => from !== to)) : [];
  const isListedBothWays = twins.length > 0 && twins.every(Boolean);
  if (isListedBothWays) onNote?.('every edge is listed in both directions, so each row is one of them');
  else if (twins.includes(true))
    onNote?.('some edges are listed in both directions; if each row is one-way, use --directed');
  const open = new Set(openLines(lines, options, false));
  for (const line of lines) {
    const { row, index, tags } = line;
    const [from, to] = pairs[index];
    const numberAt = (column: string): number | undefined =>
      isEndless(row.optionalText(column)) ? Infinity : row.optionalNumber(column);
    if (open.has(line)) {
      const own = cost ? (numberAt(cost) ?? row.number(cost)) : 1;
      const usual = directed || isListedBothWays ? 1 : 0;
      const passage = passageOf(tags, row.place, usual, [own, own], numberAt, costKeys);
      const edge = {
        id: row.optionalText('id') ?? index,
        from,
        to,
        blocked: isBlocked(tags),
        tag: row.optionalText('tag'),
        name: streetNameOf(tags),
        mainRoad: isMainRoad(tags),
      };
      addPassage(builder, edge, passage, row.place);
    }
    // The ends of a closed edge are still places, if unreachable ones.
    for (const end of [from, to]) builder.nodeOf(end, row.place);
  }
  return builder.finish();
}
