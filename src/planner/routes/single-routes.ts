import { checking } from '../../core/errors.js';
import { NumberList } from '../../core/structures/number-list.js';
import { TripWriter } from '../../jobs/trip.js';
import type { RouteOn } from '../../jobs/types.js';
import type { MapTypes } from '../../maps/types.js';
import type { Session } from '../session.js';
import { presentVersionFor, TripBatcher, type TripTicket } from './submit.js';

interface Call<Types extends MapTypes> extends TripTicket {
  resolve(route: RouteOn<Types>): void;
  reject(reason: unknown): void;
}

/** Serves `planner.route`. A loop of such calls shares one job. */
export class SingleRoutes<Types extends MapTypes> {
  private readonly session: Session<Types>;
  private readonly batcher: TripBatcher<Types, Call<Types>>;
  private readonly record: NumberList = new NumberList();
  private writer: TripWriter | undefined;
  private calls = 0;

  constructor(session: Session<Types>) {
    this.session = session;
    this.batcher = new TripBatcher(session, 'calls', {
      onRoute: (call, route) => call.resolve(route),
      onCancel: (call, reason) => call.reject(reason),
    });
  }

  plan(trip: unknown): Promise<RouteOn<Types>> {
    const { record } = this;
    const { store, maps } = this.session;
    record.length = 0;
    this.writer ??= new TripWriter(store.map, {});
    const { writer } = this;
    const table = checking('invalid-trip', 'trip', () => writer.write(trip, record));
    return new Promise((resolve, reject) => {
      const call = {
        index: 0,
        submittedAt: performance.now(),
        table,
        job: undefined,
        item: 0,
        resolve,
        reject,
      };
      this.batcher.add(presentVersionFor(maps, record.values, 0), call, record.values, 0, this.calls++);
    });
  }
}
