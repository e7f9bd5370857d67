import { Roster } from '../../formats/output/roster.js';
import { drawBackdrop } from '../backdrop.js';
import { sheetFor } from '../map-sheets.js';
import { drawMarkers, type Marker, markersOf, pointsOf, trackOf } from '../markers.js';
import { type Box, pathOf, type SheetPoint } from '../sheet.js';
import { colourOf, element, shortNumber, strokeOf } from '../svg.js';
import type { DrawableMap, PlanDrawing } from '../types.js';

/** The size of a printed map, in the pixels that markers are drawn in. They come out smaller than on a screen. */
const PAPER = { width: 950, overview: 690, round: 460 };
/** Paper cannot zoom, so a round's own map keeps its numbers up to this many. */
const MOST_ON_PAPER = 150;

function boxAround(points: readonly SheetPoint[], whole: Box): Box {
  if (points.length === 0) return whole;
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => [
    points.reduce((least, point) => Math.min(least, point[axis]), Infinity),
    points.reduce((most, point) => Math.max(most, point[axis]), -Infinity),
  ]);
  const margin = 0.06 * Math.max(right - left, bottom - top, whole[2] / 10);
  return [left - margin, top - margin, right - left + 2 * margin, bottom - top + 2 * margin];
}

function boxText(box: Box): string {
  return box.map(shortNumber).join(' ');
}

/** The map for the screen, and those for paper, which refer to its streets and lines. */
export function drawMaps(
  map: DrawableMap | null,
  drawing: PlanDrawing,
): { screen: string; overview: string; rounds: string[]; boxes: string[] } {
  const { plan, problem } = drawing;
  const sheet = sheetFor(map, drawing);
  const roster = new Roster(problem, plan.rounds);
  const whole: Box = [0, 0, sheet.width, sheet.height];
  const markers = markersOf(plan, problem, sheet.pointOf);
  const markersIn = (round: number): Marker[] => markers.filter((marker) => marker.round === round);
  const tracks = plan.rounds.map((round) => pointsOf(trackOf(round, roster), sheet.pointOf));
  const boxes = tracks.map((track, round) =>
    boxAround([...track, ...markersIn(round).map(({ point }) => point)], whole),
  );
  const lines = tracks.map((track, round) =>
    element(
      'g',
      { 'data-round': round },
      element('path', {
        id: `track${round}`,
        class: 'track',
        d: pathOf(track),
        ...strokeOf(round),
        'stroke-width': 2.6,
      }),
    ),
  );
  const screen = element(
    'svg',
    {
      id: 'map',
      viewBox: boxText(whole),
      'data-box': boxText(whole),
      tabindex: 0,
      'aria-label': 'Map of the rounds',
    },
    element('g', { id: 'ground', 'fill-rule': 'evenodd' }, drawBackdrop(map, sheet, 1).markup.join('\n')),
    lines.join('\n'),
    // The page's script places them anew for each view.
    drawMarkers(markers, whole, {
      unit: Math.max(sheet.width, sheet.height) / PAPER.width,
      mayShrink: false,
      attributesOf: ({ point, round, stop }) => ({
        class: 'marker',
        color: round === undefined ? undefined : colourOf(round),
        'data-at': point.map(shortNumber).join(' '),
        'data-round': round,
        'data-stop': stop,
      }),
    }),
  );
  const onPaper = (
    [x, y, width, height]: Box,
    paperHeight: number,
    rounds: number[],
    shown: Marker[],
  ): string => {
    const unit = Math.max(width / PAPER.width, height / paperHeight);
    const [across, down] = [unit * PAPER.width, unit * paperHeight];
    const box: Box = [x + (width - across) / 2, y + (height - down) / 2, across, down];
    return element(
      'svg',
      { viewBox: boxText(box) },
      ['ground', ...rounds.map((round) => `track${round}`)]
        .map((id) => element('use', { href: `#${id}` }))
        .join(''),
      drawMarkers(shown, box, { unit, mayShrink: rounds.length > 1 || shown.length > MOST_ON_PAPER }),
    );
  };
  const depots = markers.filter(({ stop }) => stop === undefined);
  return {
    screen,
    overview: onPaper(whole, PAPER.overview, [...tracks.keys()], markers),
    rounds: boxes.map((box, round) => onPaper(box, PAPER.round, [round], [...depots, ...markersIn(round)])),
    boxes: boxes.map(boxText),
  };
}
