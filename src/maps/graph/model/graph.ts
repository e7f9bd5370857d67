import { checkBoolean, checkFinite, checkList, type Fields, isList, isObject } from '../../../core/checks.js';
import { checking, conflict, expected, inputError, show } from '../../../core/errors.js';
import type { Id } from '../../../core/ids.js';
import type { CostUnit } from '../../cost-units.js';
import { checkMapFields } from '../../map-file.js';
import { checkExtract } from '../streets/extract.js';
import { checkGraphProfiles, GraphBuilder } from './graph-builder.js';
import type { GraphMap } from './graph-map.js';
import type { GraphOptions } from './types.js';

const FORMS = ['edges', 'matrix', 'adjacency'] as const;

/** Checks and copies a graph. A parsed map file is a valid argument. */
export function graph<Word extends string = 'wall'>(options: GraphOptions<Word>): GraphMap {
  return checking('invalid-map', 'graph', () => {
    const fields = checkMapFields(options, 'graph', [
      'nodes',
      ...FORMS,
      'directed',
      'geographic',
      'snapDistance',
      'costUnit',
      'streets',
      'profiles',
      'tagNames',
      'bannedTurns',
      'drivingSide',
      'extract',
      'credit',
    ]);
    const [form, other] = FORMS.filter((name) => fields[name] !== undefined);
    if (other) throw conflict(form, other);
    if (!form && !fields.nodes) throw inputError('expected edges, matrix or adjacency');
    const isAsWritten = form === 'matrix' || form === 'adjacency';
    if (isAsWritten && fields.directed === false) throw conflict(form, 'directed: false');
    const builder = new GraphBuilder({
      directed: checkBoolean(fields.directed ?? isAsWritten, 'directed'),
      geographic: checkBoolean(fields.geographic ?? false, 'geographic'),
      snapDistance:
        fields.snapDistance === undefined ? undefined : checkFinite(fields.snapDistance, 'snapDistance', 0),
      costUnit: fields.costUnit as CostUnit | undefined,
      streets: fields.streets === undefined ? undefined : checkBoolean(fields.streets, 'streets'),
      drivingSide: fields.drivingSide as GraphOptions['drivingSide'],
      credit: fields.credit as string | undefined,
      profiles: checkGraphProfiles(fields.profiles),
    });
    for (const [index, name] of checkList(fields.tagNames ?? [], 'tagNames').entries())
      builder.tagOf(name, `tagNames[${index}]`);
    if (fields.nodes !== undefined) {
      for (const [index, node] of checkList(fields.nodes, 'nodes').entries())
        builder.addNode(node, `nodes[${index}]`);
      builder.closeNodes();
    }
    if (form === 'matrix') addMatrix(builder, fields);
    else if (form === 'adjacency') addAdjacency(builder, fields.adjacency);
    else
      for (const [index, edge] of checkList(fields.edges ?? [], 'edges').entries())
        builder.addEdge(edge, `edges[${index}]`);
    for (const [index, turn] of checkList(fields.bannedTurns ?? [], 'bannedTurns').entries())
      builder.banTurn(turn, `bannedTurns[${index}]`);
    return builder.finish(
      fields.extract === undefined
        ? undefined
        : checking('invalid-map', 'extract', () => checkExtract(fields.extract)),
    );
  });
}

function addMatrix(builder: GraphBuilder, { matrix, nodes }: Fields): void {
  const rows = checkList(matrix, 'matrix', 'a list of rows');
  if (!nodes) for (const index of rows.keys()) builder.addNode(index, 'matrix');
  const ids = builder.nodeIds.list;
  if (ids.length !== rows.length)
    throw inputError(`matrix has ${rows.length} rows, but there are ${ids.length} nodes`);
  for (const [from, row] of rows.entries()) {
    if (!isList(row)) throw expected(`matrix[${from}]`, 'a row of costs', row);
    if (row.length !== rows.length) {
      throw inputError(
        `matrix is not square: matrix[${from}] has ${row.length} entries, but there are ${rows.length} rows`,
      );
    }
    for (let to = 0; to < row.length; to++) {
      const cost = row[to];
      if (cost === 0 || cost === null || cost === Infinity) continue;
      builder.addEdge({ from: ids[from], to: ids[to], cost: cost ?? Number.NaN }, `matrix[${from}][${to}]`);
    }
  }
}

function addAdjacency(builder: GraphBuilder, adjacency: unknown): void {
  const entriesOf = (value: Fields): [Id, unknown][] =>
    value instanceof Map ? [...value] : Object.entries(value);
  if (!isObject(adjacency)) throw expected('adjacency', 'an object from ids to neighbours', adjacency);
  for (const [from] of entriesOf(adjacency)) builder.nodeOf(from, 'adjacency');
  for (const [from, neighbours] of entriesOf(adjacency)) {
    const field = `adjacency[${show(from)}]`;
    const costs = isObject(neighbours)
      ? entriesOf(neighbours)
      : checkList(neighbours, field).map((to) => [to, undefined]);
    for (const [to, cost] of costs) builder.addEdge({ from, to, cost }, `${field}[${show(to)}]`);
  }
}
