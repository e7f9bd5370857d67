import { FLAG } from './agents.js';
import * as neighbours from './neighbours.js';
import type { Scene } from './scene.js';

const { MOST_NEIGHBOURS } = neighbours;

const PASSES = 5;
/** A pass corrects this share of an overlap. At a half a crowd vibrates, and so it does if many contacts add up in full. */
const SHARE = 0.35;
const MOST_FULL_CONTACTS = 4;
/** In cells. A smaller push is dropped, so that a group comes to rest. */
const PUSH = { least: 0.004, most: 0.2 };
/** Bodies may overlap by this share of their radii. */
const TOLERANCE = 0.05;
/** Bodies with a wider gap are taken not to touch before the end of the tick, and of the passes. */
const GAPS = { tick: 0.5, passes: 0.1 };

/** Pushes overlapping bodies apart, the smaller one more. `close` and `pushes` are room for one and two numbers a slot. */
export function* separate(scene: Scene, close: Int32Array, pushes: Float64Array): Generator<undefined> {
  const { counts, gaps } = scene.neighbours;
  let count = 0;
  for (let slot = 0; slot < scene.slots; slot++)
    if (counts[slot] > 0 && gaps[MOST_NEIGHBOURS * slot] < GAPS.tick) close[count++] = slot;
  for (let pass = 0; pass < PASSES && count > 0; pass++) {
    count = measure(scene, close, count, pushes);
    if (!push(scene, close, count, pushes)) return;
    yield;
  }
}

/** Keeps in `close` those that are near another body, and returns how many. */
function measure(scene: Scene, close: Int32Array, count: number, pushes: Float64Array): number {
  const { x, y, radius } = scene.agents;
  const { slots, counts, gaps } = scene.neighbours;
  let kept = 0;
  for (let index = 0; index < count; index++) {
    const slot = close[index];
    const first = MOST_NEIGHBOURS * slot;
    let byX = 0;
    let byY = 0;
    let contacts = 0;
    let isClose = false;
    for (let entry = first, end = first + counts[slot]; entry < end && gaps[entry] < GAPS.tick; entry++) {
      const other = slots[entry];
      let across = x[slot] - x[other];
      let down = y[slot] - y[other];
      let squared = across * across + down * down;
      const reach = radius[slot] + radius[other];
      const touching = (1 - TOLERANCE) * reach;
      isClose ||= squared < (touching + GAPS.passes) * (touching + GAPS.passes);
      if (squared >= touching * touching) continue;
      const depth = touching - Math.sqrt(squared);
      if (squared === 0) {
        // Agents on one point part in directions that their slots decide.
        across = ((slot * 37) % 101) - ((other * 37) % 101) + (slot < other ? 0.5 : -0.5);
        down = ((slot * 59) % 103) - ((other * 59) % 103);
        squared = across * across + down * down;
      }
      const scale = (2 * SHARE * depth * radius[other]) / (reach * Math.sqrt(squared));
      byX += scale * across;
      byY += scale * down;
      contacts++;
    }
    if (!isClose) continue;
    const damping = contacts > MOST_FULL_CONTACTS ? MOST_FULL_CONTACTS / contacts : 1;
    pushes[2 * kept] = damping * byX;
    pushes[2 * kept + 1] = damping * byY;
    close[kept++] = slot;
  }
  return kept;
}

/** Returns whether any agent has been pushed. */
function push(scene: Scene, close: Int32Array, count: number, pushes: Float64Array): boolean {
  const { x, y, radius, flags } = scene.agents;
  let isAnyPushed = false;
  for (let index = 0; index < count; index++) {
    const slot = close[index];
    const byX = pushes[2 * index];
    const byY = pushes[2 * index + 1];
    const squared = byX * byX + byY * byY;
    if (squared < PUSH.least * PUSH.least || flags[slot] & FLAG.buried) continue;
    const scale = Math.min(1, PUSH.most / Math.sqrt(squared));
    const floor = scene.floorOf(slot);
    floor.move(x[slot], y[slot], scale * byX, scale * byY, radius[slot]);
    x[slot] = floor.x;
    y[slot] = floor.y;
    isAnyPushed = true;
  }
  return isAnyPushed;
}
