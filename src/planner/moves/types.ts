export interface Agent<Place> {
  from: Place;
  to: Place;
  /** For messages. */
  id?: unknown;
}

export interface FoundMoves<Spot> {
  status: 'found';
  /** For each agent, its place at each time step. It stays at its goal after its path ends. */
  paths: Spot[][];
  /** The time steps until each agent is at its goal for good, added up. */
  sumOfCosts: number;
  /** The sum of costs if no agent were in another's way. */
  lowerBound: number;
  /** The time steps until all are at their goals. */
  makespan: number;
}

export interface NoMoves {
  /** `none` is proved. After `limit-reached` there may still be a solution. */
  status: 'none' | 'limit-reached';
  lowerBound: number;
}

export type MovesResult<Spot> = FoundMoves<Spot> | NoMoves;
