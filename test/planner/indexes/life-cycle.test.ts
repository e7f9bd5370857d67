import { expect, test } from 'vitest';
import { transition } from '../../../dist/src/planner/indexes/life-cycle.js';

const EVENTS = [
  'needed',
  'paused',
  'due',
  'spoiled',
  'restored',
  'overtaken',
  'finished',
  'failed',
  'blocked',
  'deferred',
  'admitted',
];

/** For each state, the events that change anything, with the next state and what is started. */
const USUAL = {
  absent: { needed: 'building build' },
  building: {
    finished: 'ready',
    failed: 'unsuitable',
    blocked: 'absent drop',
    overtaken: 'backing-off drop',
  },
  ready: { spoiled: 'stale', overtaken: 'absent drop' },
  stale: {
    needed: 'repairing repair',
    paused: 'repairing repair',
    restored: 'ready',
    overtaken: 'absent drop',
  },
  repairing: {
    finished: 'ready',
    failed: 'outdated',
    blocked: 'unrepaired',
    deferred: 'stale',
    overtaken: 'backing-off drop',
  },
  unrepaired: {
    needed: 'repairing repair',
    paused: 'building build',
    restored: 'ready',
    overtaken: 'absent drop',
  },
  outdated: { needed: 'building build', restored: 'ready', overtaken: 'absent drop' },
  'backing-off': { due: 'absent' },
  'no-room': { admitted: 'absent' },
  unsuitable: { overtaken: 'absent drop' },
};

const DETERMINISTIC = {
  absent: { needed: 'building build' },
  building: {
    finished: 'ready',
    failed: 'unsuitable',
    blocked: 'no-room drop',
    overtaken: 'backing-off drop',
  },
  ready: { spoiled: 'stale', overtaken: 'backing-off drop' },
  stale: { restored: 'ready', overtaken: 'backing-off drop' },
  'backing-off': {},
  'no-room': {},
  unsuitable: { overtaken: 'backing-off drop' },
};

test.each([
  ...Object.entries(USUAL).map(([state, steps]) => [state, false, steps]),
  ...Object.entries(DETERMINISTIC).map(([state, steps]) => [state, true, steps]),
])('from %s (deterministic: %s)', (state, isDeterministic, steps) => {
  const after = (event) => transition(state, event, isDeterministic).join(' ');
  expect(EVENTS.map(after)).toEqual(EVENTS.map((event) => steps[event] ?? state));
  expect([after('evicted'), after('withdrawn')]).toEqual(['no-room drop', 'absent drop']);
});

test('an index that is wanted gets ready from every state in which it can exist', () => {
  for (let state of Object.keys(USUAL).filter((name) => name !== 'unsuitable')) {
    for (const event of ['admitted', 'due', 'needed', 'finished']) [state] = transition(state, event, false);
    expect(state).toBe('ready');
  }
});
