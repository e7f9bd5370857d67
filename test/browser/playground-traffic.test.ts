import { expect, test } from 'vitest';
import { CHROMIUM } from '../support/browser.js';
import { times } from '../support/random.js';
import { playgrounds } from './playground-page.js';

const { play } = playgrounds();
const AISLE = { kind: 'grid', moves: 4, rows: times(3, () => '.'.repeat(15)) };

test.skipIf(!CHROMIUM)('Moves runs errands while robots are stalled and an aisle is closed', async () => {
  const { canvas, click, drag, field, figure, frames, expectFigure } = await play(AISLE, 'Moves');
  await field('Steps a second').fill('30');
  await field('Robots').fill('8');
  await expect.poll(async () => (await frames(1))[0].discs.length).toBe(8);
  await expectFigure('Errands').toBeGreaterThan(2);

  await canvas.press('Enter');
  await expectFigure('Stalled').toBe(1);
  // Two steps may have been planned before the stall.
  const stepsPass = async () => expectFigure('Steps').toBeGreaterThan((await figure('Steps')) + 3);
  // The halo of a stalled robot is the first disc to be drawn.
  const stalledPlace = async () => (await frames(1))[0].discs[0].slice(0, 2);
  await stepsPass();
  const place = await stalledPlace();
  await stepsPass();
  expect(await stalledPlace()).toEqual(place);
  await click(place);
  await expectFigure('Stalled').toBe(0);

  // The wall takes in half of the floor, so that it is sure to cut some robot off.
  await field('Steps a second').fill('0');
  for (const y of [0.5, 1.5, 2.5]) await drag([4.5, y], [10.5, y]);
  await field('Steps a second').fill('30');
  await expectFigure('Cut off').toBeGreaterThan(0);
  await field('Tool').selectOption('eraser');
  for (const y of [0.5, 1.5, 2.5]) await drag([4.5, y], [10.5, y]);
  await expectFigure('Cut off').toBe(0);
  await expectFigure('Errands').toBeGreaterThan(await figure('Errands'));
});
