import { type Obstacle, type PlaneMap, plane, type SightLines } from '../../../browser.js';
import type { Sheet } from '../../sheet.js';
import { PALETTE } from '../../svg.js';
import type { DrawnRoute } from '../../types.js';
import { Panel } from '../view/controls.js';
import { figure, say, showFigures } from '../view/readouts.js';
import { Ends } from './ends.js';
import { clamp, type Scene, type Stage } from './stage.js';

/** Moved by as much of `wanted` as takes it no further off the sheet than it is. */
function shifted({ id, rect, polygon, holes }: Obstacle, wanted: number[], sheet: Sheet): Obstacle {
  const corners = rect ? [rect, [rect[0] + rect[2], rect[1] + rect[3]]] : polygon;
  const [least, most] = [sheet.placeAt([0, 0]), sheet.placeAt([sheet.width, sheet.height])];
  const [across, down] = wanted.map((distance, axis) => {
    const values = corners.map((corner) => corner[axis]);
    return clamp(
      distance,
      Math.min(0, least[axis] - Math.min(...values)),
      Math.max(0, most[axis] - Math.max(...values)),
    );
  });
  const shift = ([x, y, ...size]: readonly number[]): number[] => [x + across, y + down, ...size];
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
  const mapNow = (): PlaneMap => stage.map as PlaneMap;
  let route: DrawnRoute | undefined;
  let sight: SightLines | undefined;

  const plan = stage.whenIdle(async () => {
    if (margin.value !== appliedMargin) {
      appliedMargin = margin.value;
      await stage.replace(plane({ ...mapNow().toJSON(), margin: appliedMargin }));
    }
    const { trip } = ends;
    const began = performance.now();
    route = trip && (await stage.planner.route({ ...trip, nearest: true }));
    const elapsed = `${figure(performance.now() - began, 1)} ms`;
    sight = await stage.planner.sightLines();
    say(route ? (ends.refusalOf(route) ?? 'This is the shortest path.') : ends.prompt);
    const about = route && 'cost' in route ? { Length: figure(route.cost, 2), Time: elapsed } : undefined;
    showFigures({
      ...about,
      Corners: figure(sight.corners.length),
      'Visibility edges': figure(sight.lines.length),
    });
  });

  const ends: Ends = new Ends(stage, plan);
  const [left, right] = [0, stage.sheet.width].map((x) => stage.sheet.placeAt([x, 0])[0]);
  const step = 10 ** Math.floor(Math.log10(Math.abs(right - left) / 200));
  // The margin is kept in the map, not among the scene's settings.
  const margin = new Panel().slider(
    'Margin',
    [0, Math.max(20 * step, mapNow().margin), step],
    mapNow().margin,
    plan,
  );
  let appliedMargin = margin.value;
  const showsCorners = stage.panel.toggle('Corners', true, () => stage.redraw());
  const showsEdges = stage.panel.toggle('Visibility edges', true, () => stage.redraw());
  plan();

  return {
    hint: 'Click a start and a goal in the open. Drag either, or any obstacle.',
    refresh: plan,
    controls: [margin, showsCorners, showsEdges],
    grab(point) {
      const start = stage.sheet.placeAt(point);
      const obstacle = (stage.planner.raycast(start, start) as { obstacle?: Obstacle } | null)?.obstacle;
      const end = ends.grab(point);
      if (end || !obstacle) return end;
      stage.remember();
      return (next) => {
        const wanted = stage.sheet.placeAt(next).map((value, axis) => value - start[axis]);
        stage.edit([{ remove: obstacle.id }, { add: shifted(obstacle, wanted, stage.sheet) }]);
        plan();
      };
    },
    click: (point) => ends.click(point),
    draw(pen) {
      if (sight && showsEdges.value)
        pen.lines(
          sight.lines.map((line) => line.map((point) => stage.pointOf(point))),
          '#0072b238',
          1,
        );
      for (const corner of (showsCorners.value && sight?.corners) || [])
        pen.disc(stage.pointOf(corner), PALETTE[0], 2.5);
      ends.draw(pen, route);
    },
  };
}
