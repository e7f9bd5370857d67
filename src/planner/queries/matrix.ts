import { checkBoolean, checkList, isObject } from '../../core/checks.js';
import { checking, expected, inputError } from '../../core/errors.js';
import { unlessAborted } from '../../core/signals.js';
import { NumberList } from '../../core/structures/number-list.js';
import type { MatrixParameters } from '../../jobs/matrix.js';
import { writePlaces } from '../../jobs/trip.js';
import { withoutDerived } from '../../maps/derivation.js';
import { isPlainSearch, PLACE_NUMBERS } from '../../maps/query.js';
import type { Settings } from '../../maps/settings.js';
import { BatchWriter } from '../routes/trips.js';
import type { Session } from '../session.js';
import type { Version } from '../versions/map-store.js';
import { Matrix } from './cost-matrix.js';

const MOST_ENTRIES = 100_000_000;
/** A row is at worst one flood of the map, which takes as long as about this many trips. */
const TRIPS_PER_FLOOD = 20;

interface MatrixRequest {
  /** The places, written as numbers. */
  readonly sources: Float64Array;
  readonly targets: Float64Array;
  readonly settings: Readonly<Settings>;
  readonly signal: AbortSignal | undefined;
  readonly wantsDistances: boolean;
}

export function requestMatrix(
  session: Session,
  sources: unknown,
  targets: unknown,
  options: unknown,
): Promise<Matrix> {
  const { store } = session;
  if (!isObject(options)) throw expected('options', 'an object', options);
  const { distances = false, ...others } = options;
  const { settings, signal } = new BatchWriter(store.map, others);
  const wantsDistances = checking('invalid-option', 'options', () => {
    const isWanted = checkBoolean(distances, 'distances');
    if (isWanted && !store.map.hasLengths)
      throw inputError('distances needs a graph whose edges have a length');
    return isWanted;
  });
  const [from, to] = checking('invalid-trip', 'matrix', () => {
    const write = (places: unknown, field: string): Float64Array =>
      writePlaces(store.map, checkList(places, field, 'a list of places'), field, new NumberList()).copy();
    return targets === undefined
      ? [write(sources, 'places')]
      : [write(sources, 'sources'), write(targets, 'targets')];
  });
  const chosen = session.maps.storeFor(settings);
  chosen.indexes.request(withoutDerived(settings));
  return planMatrix(session, chosen.current(), {
    sources: from,
    targets: to ?? from,
    settings: withoutDerived(settings),
    signal,
    wantsDistances,
  });
}

export function planMatrix(session: Session, version: Version, request: MatrixRequest): Promise<Matrix> {
  const { sources, targets, settings, signal } = request;
  const rows = sources.length / PLACE_NUMBERS;
  const columns = targets.length / PLACE_NUMBERS;
  if (rows * columns > MOST_ENTRIES) {
    throw inputError(
      `a table of ${rows} × ${columns} costs is too large: the most is ${MOST_ENTRIES.toLocaleString('en')}`,
    );
  }
  const trips = rows * Math.min(columns, TRIPS_PER_FLOOD);
  if (!session.deterministic) version.store.indexes.request(settings, 'trip', trips);
  const fill = (): Promise<Matrix> => fillMatrix(session, version, request);
  // A table that would repay a hierarchy on its own is done sooner by waiting for it.
  const coming = version.offers.find(
    ({ edition: { running, plan }, changes }) =>
      running && !changes && plan.answersAlone && plan.paybackTrips <= trips,
  )?.edition.running;
  if (!coming) return fill();
  const { release } = version.store.hold(version);
  return session.scheduler.await(unlessAborted(coming, signal).then(fill)).finally(release);
}

function fillMatrix(session: Session, version: Version, request: MatrixRequest): Promise<Matrix> {
  const { sources, targets, settings, signal, wantsDistances } = request;
  const rows = sources.length / PLACE_NUMBERS;
  const columns = targets.length / PLACE_NUMBERS;
  const matrix = new Matrix(rows, columns, version.number, wantsDistances);
  const parameters: MatrixParameters = {
    settings,
    rows,
    wantsDistances,
    // Sums differ in their last bits by method, so a deterministic planner's must not depend on its workers.
    tableBytes: session.deterministic
      ? Infinity
      : Math.max(session.maps.ledger.freeBytes, 0) / session.workers,
    places: new Float64Array(PLACE_NUMBERS + targets.length),
  };
  parameters.places.set(targets, PLACE_NUMBERS);
  const isMirrored =
    sources === targets &&
    version.isReversible &&
    !wantsDistances &&
    isPlainSearch(settings) &&
    !settings.smooth &&
    !settings.approximate;
  function fillRow(row: number, values: Float64Array): void {
    const costs = values.subarray(0, columns);
    matrix.distances?.set(values.subarray(columns), row * columns);
    const first = columns - costs.length;
    matrix.costs.set(costs, row * columns + first);
    if (isMirrored)
      for (let column = first; column < columns; column++)
        matrix.costs[column * columns + row] = costs[column - first];
  }
  return new Promise((resolve, reject) => {
    const job = session.open(
      { kind: 'matrix', lane: 'batch', version, parameters, items: rows, signal },
      {
        onAnswer: (row, values, start, end) => fillRow(row, values.subarray(start, end)),
        onResult: (row, costs) => fillRow(row, costs as Float64Array),
        onFailure: (_, error) => job.cancel(error),
        onDone: () => resolve(matrix),
        onCancel: reject,
      },
    );
    for (let row = 0; row < rows; row++) {
      const item = Float64Array.of(
        ...sources.subarray(PLACE_NUMBERS * row, PLACE_NUMBERS * (row + 1)),
        isMirrored ? row : 0,
      );
      job.add(item, 0, item.length);
    }
    job.seal();
  });
}
