import { checkChoice } from '../../core/checks.js';
import { inputError } from '../../core/errors.js';
import type { GraphMap } from '../../maps/graph/model/graph-map.js';
import { STREET_PROFILES } from '../../maps/graph/streets/extract.js';
import type { StreetCounts } from '../../maps/graph/streets/street-columns.js';
import { streetMap } from '../../maps/graph/streets/street-map.js';
import { osmEncodingOf, refuseForeign } from '../foreign-files.js';
import type { MapFile } from '../maps/map-file.js';
import { ExtractReader } from './extract.js';
import { tooLargeExtract } from './node-table.js';

const CREDIT = '© OpenStreetMap contributors';
/** A larger file would pass the limit on nodes too, but only after a long read. */
const MOST_MEBIBYTES = { pbf: 500, xml: 10_000 };
const LISTED_CLOSURES = 5;

/** An OpenStreetMap extract, in one pass. */
export async function readOsm(file: MapFile): Promise<GraphMap> {
  const { snapDistance, drivingSide, costUnit = 'seconds', onNote } = file.options;
  const profile = checkChoice(file.options.profile ?? 'car', 'profile', STREET_PROFILES);
  if (drivingSide !== undefined) checkChoice(drivingSide, 'drivingSide', ['right', 'left']);
  if (costUnit !== 'seconds') throw inputError('costUnit: these costs are worked out in seconds');
  const encoding = await encodingOf(file);
  if (((await file.source.size?.()) ?? 0) > MOST_MEBIBYTES[encoding] * 2 ** 20)
    throw tooLargeExtract(
      `${MOST_MEBIBYTES[encoding].toLocaleString('en')} MiB as ${encoding.toUpperCase()}`,
    );
  const extract = new ExtractReader(profile);
  if (encoding === 'pbf') await (await import('./pbf.js')).readPbf(file.chunks(), extract);
  else await (await import('./xml.js')).readXml(file.pieces(), extract);

  const { nodes, kinds, ways, restrictions } = extract;
  const barriers = extract.takeBarriers();
  nodes.sort();
  const positionOf = (id: number): [number, number] | undefined => {
    const index = nodes.indexOf(id);
    return index < 0 ? undefined : nodes.positionAt(index);
  };
  const { map, counts } = streetMap({ profile, kinds, ways, barriers, restrictions }, positionOf, {
    snapDistance,
    drivingSide,
    credit: CREDIT,
  });
  if (counts.segments === 0)
    throw inputError(`it has no streets for the profile ${profile}: ${whyEmpty(extract, counts)}`);
  for (const note of notesOn(extract, counts, profile)) onNote?.(note);
  return map;
}

async function encodingOf(file: MapFile): Promise<'pbf' | 'xml'> {
  const start = await file.start();
  if (start.length === 0) throw inputError('the file is empty');
  const encoding = osmEncodingOf(start);
  if (encoding) return encoding;
  refuseForeign(start, '');
  if (file.ending === '.pbf') throw inputError('this is not an OpenStreetMap PBF file: it lacks the header');
  return 'xml';
}

function whyEmpty({ closures }: ExtractReader, { ways, incomplete }: StreetCounts): string {
  if (incomplete > 0) return 'the nodes of its ways are missing; export the ways together with their nodes';
  if (closures.size > 0) return `its ways are closed by ${closures.list(LISTED_CLOSURES)}`;
  return ways > 0 ? 'none of its ways can be passed' : 'it holds no way with a highway tag';
}

function* notesOn(extract: ExtractReader, counts: StreetCounts, profile: string): Generator<string> {
  const { closures, unread } = extract;
  const unused = counts.unusedRestrictions;
  yield `costs are seconds by ${profile}; ways: ${counts.ways}, barriers: ${counts.barriers}, turn restrictions: ${counts.restrictions}`;
  if (closures.size > 0) yield `ways left out: ${closures.list(LISTED_CLOSURES)}`;
  if (counts.incomplete > 0)
    yield `ways that are cut where the extract lacks their nodes: ${counts.incomplete}`;
  if (unused > 0)
    yield `turn restrictions left out, since their members are missing or do not meet: ${unused}`;
  if (unread.size > 0) yield `not read: ${unread.list()}`;
}
