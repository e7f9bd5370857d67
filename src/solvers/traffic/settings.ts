/** The cost of one time step. Costs are whole numbers. */
export const STEP = 8;
/** How many time steps ahead each robot has a plan. */
export const HORIZON: number = 4;
export const T: Record<string, number> = {
  near: 0.3,
  limit: 1,
  chain0: 8,
  chain: 30,
  skip: 0.3,
  temp: 1,
  wait: 1.2,
  wgrow: 0.5,
  disc: 0.03,
  opp: 0.7,
  oppPow: 8,
  aisle: 4,
  busy: 1,
  jam: 0.6,
  memory: 8,
  refresh: 0.15,
  work: 40,
  haste: 0.3,
  hasty: 1,
  width: 5,
  part: 32,
};
