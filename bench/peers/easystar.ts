import EasyStar from 'easystarjs';
import type { GridMap } from 'wayfleet';
import { FRAME_MS, type Pathfinder } from '../../dist/src/cli/load/frame-loop.js';

const WALL = 0;

export interface Easystar {
  tiles: number[][];
  find(from: number[], to: number[]): number[][] | undefined;
}

/** A tile's number is its cost. */
export function createEasystar(map: GridMap): Easystar {
  const tiles = Array.from({ length: map.height }, (_, y) =>
    Array.from({ length: map.width }, (_, x) =>
      map.costAt([x, y]) === Infinity ? WALL : map.costAt([x, y]),
    ),
  );
  const costs = [...new Set(tiles.flat())].filter((tile) => tile !== WALL);
  const finder = new EasyStar.js();
  finder.setGrid(tiles);
  finder.setAcceptableTiles(costs);
  for (const cost of costs) finder.setTileCost(cost, cost);
  if (map.rules.moves === 8) finder.enableDiagonals();
  finder.disableCornerCutting();
  finder.enableSync();
  return {
    tiles,
    find(from, to) {
      let cells: number[][] | undefined;
      finder.findPath(from[0], from[1], to[0], to[1], (path) => {
        cells = path?.map(({ x, y }) => [x, y]);
      });
      finder.calculate();
      return cells;
    },
  };
}

/** It searches on the main thread, so it gets the half of each frame that the game leaves free. */
export function easystarPathfinder(map: GridMap): Pathfinder {
  const { tiles, find } = createEasystar(map);
  let turn = 0;
  return {
    edit(edits) {
      for (const edit of edits) {
        const [x, y] = Object.values(edit)[0];
        tiles[y][x] = 'block' in edit ? WALL : 1;
      }
    },
    drain() {},
    request(agents) {
      const deadline = performance.now() + FRAME_MS / 2;
      for (let count = 0; count < agents.length && performance.now() < deadline; count++) {
        const agent = agents[turn++ % agents.length];
        const cells = find(agent.at, agent.goal);
        agent.answer = cells ? { points: () => cells } : 'none';
      }
    },
  };
}
