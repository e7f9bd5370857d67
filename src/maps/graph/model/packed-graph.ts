// A graph in a saved file. The file's checksum stands in for checking each node and edge again.
import type { Arrays } from '../../../core/arrays.js';
import { type Id, Ids } from '../../../core/ids.js';
import type { PackedMap } from '../../map-file.js';
import type { Extract } from '../streets/extract.js';
import type { GraphMap } from './graph-map.js';
import type { GraphColumns, GraphRules } from './graph-parts.js';

const NUMBER_COLUMNS = [
  'positions',
  'nodeAccess',
  'ends',
  'costs',
  'lengths',
  'oneWay',
  'blocked',
  'noStopping',
  'access',
  'mainRoads',
  'tags',
] as const;

/** Ids that count up by one need no list. */
type PackedIds = Id[] | { first: number; count: number };

export interface PackedGraphFields {
  readonly kind: 'graph';
  readonly rules: Omit<GraphRules, 'profiles'> & { readonly profiles?: unknown };
  readonly nodeIds: PackedIds;
  readonly edgeIds: PackedIds;
  readonly data: [node: number, data: unknown][];
  /** Each once. The column `names` has each edge's index in this, or -1. */
  readonly names: string[];
  readonly tagNames: readonly string[];
  readonly bannedTurns: GraphColumns['bannedTurns'];
  readonly extract: Extract | undefined;
}

function packIds({ list }: Ids): PackedIds {
  const first = list[0] as number;
  const countsUp = Number.isSafeInteger(first) && list.every((id, index) => id === first + index);
  return countsUp ? { first, count: list.length } : list;
}

function unpackIds(ids: PackedIds): Ids {
  return Array.isArray(ids) ? Ids.ofDistinct(ids) : Ids.counting(ids.first, ids.count);
}

export function packGraph({ columns, rules }: GraphMap): PackedMap {
  const numbers = new Map<string, number>();
  const names = Int32Array.from(columns.names, (name) => {
    if (name === undefined) return -1;
    if (!numbers.has(name)) numbers.set(name, numbers.size);
    return numbers.get(name) as number;
  });
  const fields: PackedGraphFields = {
    kind: 'graph',
    rules: { ...rules, profiles: rules.profiles?.toJSON() },
    nodeIds: packIds(columns.nodeIds),
    edgeIds: packIds(columns.edgeIds),
    data: [...columns.data],
    names: [...numbers.keys()],
    tagNames: columns.tagNames,
    bannedTurns: columns.bannedTurns,
    extract: columns.extract,
  };
  return {
    fields,
    columns: { ...Object.fromEntries(NUMBER_COLUMNS.map((name) => [name, columns[name]])), names },
  };
}

export function unpackColumns(fields: PackedGraphFields, columns: Arrays): GraphColumns {
  const { tagNames, bannedTurns, extract } = fields;
  const names = new Array<string | undefined>(columns.names.length);
  for (let edge = 0; edge < names.length; edge++)
    names[edge] = columns.names[edge] < 0 ? undefined : fields.names[columns.names[edge]];
  return {
    ...(columns as unknown as Pick<GraphColumns, (typeof NUMBER_COLUMNS)[number]>),
    nodeIds: unpackIds(fields.nodeIds),
    edgeIds: unpackIds(fields.edgeIds),
    data: new Map(fields.data),
    names,
    tagNames,
    bannedTurns,
    extract,
  };
}
