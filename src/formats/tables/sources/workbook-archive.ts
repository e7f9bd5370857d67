import { strFromU8, type Unzipped, unzipSync } from 'fflate';
import { inputError } from '../../../core/errors.js';
import { MOST_FILE_BYTES, tooLarge } from '../../source.js';
import { parseXml, type XmlElement } from '../../xml.js';

const MOST_NESTING = 32;
/** What an empty member may take when packed. */
const MOST_EMPTY_BYTES = 32;
const TAIL_BYTES = 1024;

/** The workbook library would unpack gigabytes, and take the first rows of a sheet that is cut short for all. */
export function unpackWorkbook(bytes: Uint8Array): Unzipped {
  const sizes = new Map<string, number>();
  let total = 0;
  const members = unzipSync(bytes, {
    filter: ({ name, size, originalSize }) => {
      if (originalSize === 0 && size > MOST_EMPTY_BYTES) throw inputError(`${name} does not give its size`);
      sizes.set(name, originalSize);
      total += originalSize;
      if (total > MOST_FILE_BYTES) throw tooLarge();
      return true;
    },
  });
  for (const [name, size] of sizes) {
    const lacksEnd =
      /^xl\/worksheets\/[^/]+\.xml$/.test(name) &&
      !/<\/(\w+:)?worksheet\s*>/.test(strFromU8(members[name].subarray(-TAIL_BYTES)));
    if (members[name].length !== size || lacksEnd) throw inputError(`${name} is cut short`);
  }
  return members;
}

export interface Outline {
  /** Whether days count from 1904, as on old Macs, and not from 1900. */
  readonly is1904: boolean;
  /** The tabs that hold a chart, a dialog or macros. The library takes them for missing worksheets. */
  readonly sheetsWithoutCells: readonly string[];
}

/** The attributes of the elements one and two levels under the root of a member. */
function entriesOf(members: Unzipped, name: string): XmlElement['attributes'][] {
  if (!Object.hasOwn(members, name)) throw inputError(`it has no ${name}`);
  const { children } = parseXml(strFromU8(members[name]), MOST_NESTING);
  return children.flatMap((child) => [child, ...child.children]).map(({ attributes }) => attributes);
}

export function outlineOf(members: Unzipped): Outline {
  const main = entriesOf(members, '_rels/.rels').find(({ Type }) => /officeDocument$/.test(Type));
  const path = main?.Target?.replace(/^\//, '') ?? 'xl/workbook.xml';
  if (path.endsWith('.bin')) throw inputError('it is a binary .xlsb workbook; save it as .xlsx or CSV');
  const entries = entriesOf(members, path);
  const ids = entriesOf(members, path.replace(/[^/]*$/, '_rels/$&.rels'))
    .filter(({ Type }) => /(chart|dialog|macro)sheet$/i.test(Type))
    .map(({ Id }) => Id);
  return {
    is1904: entries.some(({ date1904 }) => date1904 === '1' || date1904 === 'true'),
    sheetsWithoutCells: entries
      .filter((entry) => Object.keys(entry).some((key) => key.endsWith(':id') && ids.includes(entry[key])))
      .map(({ name }) => name),
  };
}
