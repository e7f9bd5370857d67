import type { SheetPoint } from '../../sheet.js';
import { type Drag, gapBetween, type Viewport } from './viewport.js';

const TAP_PIXELS = { mouse: 4, finger: 10 };
/** A finger may be the first of a pinch until it has gone this far, or been down this long. */
const PINCH_START = { pixels: 40, milliseconds: 200 };
const WHEEL_STEP = 1.25;

/** One pointer on its own. */
interface Press {
  readonly usesTool: boolean;
  readonly began: number;
  /** The pixels that it has passed and that nothing has acted on yet, after the last that something has. */
  trail: SheetPoint[];
  hasMoved: boolean;
  isDragging: boolean;
  drag?: Drag | undefined;
}

/** Mouse, pen and touch. A drag waits until it cannot be the start of a pinch, so a pinch has nothing to take back. */
export function followPointers(viewport: Viewport): void {
  const { canvas } = viewport;
  const pixels = new Map<number, SheetPoint>();
  let press: Press | undefined;

  function pixelOf({ clientX, clientY }: MouseEvent): SheetPoint {
    const { left, top } = canvas.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  function pinch(before: SheetPoint, now: SheetPoint, other: SheetPoint): void {
    viewport.pan([(now[0] - before[0]) / 2, (now[1] - before[1]) / 2]);
    const factor = Math.max(1, gapBetween(now, other)) / Math.max(1, gapBetween(before, other));
    viewport.zoom(factor, [(now[0] + other[0]) / 2, (now[1] + other[1]) / 2]);
  }

  function follow(press: Press): void {
    const [first, ...rest] = press.trail;
    const last = rest.at(-1) ?? first;
    if (!press.isDragging && press.usesTool) press.drag = viewport.handlers.grab?.(viewport.pointAt(first));
    press.isDragging = true;
    press.trail = [last];
    if (press.drag) for (const pixel of rest) press.drag(viewport.pointAt(pixel));
    else viewport.pan([last[0] - first[0], last[1] - first[1]]);
  }

  function move(press: Press, now: SheetPoint, { pointerType, timeStamp }: PointerEvent): void {
    const [isFinger, distance] = [pointerType === 'touch', gapBetween(press.trail[0], now)];
    press.hasMoved ||= distance >= TAP_PIXELS[isFinger ? 'finger' : 'mouse'];
    if (!press.hasMoved) return;
    press.trail.push(now);
    const mayPinch =
      isFinger && distance < PINCH_START.pixels && timeStamp - press.began < PINCH_START.milliseconds;
    if (press.isDragging || !mayPinch) follow(press);
  }

  canvas.addEventListener('pointerdown', (event) => {
    const [usesTool, began, pixel] = [event.button === 0, event.timeStamp, pixelOf(event)];
    canvas.setPointerCapture(event.pointerId);
    pixels.set(event.pointerId, pixel);
    press =
      pixels.size === 1 ? { usesTool, began, trail: [pixel], hasMoved: false, isDragging: false } : undefined;
    viewport.cursor = undefined;
    viewport.redraw();
  });

  canvas.addEventListener('pointermove', (event) => {
    const [before, now] = [pixels.get(event.pointerId), pixelOf(event)];
    if (!before) return;
    pixels.set(event.pointerId, now);
    const other = [...pixels.values()].find((pixel) => pixel !== now);
    if (other) pinch(before, now, other);
    else if (press) move(press, now, event);
    else viewport.pan([now[0] - before[0], now[1] - before[1]]);
  });

  function lift({ pointerId, type }: PointerEvent): void {
    const ended = type === 'pointerup' ? press : undefined;
    pixels.delete(pointerId);
    press = undefined;
    if (ended?.hasMoved && !ended.isDragging) follow(ended);
    else if (ended?.usesTool && !ended.hasMoved) viewport.handlers.click?.(viewport.pointAt(ended.trail[0]));
  }

  function turnWheel(event: WheelEvent): void {
    event.preventDefault();
    viewport.zoom(WHEEL_STEP ** Math.max(-1, Math.min(1, -event.deltaY / 100)), pixelOf(event));
  }

  canvas.addEventListener('pointerup', lift);
  canvas.addEventListener('pointercancel', lift);
  canvas.addEventListener('wheel', turnWheel, { passive: false });
  canvas.addEventListener('contextmenu', (event) => event.preventDefault());
}
