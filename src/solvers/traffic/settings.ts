/** The cost of one time step. Costs are whole numbers. */
export const STEP = 8;
/** How many time steps a plan has. */
export const HORIZON = 5;
