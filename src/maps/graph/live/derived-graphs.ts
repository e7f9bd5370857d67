import type { Arrays } from '../../../core/arrays.js';
import { factorOf } from '../../profiles.js';
import { layOutNetwork, type Numbering, withSmallComponents } from '../arrays/lay-out.js';
import type { FixedArrays } from '../arrays/network.js';
import { penaltyOf } from '../arrays/penalties.js';
import type { GraphMap } from '../model/graph-map.js';
import type { GraphColumns } from '../model/graph-parts.js';
import { streetGraph } from '../streets/street-columns.js';
import type { EdgeEdit } from './graph-edits.js';
import type { Variant } from './variants.js';

/** What a derived graph's costs are worked out from. `floors` are those of `Segments`. */
type Source = { edgeCosts: Float64Array; edgeTags?: Int32Array; floors: Float64Array };

export interface DerivedGraph {
  /** Its costs are `Infinity` where an edge is blocked or forbidden. */
  readonly columns: GraphColumns;
  readonly fixed: FixedArrays;
  costOf(source: Arrays, edge: number): number;
  /** Its edges that an edit of the planner's graph may change. */
  edgesOf(edit: EdgeEdit): readonly number[];
}

/** A graph with the same nodes and numbers as `map`, whose layout is `base`. */
export function deriveGraph(
  map: GraphMap,
  base: FixedArrays,
  numbering: Numbering,
  { profile, street, uTurns }: Variant,
  source: Arrays,
): DerivedGraph {
  const { extract, tagNames } = map.columns;
  const factors = Float64Array.from([null, ...tagNames], (tag) => (profile ? factorOf(profile, tag) : 1));
  const own = street && extract ? streetGraph(extract, map.columns, street.profile, street.size) : undefined;
  const columns = { ...(own?.columns ?? map.columns), extract };
  const factorOfEdge = ({ edgeTags }: Source, edge: number): number => {
    const tagged = own && profile ? map.columns.edgeIds.indexOf(columns.edgeIds.list[edge]) : own ? -1 : edge;
    return factors[edgeTags?.[tagged] ?? 0];
  };
  function costOf(arrays: Arrays, edge: number): number {
    const { edgeCosts, floors } = arrays as Source;
    const factor = factorOfEdge(arrays as Source, edge);
    // A free edge can be forbidden too.
    if (factor === Infinity) return factor;
    if (!own) return factor * (edgeCosts[edge] - penaltyOf(base, edge));
    const direction = own.directions[edge];
    return (
      factor *
      Math.max(columns.costs[edge], floors[direction], columns.oneWay[edge] ? 0 : floors[direction + 1])
    );
  }
  const edgeOfDirection = new Int32Array(own ? (source as Source).floors.length : 0).fill(-1);
  for (const [edge, direction] of own?.directions.entries() ?? [])
    edgeOfDirection.fill(edge, direction, direction + (columns.oneWay[edge] ? 1 : 2));
  const costs = columns.costs.map((_, edge) => costOf(source, edge));
  const laidOut =
    own || uTurns !== 'anywhere'
      ? layOutNetwork({ ...map, columns, isStreets: map.isStreets }, Infinity, numbering, uTurns).fixed
      : base;
  const isAllowed = (edge: number): boolean => factorOfEdge(source as Source, edge) < Infinity;
  return {
    columns: { ...columns, costs, blocked: new Uint8Array(costs.length), tags: new Int32Array(0) },
    fixed: map.isStreets && factors.includes(Infinity) ? withSmallComponents(laidOut, isAllowed) : laidOut,
    costOf,
    edgesOf: ({ edges, directions }) =>
      own ? directions.map((direction) => edgeOfDirection[direction]).filter((edge) => edge >= 0) : edges,
  };
}
