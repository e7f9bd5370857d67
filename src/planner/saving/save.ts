import { onAbort } from '../../core/signals.js';
import { BASE_KEY } from '../../maps/derivation.js';
import type { LiveMap } from '../../maps/map-kind.js';
import type { Settings } from '../../maps/settings.js';
import { MemoryLedger } from '../indexes/memory-ledger.js';
import { Session } from '../session.js';
import { MapFamily } from '../versions/map-family.js';

/**
 * Serves `planner.save`. It changes nothing in the planner, so a peer in lockstep may call it alone. Indexes that have
 * been through edits fit only the map that has, so then they are built anew on a newly opened copy.
 */
export async function save(session: Session): Promise<Uint8Array<ArrayBuffer>> {
  const { maps, scheduler } = session;
  const model = maps.base.map.toMap() as { open(): LiveMap };
  const kinds = kindsOfTrip(maps);
  const { writeSaved } = await import('./write.js');
  if (maps.base.versionNumber === 0) await finishBuilds(session);
  session.checkOpen();
  if (maps.base.versionNumber === 0) return writeSaved(maps);

  const copy = new Session(scheduler, session.workers, session.deterministic);
  const stopWatching = onAbort(session.closed, () => copy.close());
  try {
    const live = model.open();
    const ledger = new MemoryLedger(live, maps.ledger.plan);
    copy.maps = new MapFamily(
      { session: copy, kind: maps.base.kind, ledger, expectedTrips: undefined },
      live,
    );
    for (const { unit, settings } of kinds)
      copy.maps.storeFor({ ...settings, ...unit }).indexes.request(settings, 'named');
    await finishBuilds(copy);
    return writeSaved(copy.maps);
  } finally {
    stopWatching();
    copy.close();
  }
}

/** Those that the planner keeps indexes for. */
function kindsOfTrip({ base, stores }: MapFamily): { unit: object | undefined; settings: Settings }[] {
  return stores.flatMap(([key, { indexes }]) => {
    const unit = key === BASE_KEY ? undefined : base.map.derivation?.unitOf(key);
    return indexes.wanted.flatMap(({ demand }) => (demand ? { unit, settings: demand.settings } : []));
  });
}

/** The end of one build may make room for another. An edit ends the wait. */
async function finishBuilds(session: Session): Promise<void> {
  for (;;) {
    const { base, stores } = session.maps;
    const builds = stores.flatMap(([, { indexes }]) =>
      indexes.slots.flatMap(({ next }) => next?.running ?? []),
    );
    if (builds.length === 0 || base.versionNumber > 0) return;
    await session.scheduler.await(Promise.all(builds));
  }
}
