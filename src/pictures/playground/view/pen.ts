import type { Patch, SheetPoint } from '../../sheet.js';
import { INK } from '../../svg.js';

export const BADGE_RADIUS = 10;

/** Draws on a canvas in a sheet's units. Widths and radii are in CSS pixels, whatever the zoom. */
export class Pen {
  /** CSS pixels to a unit of the sheet. */
  readonly scale: number;
  private readonly context: CanvasRenderingContext2D;

  constructor(context: CanvasRenderingContext2D, scale: number) {
    this.context = context;
    this.scale = scale;
    context.lineCap = context.lineJoin = 'round';
  }

  patch({ colour, isLine }: Patch, path: Path2D): void {
    const { context } = this;
    context.fillStyle = context.strokeStyle = colour;
    context.lineWidth = 1.5 / this.scale;
    if (isLine) context.stroke(path);
    else context.fill(path, 'evenodd');
  }

  lines(lines: Iterable<readonly SheetPoint[]>, colour: string, width: number): void {
    const { context } = this;
    context.beginPath();
    for (const line of lines)
      for (const [index, [x, y]] of line.entries()) context[index === 0 ? 'moveTo' : 'lineTo'](x, y);
    context.strokeStyle = colour;
    context.lineWidth = width / this.scale;
    context.stroke();
  }

  /** For lines that join two things, and are no way between them. */
  dotted(lines: Iterable<readonly SheetPoint[]>, colour: string): void {
    this.context.setLineDash([0, 5 / this.scale]);
    this.lines(lines, colour, 2);
    this.context.setLineDash([]);
  }

  /** `side` is in the sheet's units. */
  squares(points: Iterable<SheetPoint>, colour: string, side: number): void {
    this.context.fillStyle = colour;
    for (const [x, y] of points) this.context.fillRect(x - side / 2, y - side / 2, side, side);
  }

  disc([x, y]: SheetPoint, colour: string, radius: number): void {
    const { context } = this;
    context.beginPath();
    context.arc(x, y, radius / this.scale, 0, 2 * Math.PI);
    context.fillStyle = colour;
    context.fill();
  }

  /** A ring with a short label in it. */
  badge(point: SheetPoint, colour: string, label: string, isSolid = false): void {
    this.disc(point, colour, BADGE_RADIUS);
    if (!isSolid) this.disc(point, '#fff', BADGE_RADIUS - 2);
    this.text(point, label, isSolid ? '#fff' : INK);
  }

  /** Centred on the point, or `rise` pixels above it. */
  text(point: SheetPoint, label: string, colour: string, rise = 0): void {
    const { context, scale } = this;
    context.save();
    context.translate(...point);
    context.scale(1 / scale, 1 / scale);
    Object.assign(context, {
      font: '600 11px system-ui, sans-serif',
      textAlign: 'center',
      textBaseline: 'middle',
      fillStyle: colour,
    });
    context.fillText(label, 0, 0.5 - rise);
    context.restore();
  }
}
