import {
  type Obstacle,
  type PlaneMap,
  type PlanePath,
  plane,
  type Route,
  type SightLines,
} from '../../browser.js';
import type { SheetPoint } from '../sheet.js';
import { PALETTE } from '../svg.js';
import { figure, say, showFigures, slider, toggle } from './controls.js';
import { Ends } from './route-scene.js';
import { refusalOf, type Scene, type Stage } from './stage.js';

function shifted(obstacle: Obstacle, across: number, down: number): Obstacle {
  const shift = ([x, y, ...size]: readonly number[]): number[] => [x + across, y + down, ...size];
  const { id, rect, polygon, holes } = obstacle;
  return rect
    ? { id, rect: shift(rect) }
    : { id, polygon: polygon.map(shift), holes: holes?.map((hole) => hole.map(shift)) };
}

/** Dragging removes and adds an obstacle by its id. */
export function withIds(map: PlaneMap): PlaneMap {
  const taken = new Set(map.obstacles.map(({ id }) => String(id)));
  let last = 0;
  const freeId = (): number => (taken.has(String(++last)) ? freeId() : last);
  return plane({
    ...map.toJSON(),
    obstacles: map.obstacles.map((obstacle) => ({ ...obstacle, id: obstacle.id ?? freeId() })),
  });
}

export function planeScene(stage: Stage): Scene {
  const ends = new Ends();
  const mapNow = (): PlaneMap => stage.map as PlaneMap;
  let route: Route<PlanePath> | undefined;
  let sight: SightLines | undefined;

  const plan = stage.whenIdle(async () => {
    if (margin.value !== appliedMargin) {
      appliedMargin = margin.value;
      await stage.replace(plane({ ...mapNow().toJSON(), margin: appliedMargin }));
    }
    const { from, to } = ends;
    const began = performance.now();
    route =
      from && to ? ((await stage.planner.route({ from, to, nearest: true })) as Route<PlanePath>) : undefined;
    const elapsed = `${figure(performance.now() - began, 1)} ms`;
    sight = await stage.planner.sightLines();
    if (route) say(refusalOf(route) ?? 'This is the shortest path.');
    const about = route && 'cost' in route ? { Length: figure(route.cost, 2), Time: elapsed } : undefined;
    showFigures({
      ...about,
      Corners: figure(sight.corners.length),
      'Visibility edges': figure(sight.lines.length),
    });
  });

  const [left, right] = [0, stage.sheet.width].map((x) => stage.sheet.placeAt([x, 0])[0]);
  const step = 10 ** Math.floor(Math.log10(Math.abs(right - left) / 200));
  const margin = slider('Margin', [0, Math.max(20 * step, mapNow().margin), step], mapNow().margin, plan);
  let appliedMargin = margin.value;
  const showsCorners = toggle('Corners', true, () => stage.redraw());
  const showsEdges = toggle('Visibility edges', true, () => stage.redraw());
  say('Click a start.');
  plan();

  return {
    hint: 'Click a start and a goal in the open, and drag any obstacle.',
    controls: [margin, showsCorners, showsEdges],
    grab(point) {
      const start = stage.sheet.placeAt(point);
      const obstacle = (stage.planner.raycast(start, start) as { obstacle?: Obstacle } | null)?.obstacle;
      if (!obstacle) return undefined;
      return (next: SheetPoint) => {
        const [x, y] = stage.sheet.placeAt(next);
        stage.edit([{ remove: obstacle.id }, { add: shifted(obstacle, x - start[0], y - start[1]) }]);
        plan();
      };
    },
    click(point) {
      ends.place(stage.sheet.placeAt(point));
      plan();
    },
    draw(pen) {
      if (sight && showsEdges.value)
        pen.lines(
          sight.lines.map((line) => line.map((point) => stage.pointOf(point))),
          '#0072b238',
          1,
        );
      for (const corner of (showsCorners.value && sight?.corners) || [])
        pen.disc(stage.pointOf(corner), PALETTE[0], 2.5);
      ends.draw(pen, stage, route);
    },
  };
}
