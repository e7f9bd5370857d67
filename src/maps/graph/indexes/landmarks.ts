import type { Arrays } from '../../../core/arrays.js';
import type { Steps } from '../../../core/steps.js';
import { measureFromLandmarks } from '../../network/landmarks.js';
import type { GraphView } from '../arrays/network.js';
import { LANDMARKS, type Landmarks } from './definitions.js';

/** It takes every edge as two-way. */
export function* buildLandmarks({ arrays, facts }: GraphView, spare: Arrays): Steps<Landmarks> {
  return {
    distances: yield* measureFromLandmarks(
      { ...arrays, costs: arrays.arcCosts },
      facts.nodes,
      LANDMARKS,
      facts.meanCost,
      spare.distances,
    ),
  };
}
