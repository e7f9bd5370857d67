import type { Arrays } from '../../core/arrays.js';
import type { Fields } from '../../core/checks.js';
import { checkChoice, checkFinite } from '../../core/checks.js';
import { COST_UNIT_NAMES } from '../../maps/cost-units.js';
import type { Layout } from '../../maps/graph/arrays/lay-out.js';
import { openGraph } from '../../maps/graph/live/live-graph.js';
import { checkGraphProfiles } from '../../maps/graph/model/graph-builder.js';
import { GraphMap } from '../../maps/graph/model/graph-map.js';
import { type PackedGraphFields, unpackColumns } from '../../maps/graph/model/packed-graph.js';
import { unpackGrid } from '../../maps/grid/model/grid-file.js';
import type { IndexFinder } from '../../maps/map-kind.js';
import { fingerprintOf } from '../../planner/saving/checksums.js';
import { decodeSaved } from '../../planner/saving/container.js';
import { INDEX_STAMP } from '../../planner/saving/index-stamp.js';
import { joinBytes } from '../bytes.js';
import type { AnyMap, ReadMapOptions } from '../types.js';
import { mapFrom, overridesFor } from './any-map.js';
import type { MapFile } from './map-file.js';

/** The map, which carries its indexes to its planners if this release can use them. */
export async function readSavedMap(file: MapFile): Promise<AnyMap> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of file.chunks()) chunks.push(chunk);
  const { crc32 } = file.source;
  const saved = decodeSaved(chunks.length === 1 ? chunks[0] : joinBytes(chunks.splice(0)), crc32);
  const { columns, layout, prepared } = saved;
  const isUsable = saved.stamp === INDEX_STAMP;
  const fields: Fields = JSON.parse(saved.fields);
  const map =
    fields.kind === 'graph'
      ? graphFrom(
          fields as unknown as PackedGraphFields,
          columns,
          isUsable ? layout : undefined,
          file.options,
        )
      : mapFrom(fields.kind === 'grid' ? unpackGrid(fields, columns) : fields, file.options);
  if (!isUsable) {
    file.options.onNote?.(
      `${file.source.name}: another version of wayfleet saved its indexes, so they are built again; convert it again to open it faster`,
    );
    return map;
  }
  const findIndexes: IndexFinder = (live, isDerived) => {
    const own = fingerprintOf(live, isDerived, crc32);
    return prepared.find(({ fingerprint }) => fingerprint === own)?.indexes ?? {};
  };
  return Object.defineProperty(map, 'findIndexes', { value: findIndexes });
}

/** No option changes a graph's layout. Its profiles are replaced later, as for the other readers of large graphs. */
function graphFrom(
  fields: PackedGraphFields,
  columns: Arrays,
  layout: Arrays | undefined,
  options: ReadMapOptions,
): GraphMap {
  const { snapDistance = fields.rules.snapDistance, costUnit = fields.rules.costUnit } = overridesFor(
    'graph',
    options,
  );
  const rules = {
    ...fields.rules,
    snapDistance: snapDistance === undefined ? undefined : checkFinite(snapDistance, 'snapDistance', 0),
    costUnit: costUnit === undefined ? undefined : checkChoice(costUnit, 'costUnit', COST_UNIT_NAMES),
    profiles: checkGraphProfiles(fields.rules.profiles),
  };
  const { numbers, indexes, ...fixed } = layout ?? {};
  const laidOut = layout && ({ fixed, numbers, indexes } as unknown as Layout);
  return new GraphMap(unpackColumns(fields, columns), rules, (map, memoryLimit) =>
    openGraph(map, memoryLimit, laidOut),
  );
}
