import type { Itinerary } from '../formats/output/itinerary.js';
import { Roster } from '../formats/output/roster.js';
import type { Plan, TourProblem } from '../planner/tours/types.js';
import { drawLine, type Look, looksOf } from './looks.js';
import { drawMarkers, markersOf, type PointOf, placesOf, pointsOf, SYMBOLS, trackOf } from './markers.js';
import { pathOf, type SheetPoint } from './sheet.js';
import { element, PALETTE, shortNumber } from './svg.js';
import type { DrawnRoute, Wait } from './types.js';
import { drawWaits } from './waits.js';

interface Key {
  readonly symbol: string;
  readonly label: string;
}

const LISTED_LINES = 21;
/** These keep a picture readable, and its file small. */
const MOST = { routePoints: 40_000, routes: 1000 };

function placed(symbol: string, [x, y]: SheetPoint): string {
  return element('g', { transform: `translate(${shortNumber(x)} ${shortNumber(y)})` }, symbol);
}

/** An agent's places, which may be points or ids, as a route that costs its steps. */
export function routeAlong(places: readonly unknown[], index: number): DrawnRoute {
  const path = { points: () => places as number[][] };
  return { status: 'found', index, version: 0, expansions: 0, cost: places.length - 1, exact: false, path };
}

function costText(cost: number): string {
  return cost.toLocaleString('en', {
    maximumSignificantDigits: 6,
    maximumFractionDigits: 2,
    roundingPriority: 'lessPrecision',
  } as Intl.NumberFormatOptions);
}

/** What lies on top of the map, in pixels, with its entries for the legend. */
export class Overlay {
  readonly lines: string[] = [];
  readonly marks: string[] = [];
  readonly keys: Key[] = [];
  private readonly pointOf: PointOf;
  private readonly width: number;
  private readonly height: number;

  constructor(width: number, height: number, pointOf: PointOf) {
    this.width = width;
    this.height = height;
    this.pointOf = pointOf;
  }

  addRoutes(routes: readonly DrawnRoute[], names: readonly unknown[]): void {
    let [drawn, points] = [0, 0];
    this.addSymbols('start', 'goal');
    const looks = looksOf(routes.slice(0, MOST.routes).map((_, index) => String(names[index] ?? '')));
    for (; drawn < looks.length && points < MOST.routePoints; drawn++) {
      const route = routes[drawn];
      const line = this.addLine(
        drawn,
        looks[drawn],
        placesOf(route),
        `${names[drawn] ?? route.index}: ${'cost' in route ? costText(route.cost) : route.status}`,
      );
      const colour = looks[drawn].outline ?? looks[drawn].colour;
      if (line.length > 0)
        this.marks.push(
          placed(SYMBOLS.start(colour), line[0]),
          placed(SYMBOLS.goal(colour), line[line.length - 1]),
        );
      points += line.length;
    }
    this.addCounts(drawn, routes.length);
  }

  addWaits(waits: readonly Wait[], cellPixels: number | undefined): void {
    const { marks, keys } = drawWaits(waits, this.pointOf, cellPixels);
    this.marks.push(...marks);
    this.keys.push(...keys);
  }

  addPlan(plan: Plan<DrawnRoute>, problem: TourProblem, itinerary: Itinerary): void {
    const { rounds, unassigned } = plan;
    const roster = new Roster(problem, rounds);
    const looks = looksOf(itinerary.rounds.map(({ name }) => name));
    const kinds = new Set(rounds.flatMap(({ stops }) => stops.map(({ kind }) => kind)));
    this.addSymbols('depot', ...(['pickup', 'break'] as const).filter((kind) => kinds.has(kind)));
    if (unassigned.length > 0) this.addSymbols('not served');
    for (const [index, round] of rounds.entries()) {
      const { name, stopCount, distance } = itinerary.rounds[index];
      const stops = `${stopCount} ${stopCount === 1 ? 'stop' : 'stops'}`;
      const label = `${name}: ${stops}, ${itinerary.measures.distance(distance)}`;
      this.addLine(index, looks[index], trackOf(round, roster), label);
    }
    const { width, height } = this;
    const markers = markersOf(plan, problem, this.pointOf, looks).filter(
      ({ point: [x, y] }) => Math.min(x, y, width - x, height - y) > -1,
    );
    this.marks.push(drawMarkers(markers, [0, 0, width, height]));
    this.addCounts(rounds.length, rounds.length);
  }

  private addLine(index: number, look: Look, places: readonly unknown[], label: string): SheetPoint[] {
    const points = pointsOf(places, this.pointOf);
    if (points.length > 0) this.lines.push(drawLine(pathOf(points), look));
    // A pale casing keeps a line clear of the terrain under it.
    if (points.length > 0 && index < PALETTE.length)
      this.lines.unshift(drawLine(pathOf(points), { ...look, colour: '#fff', outline: undefined }, 5));
    if (index < LISTED_LINES)
      this.keys.push({
        symbol: points.length > 0 ? drawLine('M-11 0H11', look) : '',
        label,
      });
    return points;
  }

  private addSymbols(...names: (keyof typeof SYMBOLS)[]): void {
    for (const label of names) this.keys.push({ symbol: SYMBOLS[label](), label });
  }

  private addCounts(drawn: number, all: number): void {
    if (drawn > LISTED_LINES) this.keys.push({ symbol: '', label: `and ${drawn - LISTED_LINES} more` });
    if (all > drawn) this.keys.push({ symbol: '', label: 'later ones are not drawn' });
  }
}
