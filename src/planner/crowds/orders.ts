import { checkFields, checkList, checkPair, isList, isObject } from '../../core/checks.js';
import { conflict, inputError } from '../../core/errors.js';
import { NumberList } from '../../core/structures/number-list.js';
import { TABLE, type TableOwner } from '../../jobs/goal-table.js';
import { TripWriter, writeGoal, writeGoals } from '../../jobs/trip.js';
import type { CrowdGround } from '../../maps/capabilities.js';
import { FLAG, GOAL, type ORDER_FIELDS } from '../../maps/grid/crowd/agents.js';
import type { Settings } from '../../maps/settings.js';
import { SharedGoalSet } from '../routes/goal-set.js';
import type { Session } from '../session.js';

const GOAL_FIELDS = ['to', 'toAny', 'follow'];
const FIELDS = [...GOAL_FIELDS, 'within', 'inSight', 'nearest', 'maxCost', 'approximate', 'smooth'];

export interface CheckedOrder {
  /** Its `target` and `targetSerial` are still to be filled in. */
  readonly numbers: Record<(typeof ORDER_FIELDS)[number], number>;
  readonly settings: Readonly<Settings>;
  readonly follow: unknown;
  readonly goalSet: TableOwner | undefined;
}

export function checkOrder(session: Session, { firstCell }: CrowdGround, order: unknown): CheckedOrder {
  const { map } = session.store;
  const fields = checkFields(order, FIELDS);
  const { to, toAny, follow, approximate = true, smooth = true, ...rest } = fields;
  const [kind, other] = GOAL_FIELDS.filter((name) => fields[name] !== undefined);
  if (other) throw conflict(kind, other);
  if (!kind) throw inputError('expected to, toAny or follow');
  const { settings } = new TripWriter(map, { ...rest, approximate, smooth });
  const written = new NumberList(2);
  const [goalWidth, goalHeight] = (to === undefined ? undefined : writeGoal(map, to, 'to', written)) ?? [
    0, 0,
  ];
  const isPosition = isList(to) && goalWidth === 0;
  // A cell that lies very far off has been written as a nearer one.
  const [goalX, goalY] = [0, 1].map((axis) => {
    const exact = isPosition ? checkPair(to, 'to')[axis] - firstCell[axis] : Infinity;
    return Math.abs(exact - written.values[axis]) <= 0.5 ? exact : written.values[axis];
  });
  const flags =
    (settings.inSight ? FLAG.inSight : 0) |
    (settings.nearest ? FLAG.nearest : 0) |
    (settings.approximate ? 0 : FLAG.exact) |
    (settings.smooth ? 0 : FLAG.unsmoothed);
  const goalKind = kind === 'to' ? GOAL.place : kind === 'toAny' ? GOAL.set : GOAL.agent;
  const { within = -1, maxCost } = settings;
  return {
    numbers: {
      goalKind,
      goalX,
      goalY,
      goalWidth,
      goalHeight,
      target: 0,
      targetSerial: 0,
      within,
      maxCost,
      flags,
    },
    settings,
    follow,
    goalSet: toAny === undefined ? undefined : goalSetOf(session, toAny),
  };
}

/** A list becomes a set of its own, so that an order is a fixed number of numbers. */
function goalSetOf(session: Session, toAny: unknown): TableOwner {
  const { map } = session.store;
  if (isObject(toAny) && TABLE in toAny) {
    const owner = toAny as unknown as TableOwner;
    owner[TABLE](map);
    return owner;
  }
  const goals = checkList(toAny, 'toAny', 'a list of places, or a goal set');
  writeGoals(map, goals, 'toAny', new NumberList());
  const set = new SharedGoalSet<unknown, number>(session);
  for (let index = 0; index < goals.length; index++) set.add(index, goals[index]);
  return set;
}
