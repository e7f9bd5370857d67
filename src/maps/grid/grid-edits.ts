import { checkFields, isList } from '../../core/checks.js';
import { expected, problem, show } from '../../core/errors.js';
import { checkCost } from './cells.js';
import type { Box, Layout } from './geometry.js';

/** `[x, y]` or `[x, y, width, height]`. */
export type Area = readonly number[];

export type GridEdit = { block: Area } | { open: Area } | { paint: Area; cost: number };

export interface CheckedEdit {
  readonly action: 'block' | 'open' | 'paint';
  readonly box: Box;
  readonly cost: number;
}

const ACTIONS = ['block', 'open', 'paint'] as const;

export function checkGridEdit(edit: unknown, layout: Layout): CheckedEdit {
  const fields = checkFields(edit, [...ACTIONS, 'cost']);
  const [action, other] = ACTIONS.filter((name) => fields[name] !== undefined);
  if (!action || other) throw problem('expected exactly one of block, open and paint');
  const box = checkArea(fields[action], action, layout);
  if (action !== 'paint' && fields.cost !== undefined)
    throw problem(`cost goes with paint, not with ${action}`);
  const cost = action === 'paint' ? checkCost(fields.cost, 'cost', 'block') : 1;
  return { action: cost === Infinity ? 'block' : action, box, cost };
}

function checkArea(area: unknown, field: string, layout: Layout): Box {
  const numbers = (
    isList(area) && (area.length === 2 || area.length === 4) ? [...area] : [Number.NaN]
  ) as number[];
  const [left, top, width = 1, height = 1] = numbers;
  if (!numbers.every(Number.isInteger) || width < 1 || height < 1) {
    throw expected(field, '[x, y] or [x, y, width, height] in whole cells', area);
  }
  const box = { left, top, right: left + width - 1, bottom: top + height - 1 };
  if (layout.contains(left, top) && layout.contains(box.right, box.bottom)) return box;
  throw problem(`${field}: ${show(area)} reaches outside the ${layout.width} × ${layout.height} grid`);
}
