import type { SheetPoint } from '../../sheet.js';
import { INK, PALETTE } from '../../svg.js';
import type { DrawnRoute } from '../../types.js';
import type { Pen } from '../view/pen.js';
import type { Drag } from '../view/viewport.js';
import type { Stage } from './stage.js';

/** A route's two ends, which clicks place in turn and drags move. */
export class Ends {
  /** What the scene calls the far end. */
  readonly goalName: string;
  private readonly stage: Stage;
  private readonly onMove: () => void;

  constructor(stage: Stage, onMove: () => void, goalName = 'goal') {
    this.stage = stage;
    this.onMove = onMove;
    this.goalName = goalName;
  }

  /** Nothing until both are placed. */
  get trip(): { from: unknown; to: unknown } | undefined {
    const { from, to } = this.stage.places;
    return from === undefined || to === undefined ? undefined : { from, to };
  }

  get prompt(): string {
    return this.stage.places.from === undefined ? 'Click a start.' : `Now click the ${this.goalName}.`;
  }

  /** Why the route does not get there, if it does not. */
  refusalOf(route: DrawnRoute): string | undefined {
    const goal = `the ${this.goalName}`;
    if (route.status === 'found') return undefined;
    if (route.status === 'failed') return `The search failed: ${route.error.message}`;
    return {
      unreachable: `There is no route: ${goal} is sealed off from the start.`,
      'blocked-start': 'There is no route: the unit cannot stand at the start.',
      'blocked-goal': `There is no route: the unit cannot stand at ${goal}.`,
      outside: `There is no route: the start or ${goal} is off the map.`,
      'limit-reached': 'The search gave up.',
      partial: `No way leads to ${goal}, so the route ends as near to it as it can.`,
    }[route.status];
  }

  click(point: SheetPoint): void {
    this.stage.remember();
    this.move(this.stage.places.from === undefined ? 'from' : 'to', point);
  }

  grab(point: SheetPoint): Drag | undefined {
    const { from, to } = this.stage.places;
    const index = this.stage.markerAt(point, [from, to]);
    if (index < 0) return undefined;
    this.stage.remember();
    return (next) => this.move(index === 0 ? 'from' : 'to', next);
  }

  draw(pen: Pen, route: DrawnRoute | undefined, colour = PALETTE[1]): void {
    const { stage } = this;
    const { from, to } = stage.places;
    const line = stage.lineOf(route);
    const stopsShort = route?.status === 'partial';
    // On a street map, an end may lie beside the street.
    if (this.trip && line.length > 0 && stage.map.kind === 'graph') {
      pen.dotted([[stage.pointOf(from), line[0]]], INK);
      if (!stopsShort) pen.dotted([[line[line.length - 1], stage.pointOf(to)]], INK);
    }
    pen.lines([line], '#fff', 6);
    pen.lines([line], colour, 3.5);
    if (stopsShort && line.length > 0) pen.badge(line[line.length - 1], colour, '×');
    if (from !== undefined) pen.badge(stage.pointOf(from), PALETTE[0], 'S', true);
    if (to !== undefined) pen.badge(stage.pointOf(to), colour, this.goalName[0].toUpperCase(), true);
  }

  private move(end: 'from' | 'to', point: SheetPoint): void {
    this.stage.put({ [end]: this.stage.placeAt(point) });
    this.onMove();
  }
}
