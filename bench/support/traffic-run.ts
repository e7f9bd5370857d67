// One run of the suite `traffic`, in a process of its own. It reads the files itself, and prints a row as JSON.
import { readFileSync } from 'node:fs';
import { createPlanner, grid } from 'wayfleet';
import { generate } from 'wayfleet/generate';
import { worldOf } from '../../test/support/oracles/moves-oracle.js';
import { TrafficChecker } from '../../test/support/oracles/traffic.js';
import { DATA } from './inputs.js';
import { mean, timed } from './measure.js';

interface Instance {
  rows: string[];
  starts: number[];
  tasks: number[];
}

const linesOf = (path: string): string[] =>
  readFileSync(`${DATA}/traffic/${path}`, 'utf8').trim().split(/\s*\n/);

function readInstance(name: string): Instance {
  const { mapFile, agentFile, taskFile, teamSize } = JSON.parse(linesOf(`${name}.json`).join(''));
  const cellsOf = (path: string): number[] => linesOf(path).slice(1).map(Number);
  return {
    rows: linesOf(mapFile)
      .slice(4)
      .map((row) => row.replace(/[ES]/g, '.').replace(/[@T]/g, '#')),
    starts: cellsOf(agentFile).slice(0, teamSize),
    tasks: cellsOf(taskFile),
  };
}

function generatedInstance(): Instance {
  const { rows } = generate('warehouse', { size: [60, 40] }).toJSON();
  const open = [...rows.join('')].flatMap((mark, cell) => (mark === '.' ? [cell] : []));
  // Steps of a large prime scatter the tasks over the floor.
  const tasks = open.map((_, index) => open[(index * 7919) % open.length]);
  return { rows, starts: open.filter((_, index) => index % 8 === 0), tasks };
}

const { name, steps, best, options } = JSON.parse(process.argv[2]);
const { rows, starts, tasks } = DATA ? readInstance(name) : generatedInstance();
const placeOf = (cell: number): [number, number] => [
  cell % rows[0].length,
  Math.floor(cell / rows[0].length),
];
const robots = starts.map((cell, id) => ({ id, at: placeOf(cell), heading: 'east' as const }));
const planner = await createPlanner(grid({ rows, moves: 4 }), { workers: 2 });
const traffic = await planner.traffic(robots, options);
const checker = new TrafficChecker(worldOf(rows, 4), robots);

function sendOn(id: number): void {
  const task = checker.robots.get(id).errands * robots.length + id;
  for (const party of [traffic, checker]) party.send(id, [{ to: placeOf(tasks[task % tasks.length]) }]);
}

for (const { id } of robots) sendOn(id);
const times: number[] = [];
const fifths = [0, 0, 0, 0, 0];
for (let step = 0; step < steps; step++) {
  const [milliseconds, result] = await timed(() => traffic.step());
  times.push(milliseconds);
  const arrived = checker.step(result);
  fifths[Math.floor((5 * step) / steps)] += arrived.length;
  for (const id of arrived) sendOn(id);
}
await planner.close();
times.sort((first, second) => first - second);
console.log(
  JSON.stringify({
    robots: robots.length,
    steps,
    errands: checker.errands,
    '% of best known': best ? (100 * checker.errands) / best : '',
    'last fifth ÷ second': fifths[1] > 0 ? fifths[4] / fifths[1] : '',
    'mean ms': mean(times),
    '99% ms': times[Math.ceil(0.99 * steps) - 1],
    'worst ms': times[steps - 1],
    'peak MiB': process.resourceUsage().maxRSS / 1024,
  }),
);
