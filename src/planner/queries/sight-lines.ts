import { requireCapability } from '../../maps/capabilities.js';
import type { SightLines } from '../../maps/types.js';
import type { Session } from '../session.js';

export async function requestSightLines(session: Session): Promise<SightLines> {
  const { store } = session;
  requireCapability(store, 'sightLines', 'sightLines');
  return (await session.runOne({
    kind: 'sightLines',
    lane: 'batch',
    version: store.current(),
  })) as SightLines;
}
