import { COMMAND, FLAG, GOAL, ORDER_FIELDS, STATE } from './agents.js';
import type { Scene } from './scene.js';

/** Carries out what the game has asked since the last tick, in order. The main thread knows the states that follow, but for `place`. */
export function obey(scene: Scene, commands: Float64Array): void {
  const { agents } = scene;
  const { state, flags } = agents;
  let next = 0;
  const read = (): number => commands[next++];
  while (next < commands.length) {
    const [command, slot] = [read(), read() | 0];
    const keptFlags = command === COMMAND.add ? 0 : flags[slot] & (FLAG.placed | FLAG.buried);
    scene.dropRoute(slot);
    if (command === COMMAND.add || command === COMMAND.place) {
      scene.put(slot, read(), read());
      flags[slot] = (command === COMMAND.add ? 0 : flags[slot] & ~FLAG.buried) | FLAG.placed;
    }
    if (command === COMMAND.add)
      for (const name of ['radius', 'speed', 'map', 'serial'] as const) agents[name][slot] = read();
    if (command === COMMAND.remove) scene.put(slot, Number.NaN, Number.NaN);
    if (command === COMMAND.send) {
      for (const name of ORDER_FIELDS) agents[name][slot] = read();
      flags[slot] |= keptFlags;
      agents.group[slot] = -1 - agents.target[slot];
      agents.leastLeft[slot] = Infinity;
      // The main thread must hear of it, or an earlier `place` would be the last news.
      scene.setState(slot, STATE.moving);
    } else if (command !== COMMAND.place || state[slot] !== STATE.moving) {
      if (command === COMMAND.place) scene.setState(slot, STATE.idle);
      agents.goalKind[slot] = GOAL.none;
      state[slot] = command === COMMAND.remove ? STATE.free : STATE.idle;
    }
    if (state[slot] === STATE.moving && agents.goalKind[slot] !== GOAL.agent) scene.askForRoute(slot);
  }
}
