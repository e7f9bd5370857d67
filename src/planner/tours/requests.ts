import { checkBoolean, checkFields, isObject } from '../../core/checks.js';
import { checking, expected, WayfleetError } from '../../core/errors.js';
import type { Id } from '../../core/ids.js';
import { NumberList } from '../../core/structures/number-list.js';
import type { RouteOn } from '../../jobs/types.js';
import { requireCapability } from '../../maps/capabilities.js';
import type { MapTypes } from '../../maps/types.js';
import type { HamiltonianAnswer, HamiltonianTask } from '../../solvers/tsp/hamiltonian.js';
import { BoundedChannel } from '../bounded-channel.js';
import { checkIterable } from '../routes/trips.js';
import type { Session } from '../session.js';
import { checkLimits, type Limits, stopRuleOf } from '../solver-options.js';
import type { TourRequest } from './pose.js';
import type { TourSolver } from './solve.js';
import { TourMaps } from './tour-maps.js';
import type {
  BatchPlan,
  EvaluatedPlan,
  HamiltonianResult,
  Plan,
  TourOptions,
  ToursOptions,
} from './types.js';

const MOST_UNREAD_PLANS = 256;
/** Enough problems in hand that no worker waits while the main thread moves one to its next stage. */
const PROBLEMS_PER_WORKER = 6;

/** The solver's side loads on first use, so that a game without tours does not carry it. */
let solverModule: Promise<typeof import('./solve.js')> | undefined;

type Solve<Types extends MapTypes> = (given: unknown, index?: number) => Promise<Plan<RouteOn<Types>>>;

/** Lets `work` solve problems on the present version of the map. Each has `workers` to itself. */
async function withSolver<Types extends MapTypes, Result>(
  { session, limits, workers }: Omit<TourRequest<Types>, 'maps'>,
  known: readonly unknown[] | undefined,
  work: (solve: Solve<Types>, solver: TourSolver<Types>) => Promise<Result>,
): Promise<Result> {
  session.checkOpen();
  const listener = limits.fields.onProgress as TourOptions['onProgress'];
  const maps = session.hasMap ? new TourMaps(session, known) : undefined;
  let solver: TourSolver<Types> | undefined;
  try {
    solverModule ??= import('./solve.js');
    solver = (await solverModule).openSolver({ session, maps, limits, workers });
    const { solve } = solver;
    return await work(
      (given, index) =>
        solve(
          given,
          index === undefined ? 'problem' : `problem ${index}`,
          listener && ((plan) => listener({ ...plan, index: index ?? 0 })),
        ),
      solver,
    );
  } finally {
    solver?.close();
    maps?.release();
  }
}

function checkOptions(options: unknown, otherFields: readonly string[]): Limits {
  return checking('invalid-option', 'options', () => {
    const limits = checkLimits(options, [
      'onProgress',
      'initial',
      'now',
      'stopped',
      'changeCost',
      ...otherFields,
    ]);
    const { onProgress, ordered = false } = limits.fields;
    if (onProgress !== undefined && typeof onProgress !== 'function')
      throw expected('onProgress', 'a function', onProgress);
    checkBoolean(ordered, 'ordered');
    return limits;
  });
}

export async function requestTour<Types extends MapTypes>(
  session: Session<Types>,
  given: unknown,
  options: unknown,
): Promise<Plan<RouteOn<Types>>> {
  const limits = checkOptions(options, []);
  return withSolver({ session, limits, workers: session.workers }, [given], (solve) => solve(given));
}

export async function requestEvaluation<Types extends MapTypes>(
  session: Session<Types>,
  given: unknown,
  rounds: unknown,
  options: unknown,
): Promise<EvaluatedPlan<RouteOn<Types>>> {
  checking('invalid-option', 'evaluate', () => checkFields(options, ['now', 'stopped']));
  const request = { session, limits: checkOptions(options, []), workers: session.workers };
  return withSolver(request, [given], (_, solver) => solver.evaluate(given, rounds));
}

export function streamTours<Types extends MapTypes>(
  session: Session<Types>,
  problems: Iterable<unknown> | AsyncIterable<unknown>,
  options: ToursOptions,
): AsyncIterableIterator<BatchPlan<RouteOn<Types>>, undefined> {
  const channel = new BoundedChannel<BatchPlan<RouteOn<Types>>>(MOST_UNREAD_PLANS, options?.ordered === true);

  async function produce(): Promise<void> {
    checkIterable(problems, 'problems', true);
    const limits = { ...checkOptions(options, ['ordered']), signal: channel.signal };
    // A problem with a time limit must not share its worker.
    const mostAtOnce = session.workers * (limits.timeLimitMs < Infinity ? 1 : PROBLEMS_PER_WORKER);
    const known = Array.isArray(problems) ? problems : undefined;
    const workers = Math.max(1, Math.floor(session.workers / (known?.length ?? Infinity)));
    await withSolver({ session, limits, workers }, known, (solve) => solveAll(solve, mostAtOnce, limits));
  }

  async function solveAll(solve: Solve<Types>, mostAtOnce: number, { wrapUp }: Limits): Promise<void> {
    const running = new Set<Promise<unknown>>();
    let hasBegun = false;
    try {
      for await (const given of problems) {
        if (running.size >= mostAtOnce) await Promise.race(running);
        await channel.room();
        if (wrapUp?.aborted && hasBegun) break;
        hasBegun = true;
        const index = channel.reserve();
        const solving: Promise<unknown> = solve(given, index)
          .then(
            (plan) => channel.put(index, { index, ...plan }),
            (error) => {
              const name = isObject(given) && given.name !== undefined ? { name: String(given.name) } : {};
              if (error instanceof WayfleetError && error.code !== 'closed')
                channel.put(index, { index, ...name, error });
              else channel.fail(error);
            },
          )
          .then(() => running.delete(solving));
        running.add(solving);
      }
    } finally {
      await Promise.all(running);
    }
  }

  const signal = options?.signal instanceof AbortSignal ? options.signal : undefined;
  return channel.start(produce, [signal, session.closed]);
}

export async function requestHamiltonian(session: Session, options: unknown): Promise<HamiltonianResult> {
  const { store } = session;
  const { signal, ...parameters } = checking(
    'invalid-option',
    'hamiltonian',
    (): HamiltonianTask & Pick<Limits, 'signal'> => {
      const limits = checkLimits(options, ['circuit', 'from']);
      const { circuit = false, from } = limits.fields;
      const start = new NumberList(2);
      requireCapability(store, 'adjacency');
      if (Array.isArray(from)) throw expected('from', "a node's id", from);
      if (from !== undefined) store.map.writePlace(from, 'from', start);
      const task = {
        circuit: checkBoolean(circuit, 'circuit'),
        from: from === undefined ? -1 : start.values[0],
      };
      return { ...task, rule: stopRuleOf(limits), seed: limits.seed, signal: limits.signal };
    },
  );
  const request = {
    kind: 'hamiltonian',
    lane: 'batch',
    isLong: true,
    version: store.current(),
    parameters,
    signal,
  } as const;
  const answer = (await session.runOne(request)) as HamiltonianAnswer;
  return answer.status === 'found'
    ? { ...answer, nodes: store.map.readTrace(Float64Array.from(answer.nodes)) as Id[] }
    : answer;
}
