// A plan as `--format csv` writes it, perhaps changed in a spreadsheet since.
import { inputError, show } from '../../core/errors.js';
import type { GivenRound } from '../../planner/tours/types.js';
import type { Source } from '../source.js';
import { openTable } from '../tables/table.js';
import type { TableSpecification } from '../tables/table-header.js';
import type { TableRow } from '../tables/table-row.js';

const TIMES = ['arrival', 'wait', 'departure'];
const PLAN_TABLE: TableSpecification = {
  required: [['vehicle', 'id']],
  optional: ['name', 'round', 'sequence', 'kind', 'violation', 'load', 'carrying', 'from', 'trip', ...TIMES],
};

/** The writer puts an apostrophe before what a spreadsheet would take for a formula. */
function idIn(row: TableRow, column: string): string {
  return row.text(column).replace(/^'(?=[=+\-@])/, '');
}

function groupedBy(rows: readonly TableRow[], ...columns: string[]): TableRow[][] {
  const groups = new Map<string, TableRow[]>();
  for (const row of rows) {
    const key = JSON.stringify(columns.map((column) => row.optionalText(column)));
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)?.push(row);
  }
  return [...groups.values()];
}

/** A load of several dimensions has spaces between them. */
function loadIn(row: TableRow, column: string): number[] | number | undefined {
  const parts = row.optionalText(column)?.split(/\s+/);
  return parts && parts.length > 1 ? parts.map(Number) : row.optionalNumber(column);
}

function roundOf(rows: readonly TableRow[]): GivenRound {
  const kindOf = (row: TableRow): string | undefined => row.optionalText('kind')?.toLowerCase();
  const ofKind = (...kinds: unknown[]): TableRow[] => rows.filter((row) => kinds.includes(kindOf(row)));
  const [[end], undelivered] = [ofKind('stopped', 'stranded', 'end'), ofKind('undelivered')];
  const visits = rows.filter((row) => row !== end && !undelivered.includes(row));
  if (rows[0].hasColumn('sequence'))
    visits.sort((first, second) => first.number('sequence') - second.number('sequence'));
  return {
    vehicle: idIn(rows[0], 'vehicle'),
    stops: visits.map((row) => ({
      id: idIn(row, 'id'),
      kind: kindOf(row),
      from: row.optionalText('from') && idIn(row, 'from'),
      load: loadIn(row, 'load'),
      carrying: loadIn(row, 'carrying'),
      ...Object.fromEntries(TIMES.map((column) => [column, row.optionalNumber(column)])),
    })),
    departure: end?.optionalNumber('departure'),
    finish: end?.optionalNumber('arrival'),
    stopped: end && kindOf(end) === 'stopped',
    stranded: end && kindOf(end) === 'stranded',
    undelivered: undelivered.map((row) => ({
      id: idIn(row, 'id'),
      amount: loadIn(row, 'load'),
      trip: row.number('trip'),
    })),
  } as GivenRound;
}

/** The rounds under each `name`. Rows of unserved orders and of violations are no visits. */
export async function readPlanTable(source: Source): Promise<GivenRound[][]> {
  const blocks: TableRow[][] = [];
  for await (const rows of openTable(source, PLAN_TABLE)) blocks.push(rows);
  return groupedBy(blocks.flat(), 'name').map((rows) => {
    const visits = rows.filter((row) => row.optionalText('vehicle') && !row.optionalText('violation'));
    const rounds = groupedBy(visits, 'vehicle', 'round');
    const loose = visits.find((row) => row.hasColumn('round') && !row.optionalText('round'));
    if (loose)
      throw inputError(`${loose.place}: round is empty, but the vehicle is ${show(loose.text('vehicle'))}`);
    return rounds.map(roundOf);
  });
}
