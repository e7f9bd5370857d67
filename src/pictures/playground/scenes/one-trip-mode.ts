import type { Agent, FoundMoves } from '../../../browser.js';
import { Random } from '../../../core/random.js';
import type { SheetPoint } from '../../sheet.js';
import { colourOf } from '../../svg.js';
import { buttons } from '../view/controls.js';
import { figure, say, showFigures } from '../view/readouts.js';
import { gapBetween } from '../view/viewport.js';
import type { Scene, Stage } from './stage.js';
import { largestArea, radiusOn, shortfallOf, shuffled, unitChoice } from './units.js';

const SEARCH_MS = 1000;
const PAUSE_AT_END_STEPS = 6;

function randomAgents(cells: readonly unknown[], count: number, random: Random): Agent<unknown>[] {
  const [starts, goals] = [shuffled(cells, random), shuffled(cells, random)];
  return starts.slice(0, count).map((from, index) => ({ from, to: goals[index] }));
}

/** Plays back what `planner.moves` finds, until the signal ends it. */
export function oneTripMode(stage: Stage, signal: AbortSignal): Scene {
  const { panel } = stage;
  const radius = radiusOn(stage);
  let solution: FoundMoves<unknown> | undefined;
  let followed = 0;
  let time = 0;

  const solve = stage.whenIdle(async () => {
    signal.throwIfAborted();
    solution = undefined;
    showFigures({});
    say('Searching…');
    const [wanted, profile, random] = [count.value, unit.value, new Random(goals.value)];
    const cells = await largestArea(stage, random, profile);
    signal.throwIfAborted();
    const room = Math.floor(cells.length / 2);
    if (room === 0) return say('There is no room for an agent to move on this map.');
    const shortfall = shortfallOf(wanted, cells.length);
    const agents = randomAgents(cells, Math.min(wanted, room), random);
    const result = await stage.planner.moves(agents, { timeLimitMs: SEARCH_MS, profile, signal });
    if (result.status !== 'found') {
      const cause =
        result.status === 'none'
          ? 'These agents cannot get past each other.'
          : 'No solution was found in time.';
      return say(`${cause} Try fewer agents.${shortfall}`);
    }
    solution = result;
    time = followed = 0;
    showFigures({
      Agents: figure(result.paths.length),
      'Sum of costs': figure(result.sumOfCosts),
      'Lower bound': figure(result.lowerBound),
      Makespan: figure(result.makespan),
    });
    say(`No two agents collide.${shortfall}`);
  });

  const describeFollowed = stage.whenIdle(async () => {
    const path = solution?.paths[followed];
    if (!path) return;
    const [agent, from, to] = [followed, path[0], path.at(-1)];
    const { lowerBound } = await stage.planner.moves([{ from, to }], { profile: unit.value, signal });
    say(
      `Agent ${agent} goes from ${from} to ${to} in ${path.length - 1} steps. Alone it would take ${lowerBound}.`,
    );
  });

  function pointNow(path: unknown[]): SheetPoint {
    const [from, to] = [0, 1].map((ahead) =>
      stage.pointOf(path[Math.min(Math.floor(time) + ahead, path.length - 1)]),
    );
    return [from[0] + (to[0] - from[0]) * (time % 1), from[1] + (to[1] - from[1]) * (time % 1)];
  }

  const count = panel.slider('Agents', [1, 1000], 200, solve);
  const goals = panel.slider('Set of goals', [1, 99], 1, solve);
  const unit = unitChoice(stage, solve);
  const speed = panel.slider('Steps a second', [0, 30], 6);
  solve();

  return {
    hint: 'Each agent moves or waits in each time step. Click one to see its path.',
    controls: [count, goals, ...unit.controls, speed, buttons({ Replay: () => (time = 0) })],
    refresh: solve,
    click(point) {
      const gaps = (solution?.paths ?? []).map((path) => gapBetween(pointNow(path), point));
      followed = gaps.indexOf(Math.min(...gaps));
      describeFollowed();
    },
    frame(seconds) {
      if (!solution) return;
      time = (time + seconds * speed.value) % (solution.makespan + PAUSE_AT_END_STEPS);
      stage.redraw();
    },
    draw(pen) {
      const paths = solution?.paths ?? [];
      if (paths[followed])
        pen.lines([paths[followed].map((place) => stage.pointOf(place))], colourOf(followed), 2);
      for (const [agent, path] of paths.entries())
        pen.squares([stage.pointOf(path.at(-1))], `${colourOf(agent)}40`, 0.9);
      for (const [agent, path] of paths.entries())
        pen.disc(pointNow(path), colourOf(agent), radius * pen.scale);
    },
  };
}
