import { Roster } from '../../formats/output/roster.js';
import { drawBackdrop } from '../backdrop.js';
import { drawLine, type Look, variablesOf } from '../looks.js';
import { sheetFor } from '../map-sheets.js';
import { drawMarkers, type Marker, markersOf, pointsOf, trackOf } from '../markers.js';
import { type Box, pathOf, type SheetPoint } from '../sheet.js';
import { element, escapeText, shortNumber } from '../svg.js';
import type { DrawableMap, PlanDrawing } from '../types.js';
import { drawSigns, type Track } from './signs.js';
import type { RoundStreets } from './streets.js';

/**
 * A printed map takes the room that its page's lines of text leave. These guess that room on A4, in the pixels
 * that markers are drawn in, so a wrong guess only makes the markers a little larger or smaller.
 */
const PAPER = { width: 700, height: 960, leastHeight: 360, lane: 26, stop: 42 };
/** A round with more stops gets a whole page for its map, since its table would not fit below anyway. */
const MOST_BELOW_MAP = 24;
/** Paper cannot zoom, so a round's own map keeps its numbers up to this many. */
const MOST_ON_PAPER = 150;

function boxAround(points: readonly SheetPoint[], whole: Box): Box {
  if (points.length === 0) return whole;
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => [
    points.reduce((least, point) => Math.min(least, point[axis]), Infinity),
    points.reduce((most, point) => Math.max(most, point[axis]), -Infinity),
  ]);
  const margin = 0.06 * Math.max(right - left, bottom - top, whole[2] / 10);
  // A round along one street still needs room on both sides, for its markers and names.
  const least = 0.4 * Math.max(right - left, bottom - top);
  const [width, height] = [right - left, bottom - top].map((side) => Math.max(side, least) + 2 * margin);
  return [(left + right - width) / 2, (top + bottom - height) / 2, width, height];
}

function boxText(box: Box): string {
  return box.map(shortNumber).join(' ');
}

/** About right for the page's font, in which Chinese, Japanese and Korean letters are square. */
function widthOf(name: string): number {
  return [...name].reduce((sum, letter) => sum + (letter < '\u2e80' ? 6 : 11), 0);
}

/** The map for the screen, and those for paper, which refer to its streets and lines. */
export function drawMaps(
  map: DrawableMap | null,
  drawing: PlanDrawing,
  looks: readonly Look[],
  streets: readonly RoundStreets[],
): { screen: string; overview: string; rounds: string[]; boxes: string[] } {
  const { plan, problem } = drawing;
  const sheet = sheetFor(map, drawing);
  const roster = new Roster(problem, plan.rounds);
  const whole: Box = [0, 0, sheet.width, sheet.height];
  const markers = markersOf(plan, problem, sheet.pointOf, looks);
  const markersIn = (round: number): Marker[] => markers.filter((marker) => marker.round === round);
  const tracks = plan.rounds.map(
    (round, index): Track => ({
      points: pointsOf(trackOf(round, roster), sheet.pointOf),
      colour: looks[index].colour,
      outline: looks[index].outline ?? '#fff',
      streets: streets[index].runs.map(({ name, first, last }) => [
        escapeText(name),
        widthOf(name),
        first,
        last,
      ]),
    }),
  );
  const boxes = tracks.map(({ points }, round) =>
    boxAround([...points, ...markersIn(round).map(({ point }) => point)], whole),
  );
  const lines = tracks.map(({ points, ...rest }, round) =>
    element(
      'g',
      { 'data-round': round, 'data-track': JSON.stringify(rest) },
      element('g', { id: `track${round}`, class: 'track' }, drawLine(pathOf(points), looks[round], 2.6)),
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
    // The page's script draws the signs and places the markers anew for each view.
    element('g', { id: 'signs' }),
    drawMarkers(markers, whole, {
      unit: Math.max(sheet.width, sheet.height) / PAPER.width,
      mayShrink: false,
      attributesOf: ({ point, round, look, stop }) => ({
        class: 'marker',
        style: look && variablesOf(look),
        'data-at': point.map(shortNumber).join(' '),
        'data-round': round,
        'data-stop': stop,
      }),
    }),
  );
  const onPaper = (box: Box, textHeight: number, rounds: number[], shown: Marker[]): string => {
    const unit = Math.max(
      box[2] / PAPER.width,
      box[3] / Math.max(PAPER.leastHeight, PAPER.height - textHeight),
    );
    const own = rounds.map((round) => tracks[round]);
    return element(
      'svg',
      { viewBox: boxText(box), class: textHeight === 0 ? 'alone' : undefined },
      ['ground', ...rounds.map((round) => `track${round}`)]
        .map((id) => element('use', { href: `#${id}` }))
        .join(''),
      drawMarkers(shown, box, {
        unit,
        mayShrink: rounds.length > 1 || shown.length > MOST_ON_PAPER,
        beneath: (spots) => drawSigns(own, spots, box, unit),
      }),
    );
  };
  const overviewText = PAPER.lane * (tracks.length + 4) + PAPER.stop * plan.unassigned.length;
  const depots = markers.filter(({ stop }) => stop === undefined);
  return {
    screen,
    overview: onPaper(whole, overviewText, [...tracks.keys()], markers),
    rounds: boxes.map((box, round) => {
      const { length } = plan.rounds[round].stops;
      const tableHeight = length > MOST_BELOW_MAP ? 0 : PAPER.stop * (length + 2);
      return onPaper(box, tableHeight, [round], [...depots, ...markersIn(round)]);
    }),
    boxes: boxes.map(boxText),
  };
}
