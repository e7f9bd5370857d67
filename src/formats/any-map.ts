import { checkChoice, type Fields } from '../core/checks.js';
import { type GraphOptions, graph } from '../maps/graph/graph.js';
import type { GraphMap } from '../maps/graph/graph-map.js';
import { type GridOptions, grid } from '../maps/grid/grid.js';
import type { GridMap } from '../maps/grid/grid-map.js';

export type AnyMap = GridMap | GraphMap;

const CONSTRUCTORS: Record<AnyMap['kind'], (description: Fields) => AnyMap> = {
  grid: (description) => grid(description as GridOptions),
  graph: (description) => graph(description as GraphOptions),
};

/** The map that a parsed map file describes. */
export function mapFrom(description: Fields): AnyMap {
  return CONSTRUCTORS[checkChoice(description.kind, 'kind', Object.keys(CONSTRUCTORS) as AnyMap['kind'][])](
    description,
  );
}
