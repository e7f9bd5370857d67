import type { GridMap, GridPath, Route } from '../../browser.js';
import { randomCells } from '../../generators/generate.js';
import type { SheetPoint } from '../sheet.js';
import { PALETTE } from '../svg.js';
import { BRUSHES, startStroke } from './brush.js';
import { choice, figure, say, showFigures, slider } from './controls.js';
import type { Scene, Stage } from './stage.js';

const CELLS_A_SECOND = 9;
/** Each agent asks again this often, so that it finds the ways that have opened. */
const FRAMES_BETWEEN_REQUESTS = 60;
const DRAIN_BUDGET_MS = 2;
const SECONDS_BETWEEN_FIGURES = 0.5;

interface Agent {
  /** The cell that it last reached, and those still ahead, the next one last. */
  at: number[];
  ahead: number[][];
  /** How far it is toward the next cell. */
  share: number;
  goal: number[];
}

export function crowdScene(stage: Stage): Scene {
  const nextCell = randomCells(stage.map as GridMap);
  const queue = stage.planner.queue<Agent>({ approximate: true });
  const agents: Agent[] = [];
  const count = slider('Agents', [10, 5000, 10], 1000);
  const tool = choice('Tool', [...BRUSHES, 'pan']);
  const brushSize = slider('Brush size', [1, 9], 3);
  let frames = 0;
  let period = { seconds: 0, routes: 0, plannerMs: [] as number[] };
  say('Draw walls, and watch the agents find their way round.');

  /** False if the agent has nowhere to walk. */
  function walk(agent: Agent, seconds: number): boolean {
    for (; agent.ahead.length > 0; agent.share--) {
      if ((stage.map as GridMap).costAt(agent.ahead[agent.ahead.length - 1]) === Infinity) break;
      agent.share += CELLS_A_SECOND * seconds;
      if (agent.share < 1) return true;
      // An agent that waits for a route stays where it asked from.
      if (queue.has(agent)) {
        agent.share = 0.99;
        return true;
      }
      agent.at = agent.ahead.pop() as number[];
      seconds = 0;
    }
    if (agent.ahead.length === 0 && !queue.has(agent)) agent.goal = nextCell();
    [agent.ahead, agent.share] = [[], 0];
    return false;
  }

  function follow(agent: Agent, route: Route<unknown>): void {
    const next = agent.ahead.at(-1);
    if (route.status === 'blocked-start') agent.at = nextCell();
    agent.ahead = 'path' in route ? (route.path as GridPath).cells().slice(1).reverse() : [];
    if (`${agent.ahead.at(-1)}` !== `${next}`) agent.share = 0;
  }

  function report(): void {
    const { latencyMs, workers } = stage.planner.stats();
    const sorted = period.plannerMs.sort((first, second) => first - second);
    showFigures({
      'Routes a frame': figure(period.routes / sorted.length, 1),
      Latency: `${figure(latencyMs.p50, 1)} ms`,
      'Main thread': `${figure(sorted[sorted.length >> 1], 2)} ms`,
      'Frame rate': `${figure(sorted.length / period.seconds)} fps`,
      Workers: figure(workers),
    });
    period = { seconds: 0, routes: 0, plannerMs: [] };
  }

  return {
    hint: 'Each agent walks to a goal of its own, and asks for a fresh route every second.',
    controls: [count, tool, brushSize],
    grab: (point) =>
      tool.value === 'pan' ? undefined : startStroke(stage, tool.value, brushSize.value, point, () => {}),
    frame(seconds) {
      while (agents.length < count.value)
        agents.push({ at: nextCell(), ahead: [], share: 0, goal: nextCell() });
      for (const agent of agents.splice(count.value)) queue.cancel(agent);
      frames++;
      const asking = agents.filter(
        (agent, index) =>
          (!walk(agent, Math.min(seconds, 0.1)) || (index + frames) % FRAMES_BETWEEN_REQUESTS === 0) &&
          !queue.has(agent),
      );
      const began = performance.now();
      for (const agent of asking) queue.request(agent, { from: agent.at, to: agent.goal });
      period.routes += queue.drain(follow, { budgetMs: DRAIN_BUDGET_MS });
      period.plannerMs.push(performance.now() - began);
      period.seconds += seconds;
      if (period.seconds >= SECONDS_BETWEEN_FIGURES) report();
      stage.redraw();
    },
    draw(pen) {
      const points = agents.map(({ at, ahead, share }): SheetPoint => {
        const [[x, y], [toX, toY]] = [stage.pointOf(at), stage.pointOf(ahead.at(-1) ?? at)];
        return [x + share * (toX - x), y + share * (toY - y)];
      });
      for (const [group, colour] of PALETTE.slice(0, 3).entries()) {
        pen.squares(
          points.filter((_, index) => index % 3 === group),
          colour,
          Math.max(0.6, 3.5 / pen.scale),
        );
      }
    },
  };
}
