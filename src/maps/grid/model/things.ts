// What is added to a grid and removed again by its id.
import { checkFields, checkList } from '../../../core/checks.js';
import { expected, inputError, show } from '../../../core/errors.js';
import { checkName } from '../../profiles.js';
import type { Area, Barrier, Link, Thing, ThingId } from '../types.js';
import { boxOfArea, checkArea, sizeOf } from './areas.js';
import type { GridCells, GridParts } from './grid-parts.js';
import { checkBarrier, checkLink } from './passages.js';
import type { Placement } from './placement.js';
import type { TagTable } from './tags.js';

const MOST_THINGS = 1_000_000;
const SHAPES = ['area', 'link', 'barrier'];
const FIELDS = ['id', ...SHAPES, 'tag'];

export function checkThingId(id: unknown, field: string): ThingId {
  if (typeof id === 'string' || Number.isFinite(id)) return id as ThingId;
  throw expected(field, 'an id, which is text or a number', id);
}

export function checkThingCount(count: number, field: string): void {
  if (count > MOST_THINGS)
    throw inputError(`${field}: a grid holds at most ${MOST_THINGS.toLocaleString('en')} things`);
}

export function repeatedId(id: ThingId, field: string): Error {
  return inputError(`${field}: there is already a thing with the id ${show(id)}`);
}

/** Gives a copy. */
export function checkThing(thing: unknown, field: string, placement: Placement, tags: TagTable): Thing {
  const fields = checkFields(thing, FIELDS, field);
  const id = checkThingId(fields.id, `${field}.id`);
  const [shape, other] = SHAPES.filter((name) => fields[name] !== undefined);
  if (!shape || other) throw inputError(`${field}: expected exactly one of ${SHAPES.join(', ')}`);
  if (shape !== 'area' && fields.tag !== undefined)
    throw inputError(`${field}: tag goes with area, not with ${shape}`);
  if (shape === 'link') return { id, link: checkLink(fields.link, `${field}.link`, placement) };
  if (shape === 'barrier')
    return { id, barrier: checkBarrier(fields.barrier, `${field}.barrier`, placement) };
  const box = checkArea(fields.area, `${field}.area`, placement);
  const { width, height } = sizeOf(box);
  const area = [placement.firstX + box.left, placement.firstY + box.top, width, height].slice(
    0,
    (fields.area as Area).length,
  );
  if (fields.tag === undefined) return { id, area };
  const tag = checkName(fields.tag, `${field}.tag`);
  tags.numberOf(tag);
  return { id, area, tag };
}

export function checkThings(things: unknown, placement: Placement, tags: TagTable): Thing[] {
  const list = checkList(things, 'things');
  checkThingCount(list.length, 'things');
  const ids = new Set<ThingId>();
  return list.map((entry, index) => {
    const thing = checkThing(entry, `things[${index}]`, placement, tags);
    if (ids.has(thing.id)) throw repeatedId(thing.id, `things[${index}]`);
    ids.add(thing.id);
    return thing;
  });
}

/** The grid as its things leave it. */
export function withThings({ cells, rules }: GridParts, placement: Placement): GridParts {
  if (rules.things.length === 0) return { cells, rules };
  const barriers: Barrier[] = [...rules.barriers];
  const links: Link[] = [...rules.links];
  const walls = cells.walls.slice();
  let tags: GridCells['tags'] = cells.tags?.slice();
  for (const thing of rules.things) {
    if ('link' in thing) links.push(thing.link);
    else if ('barrier' in thing) barriers.push(thing.barrier);
    else {
      const { left, top, right, bottom } = boxOfArea(thing.area, placement);
      if (thing.tag !== undefined) tags ??= new Uint16Array(walls.length);
      const [array, value] =
        tags && thing.tag !== undefined ? [tags, rules.tags.numberOf(thing.tag)] : [walls, 1];
      for (let y = top; y <= bottom; y++)
        array.fill(value, y * cells.width + left, y * cells.width + right + 1);
    }
  }
  return { cells: { ...cells, walls, tags }, rules: { ...rules, barriers, links } };
}
