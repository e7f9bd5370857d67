import type { Patch, Sheet, SheetPoint } from '../sheet.js';
import { Pen } from './pen.js';

/** What a scene does with the pointer, and what it draws on the map. */
export interface Handlers {
  /** Returns what follows the pointer until it is let go. Otherwise a drag pans, and a tap is a `click`. */
  grab?(point: SheetPoint): ((point: SheetPoint) => void) | undefined;
  click?(point: SheetPoint): void;
  draw(pen: Pen): void;
}

const TAP_PIXELS = 4;
const BORDER_PIXELS = 20;
const ZOOM_STEP = 1.25;
const KEY_PIXELS = 12;
const ARROWS: Record<string, SheetPoint> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** The canvas: it pans and zooms, and keeps the map on a layer of its own so that frames need not redraw it. */
export class Viewport {
  handlers: Handlers = { draw() {} };
  private readonly canvas: HTMLCanvasElement;
  private readonly layer: HTMLCanvasElement = document.createElement('canvas');
  private size: SheetPoint = [1, 1];
  private patches: [Patch, Path2D][] = [];
  /** A point of the sheet is drawn at `scale * point + offset`, in CSS pixels. */
  private scale = 1;
  private offset: SheetPoint = [0, 0];
  private cursor: SheetPoint | undefined;
  private isLayerStale = true;
  private isScheduled = false;

  constructor(canvas: HTMLCanvasElement) {
    this.canvas = canvas;
    new ResizeObserver(() => this.fit()).observe(canvas);
    canvas.addEventListener('contextmenu', (event) => event.preventDefault());
    canvas.addEventListener('pointerdown', (event) => this.press(event));
    canvas.addEventListener('keydown', (event) => this.type(event));
    const onWheel = (event: WheelEvent): void => {
      event.preventDefault();
      this.zoom(ZOOM_STEP ** Math.max(-1, Math.min(1, -event.deltaY / 100)), [event.offsetX, event.offsetY]);
    };
    canvas.addEventListener('wheel', onWheel, { passive: false });
  }

  show(sheet: Sheet): void {
    this.size = [sheet.width, sheet.height];
    this.patches = sheet.patches().map((patch) => [patch, new Path2D(patch.path)]);
    this.moveTo(this.scale, this.offset);
  }

  fit(): void {
    const room = [this.canvas.clientWidth, this.canvas.clientHeight];
    const scale = Math.max(
      1e-6,
      Math.min(...room.map((pixels, axis) => (pixels - 2 * BORDER_PIXELS) / this.size[axis])),
    );
    this.moveTo(scale, [(room[0] - scale * this.size[0]) / 2, (room[1] - scale * this.size[1]) / 2]);
  }

  zoom(
    factor: number,
    [x, y]: SheetPoint = [this.canvas.clientWidth / 2, this.canvas.clientHeight / 2],
  ): void {
    this.moveTo(this.scale * factor, [x + (this.offset[0] - x) * factor, y + (this.offset[1] - y) * factor]);
  }

  redraw(): void {
    if (!this.isScheduled) requestAnimationFrame(() => this.draw());
    this.isScheduled = true;
  }

  private moveTo(scale: number, offset: SheetPoint): void {
    this.scale = scale;
    this.offset = offset;
    this.canvas.dataset.view = `${scale} ${offset.join(' ')}`;
    this.isLayerStale = true;
    this.redraw();
  }

  private pointAt([x, y]: SheetPoint): SheetPoint {
    return [(x - this.offset[0]) / this.scale, (y - this.offset[1]) / this.scale];
  }

  private press(down: PointerEvent): void {
    const { canvas, offset } = this;
    const start: SheetPoint = [down.offsetX, down.offsetY];
    const follow = down.button === 0 ? this.handlers.grab?.(this.pointAt(start)) : undefined;
    let isTap = !follow && down.button === 0;
    this.cursor = undefined;
    canvas.setPointerCapture(down.pointerId);
    canvas.onpointermove = ({ offsetX, offsetY }): void => {
      isTap &&= Math.hypot(offsetX - start[0], offsetY - start[1]) < TAP_PIXELS;
      if (follow) follow(this.pointAt([offsetX, offsetY]));
      else if (!isTap)
        this.moveTo(this.scale, [offset[0] + offsetX - start[0], offset[1] + offsetY - start[1]]);
    };
    canvas.onlostpointercapture = (): void => {
      canvas.onpointermove = null;
      if (isTap) this.handlers.click?.(this.pointAt(start));
    };
  }

  private type(event: KeyboardEvent): void {
    const { clientWidth, clientHeight } = this.canvas;
    const cursor = this.cursor ?? [clientWidth / 2, clientHeight / 2];
    const arrow = ARROWS[event.key];
    if (event.ctrlKey || event.metaKey) return;
    if (arrow)
      this.cursor = [clientWidth, clientHeight].map((most, axis) =>
        Math.max(0, Math.min(most, cursor[axis] + KEY_PIXELS * arrow[axis])),
      ) as SheetPoint;
    else if ('+=-'.includes(event.key)) this.zoom(event.key === '-' ? 1 / ZOOM_STEP : ZOOM_STEP, cursor);
    else if (event.key !== 'Enter') return;
    else if (!this.handlers.grab?.(this.pointAt(cursor))) this.handlers.click?.(this.pointAt(cursor));
    event.preventDefault();
    this.redraw();
  }

  /** Clears a canvas at the screen's own density. */
  private clear(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
    const [width, height] = [this.canvas.clientWidth, this.canvas.clientHeight].map((pixels) =>
      Math.max(1, Math.round(pixels * devicePixelRatio)),
    );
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

  private draw(): void {
    this.isScheduled = false;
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
    if (this.cursor) pen.badge(this.pointAt(this.cursor), '#b00020', '+');
  }
}
