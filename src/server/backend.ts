import type { GraphMap, GraphTypes } from '../maps/graph/model/graph-map.js';
import type { Planner } from '../planner/planner.js';
import type { Gate, Limits } from './limits.js';

/** What the services work with. */
export interface Backend {
  readonly map: GraphMap | undefined;
  /** On the map, if there is one. */
  readonly planner: Planner<GraphTypes>;
  /** Has no map, and so takes problems that bring their own costs. */
  readonly solver: Planner;
  readonly speed: string | undefined;
  /** The seconds and the metres in a cost of 1, where each is known. */
  readonly units: { readonly seconds?: number | undefined; readonly metres?: number | undefined };
  readonly limits: Limits;
  readonly tours: Gate;
}
