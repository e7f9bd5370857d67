import type { IndexState } from '../types.js';

/**
 * Beside the public states: `unrepaired` has no room for the copy that a repair writes to, `outdated` is beyond repair,
 * and `backing-off` waits since edits came faster than its last build or repair.
 */
export type State = IndexState | 'repairing' | 'unrepaired' | 'outdated' | 'backing-off';

/** A trip needs it now, edits have paused, or the wait after backing off is over. */
type Prompt = 'needed' | 'paused' | 'due';
/** `overtaken` is for more changes than a repair could take. */
type Change = 'spoiled' | 'restored' | 'overtaken';
/** A build or repair is `blocked` for want of memory, and `deferred` until running work frees a copy. */
type Result = 'finished' | 'failed' | 'blocked' | 'deferred';
export type Event = Prompt | Change | Result | 'admitted' | 'evicted' | 'withdrawn';

export type Step = readonly [state: State, action?: 'build' | 'repair' | 'drop'];

const BUILD: Step = ['building', 'build'];
const REPAIR: Step = ['repairing', 'repair'];
const DROP: Step = ['absent', 'drop'];
const BACK_OFF: Step = ['backing-off', 'drop'];

const STEPS: Record<State, Partial<Record<Event, Step>>> = {
  absent: { needed: BUILD },
  building: { finished: ['ready'], failed: ['unsuitable'], blocked: DROP, overtaken: BACK_OFF },
  ready: { spoiled: ['stale'], overtaken: DROP },
  stale: { needed: REPAIR, paused: REPAIR, restored: ['ready'], overtaken: DROP },
  repairing: {
    finished: ['ready'],
    failed: ['outdated'],
    blocked: ['unrepaired'],
    deferred: ['stale'],
    overtaken: BACK_OFF,
  },
  unrepaired: { needed: REPAIR, paused: BUILD, restored: ['ready'], overtaken: DROP },
  outdated: { needed: BUILD, restored: ['ready'], overtaken: DROP },
  'backing-off': { due: ['absent'] },
  'no-room': { admitted: ['absent'] },
  unsuitable: { overtaken: DROP },
};

/**
 * An index's next state, and what to start. A deterministic planner builds an index once, at a point that its calls
 * alone decide. Whatever else it started would depend on timing.
 */
export function transition(state: State, event: Event, isDeterministic: boolean): Step {
  if (event === 'withdrawn') return DROP;
  if (event === 'evicted') return ['no-room', 'drop'];
  const step = STEPS[state][event] ?? [state];
  if (!isDeterministic || state === 'absent') return step;
  if (step[1] === 'drop') return event === 'blocked' ? ['no-room', 'drop'] : BACK_OFF;
  return step[1] || step[0] === 'absent' ? [state] : step;
}
