import { checkChoice, type Fields } from '../../core/checks.js';
import { inputError } from '../../core/errors.js';
import { graph } from '../../maps/graph/model/graph.js';
import type { GraphOptions } from '../../maps/graph/model/types.js';
import { grid } from '../../maps/grid/making/grid.js';
import type { GridOptions } from '../../maps/grid/types.js';
import { plane } from '../../maps/plane/model/plane.js';
import type { PlaneOptions } from '../../maps/plane/model/types.js';
import type { AnyMap, ReadMapOptions } from '../types.js';

const CONSTRUCTORS: Record<AnyMap['kind'], (description: Fields) => AnyMap> = {
  grid: (description) => grid(description as GridOptions),
  graph: (description) => graph(description as GraphOptions),
  plane: (description) => plane(description as PlaneOptions),
};

/** The options that replace a field of the map, and the kinds of map that have the field. */
const OVERRIDES = {
  moves: ['grid'],
  corners: ['grid'],
  stagger: ['grid'],
  profiles: ['grid', 'graph'],
  snapDistance: ['graph'],
  costUnit: ['graph'],
  margin: ['plane'],
};

/** Throws for an option that belongs to another kind of map. */
export function overridesFor(kind: AnyMap['kind'], options: ReadMapOptions): Fields {
  const given = Object.entries(OVERRIDES).filter(
    ([name]) => options[name as keyof typeof OVERRIDES] !== undefined,
  );
  for (const [name, owners] of given)
    if (!owners.includes(kind))
      throw inputError(`${name} applies to a ${owners.join(' or a ')}, and this is a ${kind}`);
  return Object.fromEntries(given.map(([name]) => [name, options[name as keyof typeof OVERRIDES]]));
}

/** The map that a parsed map file describes. */
export function mapFrom(description: object, options: ReadMapOptions = {}): AnyMap {
  const kind = checkChoice(
    (description as Fields).kind,
    'kind',
    Object.keys(CONSTRUCTORS) as AnyMap['kind'][],
  );
  return CONSTRUCTORS[kind]({ ...description, ...overridesFor(kind, options) });
}
