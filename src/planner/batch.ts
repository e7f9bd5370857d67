import type { Route } from '../jobs/route.js';
import { recordEnd } from '../jobs/trip.js';
import type { MapTypes } from '../maps/map-kind.js';
import type { Version } from './map-store.js';
import type { Session } from './session.js';
import type { BatchWriter } from './trips.js';

/** Hands all the trips to the workers at once, so that they go on however busy this thread is. */
export function planBatch<Types extends MapTypes>(
  session: Session<Types>,
  version: Version<Types>,
  { records, count, signal }: BatchWriter,
): Promise<Route<Types['path']>[]> {
  return new Promise((resolve, reject) => {
    const { scheduler, tally } = session;
    const routes: Route<Types['path']>[] = new Array(count);
    const submittedAt = performance.now();
    const job = session.open(
      { kind: 'route', lane: 'batch', version, items: count, signal },
      {
        onAnswer(item, values, start, end) {
          const route = version.routes.read(item, values, start, end);
          tally.count(route.expansions, scheduler.receivedAt - submittedAt);
          routes[item] = route;
        },
        onFailure(item, error) {
          routes[item] = version.routes.failure(item, error);
        },
        onDone: () => resolve(routes),
        onCancel: reject,
      },
    );
    const { values } = records;
    for (let start = 0; start < records.length; start = recordEnd(values, start)) {
      job.add(values, start, recordEnd(values, start));
    }
    job.seal();
  });
}
