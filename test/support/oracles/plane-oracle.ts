// A brute-force visibility graph over convex shapes. It shares no code with the product.
import { times } from '../random.js';

const SWELL = 1e-8;
const edgesOf = (ring) => ring.map((point, index) => [point, ring[(index + 1) % ring.length]]);
/** How far a point is to the left of an edge, times the edge's length. */
const leftOf = (start, end, point) =>
  (end[0] - start[0]) * (point[1] - start[1]) - (end[1] - start[1]) * (point[0] - start[0]);
export const apart = (from, to) => Math.hypot(to[0] - from[0], to[1] - from[1]);

/** Moves each edge of an anticlockwise convex ring outward. */
export function grown(ring, by) {
  const normals = edgesOf(ring).map(([from, to]) => [
    (to[1] - from[1]) / apart(from, to),
    (from[0] - to[0]) / apart(from, to),
  ]);
  return ring.map((point, index) => {
    const [before, after] = [normals.at(index - 1), normals[index]];
    return point.map(
      (value, axis) =>
        value + (by * (before[axis] + after[axis])) / (1 + before[0] * after[0] + before[1] * after[1]),
    );
  });
}

/** Whether a segment runs through the inside of a convex ring. */
export function enters(ring, from, to) {
  let begins = 0;
  let ends = 1;
  for (let index = 0; index < ring.length; index++) {
    const next = ring[(index + 1) % ring.length];
    const first = leftOf(ring[index], next, from);
    const last = leftOf(ring[index], next, to);
    if (first <= 0 && last <= 0) return false;
    if (first <= 0) begins = Math.max(begins, first / (first - last));
    if (last <= 0) ends = Math.min(ends, first / (first - last));
  }
  return begins < ends;
}

/** Shapes swell a little, so that those that touch leave no gap, and paths keep a little farther off. */
export function shortest({ shapes, bounds }, from, to) {
  const solids = shapes.map((ring) => grown(ring, SWELL));
  const isInside = (point) =>
    !bounds || point.every((value, axis) => value > bounds[axis] && value < bounds[axis + 2]);
  const isFree = (point) => isInside(point) && !solids.some((ring) => enters(ring, point, point));
  // A point on an edge or a corner stands for the free points around it.
  const around = (point) =>
    times(64, (turn) => [
      point[0] + 30 * SWELL * Math.cos(turn / 10.2),
      point[1] + 30 * SWELL * Math.sin(turn / 10.2),
    ]).filter(isFree);
  const [starts, goals] = [from, to].map((point) =>
    isFree(point) ? [point] : around(point).filter((_, index, all) => index % 4 === 0 || all.length < 9),
  );
  if (starts.length === 0 || goals.length === 0)
    return { status: starts.length === 0 ? 'blocked-start' : 'blocked-goal' };
  const points = [...starts, ...goals, ...shapes.flatMap((ring) => grown(ring, 2 * SWELL)).filter(isFree)];
  const costs = new Map(points.map((point) => [point, starts.includes(point) ? 0 : Infinity]));
  for (;;) {
    const [point, cost] = [...costs].reduce((least, entry) => (entry[1] < least[1] ? entry : least));
    if (cost === Infinity) return { status: 'unreachable' };
    if (goals.includes(point)) return { status: 'found', cost };
    costs.delete(point);
    for (const [next, known] of costs) {
      if (cost + apart(point, next) < known && !solids.some((ring) => enters(ring, point, next)))
        costs.set(next, cost + apart(point, next));
    }
  }
}

/** Shapes on a coarse lattice, so that many touch, line up, nest or repeat, and then turned and scaled as a whole. */
export function randomScene(random) {
  const angle = random.pick([0, 0, 7 * random.fraction()]);
  const turn = ([x, y], by) => [x * Math.cos(by) - y * Math.sin(by), x * Math.sin(by) + y * Math.cos(by)];
  const shapes = times(1 + random.below(14), () => {
    const [x, y, across, down] = [
      random.below(11) - 1,
      random.below(11) - 1,
      1 + random.below(4),
      random.pick([1, 2, 3, 0.001]),
    ];
    const corners = [
      [0, 0],
      [across, 0],
      [across, down],
      [0, down],
    ];
    if (down >= 1 && random.below(3) === 0) corners.splice(random.below(4), 1);
    const own = random.below(5) === 0 ? 7 * random.fraction() : 0;
    return corners.map((corner) => turn(corner, own)).map(([along, up]) => turn([x + along, y + up], angle));
  });
  const margin = random.pick([0, 0, 0, 0.5]);
  const scale = random.pick([1, 1, 0.001, 1e5]);
  const scaled = (point) => point.map((value) => value * scale);
  const bounds = angle === 0 && random.below(2) > 0 ? [0, 0, 10, 10] : undefined;
  const obstacles = shapes.map((ring, id) => ({
    id,
    polygon: (id % 2 ? ring.toReversed() : ring).map(scaled),
  }));
  const solids = shapes.map((ring) => grown(ring, margin));
  /** On a corner or an edge, or a hair or a little way off it. */
  const nextRimPoint = () => {
    const [from, to] = random.pick(edgesOf(random.pick(solids)));
    const share = random.pick([0, 0, 0.5, random.fraction()]);
    const off = turn([random.pick([0, 0, 1e-13, 1e-11, 1e-5, 1e-3]), 0], 7 * random.fraction());
    const point = from.map((value, axis) => value + share * (to[axis] - value) + off[axis]);
    // `shortest` takes a point this shallow for one on the edge, where the product knows that it is inside.
    const isInside = (ring, depth) => enters(grown(ring, -depth), point, point);
    if (solids.some((ring) => isInside(ring, 1e-10) && !isInside(ring, 100 * SWELL))) return nextRimPoint();
    return !bounds || point.every((value) => value > 1e-4 && value < 10 - 1e-4) ? point : [5, 5];
  };
  return {
    nextRimPoint,
    description: { bounds: bounds && scaled(bounds), margin: margin * scale, obstacles },
    scene: { bounds, shapes: solids },
    scale,
    scaled,
    nextPoint: () =>
      turn(
        times(2, () => (random.below(4) === 0 ? random.below(11) : 10 * random.fraction())),
        angle,
      ),
  };
}

export const square = (x, y, side) => [
  [x, y],
  [x + side, y],
  [x + side, y + side],
  [x, y + side],
];
