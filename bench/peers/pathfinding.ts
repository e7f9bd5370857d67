import { createRequire } from 'node:module';
import type { GridMap } from 'wayfleet';
import { checkCosts, pathLength, type Query } from '../support/inputs.js';

const require = createRequire(import.meta.url);
const pathfinding = require('pathfinding');
const Heap = createRequire(require.resolve('pathfinding'))('heap');

// A search spoils every node that it queues. Noting those lets them be reset outside the timing.
const touched: object[] = [];
const { push } = Heap.prototype;
Heap.prototype.push = function (node: object): unknown {
  touched.push(node);
  return push.call(this, node);
};

export function pathfindingRun(
  map: GridMap,
  queries: Query[],
  finderName: 'AStarFinder' | 'JumpPointFinder',
): () => unknown {
  const { width, height, cells } = map;
  const grid = new pathfinding.Grid(
    Array.from({ length: height }, (_, y) => [...cells.walls.subarray(y * width, (y + 1) * width)]),
  );
  const finder = new pathfinding[finderName]({
    diagonalMovement: pathfinding.DiagonalMovement.OnlyWhenNoObstacles,
    heuristic: pathfinding.Heuristic.octile,
  });
  return () => {
    let overriddenDuration = 0;
    const costs = queries.map(({ trip: { from, to } }) => {
      const began = performance.now();
      const path = finder.findPath(from[0], from[1], to[0], to[1], grid);
      overriddenDuration += performance.now() - began;
      for (const node of touched.splice(0))
        Object.assign(node, { opened: false, closed: false, h: 0, parent: null });
      return `${from}` === `${to}` ? 0 : pathLength(path);
    });
    checkCosts(queries, costs);
    return { overriddenDuration };
  };
}
