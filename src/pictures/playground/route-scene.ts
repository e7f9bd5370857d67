import type { Route } from '../../browser.js';
import { PALETTE } from '../svg.js';
import { BRUSHES, startStroke } from './brush.js';
import { choice, figure, say, showFigures, slider, toggle } from './controls.js';
import type { Pen } from './pen.js';
import { refusalOf, type Scene, type Stage } from './stage.js';

/** The start and goal that clicks place in turn. */
export class Ends {
  from: number[] | undefined;
  to: number[] | undefined;

  place(place: number[]): void {
    [this.from, this.to] = this.from && !this.to ? [this.from, place] : [place, undefined];
    if (!this.to) say('Now click a goal.');
  }

  draw(pen: Pen, stage: Stage, route: Route<{ points(): number[][] }> | undefined): void {
    pen.lines([stage.lineOf(route)], '#fff', 6);
    pen.lines([stage.lineOf(route)], PALETTE[1], 3.5);
    if (this.from) pen.badge(stage.pointOf(this.from), PALETTE[0], 'S', true);
    if (this.to) pen.badge(stage.pointOf(this.to), PALETTE[1], 'G', true);
  }
}

export function routeScene(stage: Stage): Scene {
  const isGrid = stage.map.kind === 'grid';
  const isSquare = stage.map.kind === 'grid' && stage.map.rules.moves !== 6;
  const ends = new Ends();
  let route: Route<{ points(): number[][] }> | undefined;

  const plan = stage.whenIdle(async () => {
    const { from, to } = ends;
    route = undefined;
    showFigures({});
    if (!from || !to) return;
    const began = performance.now();
    const settings = {
      algorithm: algorithm.value,
      heuristic: heuristic.value === 'best' ? undefined : heuristic.value,
      trace: true,
    };
    route = await stage.planner.route({
      from,
      to,
      ...settings,
      turnCost: turnCost.value,
      size: size.value,
      smooth: smooth.value,
    });
    const exactness =
      'exact' in route && route.exact ? 'This is the cheapest route.' : 'This route may not be the cheapest.';
    say(refusalOf(route) ?? exactness);
    showFigures({
      Cost: 'cost' in route ? figure(route.cost, 2) : '–',
      Searched: figure(route.expansions),
      Time: `${figure(performance.now() - began, 1)} ms`,
    });
  });

  const tool = choice('Tool', ['start and goal', ...BRUSHES]);
  const brushSize = slider('Brush size', [1, 9], 3);
  const algorithm = choice(
    'Algorithm',
    ['astar', 'auto', 'dijkstra', 'bfs', 'dfs', 'greedy', ...(isSquare ? (['jps'] as const) : [])],
    plan,
  );
  const heuristic = choice(
    'Heuristic',
    ['best', 'octile', 'manhattan', 'euclidean', 'squared', 'zero'],
    plan,
  );
  const turnCost = slider('Turn cost', [0, 20], 0, plan);
  const size = slider('Unit size', [1, 5], 1, plan);
  const smooth = toggle('Smooth', false, plan);
  say('Click a start.');

  return {
    hint: 'Click a start and a goal. Blue marks what the search looked at.',
    controls: [
      ...(isGrid ? [tool, brushSize] : []),
      algorithm,
      heuristic,
      ...(isSquare ? [turnCost, size, smooth] : []),
    ],
    grab: (point) =>
      tool.value === 'start and goal'
        ? undefined
        : startStroke(stage, tool.value, brushSize.value, point, plan),
    click(point) {
      ends.place(stage.sheet.placeAt(point));
      plan();
    },
    draw(pen) {
      pen.squares(
        (route?.trace ?? []).map((place) => stage.pointOf(place)),
        '#56b4e977',
        isGrid ? 1 : 7 / pen.scale,
      );
      ends.draw(pen, stage, route);
    },
  };
}
