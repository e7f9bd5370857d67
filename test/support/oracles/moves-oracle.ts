// Judges collision-free moves. `nextOf(place)` lists the places one move away.
const key = String;
const at = (path, time) => path[Math.min(time, path.length - 1)];

/** The first collision in one time step, if there is one. */
export function collisionIn(before, after, hasDiagonals) {
  if (new Set(after.map(key)).size < after.length) return 'two agents share a place';
  const moves = new Set();
  const middles = new Set();
  for (const [agent, from] of before.entries()) {
    const to = after[agent];
    if (key(from) === key(to)) continue;
    if (moves.has(`${to}>${from}`)) return 'two agents swap';
    moves.add(`${from}>${to}`);
    if (!hasDiagonals || Math.abs(from[0] - to[0]) !== 1 || Math.abs(from[1] - to[1]) !== 1) continue;
    const middle = key([from[0] + to[0], from[1] + to[1]]);
    if (middles.has(middle)) return 'two agents cross';
    middles.add(middle);
  }
}

export function faultOf({ paths, sumOfCosts, makespan }, agents, { nextOf, hasDiagonals }) {
  if (paths.length !== agents.length) return 'a path is missing';
  for (const [agent, path] of paths.entries()) {
    if (key(path[0]) !== key(agents[agent].from)) return 'a wrong start';
    if (key(path.at(-1)) !== key(agents[agent].to)) return 'a wrong goal';
    for (let time = 1; time < path.length; time++)
      if (![path[time - 1], ...nextOf(path[time - 1])].map(key).includes(key(path[time])))
        return 'an illegal move';
  }
  const costs = paths.map((path) => path.length - 1);
  for (let time = 1; time <= Math.max(...costs); time++) {
    const [before, after] = [time - 1, time].map((step) => paths.map((path) => at(path, step)));
    const collision = collisionIn(before, after, hasDiagonals);
    if (collision) return collision;
  }
  if (sumOfCosts !== costs.reduce((sum, cost) => sum + cost, 0)) return 'a wrong sum';
  if (makespan !== Math.max(0, ...costs)) return 'a wrong makespan';
}

/** A diagonal step needs both cells beside it open. */
export function gridWorld(isOpen, moves) {
  const steps = [-1, 0, 1]
    .flatMap((x) => [-1, 0, 1].map((y) => [x, y]))
    .filter(([x, y]) => (x || y) && (moves === 8 || !(x && y)));
  const nextOf = ([x, y]) =>
    steps
      .filter(
        ([across, down]) => isOpen(x + across, y + down) && isOpen(x + across, y) && isOpen(x, y + down),
      )
      .map(([across, down]) => [x + across, y + down]);
  return { nextOf, hasDiagonals: moves === 8 };
}

/** The least makespan, by trying every joint move. `Infinity` if there is no solution. */
export function leastMakespan(agents, { nextOf, hasDiagonals }) {
  const name = (places) => places.join('|');
  const goal = name(agents.map(({ to }) => to));
  const start = agents.map(({ from }) => from);
  const seen = new Map([[name(start), { places: start, time: 0 }]]);
  for (const [known, { places, time }] of seen) {
    if (known === goal) return time;
    const successors = places.reduce(
      (partial, place) =>
        partial.flatMap((others) => [place, ...nextOf(place)].map((next) => [...others, next])),
      [[]],
    );
    for (const next of successors)
      if (!seen.has(name(next)) && !collisionIn(places, next, hasDiagonals))
        seen.set(name(next), { places: next, time: time + 1 });
  }
  return Infinity;
}

export const worldOf = (rows, moves) => gridWorld((x, y) => rows[y]?.[x] === '.', moves);

export const trips = (...ends) =>
  ends.map(([fromX, fromY, toX, toY]) => ({ from: [fromX, fromY], to: [toX, toY] }));
