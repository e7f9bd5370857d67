// Judges a crowd by its positions alone. It shares no code with the product.

/** The deepest overlap of two bodies, as a share of their two radii. Each body is `{ at, radius }`. */
export function deepestOverlap(bodies) {
  const byX = bodies.toSorted((first, second) => first.at[0] - second.at[0]);
  const widest = bodies.reduce((most, { radius }) => Math.max(most, radius), 0);
  let deepest = 0;
  for (const [index, { at, radius }] of byX.entries())
    for (let next = index + 1; next < byX.length && byX[next].at[0] - at[0] < radius + widest; next++) {
      const other = byX[next];
      const distance = Math.hypot(other.at[0] - at[0], other.at[1] - at[1]);
      deepest = Math.max(deepest, 1 - distance / (radius + other.radius));
    }
  return deepest;
}

/** How far a body reaches into a wall, in cells. `isWall` is also asked about cells off the map. */
export function depthInWall({ at: [x, y], radius }, isWall) {
  let deepest = 0;
  for (let row = Math.round(y - radius); row <= Math.round(y + radius); row++)
    for (let column = Math.round(x - radius); column <= Math.round(x + radius); column++) {
      if (!isWall(column, row)) continue;
      const distance = Math.hypot(
        Math.max(Math.abs(x - column) - 0.5, 0),
        Math.max(Math.abs(y - row) - 0.5, 0),
      );
      deepest = Math.max(deepest, radius - distance);
    }
  return deepest;
}

/**
 * Plays a scene of `crowd-scenes.ts` in steps of a twentieth of a second. An agent is there when it says that it has
 * arrived, and is near its goal or within the disc that those with that goal need.
 */
export async function playScene(crowd, { rows, agents: given }) {
  const agents = given.map((agent) => ({ radius: 0.4, speed: 4, ...agent }));
  const isWall = (x, y) => rows[y]?.[x] !== '.';
  const groups = new Map();
  for (const [id, { to, ...agent }] of agents.entries()) {
    crowd.add(id, agent);
    groups.set(String(to), [...(groups.get(String(to)) ?? []), id]);
  }
  const reach = [];
  for (const ids of groups.values()) {
    crowd.send(ids, { to: agents[ids[0]].to });
    const area = ids.reduce((sum, id) => sum + agents[id].radius ** 2, 0);
    for (const id of ids) reach[id] = Math.sqrt(area / 0.65) + 1.5;
  }
  const distanceOf = ({ at }, id) => Math.hypot(at[0] - agents[id].to[0], at[1] - agents[id].to[1]);
  const most = Math.ceil(0.95 * agents.length) - 1;
  const freeWalk = agents
    .map((agent, id) => distanceOf(agent, id) / agent.speed)
    .sort((first, second) => first - second)[most];
  const read = () => agents.map(({ radius }, id) => ({ radius, ...crowd.agent(id) }));
  const arrivals = agents.map(() => Infinity);
  let [overlap, inWall, bodies] = [0, 0, read()];
  for (let tick = 1; bodies.some(({ state }) => state === 'moving') && tick < 20 * 600; tick++) {
    await crowd.step(1 / 20);
    bodies = read();
    overlap = Math.max(overlap, deepestOverlap(bodies));
    for (const [id, body] of bodies.entries()) {
      inWall = Math.max(inWall, depthInWall(body, isWall));
      if (body.state === 'arrived' && distanceOf(body, id) <= reach[id])
        arrivals[id] = Math.min(arrivals[id], tick / 20);
    }
  }
  await crowd.step(3);
  let restless = 0;
  for (let tick = 0; tick < 20; tick++) {
    await crowd.step(1 / 20);
    restless += read().reduce((sum, { velocity }) => sum + Math.hypot(...velocity), 0) / (20 * agents.length);
  }
  return {
    ratio: arrivals.sort((first, second) => first - second)[most] / freeWalk,
    overlap,
    inWall,
    restless,
    notArrived: bodies.filter(({ state }) => state !== 'arrived').length,
  };
}

/** The top left cells, as `"x,y"`, that a square unit can get to from one by straight steps and by links. `squeezes` adds all diagonals. */
export function reachableCells(start, size, isWall, { barriers = [], links = [], squeezes = false } = {}) {
  const body = Array.from({ length: size * size }, (_, index) => [index % size, Math.floor(index / size)]);
  const barred = new Set(
    barriers.flatMap(({ from, to, bothWays }) => [`${from},${to}`, ...(bothWays ? [`${to},${from}`] : [])]),
  );
  const reached = new Set([String(start)]);
  for (const key of reached) {
    const [x, y] = key.split(',').map(Number);
    const steps = [
      [x + 1, y],
      [x - 1, y],
      [x, y + 1],
      [x, y - 1],
    ].filter(([column, row]) =>
      body.every(
        ([across, down]) => !barred.has(String([x + across, y + down, column + across, row + down])),
      ),
    );
    const jumps = links.filter(({ from }) => String(from) === key).map(({ to }) => to);
    const diagonals = squeezes
      ? [-1, 1].flatMap((across) => [-1, 1].map((down) => [x + across, y + down]))
      : [];
    for (const [column, row] of [...steps, ...jumps, ...diagonals])
      if (body.every(([across, down]) => !isWall(column + across, row + down)))
        reached.add(String([column, row]));
  }
  return reached;
}
