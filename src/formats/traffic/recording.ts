import type { GridMap } from '../../maps/grid/model/grid-map.js';
import type { Cell } from '../../maps/grid/types.js';
import type { Heading, TrafficStep } from '../../planner/traffic/types.js';

/** By the quarter turns to the right. No robot turns about, so that entry stands for a move forward. */
const LETTERS = ['W', 'R', 'F', 'C'];
const FORWARD = 2;
const QUARTERS: Record<Heading, number> = { east: 0, south: 1, west: 2, north: 3 };
const STEPS_PER_BYTE = 4;

type Poses = Pick<TrafficStep<Cell, number>, 'places' | 'headings'>;

/** A run of robots with headings, for the output of the League of Robot Runners. An action takes two bits. */
export class Recording {
  private readonly map: GridMap;
  private readonly start: Poses;
  private latest: Poses;
  /** Each has a byte for every robot. */
  private readonly actions: Uint8Array[] = [];
  private readonly seconds: number[] = [];
  private readonly tasks: { cell: Cell; assigned: number; finished: number | undefined }[] = [];
  /** For each robot, its tasks in order, and how many of them it has finished. */
  private readonly robots: { tasks: number[]; finished: number }[];

  constructor(map: GridMap, start: Poses) {
    this.map = map;
    this.start = this.latest = start;
    this.robots = start.places.map(() => ({ tasks: [], finished: 0 }));
  }

  assign(robot: number, cell: Cell): void {
    this.robots[robot].tasks.push(this.tasks.length);
    this.tasks.push({ cell, assigned: this.seconds.length, finished: undefined });
  }

  add(step: TrafficStep<Cell, number>, milliseconds: number): void {
    const { places, headings } = this.latest;
    const slot = this.seconds.length % STEPS_PER_BYTE;
    if (slot === 0) this.actions.push(new Uint8Array(places.length));
    const actions = this.actions[this.actions.length - 1];
    for (const [robot, [x, y]] of step.places.entries()) {
      const turn = (QUARTERS[step.headings[robot] as Heading] - QUARTERS[headings[robot] as Heading]) & 3;
      actions[robot] |= (x === places[robot][0] && y === places[robot][1] ? turn : FORWARD) << (2 * slot);
    }
    this.latest = step;
    this.seconds.push(Number((milliseconds / 1000).toFixed(6)));
    for (const id of step.arrived) {
      const robot = this.robots[id];
      this.tasks[robot.tasks[robot.finished++]].finished = this.seconds.length;
    }
  }

  /** JSON in pieces, since that of a long run is too large to hold. */
  *text(): Generator<string> {
    const { robots, tasks, start, seconds } = this;
    // A robot costs a step for as long as it has a task.
    const costs = robots.map((robot) =>
      robot.tasks.length === 0 ? 0 : (tasks[robot.tasks[robot.tasks.length - 1]].finished ?? seconds.length),
    );
    const summary = {
      version: '2023 LoRR',
      actionModel: 'MAPF_T',
      AllValid: 'Yes',
      teamSize: robots.length,
      numTaskFinished: robots.reduce((sum, { finished }) => sum + finished, 0),
      sumOfCost: costs.reduce((sum, cost) => sum + cost, 0),
      makespan: seconds.length,
      errors: [],
      plannerTimes: seconds,
    };
    yield JSON.stringify(summary).slice(0, -1);
    yield* listOf('start', robots.length, (robot) => [
      ...this.rowAndColumn(start.places[robot]),
      (start.headings[robot] as Heading)[0].toUpperCase(),
    ]);
    for (const name of ['actualPaths', 'plannerPaths'])
      yield* listOf(name, robots.length, (robot) => this.pathOf(robot));
    yield* listOf('events', robots.length, (robot) => this.eventsOf(robot));
    yield* listOf('tasks', tasks.length, (task) => [task, ...this.rowAndColumn(tasks[task].cell)]);
    yield '}\n';
  }

  private rowAndColumn([x, y]: Cell): number[] {
    return [y - this.map.placement.firstY, x - this.map.placement.firstX];
  }

  private pathOf(robot: number): string {
    return this.seconds
      .map((_, step) => {
        const byte = this.actions[Math.floor(step / STEPS_PER_BYTE)][robot];
        return LETTERS[(byte >> (2 * (step % STEPS_PER_BYTE))) & 3];
      })
      .join(',');
  }

  private eventsOf(robot: number): unknown[] {
    const events: [task: number, step: number, kind: string][] = [];
    for (const task of this.robots[robot].tasks) {
      const { assigned, finished } = this.tasks[task];
      events.push([task, assigned, 'assigned']);
      if (finished !== undefined) events.push([task, finished, 'finished']);
    }
    return events.sort((first, second) => first[1] - second[1]);
  }
}

const PIECE_LENGTH = 2 ** 16;

function* listOf(name: string, count: number, entryAt: (index: number) => unknown): Generator<string> {
  let piece = `,\n"${name}":[`;
  for (let index = 0; index < count; index++) {
    piece += `${index > 0 ? ',' : ''}\n${JSON.stringify(entryAt(index))}`;
    if (piece.length < PIECE_LENGTH) continue;
    yield piece;
    piece = '';
  }
  yield `${piece}]`;
}
