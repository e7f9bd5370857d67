import type { Fields } from '../../../core/checks.js';
import { conflict, inputError, show } from '../../../core/errors.js';
import { checkAction } from '../../map-file.js';
import type { EditCheck } from '../../map-kind.js';
import type { Box } from '../arrays/geometry.js';
import { checkArea, readArea, sizeOf, valuesIn } from '../model/areas.js';
import { checkCost, checkLayerName, readCosts, readLayer } from '../model/cells.js';
import type { GridRules } from '../model/grid-parts.js';
import type { Placement } from '../model/placement.js';
import { checkThing, checkThingCount, checkThingId, repeatedId } from '../model/things.js';
import type { Thing, ThingId } from '../types.js';

/** One step of an edit. Its lists run row by row through the box, and are copies. */
export type CheckedEdit =
  | { action: 'walls'; box: Box; isWall: boolean /** If not the whole box. */; where?: number[] }
  | { action: 'costs'; box: Box; costs: number | Float64Array }
  | { action: 'tag'; box: Box; tag: number }
  | { action: 'layer'; box: Box; layer: string; values: number | Float64Array }
  | { action: 'add'; thing: Thing }
  | { action: 'remove'; id: ThingId };

const ACTIONS = ['block', 'open', 'paint', 'layer', 'add', 'remove'] as const;
const COMPANIONS = { paint: ['cost', 'costs', 'tag'], layer: ['area', 'values'] };

/** Checks each edit against the things that those before it leave. */
export function checkGridEdits(
  edits: readonly unknown[],
  check: EditCheck,
  grid: { placement: Placement; rules: GridRules; things: ReadonlyMap<ThingId, Thing> },
): CheckedEdit[] {
  const { placement, rules, things } = grid;
  const isThere = new Map<ThingId, boolean>();
  let count = things.size;

  function checkEdit(edit: unknown): CheckedEdit[] {
    const { action, fields } = checkAction(edit, ACTIONS, COMPANIONS);
    if (action === 'add') {
      const thing = checkThing(fields.add, action, placement, rules.tags);
      if (isThere.get(thing.id) ?? things.has(thing.id)) throw repeatedId(thing.id, action);
      checkThingCount(++count, action);
      isThere.set(thing.id, true);
      return [{ action, thing }];
    }
    if (action === 'remove') {
      const id = checkThingId(fields.remove, action);
      if (!(isThere.get(id) ?? things.has(id))) throw inputError(`remove: no thing has the id ${show(id)}`);
      count--;
      isThere.set(id, false);
      return [{ action, id }];
    }
    if (action === 'layer') {
      const layer = checkLayerName(fields.layer, rules.profiles);
      const box = checkArea(fields.area, 'area', placement);
      const whole = readArea(fields.area, 'area', placement);
      const values = readLayer(fields.values, 'values', sizeOf(whole));
      return [
        { action, box, layer, values: typeof values === 'number' ? values : valuesIn(box, whole, values) },
      ];
    }
    const box = checkArea(fields[action], action, placement);
    return action === 'paint'
      ? checkPaint(fields, box, readArea(fields.paint, action, placement), rules)
      : [{ action: 'walls', box, isWall: action === 'block' }];
  }

  return edits.flatMap((edit, index) => check(index, () => checkEdit(edit)));
}

function checkPaint({ cost, costs, tag }: Fields, box: Box, whole: Box, rules: GridRules): CheckedEdit[] {
  const steps: CheckedEdit[] =
    tag === undefined ? [] : [{ action: 'tag', box, tag: rules.tags.numberOf(tag) }];
  if (costs !== undefined) {
    if (cost !== undefined) throw conflict('cost', 'costs');
    const list = valuesIn(box, whole, readCosts(costs, sizeOf(whole)));
    const where: number[] = [];
    for (let index = list.indexOf(Infinity); index >= 0; index = list.indexOf(Infinity, index + 1))
      where.push(index);
    steps.push({ action: 'costs', box, costs: list });
    if (where.length > 0) steps.push({ action: 'walls', box, isWall: true, where });
  } else if (cost !== undefined || tag === undefined) {
    const value = checkCost(cost, 'cost', 'block');
    steps.push(
      value < Infinity ? { action: 'costs', box, costs: value } : { action: 'walls', box, isWall: true },
    );
  }
  return steps;
}
