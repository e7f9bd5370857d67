// scripts/bundle.ts writes this module.

/** workers/grid.ts, as one script. */
export const GRID_SCRIPT: string;
