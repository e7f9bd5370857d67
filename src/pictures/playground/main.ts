import { mapFrom } from '../../formats/maps/any-map.js';
import { SCENE_NAMES } from './catalog.js';
import { addFileControls } from './file-panel.js';
import { showMapSources } from './map-panel.js';
import { byId, create } from './view/controls.js';
import { followKeys } from './view/keyboard.js';
import { followPointers } from './view/pointers.js';
import { say, showHint } from './view/readouts.js';
import { Viewport } from './view/viewport.js';
import type { Direction } from './work/history.js';
import { TabStorage } from './work/storage.js';
import { Workbench } from './workbench.js';

const ZOOM_STEP = 1.5;

const response = await fetch('map.json');
const text = await response.text();
const served = text ? mapFrom(JSON.parse(text)) : undefined;
const viewport = new Viewport(document.querySelector('canvas') as HTMLCanvasElement);
const bench = new Workbench(viewport, new TabStorage(response.headers.get('ETag') ?? '', served), served);
const go = (direction: Direction): void => bench.attempt(() => bench.go(direction));

bench.onShow = ({ name, scene }): void => {
  showHint(scene.hint);
  byId('controls').replaceChildren(...scene.controls.map(({ node }) => node));
  byId('notes').replaceChildren();
  const pressed = byId('scenes').querySelector('[aria-pressed="true"]');
  if (pressed?.textContent !== name) showMapSources(bench, name);
  for (const button of byId('scenes').children) button.ariaPressed = String(button.textContent === name);
};

byId('scenes').append(
  ...SCENE_NAMES.map((name) =>
    create('button', { type: 'button', onclick: () => bench.attempt(() => bench.visit(name)) }, name),
  ),
);
byId('undo').onclick = (): void => go('undo');
byId('redo').onclick = (): void => go('redo');
byId('zoom-in').onclick = (): void => viewport.zoom(ZOOM_STEP);
byId('zoom-out').onclick = (): void => viewport.zoom(1 / ZOOM_STEP);
byId('fit').onclick = (): void => viewport.fit();
addFileControls(bench);
followPointers(viewport);
followKeys(viewport, (from, arrow) => bench.shown?.stage.step(from, arrow) ?? from);

addEventListener('keydown', (event) => {
  // Neither key may act behind the form, or in the middle of a drag.
  if (document.querySelector('dialog[open], canvas:active')) return;
  if (event.key === 'Escape') viewport.canvas.focus();
  if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== 'z') return;
  event.preventDefault();
  go(event.shiftKey ? 'redo' : 'undo');
});
// A phone may drop a hidden tab without any other event.
document.addEventListener('visibilitychange', () => document.hidden && bench.keep());
addEventListener('beforeunload', (event) => {
  const { unsaved } = bench;
  if (!bench.keep() || unsaved.length > 0) event.preventDefault();
  // The browser's own question cannot say what would be lost.
  if (unsaved.length > 0)
    say(`Your changes in ${unsaved.join(' and ')} are not saved. Use "Save scene" to keep them.`);
});

function animate(then: number): void {
  requestAnimationFrame((now) => {
    animate(now);
    bench.shown?.scene.frame?.(Math.max(0, now - then) / 1000);
    viewport.paint();
  });
}

animate(performance.now());
bench.attempt(() => bench.visit(bench.name));
