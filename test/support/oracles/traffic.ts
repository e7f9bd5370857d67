// Judges traffic step by step, and counts its errands. A world is `{ nextOf(place), hasDiagonals }`, as from `gridWorld`
// or `graphWorld`. It is asked at every step, so its walls may change.
import { collisionIn } from './moves-oracle.js';

const key = String;
const COMPASS = ['east', 'south', 'west', 'north'];
const AHEAD = { east: [1, 0], south: [0, 1], west: [-1, 0], north: [0, -1] };

/** Edges are `{ from, to, directed, blocked }`. */
export function graphWorld(edges) {
  const nextOf = (node) =>
    edges.flatMap(({ from, to, directed, blocked }) =>
      blocked ? [] : from === node ? [to] : to === node && !directed ? [from] : [],
    );
  return { nextOf, hasDiagonals: false };
}

/** It takes the same calls as the traffic that it watches, and `step` takes each result. */
export class TrafficChecker {
  /** By id: `{ at, heading, goals, dwellLeft, isHeld, errands }`. */
  robots = new Map();
  steps = 0;
  errands = 0;
  world;

  constructor(world, robots = []) {
    this.world = world;
    for (const robot of robots) this.add(robot);
  }

  add({ id, at, heading }) {
    this.robots.set(id, { at, heading, goals: [], dwellLeft: 0, isHeld: false, errands: 0 });
  }

  remove(id) {
    this.robots.delete(id);
  }

  send(id, goals) {
    this.robots.get(id).goals = [...goals];
  }

  hold(id) {
    this.robots.get(id).isHeld = true;
  }

  release(id) {
    this.robots.get(id).isHeld = false;
  }

  /** Throws at an illegal step or a false report. Gives the ids that arrived, by its own reckoning. */
  step({ ids, places, headings, arrived, idle }) {
    this.steps++;
    const refuse = (fault) => {
      if (fault) throw new Error(`step ${this.steps}: ${fault}`);
    };
    const entries = [...this.robots];
    refuse(listFault('ids', ids, [...this.robots.keys()]));
    if (places.length !== ids.length || headings.length !== ids.length) refuse('a robot is missing');
    for (const [index, [id, robot]] of entries.entries()) {
      const fault = this.#moveFault(robot, places[index], headings[index]);
      refuse(fault && `robot ${id} ${fault}, from ${robot.at} to ${places[index]}`);
    }
    const before = entries.map(([, { at }]) => at);
    refuse(collisionIn(before, places, this.world.hasDiagonals));
    const arrivals = [];
    for (const [index, [id, robot]] of entries.entries()) {
      robot.at = places[index];
      robot.heading = headings[index];
      if (robot.dwellLeft > 0) robot.dwellLeft--;
      else if (!robot.isHeld && robot.goals.length > 0 && key(robot.goals[0].to) === key(robot.at)) {
        robot.dwellLeft = robot.goals.shift().dwell ?? 0;
        robot.errands++;
        arrivals.push(id);
      }
    }
    this.errands += arrivals.length;
    const resting = entries.filter(([, { goals, dwellLeft }]) => goals.length + dwellLeft === 0);
    const idlers = resting.map(([id]) => id);
    refuse(listFault('arrived', arrived, arrivals) ?? listFault('idle', idle, idlers));
    return arrivals;
  }

  #moveFault({ at, heading, isHeld, dwellLeft }, place, facing) {
    const moves = key(place) !== key(at);
    const turns = facing !== heading;
    if (!moves && !turns) return undefined;
    if (isHeld) return 'moves while held';
    if (dwellLeft > 0) return 'moves while it dwells';
    if (turns && !(COMPASS.includes(heading) && COMPASS.includes(facing))) return 'gains or loses a heading';
    if (turns && moves) return 'turns and moves at once';
    if (turns) return (COMPASS.indexOf(heading) + COMPASS.indexOf(facing)) % 2 ? undefined : 'turns about';
    if (heading && key([at[0] + AHEAD[heading][0], at[1] + AHEAD[heading][1]]) !== key(place))
      return 'does not go forward';
    return this.world.nextOf(at).some((next) => key(next) === key(place))
      ? undefined
      : 'makes an illegal move';
  }
}

function listFault(name, given, expected) {
  if (given.length !== expected.length || given.some((id, index) => id !== expected[index]))
    return `${name} is [${given}], and should be [${expected}]`;
}

/** The traffic with every call passed to a checker too. `robots` are those that it began with. */
export function checkedTraffic(traffic, world, robots) {
  const checker = new TrafficChecker(world, robots);
  const calls = ['add', 'remove', 'send', 'hold', 'release'].map((call) => [
    call,
    (...values) => {
      traffic[call](...values);
      checker[call](...values);
    },
  ]);
  async function step() {
    const result = await traffic.step();
    checker.step(result);
    return result;
  }
  return { ...Object.fromEntries(calls), step, checker };
}

/** Whether the first robot can get to the goal if the robots move one at a time. It tries every arrangement. */
export function canGetThrough({ nextOf }, [start, ...others], goal) {
  const name = ([first, ...rest]) => `${first}|${rest.map(key).sort()}`;
  const seen = new Map([[name([start, ...others]), [start, ...others]]]);
  for (const places of seen.values()) {
    if (key(places[0]) === key(goal)) return true;
    for (const [robot, place] of places.entries())
      for (const next of nextOf(place).filter((free) => !places.some((taken) => key(taken) === key(free))))
        if (!seen.has(name(places.with(robot, next))))
          seen.set(name(places.with(robot, next)), places.with(robot, next));
  }
  return false;
}

/** The steps that a robot alone needs, with its turns if it has a heading. `Infinity` if there is no way. */
export function stepsAlone({ nextOf }, { at, heading }, goal) {
  const seen = new Map([[`${at}|${heading}`, { at, heading, steps: 0 }]]);
  for (const pose of seen.values()) {
    if (key(pose.at) === key(goal)) return pose.steps;
    const isAhead = ([x, y]) => key([x - pose.at[0], y - pose.at[1]]) === key(AHEAD[pose.heading]);
    const moves = nextOf(pose.at)
      .filter((next) => !heading || isAhead(next))
      .map((next) => [next, pose.heading]);
    const turns = heading
      ? [1, 3].map((by) => [pose.at, COMPASS[(COMPASS.indexOf(pose.heading) + by) % 4]])
      : [];
    for (const [place, facing] of [...moves, ...turns])
      if (!seen.has(`${place}|${facing}`))
        seen.set(`${place}|${facing}`, { at: place, heading: facing, steps: pose.steps + 1 });
  }
  return Infinity;
}
