import type { RouteLine } from '../formats/route-line.js';
import { toCsv } from '../formats/table.js';
import { countOf, formatColumns, formatNumber, idText, jsonLine } from './terminal.js';

/** The text of one output format, piece by piece. */
export interface Printer<Line> {
  line(line: Line): string;
  end(): string;
}

const LISTED_ROUTES = 20;
const LISTED_POINTS = 6;

function textPrinter(): Printer<RouteLine> {
  const rows = [['trip', 'status', 'cost', 'path']];
  let unlisted = 0;
  return {
    line({ index, id, status, cost, exact, points = [], error }) {
      if (rows.length > LISTED_ROUTES) unlisted++;
      else {
        const names = points.map((point) => point.map((value) => Number(value.toFixed(6))).join(','));
        if (names.length > LISTED_POINTS)
          names.splice(LISTED_POINTS - 2, names.length - LISTED_POINTS + 1, '…');
        const price = cost === undefined ? '' : `${formatNumber(cost, 3)}${exact ? '' : ' (not exact)'}`;
        rows.push([idText(id ?? index), status, price, error ?? names.join(' → ')]);
      }
      return '';
    },
    end: () =>
      formatColumns(rows) +
      (unlisted ? `… and ${countOf(unlisted, 'more route')}; --format ndjson prints all\n` : ''),
  };
}

function csvPrinter(): Printer<RouteLine> {
  let header = [['index', 'id', 'status', 'cost', 'exact', 'points']];
  const print = (...rows: unknown[][]): string => {
    const text = toCsv([...header, ...rows]);
    header = [];
    return text;
  };
  return {
    line: ({ index, id, status, cost, exact, points }) =>
      print([index, idText(id), status, cost, exact, points && JSON.stringify(points)]),
    end: print,
  };
}

export const ROUTE_PRINTERS: Record<string, () => Printer<RouteLine>> = {
  text: textPrinter,
  ndjson: () => ({ line: jsonLine, end: () => '' }),
  csv: csvPrinter,
};
