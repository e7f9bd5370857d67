import type { Itinerary, ItineraryRound } from '../../formats/output/itinerary.js';
import type { Measures } from '../../formats/output/measures.js';
import { drawLine, type Look, variablesOf } from '../looks.js';
import { element, escapeText } from '../svg.js';

const ACTIVITIES = ['driving', 'waiting', 'service', 'break', 'reload'] as const;
const MOST_TICKS = 7;
/** In minutes. */
const CLOCK_STEPS = [1, 2, 5, 10, 15, 30, 60, 120, 180, 360, 720, 1440];

interface Span {
  readonly activity: (typeof ACTIVITIES)[number];
  readonly from: number;
  readonly to: number;
  /** The index of its visit, unless it is a drive. */
  readonly visit?: number;
}

function spansOf({ departure, finish, stops }: ItineraryRound): Span[] {
  const spans = stops.flatMap(({ kind, arrival, wait, departure: leaves }, visit): Span[] => [
    { activity: 'driving', from: stops[visit - 1]?.departure ?? departure, to: arrival },
    { activity: 'waiting', from: arrival, to: arrival + wait, visit },
    {
      activity: kind === 'break' || kind === 'reload' ? kind : 'service',
      from: arrival + wait,
      to: leaves,
      visit,
    },
  ]);
  spans.push({ activity: 'driving', from: stops.at(-1)?.departure ?? departure, to: finish });
  return spans.filter(({ from, to }) => to > from && Number.isFinite(to));
}

function ticksOf(first: number, last: number, { byClock }: Measures): number[] {
  const least = (last - first) / MOST_TICKS;
  const power = 10 ** Math.floor(Math.log10(least));
  const steps = [
    ...(byClock ? CLOCK_STEPS.map((minutes) => 60 * minutes) : []),
    ...[1, 2, 5, 10].map((factor) => factor * power),
  ];
  const step = steps.find((size) => size >= least) ?? least;
  const ticks = Array.from(
    { length: MOST_TICKS + 1 },
    (_, index) => (Math.ceil(first / step) + index) * step,
  );
  return ticks.filter((tick) => tick <= last);
}

/** The line that stands for a round. */
export function swatchOf(look: Look): string {
  return element('svg', { class: 'swatch' }, drawLine('M3 5H19', look, 4));
}

/** A lane for each vehicle, on one scale. Its name is the button that shows its round alone. */
export function drawTimeline(
  { rounds, measures }: Itinerary,
  looks: readonly Look[],
  boxes: readonly string[],
): string {
  const spans = rounds.map((round) => (measures.hasTimes ? spansOf(round) : []));
  const all = spans.flat();
  const first = all.reduce((least, { from }) => Math.min(least, from), Infinity);
  const last = all.reduce((most, { to }) => Math.max(most, to), -Infinity);
  const share = (time: number): string => `${((100 * time) / (last - first)).toFixed(3)}%`;
  const lane = (name: string, bar: string, attributes = {}): string =>
    element('div', { class: 'lane', ...attributes }, name, bar);
  const ticks = (all.length > 0 ? ticksOf(first, last, measures) : []).map((tick) =>
    element('span', { style: `left:${share(tick - first)}` }, measures.time(tick)),
  );
  const lanes = rounds.map(({ name, stops, stopCount, distance }, round) => {
    const bars = spans[round].map(({ activity, from, to, visit }) => {
      const stop = visit === undefined || activity === stops[visit].kind ? '' : `, ${stops[visit].label}`;
      const attributes = {
        class: activity,
        style: `left:${share(from - first)};width:${share(to - from)}`,
        title: `${measures.time(from)}–${measures.time(to)} ${activity}${stop}`,
        'data-stop': visit === undefined ? undefined : `${round}.${visit}`,
      };
      return element('i', attributes, '');
    });
    const button = { 'data-choose': round, 'data-box': boxes[round], 'aria-pressed': 'false' };
    return lane(
      element('button', button, swatchOf(looks[round]), element('span', {}, escapeText(name))),
      element(
        'div',
        { class: 'bar' },
        bars.join('') || `${stopCount} to serve, ${measures.distance(distance)}`,
      ),
      { 'data-round': round, style: variablesOf(looks[round]) },
    );
  });
  const keys = ACTIVITIES.filter((name) => all.some(({ activity }) => activity === name)).map(
    (name) => `<span><i class="${name}"></i>${name}</span> `,
  );
  const scale =
    ticks.length > 0 ? lane('<span></span>', element('div', { class: 'bar ticks' }, ...ticks)) : '';
  return `<div class="lanes">${scale}${lanes.join('\n')}</div><p class="keys">${keys.join('')}</p>`;
}
