import type { Query, Status } from '../query.js';
import type { Movement } from './movement.js';

/** The status of a trip whose ends rule out any route. */
export function refusalOf(movement: Movement, { values, from, goals }: Query): Status | undefined {
  const { layout } = movement;
  if (!layout.contains(values[from], values[from + 1]) || !layout.contains(values[goals], values[goals + 1]))
    return 'outside';
  if (!movement.fits(layout.cellAt(values[from] | 0, values[from + 1] | 0))) return 'blocked-start';
  return movement.fits(layout.cellAt(values[goals] | 0, values[goals + 1] | 0)) ? undefined : 'blocked-goal';
}
