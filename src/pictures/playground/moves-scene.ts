import type { FoundMoves, GridMap } from '../../browser.js';
import { PALETTE } from '../svg.js';
import { buttons, figure, say, showFigures, slider } from './controls.js';
import type { Scene, Stage } from './stage.js';

const SEARCH_MS = 1000;
const PAUSE_AT_END_STEPS = 6;

export function movesScene(stage: Stage): Scene {
  let solution: FoundMoves<unknown> | undefined;
  let followed = 0;
  let time = 0;

  /** Distinct cells among those that can be reached from a random one. */
  async function randomAgents(): Promise<{ from: unknown; to: unknown }[]> {
    const map = stage.map as GridMap;
    const anywhere = (): number[] =>
      stage.sheet.placeAt([Math.random() * stage.sheet.width, Math.random() * stage.sheet.height]);
    const seed = Array.from({ length: 1000 }, anywhere).find((place) => map.costAt(place) < Infinity);
    const places = seed ? (await stage.planner.field({ from: seed })).places() : [];
    const shuffled = (): unknown[] =>
      places
        .map((place) => ({ place, key: Math.random() }))
        .sort((one, other) => one.key - other.key)
        .map(({ place }) => place);
    const goals = shuffled();
    return shuffled()
      .slice(0, Math.min(count.value, places.length / 2))
      .map((from, index) => ({ from, to: goals[index] }));
  }

  const solve = stage.whenIdle(async () => {
    say('Searching…');
    const result = await stage.planner.moves(await randomAgents(), { timeLimitMs: SEARCH_MS });
    solution = result.status === 'found' ? result : undefined;
    time = followed = 0;
    if (!solution)
      return say(
        result.status === 'none'
          ? 'These agents cannot get past each other.'
          : 'No solution was found in time.',
      );
    showFigures({
      Agents: figure(solution.paths.length),
      'Sum of costs': figure(solution.sumOfCosts),
      'Lower bound': figure(solution.lowerBound),
      Makespan: figure(solution.makespan),
    });
    say('No two agents collide.');
  });

  const describeFollowed = stage.whenIdle(async () => {
    const path = solution?.paths[followed];
    if (!path) return;
    const [agent, from, to] = [followed, path[0], path.at(-1)];
    const { lowerBound } = await stage.planner.moves([{ from, to }]);
    say(
      `Agent ${agent} goes from ${from} to ${to} in ${path.length - 1} steps. Alone it would take ${lowerBound}.`,
    );
  });

  function pointNow(path: unknown[]): [number, number] {
    const [from, to] = [0, 1].map((ahead) =>
      stage.pointOf(path[Math.min(Math.floor(time) + ahead, path.length - 1)]),
    );
    return [from[0] + (to[0] - from[0]) * (time % 1), from[1] + (to[1] - from[1]) * (time % 1)];
  }

  const count = slider('Agents', [10, 1000, 10], 200, solve);
  const speed = slider('Steps a second', [0, 30], 6);
  solve();

  return {
    hint: 'Each agent moves or waits in each time step. Click one to see its path.',
    controls: [count, speed, buttons({ 'New goals': solve, Replay: () => (time = 0) })],
    click([x, y]) {
      const distances = (solution?.paths ?? [])
        .map(pointNow)
        .map((point) => Math.hypot(point[0] - x, point[1] - y));
      followed = distances.indexOf(Math.min(...distances));
      describeFollowed();
    },
    frame(seconds) {
      if (!solution) return;
      time = (time + seconds * speed.value) % (solution.makespan + PAUSE_AT_END_STEPS);
      stage.redraw();
    },
    draw(pen) {
      const paths = solution?.paths ?? [];
      const colourOf = (agent: number): string => PALETTE[agent % PALETTE.length];
      if (paths[followed])
        pen.lines([paths[followed].map((place) => stage.pointOf(place))], colourOf(followed), 2);
      for (const [agent, path] of paths.entries())
        pen.squares([stage.pointOf(path.at(-1))], `${colourOf(agent)}40`, 0.9);
      for (const [agent, path] of paths.entries())
        pen.disc(pointNow(path), colourOf(agent), 0.35 * pen.scale);
    },
  };
}
