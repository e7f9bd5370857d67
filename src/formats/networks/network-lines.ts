// What the lines of a GeoJSON file and the rows of a table of edges have in common.
import { inputError } from '../../core/errors.js';
import type { GraphBuilder } from '../../maps/graph/model/graph-builder.js';
import type { ReadMapOptions } from '../types.js';
import type { CostKeys } from './column-names.js';
import { CAR } from './street-profiles.js';
import { closureOf, type Direction, directionOf, isClosedToward, type Tags } from './street-rules.js';

const LISTED_CLOSURES = 5;
/** All that a line may say and still count as a street drawn by hand, among others that have a class. */
const PLAIN_KEYS = /^(name|id|fid|tag|oneway|length|(reverse_)?cost|(max)?speed)$/;

/** A line that says nothing, or has OpenStreetMap's id, came with a relation such as a boundary. */
function isDrawnByHand(tags: Tags): boolean {
  const keys = [...tags.keys()];
  return (
    keys.every((key) => PLAIN_KEYS.test(key)) &&
    keys.some((key) => !/^f?id$/.test(key)) &&
    !/^(way|relation)\//.test(tags.get('id') ?? '')
  );
}

/** How Python, R and databases write the cost of a closed way. */
export function isEndless(text: string | undefined): boolean {
  return /^\+?(inf(inity)?|∞)$/i.test(text ?? '');
}

/** The lines that a van may take. `needsClass` is for files that may hold any kind of feature. */
export function openLines<Line extends { readonly tags: Tags }>(
  lines: readonly Line[],
  options: ReadMapOptions,
  needsClass: boolean,
): readonly Line[] {
  if (options.allLines) return lines;
  const counts = new Map<string, number>();
  const open = lines.filter(({ tags }) => {
    const isOther = needsClass && !tags.has('highway') && !isDrawnByHand(tags);
    const closure = closureOf(CAR, tags) ?? (isOther ? 'without a highway tag' : undefined);
    if (closure) counts.set(closure, (counts.get(closure) ?? 0) + 1);
    return !closure;
  });
  if (counts.size === 0) return open;
  const commonest = [...counts].sort((first, second) => second[1] - first[1]).slice(0, LISTED_CLOSURES);
  const causes = commonest.map(([closure, count]) => `${count} ${closure}`).join(', ');
  const detail = `(${causes}${counts.size > LISTED_CLOSURES ? ', …' : ''}); --all-lines keeps them`;
  if (open.length === 0) throw inputError(`none of its lines is open to a van ${detail}`);
  options.onNote?.(
    `left out ${lines.length - open.length} of ${lines.length} lines as closed to a van ${detail}`,
  );
  return open;
}

/** What a line costs as drawn, and against that. Nothing for a direction that is closed. */
export type Passage = readonly [forward: number | undefined, backward: number | undefined];

/** `costs` are those of the two directions, unless the line has a field for the cost backward. */
export function passageOf(
  tags: Tags,
  place: string,
  usual: Direction,
  costs: readonly [forward: number, backward: number],
  numberAt: (key: string) => number | undefined,
  { reverse: reverseKey, signs, closedCost }: CostKeys,
): Passage {
  const [reverse, ...marks] = [reverseKey, ...signs].map((key) => (key ? numberAt(key) : undefined));
  const direction = directionOf(CAR, tags, place, reverse === undefined ? usual : 0);
  const closes = (cost = 0): boolean => cost < 0 || cost === closedCost || cost === Infinity;
  const costToward = (side: 0 | 1, cost: number): number | undefined =>
    direction === (side ? 1 : -1) ||
    cost === Infinity ||
    (reverse !== undefined && closes(cost)) ||
    (marks[1] !== undefined && closes(marks[side])) ||
    (closureOf(CAR, tags) === undefined && isClosedToward(CAR, tags, side ? 'backward' : 'forward'))
      ? undefined
      : cost;
  return [costToward(0, costs[0]), costToward(1, reverse ?? costs[1])];
}

/** Whether each line has a twin that runs the other way. A loop is its own twin. */
export function twinsAmong(ends: readonly (readonly unknown[])[]): boolean[] {
  const pairs = new Set(ends.map(([from, to]) => `${from}\n${to}`));
  return ends.map(([from, to]) => pairs.has(`${to}\n${from}`));
}

/** OSMnx marks a two-way street as such, but lists each direction as a line with its own cost. */
export function separateTwins(
  rows: readonly Map<string, string>[],
  ends: readonly (readonly unknown[])[],
): void {
  for (const [index, hasTwin] of twinsAmong(ends).entries())
    if (hasTwin && ends[index][0] !== ends[index][1]) rows[index].set('oneway', 'yes');
}

/** One edge, or two where the directions differ in cost. The second is named `ID:reverse`. */
export function addPassage(
  builder: GraphBuilder,
  {
    id,
    from,
    to,
    ...marks
  }: {
    id: string | number;
    from: unknown;
    to: unknown;
    blocked?: boolean;
    noStopping?: boolean;
    mainRoad?: boolean;
    name?: string | undefined;
    tag?: unknown;
  },
  [forward, backward]: Passage,
  place: string,
): void {
  if (forward !== undefined)
    builder.addEdge({ id, from, to, ...marks, cost: forward, directed: forward !== backward }, place);
  if (backward === undefined || backward === forward) return;
  const reverseId = forward === undefined ? id : `${id}:reverse`;
  builder.addEdge({ id: reverseId, from: to, to: from, ...marks, cost: backward, directed: true }, place);
}
