import { type Itinerary, type ItineraryRound, itineraryOf } from '../../formats/output/itinerary.js';
import { mapLegs } from '../../formats/output/plan-line.js';
import { toRouteLine } from '../../formats/output/route-line.js';
import { looksOf } from '../looks.js';
import { SYMBOLS } from '../markers.js';
import { spread } from '../spread.js';
import { element, escapeText } from '../svg.js';
import type { DrawableMap, PlanDrawing } from '../types.js';
import { drawMaps } from './maps.js';
import { runPage } from './script.js';
import { drawSigns } from './signs.js';
import { streetsOf } from './streets.js';
import { STYLE } from './style.js';
import { escapeLines, roundTable, unservedTable } from './tables.js';
import { drawTimeline, swatchOf } from './timeline.js';

/** The browser itself holds the page to asking the network for nothing. */
const POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

function factsOf(facts: readonly (string | false)[]): string {
  return element('p', {}, escapeLines(facts.filter(Boolean).join(' · ')));
}

function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

function planFacts({ rounds, unserved, measures }: Itinerary): string {
  const total = (field: 'stopCount' | 'distance' | 'duration'): number =>
    rounds.reduce((sum, round) => sum + round[field], 0);
  return factsOf([
    counted(rounds.length, 'vehicle'),
    counted(total('stopCount'), 'stop'),
    `${measures.metres ? '' : 'distance '}${measures.distance(total('distance'))}`,
    measures.byClock && `${measures.duration(total('duration'))} of work`,
    unserved.length > 0 ? `${unserved.length} not served` : 'all served',
  ]);
}

function roundFacts(round: ItineraryRound, { measures }: Itinerary): string {
  return factsOf([
    counted(round.stopCount, 'stop'),
    `${measures.metres ? '' : 'distance '}${measures.distance(round.distance)}`,
    measures.hasTimes && `${measures.time(round.departure)}–${measures.time(round.finish)}`,
    measures.byClock && measures.duration(round.duration),
    round.totalLoad && `loads ${round.totalLoad}`,
    ...round.notes,
    ...[...round.own].map(([header, value]) => value !== '' && `${header}: ${value}`),
  ]);
}

function symbolKeys({ rounds, unserved }: Itinerary): string {
  const kinds = new Set(rounds.flatMap(({ stops }) => stops.map(({ kind }) => kind)));
  const names = [
    'depot',
    'stop',
    ...(['pickup', 'break'] as const).filter((kind) => kinds.has(kind)),
    ...(unserved.length > 0 ? (['not served'] as const) : []),
  ] as const;
  const keys = names.map(
    (name) => `<span><svg viewBox="-13 -13 26 26">${SYMBOLS[name]()}</svg>${name}</span> `,
  );
  return `<p class="keys">${keys.join('')}</p>`;
}

function troubles(itinerary: Itinerary): string {
  const { violations, unserved } = itinerary;
  const broken = violations.map(({ name, id, why }) => factsOf([name, id !== undefined && String(id), why]));
  return [
    broken.length > 0 ? `<section class="unserved"><h2>Rules broken</h2>${broken.join('\n')}</section>` : '',
    unserved.length > 0
      ? `<section class="unserved"><h2>Not served</h2>${unservedTable(itinerary)}</section>`
      : '',
  ].join('');
}

/** A plan as one HTML file that needs nothing else. The map is `null` for a tour without one. */
export function drawPage(map: DrawableMap | null, drawing: PlanDrawing): string {
  const { plan, problem, title } = drawing;
  const itinerary =
    drawing.itinerary ?? itineraryOf(mapLegs(plan, toRouteLine), problem, { map, name: title });
  const looks = looksOf(itinerary.rounds.map((round) => round.name));
  const streets = streetsOf(map, plan);
  const maps = drawMaps(map, drawing, looks, streets);
  const name = escapeText(itinerary.name);
  const credit = itinerary.credit ? element('p', { class: 'credit' }, escapeText(itinerary.credit)) : '';
  const rounds = itinerary.rounds.map((round, index) =>
    element(
      'section',
      { class: 'round', 'data-round': index },
      element('h2', {}, swatchOf(looks[index]), escapeText(round.name)),
      roundFacts(round, itinerary),
      element('div', { class: 'paper' }, maps.rounds[index], credit),
      roundTable(itinerary, index, streets[index]),
    ),
  );
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${name}</title>
<link rel="icon" href="data:,">
<style>${STYLE}</style>
</head>
<body>
<header><h1>${name}</h1>${planFacts(itinerary)}</header>
<main>
<div class="stage">
<div class="view">
${maps.screen}
<div class="zoom">
<button data-key="+" aria-label="Zoom in">+</button>
<button data-key="-" aria-label="Zoom out">−</button>
<button data-key="0" aria-label="Show all" title="Show all"><svg width="14" height="14"><path d="M1 5V1H5M9 1H13V5M13 9V13H9M5 13H1V9" fill="none" stroke="currentColor" stroke-width="1.6"/></svg></button>
</div>
${credit}
</div>
<aside id="details" aria-live="polite" hidden><button data-key="Escape" aria-label="Close">×</button><h2></h2><dl></dl></aside>
</div>
<div>
<div class="overview">
<div class="heading"><h2>${name}</h2>${planFacts(itinerary)}</div>
<div class="paper">${maps.overview}${credit}</div>
<section class="timeline"><h2>Vehicles</h2>${drawTimeline(itinerary, looks, maps.boxes)}${symbolKeys(itinerary)}</section>
${troubles(itinerary)}
</div>
${rounds.join('\n')}
</div>
</main>
<script>(${runPage})(${spread}, ${drawSigns})</script>
</body>
</html>
`;
}
