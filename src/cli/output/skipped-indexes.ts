import type { IndexStats } from '../../planner/types.js';
import { say } from './terminal.js';

const said: Set<string> = new Set();

/** Says once of each index that it does not fit, since the only other sign is that trips are slow. */
export function saySkippedIndexes(planner: { stats(): { indexes: readonly IndexStats[] } }): void {
  for (const { name, profile, state } of planner.stats().indexes) {
    const index = `The index "${name}"${profile === undefined ? '' : ` of the profile "${profile}"`}`;
    if (state !== 'no-room' || said.has(index)) continue;
    said.add(index);
    say(`${index} does not fit in the memory limit, so searches are slower. Raise --memory-limit.`);
  }
}
