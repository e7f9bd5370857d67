import type { Id } from '../../../core/ids.js';
import { checkStretch } from '../live/graph-edits.js';
import { openGraph } from '../live/live-graph.js';
import { checkGraphProfiles } from '../model/graph-builder.js';
import { GraphMap } from '../model/graph-map.js';
import type { GraphRules } from '../model/graph-parts.js';
import { type Extract, STREET_PROFILES, USUAL_TRUCK } from './extract.js';
import { Segments } from './segments.js';
import { type StreetCounts, streetGraph, streetNodes } from './street-columns.js';

/** The map of an extract. Its edges, and the counts, are those of the extract's own profile. */
export function streetMap(
  extract: Extract,
  positionOf: (node: number) => readonly [longitude: number, latitude: number] | undefined,
  rules: Pick<GraphRules, 'snapDistance' | 'credit' | 'drivingSide'>,
): { map: GraphMap; counts: StreetCounts } {
  const { profile } = extract;
  const { columns, counts } = streetGraph(
    extract,
    streetNodes(extract, positionOf),
    profile,
    profile === 'truck' ? USUAL_TRUCK : {},
  );
  const profiles = checkGraphProfiles(Object.fromEntries(STREET_PROFILES.map((name) => [name, {}])));
  const allRules = { ...rules, directed: false, geographic: true, costUnit: 'seconds', profiles } as const;
  return { map: new GraphMap({ ...columns, extract }, allRules, openGraph), counts };
}

/** The same map with some edges, ways or named streets closed. `field` is what a message calls them. */
export function withClosures({ columns, rules }: GraphMap, ids: readonly Id[], field: string): GraphMap {
  const segments = columns.extract && new Segments(columns.extract);
  const blocked = columns.blocked.slice();
  for (const id of ids) {
    const { edges, directions } = checkStretch(id, field, columns, segments);
    for (const edge of edges) blocked[edge] = 1;
    for (const direction of directions) segments?.edit(direction, true, undefined);
  }
  return new GraphMap({ ...columns, blocked, extract: segments?.toExtract() }, rules, openGraph);
}
