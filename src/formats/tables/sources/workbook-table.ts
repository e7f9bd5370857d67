import { inputError, show } from '../../../core/errors.js';
import { textOf } from '../cell.js';
import { TableBody } from '../table-body.js';
import { type Header, HeaderSearch, MOST_TITLE_LINES, type TableSpecification } from '../table-header.js';
import type { TableRow } from '../table-row.js';
import { parseSheets, type Sheet } from './workbook.js';

/** `start` is the index of the first row under the header. */
type SheetTable = Sheet & { readonly header: Header; readonly start: number };

/** From the one sheet that has the header. */
export async function readWorkbookTable(
  bytes: Uint8Array,
  specification: TableSpecification,
): Promise<TableRow[]> {
  const search = new HeaderSearch(specification);
  const headed = (await parseSheets(bytes)).flatMap((sheet) => {
    // Columns to the right of the last header count too.
    const length = sheet.rows.reduce((most, cells) => Math.max(most, cells.findLastIndex(textOf) + 1), 0);
    let above: string[] = [];
    for (const [index, cells] of sheet.rows.slice(0, MOST_TITLE_LINES).entries()) {
      const texts = Array.from({ length }, (_, column) => textOf(cells[column]));
      const header = search.headerOf(texts, `row ${index + 1}`, above);
      above = texts;
      if (header) return { ...sheet, header, start: index + 1 };
    }
    return [];
  });
  if (headed.length === 0) throw search.failure();
  const tables = headed.filter(({ rows, start }) => rows.slice(start).some((cells) => cells.some(textOf)));
  if (tables.length > 1)
    throw inputError(
      `the sheets ${tables.map(({ name }) => show(name)).join(' and ')} each hold such a table; keep one`,
    );
  const [table = headed[0]] = tables;
  refuseHiddenRows(table);
  refuseSharedAmounts(table, specification.summed ?? []);
  const { rows, header, start } = table;
  const body = new TableBody(header, specification);
  for (let index = start; index < rows.length; index++) body.add(rows[index], index + 1);
  return body.take();
}

/** A filter hides rows that are cancelled as often as rows that are merely out of sight. */
function refuseHiddenRows({ rows, hiddenRows, start }: SheetTable): void {
  const hidden = hiddenRows.filter((index) => index >= start && rows[index]?.some(textOf));
  if (hidden.length === 0) return;
  const others = hidden.length > 1 ? `, with ${hidden.length - 1} more` : '';
  throw inputError(
    `row ${hidden[0] + 1} is hidden or filtered out${others}; show the rows that count, and delete the others`,
  );
}

function refuseSharedAmounts({ rows, merges, header, start }: SheetTable, summed: readonly string[]): void {
  for (const { index, field = '', header: title } of header.columns.values()) {
    if (!summed.includes(field)) continue;
    for (const { startRow, startCol, endRow, endCol } of merges) {
      if (startRow < start || startRow === endRow || index < startCol || index > endCol) continue;
      const amount = textOf(rows[startRow]?.[index]);
      if (/[1-9]/.test(amount))
        throw inputError(
          `rows ${startRow + 1} to ${endRow + 1} share one merged cell under ${show(title)}, so ${show(amount)} could be for each or for all; unmerge it and give each row its own ${field}`,
        );
    }
  }
}
