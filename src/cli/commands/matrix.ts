import type { Command } from 'commander';
import { locate, WayfleetError } from '../../core/errors.js';
import { fileAt, nameOf } from '../../formats/files.js';
import { placesIn } from '../../formats/problems/places.js';
import { withEncoding } from '../../formats/source.js';
import type { Matrix } from '../../planner/queries/cost-matrix.js';
import {
  addMapFlags,
  addPoolFlags,
  columnOption,
  formatOption,
  type PoolFlags,
  type TableFlags,
  tableOptionsOf,
} from '../flags/options.js';
import { addTripFlags, tripDefaultsOf } from '../flags/trip-flags.js';
import { closePlanner, openPlanner } from '../open-planner.js';
import { toCsv } from '../output/csv.js';
import { formatColumns, formatNumber, idText, jsonLine, Output, say } from '../output/terminal.js';
import { closeOption, MAP_HELP } from '../read-map.js';
import { Site } from '../site.js';

const LISTED_PLACES = 12;

export function addMatrix(program: Command): void {
  const command = program
    .command('matrix')
    .description('print the cost between every two places')
    .argument('<map>', MAP_HELP)
    .argument('<places>', 'a table or a JSON list, or - for standard input')
    .addOption(formatOption('csv'))
    .option('--distances', "in CSV, print each route's length in place of its cost")
    .addOption(columnOption())
    .addOption(closeOption())
    .action(printMatrix);
  addMapFlags(addTripFlags(addPoolFlags(command), ['nearest', 'trace']));
}

async function printMatrix(
  mapPath: string,
  placesPath: string,
  flags: PoolFlags & TableFlags & { format: string; distances?: boolean },
): Promise<void> {
  const site = await Site.read(mapPath, flags);
  const entries = await placesIn(withEncoding(fileAt(placesPath), flags), tableOptionsOf(flags, placesPath));
  const hasLengths = site.map.kind === 'graph' && site.map.columns.lengths.length > 0;
  const distances = flags.distances ?? (hasLengths && flags.format !== 'csv');
  const planner = await openPlanner(site.map, flags, entries.length ** 2);
  const matrix = await planner
    .matrix(
      entries.map(({ at }) => site.placeIn(at)),
      { ...site.tripIn(tripDefaultsOf(flags)), distances },
    )
    .catch((error) => {
      if (!(error instanceof WayfleetError) || error.index === undefined) throw error;
      throw locate(error, 'invalid-file', `${nameOf(placesPath)}: ${entries[error.index].place}`);
    })
    .finally(() => closePlanner(planner));
  const names = entries.map(({ id }, index) => idText(id ?? index));
  const output = new Output();
  if (flags.format === 'text') await output.write(tableOf(matrix, names));
  else {
    if (flags.format === 'csv') await output.write(toCsv([['id', ...names]]));
    for (const [index, { id }] of entries.entries()) {
      const costs = matrix.row(index).map(finiteOrNull);
      const lengths = distances
        ? names.map((_, column) => finiteOrNull(matrix.distance(index, column)))
        : undefined;
      await output.write(
        flags.format === 'csv'
          ? toCsv([[names[index], ...(lengths ?? costs)]])
          : jsonLine({ index, id, costs, distances: lengths }),
      );
    }
  }
  output.flush();
  for (const line of site.creditLines()) say(line);
}

function finiteOrNull(value: number): number | null {
  return value < Infinity ? value : null;
}

function tableOf(matrix: Matrix, names: string[]): string {
  const listed = names.slice(0, LISTED_PLACES);
  const cellText = (row: number, column: number): string => {
    const cost = matrix.get(row, column);
    const length = matrix.distances ? ` (${formatNumber(matrix.distance(row, column), 0)})` : '';
    return cost < Infinity ? formatNumber(cost, 2) + length : 'no route';
  };
  const rows = listed.map((name, row) => [name, ...listed.map((_, column) => cellText(row, column))]);
  const rest = names.length > LISTED_PLACES ? `… of ${names.length} places; --format csv prints all\n` : '';
  return (
    formatColumns([['from \\ to', ...listed], ...rows]) +
    rest +
    (matrix.distances ? 'distances are in brackets\n' : '')
  );
}
