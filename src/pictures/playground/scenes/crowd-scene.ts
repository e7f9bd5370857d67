import type { CrowdEvent, GridMap } from '../../../browser.js';
import { Random } from '../../../core/random.js';
import type { SheetPoint } from '../../sheet.js';
import { PALETTE } from '../../svg.js';
import type { DrawnRoute } from '../../types.js';
import { figure, say, showFigures } from '../view/readouts.js';
import { Ends } from './ends.js';
import { gridTools, type Tools } from './grid-tools.js';
import type { Scene, Stage } from './stage.js';
import { canStand, randomRoom, type Unit, unitsOf } from './units.js';

const SECONDS_BETWEEN_FIGURES = 0.5;
const LONGEST_STEP_SECONDS = 0.1;
const CELLS_A_SECOND = 6;
const EXIT_COLOUR = PALETTE[2];
const UNIT_COLOURS = [PALETTE[1], PALETTE[0], ...PALETTE.slice(3)];

export function crowdScene(stage: Stage): Scene {
  if ((stage.map as GridMap).rules.moves === 6) {
    const hint = 'A crowd needs a grid of squares, and this one has hexagons. Open or generate another map.';
    return { hint, controls: [], draw() {}, grab: () => undefined, click() {} };
  }
  const crowd = stage.planner.crowd<number>();
  const random = new Random(1);
  /** Each agent's kind. Its id is its index. */
  const agents: Unit[] = [];
  const units = unitsOf(stage).map((name, index) => ({
    name,
    colour: UNIT_COLOURS[index % UNIT_COLOURS.length],
  }));
  let wayOut: DrawnRoute | undefined;
  let period = { seconds: 0, frames: 0, arrivals: 0, mainMs: 0 };
  let [openCells, owedSeconds, isStepping] = [0, 0, false];

  const plan = stage.whenIdle(async () => {
    const { trip } = ends;
    openCells = (stage.map as GridMap).cells.walls.reduce((count, wall) => count + 1 - wall, 0);
    wayOut = trip && (await stage.planner.route({ ...trip, profile: units[0].name }));
    if (openCells === 0)
      say('The whole map is wall, so there is no room for agents. Erase some of it, or undo.');
    else say((wayOut && ends.refusalOf(wayOut)) ?? tools.prompt());
  });

  function send(id: number): void {
    const to = randomRoom(stage, random, agents[id]);
    if (to) crowd.send([id], { to });
  }

  function resize(wanted: number): void {
    for (; agents.length > wanted; agents.pop()) crowd.remove(agents.length - 1);
    for (let lacking = wanted - agents.length; lacking > 0; lacking--) {
      const at = randomRoom(stage, random, undefined);
      if (!at) return;
      const fitting = units.filter(({ name }) => canStand(stage, at, name));
      if (fitting.length === 0) continue;
      const profile = fitting[random.below(fitting.length)].name;
      crowd.add(agents.length, { at, profile, speed: CELLS_A_SECOND });
      send(agents.push(profile) - 1);
    }
  }

  function sendOn(id: number, event: CrowdEvent): void {
    if (event === 'arrived') period.arrivals++;
    const isBuried = event === 'stuck' && !canStand(stage, crowd.agent(id).at.map(Math.round), undefined);
    const room = isBuried && randomRoom(stage, random, agents[id]);
    if (room) crowd.place(id, room);
    send(id);
  }

  /** A machine that cannot keep up shows slow motion, instead of ever longer steps. */
  function step(seconds: number): void {
    owedSeconds = Math.min(owedSeconds + seconds, LONGEST_STEP_SECONDS);
    if (isStepping) return;
    crowd.step(owedSeconds).then(
      () => {
        isStepping = false;
      },
      (error) => error.code === 'closed' || say(error.message),
    );
    [owedSeconds, isStepping] = [0, true];
  }

  function report(): void {
    showFigures({
      Walking: figure(crowd.size),
      'Arrivals a second': figure(period.arrivals / period.seconds),
      'Main thread': `${figure(period.mainMs / period.frames, 1)} ms`,
      'Frame rate': `${figure(period.frames / period.seconds)} fps`,
      Workers: figure(stage.planner.stats().workers),
    });
    period = { seconds: 0, frames: 0, arrivals: 0, mainMs: 0 };
  }

  const ends: Ends = new Ends(stage, plan, 'exit');
  const count = stage.panel.slider('Agents', [10, 5000, 10], 1000);
  const tools: Tools = gridTools(stage, ends, { value: units[0].name }, plan, true);
  stage.setLegend(units.map(({ name, colour }) => ({ label: name ?? 'agent', colour })));
  plan();

  return {
    ...tools,
    hint: 'Each agent goes to a goal of its own, over the ground that its kind can cross. Draw walls, and watch them find their way round. Try the building tool: it refuses to cut the start (S) off from the exit (E).',
    refresh: plan,
    controls: [...tools.controls, count],
    frame(seconds) {
      const began = performance.now();
      resize(Math.min(count.value, openCells));
      crowd.drain(sendOn);
      step(seconds);
      period.mainMs += performance.now() - began;
      period.frames++;
      period.seconds += seconds;
      if (period.seconds >= SECONDS_BETWEEN_FIGURES) report();
      stage.redraw();
    },
    draw(pen) {
      const [{ positions }, [left, top]] = [crowd, stage.pointOf([0, 0])];
      for (const { name, colour } of units) {
        const points: SheetPoint[] = [];
        for (const [id, unit] of agents.entries()) {
          const slot = crowd.slotOf(id);
          if (unit === name) points.push([left + positions[2 * slot], top + positions[2 * slot + 1]]);
        }
        pen.squares(points, colour, Math.max(0.6, 2.5 / pen.scale));
      }
      ends.draw(pen, wayOut, EXIT_COLOUR);
    },
  };
}
