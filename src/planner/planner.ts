import { isObject } from '../core/checks.js';
import type { RouteOn } from '../jobs/types.js';
import type { Waypoints } from '../maps/capabilities.js';
import type { MapTypes, SightLines } from '../maps/types.js';
import type { MainPart } from './moves/main-part.js';
import { requestMoves } from './moves/request.js';
import type { Agent, MovesOptions, MovesResult } from './moves/types.js';
import type { Matrix } from './queries/cost-matrix.js';
import { requestMatrix } from './queries/matrix.js';
import { waypointsFor } from './queries/questions.js';
import { requestSightLines } from './queries/sight-lines.js';
import { type PlannerParts, RoutePlanner } from './route-planner.js';
import type { MatrixOptions } from './routes/types.js';
import { save } from './saving/save.js';
import type { Session } from './session.js';
import { requestEvaluation, requestHamiltonian, requestTour, streamTours } from './tours/requests.js';
import type {
  BatchPlan,
  EvaluatedPlan,
  EvaluateOptions,
  GivenRound,
  HamiltonianOptions,
  HamiltonianResult,
  Plan,
  TourOptions,
  TourProblem,
  ToursOptions,
} from './tours/types.js';
import type { Traffic } from './traffic/traffic.js';
import type { Robot, TrafficOptions } from './traffic/types.js';

/** Plans routes, tours and robots' moves on one map, with a pool of workers. Make one with `createPlanner`. */
export class Planner<Types extends MapTypes = MapTypes> extends RoutePlanner<Types> {
  readonly #session: Session<Types>;

  /** @internal */
  constructor(parts: PlannerParts<Types>) {
    super(parts);
    this.#session = parts.session;
  }

  /** The cost between every two places. */
  matrix(places: readonly Types['place'][], options?: MatrixOptions): Promise<Matrix>;
  /** The cost from each source to each target. */
  matrix(
    sources: readonly Types['place'][],
    targets: readonly Types['place'][],
    options?: MatrixOptions,
  ): Promise<Matrix>;
  async matrix(sources: unknown, second?: unknown, third: unknown = {}): Promise<Matrix> {
    const [targets, options] = isObject(second) ? [undefined, second] : [second, third];
    return requestMatrix(this.#session, sources, targets, options);
  }

  /** The best rounds for one delivery problem. */
  tour<Data = never, ShipmentData = Data>(
    problem: TourProblem<Types['place'], Data, ShipmentData>,
    options: TourOptions<NoInfer<Data | ShipmentData>> = {},
  ): Promise<Plan<RouteOn<Types>, Data | ShipmentData>> {
    return requestTour(this.#session, problem, options as TourOptions) as Promise<
      Plan<RouteOn<Types>, Data | ShipmentData>
    >;
  }

  /** The plans as they finish. A bad problem gets an `error` in place of its plan. */
  tours<Data = never, ShipmentData = Data>(
    problems:
      | Iterable<TourProblem<Types['place'], Data, ShipmentData>>
      | AsyncIterable<TourProblem<Types['place'], Data, ShipmentData>>,
    options: ToursOptions<NoInfer<Data | ShipmentData>> = {},
  ): AsyncIterableIterator<BatchPlan<RouteOn<Types>, Data | ShipmentData>, undefined> {
    return streamTours(this.#session, problems, options as ToursOptions) as AsyncIterableIterator<
      BatchPlan<RouteOn<Types>, Data | ShipmentData>,
      undefined
    >;
  }

  /** The plan that these rounds make, with the rules that they break. Their own times count up to `now`. */
  evaluate<Data = never, ShipmentData = Data>(
    problem: TourProblem<Types['place'], Data, ShipmentData>,
    rounds: readonly GivenRound[],
    options: EvaluateOptions = {},
  ): Promise<EvaluatedPlan<RouteOn<Types>, Data | ShipmentData>> {
    return requestEvaluation(this.#session, problem, rounds, options) as Promise<
      EvaluatedPlan<RouteOn<Types>, Data | ShipmentData>
    >;
  }

  /** On a graph, a path or circuit along its edges that visits each node once. */
  hamiltonian(options: HamiltonianOptions = {}): Promise<HamiltonianResult> {
    return requestHamiltonian(this.#session, options);
  }

  /** Moves for all the agents at once, in which none collide. Without a limit, the first solution found. */
  moves(
    agents: readonly Agent<Types['place']>[],
    options: MovesOptions = {},
  ): Promise<MovesResult<Types['spot']>> {
    return requestMoves(this.#session, agents, options);
  }

  /** Robots that move in time steps without colliding, while their goals keep coming. */
  async traffic<Id = string>(
    robots: readonly Robot<Types['place'], Id>[],
    options: TrafficOptions = {},
  ): Promise<Traffic<Types, Id>> {
    const { Traffic } = await import('./traffic/traffic.js');
    return Traffic.start(this.#session, robots, options);
  }

  /** On a plane, its visibility graph, for debugging views. */
  sightLines(): Promise<SightLines> {
    return requestSightLines(this.#session);
  }

  /** @internal */
  async mainPart(profile: string | undefined): Promise<MainPart<Types['spot']>> {
    return (await import('./moves/main-part.js')).findMainPart(this.#session, profile);
  }

  /** @internal */
  waypoints(profile: string | undefined): Waypoints<Types['path']> {
    return waypointsFor(this.#session, profile);
  }

  /** The present map and its indexes, as the bytes of a `.wayfleet` file, which `readMap` and `parseMap` open. */
  save(): Promise<Uint8Array> {
    return save(this.#session);
  }
}
