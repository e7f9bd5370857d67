import { create } from '../view/controls.js';
import { showFigures, showHint } from '../view/readouts.js';
import { oneTripMode } from './one-trip-mode.js';
import type { Scene, Stage } from './stage.js';
import { trafficMode } from './traffic-mode.js';

const MODES: Record<string, (stage: Stage, signal: AbortSignal) => Scene> = {
  'keep coming': trafficMode,
  'one each': oneTripMode,
};

/** Hands everything to the chosen mode. */
export function movesScene(stage: Stage): Scene {
  const group = create('div', { className: 'group' });
  let leaving = new AbortController();

  function start(): Scene {
    leaving.abort();
    leaving = new AbortController();
    showFigures({});
    stage.setLegend([]);
    const started = MODES[goals.value](stage, leaving.signal);
    group.replaceChildren(...started.controls.map(({ node }) => node));
    return started;
  }

  const goals = stage.panel.choice('Goals', Object.keys(MODES), () => {
    mode = start();
    showHint(mode.hint);
  });
  let mode = start();

  return {
    hint: mode.hint,
    controls: [goals, { node: group }],
    grab: (point) => mode.grab?.(point),
    click: (point) => mode.click?.(point),
    frame: (seconds) => mode.frame?.(seconds),
    refresh: () => mode.refresh?.(),
    draw: (pen) => mode.draw(pen),
  };
}
