import type { SheetPoint } from '../../sheet.js';
import type { Drag, Viewport } from './viewport.js';

const ZOOM_STEP = 1.25;
const PAN_PIXELS = 40;
const ARROWS: Record<string, SheetPoint> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
/** By their place on the keyboard, whatever its layout. */
const PANS: Record<string, SheetPoint> = { KeyA: [1, 0], KeyD: [-1, 0], KeyW: [0, 1], KeyS: [0, -1] };

/** A cursor that does all that a pointer does. `step` says where an arrow key takes it. */
export function followKeys(
  viewport: Viewport,
  step: (from: SheetPoint, arrow: SheetPoint) => SheetPoint,
): void {
  const { canvas } = viewport;
  let drag: Drag | undefined;
  const cursorNow = (): SheetPoint => viewport.cursor ?? step(viewport.pointAt(viewport.middle), [0, 0]);

  function moveCursor(arrow: SheetPoint, isDragging: boolean): void {
    const from = cursorNow();
    drag = isDragging ? (drag ?? viewport.handlers.grab?.(from)) : undefined;
    viewport.cursor = step(from, arrow);
    drag?.(viewport.cursor);
    viewport.reveal(viewport.cursor);
  }

  function pan([across, down]: SheetPoint): void {
    viewport.pan([PAN_PIXELS * across, PAN_PIXELS * down]);
    viewport.cursor = undefined;
  }

  canvas.addEventListener('keydown', (event) => {
    const { key, code } = event;
    if (!ARROWS[key]) drag = undefined;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (ARROWS[key]) moveCursor(ARROWS[key], event.shiftKey);
    else if (PANS[code]) pan(PANS[code]);
    else if (['+', '=', '-'].includes(key))
      viewport.zoom(key === '-' ? 1 / ZOOM_STEP : ZOOM_STEP, viewport.pixelOf(cursorNow()));
    else if (key === '0') viewport.fit();
    else if (key === 'Enter' || key === ' ') viewport.handlers.click?.(cursorNow());
    else return;
    event.preventDefault();
    viewport.redraw();
  });
  canvas.addEventListener('focus', () => {
    if (canvas.matches(':focus-visible')) viewport.cursor = cursorNow();
    viewport.redraw();
  });
  canvas.addEventListener('blur', () => {
    drag = undefined;
  });
}
