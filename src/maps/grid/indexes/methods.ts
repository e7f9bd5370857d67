import { isBlind } from '../../query.js';
import type { Settings } from '../../settings.js';
import { type GridFacts, isMostlyPlain, suitsJumps } from '../arrays/grid-data.js';
import {
  BORDER_LANDMARK_INDEX,
  HIERARCHY_INDEX,
  JUMP_INDEX,
  LANDMARK_INDEX,
  PORTAL_INDEX,
} from './definitions.js';

export type Method = 'portals' | 'hierarchy' | 'jumps' | 'turning' | 'best-first';

/** A query of the hierarchy takes up to about this many expansions, times the square root of the open cells. */
const HIERARCHY_EXPANSIONS = 4;

/**
 * The methods that could answer a trip, the fastest first. A router takes the first whose index is there, and which
 * suits the trip's length. The last needs no index.
 */
export function methodsFor(settings: Readonly<Settings>, facts: GridFacts): Method[] {
  const { algorithm, heuristic, approximate, maxExpansions, trace } = settings;
  if (settings.turnCost > 0) return ['turning'];
  if (algorithm !== 'auto') return algorithm === 'jps' ? ['jumps'] : ['best-first'];
  const methods: Method[] = [];
  if (!isMostlyPlain(facts)) {
    if (approximate) methods.push('portals');
    if (!heuristic && !trace && maxExpansions >= HIERARCHY_EXPANSIONS * Math.sqrt(facts.openCells))
      methods.push('hierarchy');
  }
  if (suitsJumps(facts)) methods.push('jumps');
  methods.push('best-first');
  return methods;
}

/** The indexes of a trip's methods, the most useful first. Portals leave only short trips to the others. */
export function indexesFor(settings: Readonly<Settings>, facts: GridFacts): string[] {
  const methods = methodsFor(settings, facts);
  const landmarks = settings.heuristic || isBlind(settings) ? [] : [LANDMARK_INDEX.name];
  if (methods[0] === 'portals')
    return [PORTAL_INDEX.name, ...landmarks.flatMap((name) => [BORDER_LANDMARK_INDEX.name, name])];
  const jumps = methods.includes('jumps') && suitsJumps(facts) ? [JUMP_INDEX.name] : [];
  return methods[0] === 'hierarchy'
    ? [HIERARCHY_INDEX.name, ...landmarks, ...jumps]
    : [...jumps, ...landmarks];
}
