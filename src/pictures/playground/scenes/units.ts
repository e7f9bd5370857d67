import type { GridMap } from '../../../browser.js';
import type { Random } from '../../../core/random.js';
import { figure } from '../view/readouts.js';
import type { Place } from '../work/work.js';
import type { Stage } from './stage.js';

const SAMPLED_CELLS = 50;
/** In cells: just under half of how near two agents can come between time steps. */
const RADII = { straight: 0.35, slanted: 0.22 };
const MOST_TRIES = 40;

/** A profile's name, or nothing on a map that has none. */
export type Unit = string | undefined;

/** Never empty. */
export function unitsOf({ map }: Stage): Unit[] {
  const profiles = (map.kind === 'plane' ? undefined : map.rules.profiles)?.all ?? [];
  return profiles.length > 0 ? profiles.map(({ name }) => name) : [undefined];
}

/** It has a control only where there is a choice. */
export function unitChoice(
  stage: Stage,
  onChange: () => void,
): { controls: { node: HTMLElement }[]; readonly value: Unit } {
  const units = unitsOf(stage);
  if (units.length === 1) return { controls: [], value: units[0] };
  const choice = stage.panel.choice('Unit', units as string[], onChange);
  return {
    controls: [choice],
    get value(): Unit {
      return choice.value;
    },
  };
}

export function canStand({ map, planner }: Stage, cell: number[], profile: Unit): boolean {
  return (map as GridMap).costAt(cell) < Infinity && (!profile || planner.connected(cell, cell, { profile }));
}

function nearestRoom({ planner }: Stage, cell: number[], profile: Unit): number[] | undefined {
  return planner.spread(cell, 1, { profile })[0] as number[] | undefined;
}

function randomPlace(stage: Stage, random: Random): Place {
  return stage.placeAt([random.fraction() * stage.sheet.width, random.fraction() * stage.sheet.height]);
}

/** A cell where the unit can stand on the grid as it is now, or nothing if there is none. */
export function randomRoom(stage: Stage, random: Random, profile: Unit): number[] | undefined {
  for (let tries = 1; ; tries++) {
    const cell = randomPlace(stage, random) as number[];
    if (canStand(stage, cell, profile)) return cell;
    if (tries === MOST_TRIES) return nearestRoom(stage, cell, profile);
  }
}

/** The cells of the largest open area that a sample falls in. */
export async function largestArea(stage: Stage, random: Random, profile: Unit): Promise<number[][]> {
  const seeds: number[][] = [];
  let largest: number[][] = [];
  for (let sample = 0; sample < SAMPLED_CELLS; sample++) {
    const from = randomRoom(stage, random, profile);
    if (!from) break;
    if (seeds.some((seed) => stage.planner.connected(seed, from, { profile }))) continue;
    seeds.push(from);
    const cells = (await stage.planner.field({ from, profile })).places() as number[][];
    if (cells.length > largest.length) largest = cells;
  }
  return largest;
}

export function shuffled<Cell>(cells: readonly Cell[], random: Random): Cell[] {
  return cells
    .map((cell) => ({ cell, key: random.fraction() }))
    .sort((one, other) => one.key - other.key)
    .map(({ cell }) => cell);
}

/** A sentence to append if an area of that many cells takes fewer units than are wanted. */
export function shortfallOf(wanted: number, cells: number): string {
  const room = Math.floor(cells / 2);
  return room < wanted
    ? ` There is room for only ${figure(room)}: the largest open area has ${figure(cells)} cells, and half are kept free.`
    : '';
}

/** Of the disc of a unit that moves in time steps. */
export function radiusOn({ map }: Stage): number {
  return RADII[(map as GridMap).rules.moves === 4 ? 'straight' : 'slanted'];
}
