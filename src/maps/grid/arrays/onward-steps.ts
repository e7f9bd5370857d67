import { bitOf, DELTA_X, DELTA_Y, DIRECTIONS, directionOf } from './geometry.js';

/** Below these bits, an entry's number is a set of steps. */
export const ARRIVAL_SHIFT = 8;

/** Where the second half of `ONWARD_STEPS` begins: it is for cells whose neighbours all cost the same. */
export const UNIFORM: number = 256 * DIRECTIONS;

/**
 * At `256 * arrival + steps`, the steps worth trying from a cell whose parent had those legal steps. The
 * parent has a way to the other neighbours that is no dearer. Of equal ways, the diagonal-first one is kept.
 */
export const ONWARD_STEPS: Uint8Array = Uint8Array.from({ length: 2 * UNIFORM }, (_, index) => {
  const arrival = (index >> ARRIVAL_SHIFT) & 7;
  const parentCan = (direction: number): boolean => (index & bitOf(direction)) !== 0;
  let onward = 0;
  for (let turn = -3; turn <= 3; turn++) {
    const direction = (arrival + turn) & 7;
    const deltaX = DELTA_X[arrival] + DELTA_X[direction];
    const deltaY = DELTA_Y[arrival] + DELTA_Y[direction];
    const shortcut = directionOf(deltaX, deltaY);
    const hasStraightShortcut = Math.abs(deltaX) + Math.abs(deltaY) === 1 && parentCan(shortcut);
    // On uniform ground, the parent's step toward that side serves for all but a diagonal's two halves.
    const isNatural = turn === 0 || (arrival % 2 === 1 && Math.abs(turn) === 1);
    const hasWayRound =
      index >= UNIFORM && !isNatural && Math.abs(turn) < 3 && parentCan(arrival + Math.sign(turn));
    if (!hasStraightShortcut && !hasWayRound) onward |= bitOf(direction);
  }
  return onward;
});
