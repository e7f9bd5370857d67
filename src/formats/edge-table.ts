import { problem, show } from '../core/errors.js';
import { GraphBuilder } from '../maps/graph/graph-builder.js';
import type { GraphMap } from '../maps/graph/graph-map.js';
import type { ReadMapOptions } from './map-options.js';
import { directionOf } from './one-way.js';
import { openTable } from './table.js';

const COST_COLUMNS = ['cost', 'weight', 'distance', 'length', 'time'];

/** A table with an edge in each row. */
export async function readEdgeTable(path: string, options: ReadMapOptions, text?: string): Promise<GraphMap> {
  const { costProperty, directed = false, snapDistance } = options;
  const builder = new GraphBuilder({ directed, geographic: false, snapDistance });
  const named = costProperty ? [costProperty] : [];
  const required = [
    ['from', 'to', ...named],
    ['source', 'target', ...named],
  ];
  let costColumn: string | undefined | null = null;
  for await (const rows of openTable(
    path,
    {
      required,
      optional: ['id', 'oneway', 'directed', ...COST_COLUMNS],
    },
    text,
  )) {
    for (const row of rows) {
      if (costColumn === null) {
        const [first, second] = [...named, ...COST_COLUMNS].filter((column) => row.hasColumn(column));
        if (second && !costProperty && first !== 'cost')
          throw problem(
            `either ${show(first)} or ${show(second)} could be the cost; choose with --cost-property`,
          );
        costColumn = first;
        options.onNote?.(
          first
            ? `costs are from the column ${show(first)}`
            : 'there is no cost column, so every edge costs 1',
        );
      }
      const ends = (row.hasColumn('from') ? required[0] : required[1])
        .slice(0, 2)
        .map((column) => row.text(column));
      const direction = directionOf(
        row.optionalText('oneway') ?? row.optionalText('directed'),
        `${row.place}: oneway`,
        Number(directed),
      );
      const [from, to] = direction < 0 ? ends.reverse() : ends;
      builder.addEdge(
        {
          id: row.optionalText('id'),
          from,
          to,
          cost: costColumn && row.number(costColumn),
          directed: direction !== 0,
        },
        row.place,
      );
    }
  }
  if (costColumn === null) throw problem('the table has no edges');
  return builder.finish();
}
