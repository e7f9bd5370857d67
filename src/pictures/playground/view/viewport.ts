import type { Patch, Sheet, SheetPoint } from '../../sheet.js';
import { Pen } from './pen.js';

/** Follows a drag until it is let go. */
export type Drag = (point: SheetPoint) => void;

/** What a scene does with the pointer or the keyboard's cursor, and what it draws on the map. */
export interface Handlers {
  /** Called where a drag began. If it takes hold of nothing, the drag pans. */
  grab?(point: SheetPoint): Drag | undefined;
  click?(point: SheetPoint): void;
  draw(pen: Pen): void;
}

const BORDER_PIXELS = 14;
const LEAST_SHARE_OF_FIT = 0.25;
const MOST_SCALE = 400;

export function gapBetween([x, y]: SheetPoint, [toX, toY]: SheetPoint): number {
  return Math.hypot(toX - x, toY - y);
}

/** The canvas: it pans and zooms, and keeps the map on a layer of its own so that frames need not redraw it. */
export class Viewport {
  readonly canvas: HTMLCanvasElement;
  handlers: Handlers = { draw() {} };
  /** The keyboard's, on the sheet. */
  cursor: SheetPoint | undefined;
  /** A point of the sheet is drawn at `scale * point + offset`, in CSS pixels. */
  scale = 1;
  private offset: SheetPoint = [0, 0];
  private readonly layer: HTMLCanvasElement = document.createElement('canvas');
  private size: SheetPoint = [1, 1];
  private patches: [Patch, Path2D][] = [];
  /** A view that the user chose stays as it is when the canvas changes size. */
  private isFitted = true;
  private isLayerStale = true;
  private isStale = true;

  constructor(canvas: HTMLCanvasElement) {
    this.canvas = canvas;
    new ResizeObserver(() => (this.isFitted ? this.fit() : this.pan([0, 0]))).observe(canvas);
  }

  get middle(): SheetPoint {
    return [this.canvas.clientWidth / 2, this.canvas.clientHeight / 2];
  }

  /** A sheet of the same size as the last keeps the view. */
  show({ width, height }: Sheet, patches: readonly Patch[]): void {
    const isResized = width !== this.size[0] || height !== this.size[1];
    this.size = [width, height];
    this.patches = patches.map((patch) => [patch, new Path2D(patch.path)]);
    this.isLayerStale = this.isStale = true;
    if (isResized) this.fit();
  }

  fit(): void {
    const { middle, size } = this;
    const scale = this.fittingScale();
    this.moveTo(scale, [middle[0] - (scale * size[0]) / 2, middle[1] - (scale * size[1]) / 2]);
    this.isFitted = true;
    this.cursor = undefined;
  }

  zoom(wanted: number, [x, y]: SheetPoint = this.middle): void {
    const fitting = this.fittingScale();
    const scale = Math.max(
      LEAST_SHARE_OF_FIT * fitting,
      Math.min(this.scale * wanted, Math.max(fitting, MOST_SCALE)),
    );
    const factor = scale / this.scale;
    this.moveTo(scale, [x + (this.offset[0] - x) * factor, y + (this.offset[1] - y) * factor]);
  }

  pan([across, down]: SheetPoint): void {
    this.moveTo(this.scale, [this.offset[0] + across, this.offset[1] + down]);
  }

  /** Pans no further than it takes to show the point. */
  reveal(point: SheetPoint): void {
    const [across, down] = this.pixelOf(point).map(
      (pixel, axis) => Math.max(0, Math.min(pixel, 2 * this.middle[axis])) - pixel,
    );
    if (across || down)
      this.pan([across + BORDER_PIXELS * Math.sign(across), down + BORDER_PIXELS * Math.sign(down)]);
  }

  pointAt([x, y]: SheetPoint): SheetPoint {
    return [(x - this.offset[0]) / this.scale, (y - this.offset[1]) / this.scale];
  }

  pixelOf([x, y]: SheetPoint): SheetPoint {
    return [x * this.scale + this.offset[0], y * this.scale + this.offset[1]];
  }

  /** Asks the next `paint` to draw. */
  redraw(): void {
    this.isStale = true;
  }

  /** Called last in each animation frame, so that what the frame changed is seen in it. */
  paint(): void {
    if (!this.isStale) return;
    this.isStale = false;
    if (this.isLayerStale) {
      const layer = this.clear(this.layer);
      const pen = this.penOn(layer);
      layer.clip(new Path2D(`M0 0H${this.size[0]}V${this.size[1]}H0z`));
      for (const [patch, path] of this.patches) pen.patch(patch, path);
      this.isLayerStale = false;
    }
    const context = this.clear(this.canvas);
    context.drawImage(this.layer, 0, 0);
    const pen = this.penOn(context);
    this.handlers.draw(pen);
    if (this.cursor) pen.badge(this.cursor, '#b00020', '+');
  }

  fittingScale(): number {
    return Math.max(
      1e-6,
      Math.min(...this.middle.map((half, axis) => (2 * (half - BORDER_PIXELS)) / this.size[axis])),
    );
  }

  private moveTo(scale: number, offset: SheetPoint): void {
    this.scale = scale;
    this.offset = offset;
    this.canvas.dataset.view = `${scale} ${offset.join(' ')}`;
    this.isFitted = false;
    this.isLayerStale = this.isStale = true;
  }

  /** Clears a canvas at the screen's own density. */
  private clear(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
    const [width, height] = this.middle.map((half) => Math.max(1, Math.round(2 * half * devicePixelRatio)));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const context = canvas.getContext('2d') as CanvasRenderingContext2D;
    context.reset();
    return context;
  }

  private penOn(context: CanvasRenderingContext2D): Pen {
    context.scale(devicePixelRatio, devicePixelRatio);
    context.transform(this.scale, 0, 0, this.scale, ...this.offset);
    return new Pen(context, this.scale);
  }
}
