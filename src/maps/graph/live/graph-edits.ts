import { checkFields } from '../../../core/checks.js';
import { inputError, show } from '../../../core/errors.js';
import { checkId } from '../../../core/ids.js';
import { checkAction, checkEdgeCost } from '../../map-file.js';
import { checkName, unknownName } from '../../profiles.js';
import type { GraphColumns } from '../model/graph-parts.js';
import { foldedName, type Segments, type Stretch } from '../streets/segments.js';

const ACTIONS = ['block', 'open', 'paint'] as const;

/** What an edit sets on its edges. The rest stays. */
export interface EdgeEdit extends Stretch {
  isBlocked?: boolean;
  cost?: number;
  tag?: number;
}

/** For the id of an edge or a way, or the name of a street. */
export function checkStretch(
  given: unknown,
  field: string,
  columns: GraphColumns,
  segments: Segments | undefined,
): Stretch {
  const id = checkId(given, field);
  const stretch = segments?.stretchOf(id, columns);
  if (stretch) return stretch;
  const edge = columns.edgeIds.indexOf(id);
  const name = foldedName(id);
  const edges =
    edge >= 0
      ? [edge]
      : columns.names.flatMap((own, index) => (own !== undefined && foldedName(own) === name ? index : []));
  if (edges.length > 0) return { edges, directions: [] };
  throw inputError(
    `${field}: unknown edge ${show(id)}${segments ? ', and no way or street has that id or name' : ''}`,
  );
}

export function checkGraphEdit(
  edit: unknown,
  columns: GraphColumns,
  segments: Segments | undefined,
): EdgeEdit {
  const { tag, ...rest } = checkFields(edit, [...ACTIONS, 'cost', 'tag']);
  const { action, fields } = checkAction(rest, ACTIONS);
  const checked: EdgeEdit = { ...checkStretch(fields[action], action, columns, segments) };
  if (fields.cost !== undefined && fields.cost !== Infinity && checked.edges.length > 1)
    throw inputError(`paint: a cost is for one edge, and ${show(fields.paint)} has ${checked.edges.length}`);
  if (tag !== undefined) {
    if (action !== 'paint') throw inputError(`tag goes with paint, not with ${action}`);
    checked.tag = tag === null ? 0 : tagNumberOf(checkName(tag, 'tag'), columns.tagNames);
  }
  if (action !== 'paint' || fields.cost === Infinity) checked.isBlocked = action !== 'open';
  else if (fields.cost !== undefined || tag === undefined) checked.cost = checkEdgeCost(fields.cost, 'cost');
  return checked;
}

function tagNumberOf(name: string, names: readonly string[]): number {
  const index = names.indexOf(name);
  if (index < 0) throw unknownName('tag', name, names);
  return index + 1;
}
