import type { IndexDefinition } from '../index-definition.js';
import type { VisibilityGraph } from './search/visibility.js';

/** Measured on scenes of scattered rectangles, for each number in `solids`. */
const BYTES_PER_NUMBER = 400;

export const VISIBILITY_INDEX: IndexDefinition<VisibilityGraph, { solids: Float64Array }> = {
  name: 'visibility',
  cost: ({ solids }) => ({ bytes: BYTES_PER_NUMBER * solids.length, paybackTrips: 500 }),
  spoiledBy: () => true,
  repair: {
    rewrites: [
      'points',
      'userPoints',
      'origins',
      'twins',
      'openings',
      'regions',
      'wallEdges',
      'wallNeighbours',
      'wallDirections',
      'crossings',
      'hints',
      'members',
      'starts',
      'ends',
      'tail',
      'heads',
      'lengths',
      'onward',
      'landmarks',
    ],
    mostChanges: 512,
  },
};
