import { checking } from '../../core/errors.js';
import type { MapTypes } from '../../maps/types.js';
import { BatchWriter } from '../routes/trips.js';
import type { Session } from '../session.js';
import { checkLimits } from '../solver-options.js';
import type { MovesResult } from './types.js';

/** Keeps the present version of the profile's map while the solver loads and runs. */
export async function requestMoves<Types extends MapTypes>(
  session: Session<Types>,
  agents: unknown,
  options: unknown,
): Promise<MovesResult<Types['spot']>> {
  const { maps } = session;
  const { profile, ...limits } = checking('invalid-option', 'moves', () =>
    checkLimits(options, ['profile']),
  ).fields;
  const { settings } = new BatchWriter(maps.base.map, { profile });
  const { version, release } = maps.storeFor(settings).hold();
  return import('./solve.js')
    .then(({ solveMoves }) => solveMoves(session, version, agents, limits))
    .finally(release);
}
