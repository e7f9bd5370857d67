import type { GridMap } from '../../../browser.js';
import { Random } from '../../../core/random.js';
import type { SheetPoint } from '../../sheet.js';
import { PALETTE } from '../../svg.js';
import { buttons } from '../view/controls.js';
import type { Pen } from '../view/pen.js';
import { figure, say, showFigures } from '../view/readouts.js';
import { gapBetween } from '../view/viewport.js';
import { brushesFor, startStroke } from './brush.js';
import { type Pose, Robots } from './robots.js';
import type { Scene, Stage } from './stage.js';
import { largestArea, radiusOn, shortfallOf, shuffled, unitChoice } from './units.js';

const COLOURS = { robot: PALETTE[0], stalled: '#e69f00', 'cut off': '#d7191c', goal: `${PALETTE[2]}66` };
/** In cells: a click this near means the robot even on a wall, and a stalled one before any that passes it. */
const REACH = 0.8;
const HALO_PIXELS = 5;

function drawRobot(pen: Pen, { point, angle }: Pose, colour: string, radius: number): void {
  pen.disc(point, colour, radius * pen.scale);
  if (angle === undefined) return;
  const rim = (turn: number): SheetPoint => [
    point[0] + 0.6 * radius * Math.cos(angle + turn),
    point[1] + 0.6 * radius * Math.sin(angle + turn),
  ];
  pen.lines([[rim(-1.9), rim(0), rim(1.9)]], '#fff', 0.3 * radius * pen.scale);
}

/** Runs `planner.traffic`, until the signal ends it. */
export function trafficMode(stage: Stage, signal: AbortSignal): Scene {
  const { panel } = stage;
  const radius = radiusOn(stage);
  const brushes = brushesFor(stage.map as GridMap);
  let robots: Robots | undefined;
  let run = new AbortController();
  let isRoomless = false;
  let shortfall = '';

  const start = stage.whenIdle(async () => {
    signal.throwIfAborted();
    run.abort();
    run = new AbortController();
    robots = undefined;
    showFigures({});
    const [wanted, profile, random] = [count.value, unit.value, new Random(1)];
    const cells = await largestArea(stage, random, profile);
    signal.throwIfAborted();
    const places = shuffled(cells, random).slice(0, Math.min(wanted, Math.floor(cells.length / 2)));
    isRoomless = places.length === 0;
    if (isRoomless) return say('There is no room for a robot to move. Erase some walls, or undo.');
    robots = await Robots.start(stage, places, profile, random, run.signal);
    shortfall = shortfallOf(wanted, cells.length);
    prompt();
    report();
  });

  function prompt(): void {
    const use =
      tool.value === 'wall' ? 'Drag across an aisle to close it.' : 'Drag over walls to erase them.';
    if (robots) say(`Click a robot to stall it. ${use}${shortfall}`);
  }

  function report(): void {
    if (!robots) return;
    showFigures({
      Errands: figure(robots.errands),
      Steps: figure(robots.steps),
      Stalled: figure(robots.stalled.size),
      'Cut off': figure(robots.unreachable.length),
    });
  }

  function onEdit(): void {
    if (isRoomless) start();
  }

  function click(point: SheetPoint): void {
    const gaps = (robots?.poses ?? []).map((pose) => gapBetween(pose.point, point));
    const least = Math.min(...gaps);
    const cell = stage.placeAt(point) as number[];
    if (least > REACH && (stage.map as GridMap).costAt(cell) === Infinity)
      startStroke(stage, brushes.eraser, 1, stage.pointOf(cell), onEdit)(stage.pointOf(cell));
    else robots?.toggle([...robots.stalled].find((id) => gaps[id] < REACH) ?? gaps.indexOf(least));
    report();
  }

  function releaseAll(): void {
    for (const id of robots?.stalled ?? []) robots?.toggle(id);
    report();
  }

  const tool = panel.choice('Tool', ['wall', 'eraser'], prompt);
  const count = panel.slider('Robots', [1, 500], 60, start);
  const unit = unitChoice(stage, start);
  const speed = panel.slider('Steps a second', [0, 30], 6);
  signal.addEventListener('abort', () => run.abort());
  stage.setLegend(Object.entries(COLOURS).map(([label, colour]) => ({ label, colour })));
  start();

  return {
    hint: 'Each robot gets a new goal when it arrives. Click one to stall it, and again to release it. Draw a wall across an aisle to close it, and click a wall to open it.',
    controls: [tool, count, ...unit.controls, speed, buttons({ 'Release all': releaseAll, Restart: start })],
    grab: (point) => startStroke(stage, brushes[tool.value], 1, point, onEdit),
    click,
    refresh() {
      onEdit();
      prompt();
    },
    frame(seconds) {
      if (!robots) return;
      const { steps } = robots;
      robots.advance(seconds * speed.value);
      if (robots.steps > steps) report();
      stage.redraw();
    },
    draw(pen) {
      if (!robots) return;
      const { poses, stalled, unreachable } = robots;
      const goals = robots.goals.map((goal) => goal && stage.pointOf(goal));
      const colours = poses.map(() => COLOURS.robot);
      for (const id of stalled) colours[id] = COLOURS.stalled;
      for (const id of unreachable) colours[id] = COLOURS['cut off'];
      pen.squares(
        goals.filter((goal) => goal !== undefined),
        COLOURS.goal,
        0.5,
      );
      for (const id of [...stalled, ...unreachable])
        pen.disc(poses[id].point, `${colours[id]}55`, radius * pen.scale + HALO_PIXELS);
      pen.squares(
        unreachable.map((id) => goals[id]).filter((goal) => goal !== undefined),
        COLOURS['cut off'],
        0.5,
      );
      for (const [id, pose] of poses.entries()) drawRobot(pen, pose, colours[id], radius);
    },
  };
}
