import { checkFields } from '../core/checks.js';
import { checking, expected } from '../core/errors.js';
import { itineraryOf } from '../formats/output/itinerary.js';
import { drawBackdrop } from './backdrop.js';
import { sheetFor } from './map-sheets.js';
import { Overlay, routeAlong } from './overlay.js';
import type { SheetPoint } from './sheet.js';
import { element, picture, text } from './svg.js';
import type { DrawableMap, Drawing } from './types.js';

export type { DrawableMap, Drawing, DrawnRoute } from './types.js';

const DRAWING_FIELDS = ['title', 'routes', 'moves', 'names', 'plan', 'problem', 'itinerary', 'waits'];
const MAP_SIDE = 900;
const EDGE = 24;
const HEADING = 52;
const LEGEND_WIDTH = 290;
const LEGEND_ROW = 22;
const LONGEST_LABEL = 38;

/** An SVG picture of a map, with any routes or plan on it. The map is `null` for a tour without one. */
export function drawSvg(map: DrawableMap | null, drawing: Drawing = {}): string {
  checking('invalid-option', 'drawSvg', () => checkFields(drawing, DRAWING_FIELDS));
  const { title = map?.kind ?? 'tour', routes, moves, names = [], plan, problem } = drawing;
  if (plan && !problem) throw expected('drawSvg: problem', 'the problem that the plan solves', problem);
  const sheet = sheetFor(map, drawing);
  const scale = MAP_SIDE / Math.max(sheet.width, sheet.height);
  const [width, height] = [scale * sheet.width, scale * sheet.height];
  const overlay = new Overlay(
    width,
    height,
    (place) => sheet.pointOf(place)?.map((value) => value * scale) as SheetPoint | undefined,
  );
  if (routes) overlay.addRoutes(routes, names);
  if (moves) overlay.addRoutes(moves.paths.map(routeAlong), names);
  if (drawing.waits) overlay.addWaits(drawing.waits, map?.kind === 'grid' ? scale : undefined);
  if (plan && problem)
    overlay.addPlan(plan, problem, drawing.itinerary ?? itineraryOf(plan, problem, { map }));
  const { markup, patches } = drawBackdrop(map, sheet, scale);
  const swatches = Array.from(
    new Map(patches.filter(({ label }) => label).map((patch) => [patch.label, patch])).values(),
    ({ colour, isLine, label = '' }) => ({
      symbol: isLine
        ? element('path', { d: 'M-11 0H11', stroke: colour, 'stroke-width': 2 })
        : element('rect', { x: -8, y: -7, width: 16, height: 14, fill: colour, stroke: '#999' }),
      label,
    }),
  );
  const legend = [...swatches, ...overlay.keys].map(({ symbol, label }, row) =>
    element(
      'g',
      { transform: `translate(${Math.round(width) + 34} ${10 + row * LEGEND_ROW})` },
      symbol,
      text(
        label.length > LONGEST_LABEL ? `${label.slice(0, 16)}…${label.slice(17 - LONGEST_LABEL)}` : label,
        20,
        4.5,
      ),
    ),
  );
  const backdrop = element(
    'svg',
    { width, height, viewBox: `0 0 ${sheet.width} ${sheet.height}`, 'fill-rule': 'evenodd' },
    markup.join('\n'),
  );
  const credit = map?.kind === 'graph' ? map.credit : undefined;
  const content = [
    backdrop,
    element('rect', { width, height, fill: 'none', stroke: '#c9ced6' }),
    ...overlay.lines,
    ...overlay.marks,
    ...legend,
    credit ? text(credit, 0, height + 16, { 'font-size': 11, fill: '#59626e' }) : '',
  ];
  return picture(
    width + LEGEND_WIDTH + 2 * EDGE,
    Math.max(height, legend.length * LEGEND_ROW) + HEADING + EDGE,
    title,
    [
      text(title, EDGE, 34, { 'font-size': 17, 'font-weight': 600 }),
      element('g', { transform: `translate(${EDGE} ${HEADING})` }, content.join('\n')),
    ],
  );
}
