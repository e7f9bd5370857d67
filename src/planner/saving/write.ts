import type { MapFamily } from '../versions/map-family.js';
import { fingerprintOf } from './checksums.js';
import { encodeSaved } from './container.js';
import { INDEX_STAMP } from './index-stamp.js';

/** The file for maps that have had no edit, with the indexes that are finished. */
export function writeSaved({ base, stores }: MapFamily): Uint8Array<ArrayBuffer> {
  const { fields, columns } = base.map.pack?.() ?? { fields: base.map.toMap(), columns: {} };
  const prepared = stores.flatMap(([, store]) => {
    const indexes = store.indexes.slots.flatMap(({ plan, current }) =>
      current ? [[plan.name, current.arrays]] : [],
    );
    if (indexes.length === 0) return [];
    return { fingerprint: fingerprintOf(store.map, store !== base), indexes: Object.fromEntries(indexes) };
  });
  const layout = base.map.savedLayout?.() ?? {};
  return encodeSaved({ fields: JSON.stringify(fields), columns, stamp: INDEX_STAMP, layout, prepared });
}
