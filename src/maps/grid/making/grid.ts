import { checkChoice, checkList } from '../../../core/checks.js';
import { checking, conflict } from '../../../core/errors.js';
import { checkMapFields } from '../../map-file.js';
import { ProfileTable } from '../../profiles.js';
import { MOVES } from '../arrays/geometry.js';
import { openGrid } from '../live-grid.js';
import { readCells, readLayers } from '../model/cells.js';
import { GridMap } from '../model/grid-map.js';
import { checkBarrier, checkLink } from '../model/passages.js';
import { PLACEMENT_FIELDS, Placement } from '../model/placement.js';
import { TagTable } from '../model/tags.js';
import { checkThings } from '../model/things.js';
import { CORNERS, type GridOptions } from '../types.js';

const FIELDS = [
  'rows',
  'legend',
  'width',
  'height',
  'walls',
  'costs',
  'moves',
  'corners',
  'barriers',
  'links',
  'tags',
  'tagNames',
  'profiles',
  'layers',
  'things',
  ...PLACEMENT_FIELDS,
];

/** Checks and copies a grid. A parsed map file is a valid argument. */
export function grid<Word extends string = 'wall'>(options: GridOptions<Word>): GridMap {
  return checking('invalid-map', 'grid', () => {
    const fields = checkMapFields(options, 'grid', FIELDS);
    const moves = checkChoice(fields.moves ?? 8, 'moves', MOVES);
    const corners = checkChoice(fields.corners ?? 'avoid', 'corners', CORNERS);
    if (moves === 6 && corners !== 'avoid') throw conflict('moves: 6', 'corners');
    if (moves !== 6 && fields.stagger !== undefined) throw conflict(`moves: ${moves}`, 'stagger');
    const profiles = new ProfileTable(fields.profiles);
    const large = profiles.all.find(({ size }) => size > 1);
    if (moves === 6 && large) throw conflict('moves: 6', `profiles.${large.name}.size`);
    const tags = new TagTable();
    const cells = readCells(fields, tags);
    for (const tag of profiles.tags) tags.declare(tag, 'profiles');
    const placement = new Placement(cells.width, cells.height, fields);
    const barriers = checkList(fields.barriers ?? [], 'barriers').map((barrier, index) =>
      checkBarrier(barrier, `barriers[${index}]`, placement),
    );
    const links = checkList(fields.links ?? [], 'links').map((link, index) =>
      checkLink(link, `links[${index}]`, placement),
    );
    const things = checkThings(fields.things ?? [], placement, tags);
    return new GridMap(
      { ...cells, layers: readLayers(fields.layers ?? {}, cells, profiles) },
      { moves, corners, barriers, links, tags, profiles, things },
      placement,
      openGrid,
    );
  });
}
