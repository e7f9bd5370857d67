/** The cost of one time step. Costs are whole numbers. */
export const STEP = 8;
/** How many time steps ahead each robot has a plan. */
export const HORIZON: number = 6;
export const T: Record<string, number> = {
  opp: 8,
  oppMost: 3,
  busy: 1,
  memory: 8,
  haste: 1.1,
  own: 0,
  oppPow: 1,
  disc: 0.03,
  temp: 0.3,
  push: 2,
  chain: 8,
  wait: 1,
  near: 0,
  grow: 0.05,
  patience: 16,
  width: 8,
  refresh: 0.15,
  noise: 0.1,
  age: 1,
  jam: 0,
  victims: 2,
  x: 0,
  y: 0,
  z: 0,
};
