import { createPlanner, type GridMap, grid, type Planner } from 'wayfleet';
import { generate, randomCells } from 'wayfleet/generate';
import { seeded, times } from '../../test/support/random.js';
import { DATA, loadMovingAi, loadTerrains } from '../support/inputs.js';
import { median, printTable, type Row, timed } from '../support/measure.js';

const SIDE = DATA ? 512 : 128;
const ROUNDS = 5;
const BATCH_MS = 30;
const PATCH_SIDE = 24;

type Fields = Record<string, unknown>;

const OPTIONS: Record<string, Fields> = {
  smooth: { smooth: true },
  within: { within: 6 },
  inSight: { within: 6, inSight: true },
  area: { area: true },
  toAny: { goals: 3 },
  nearest: { nearest: true },
  snapStart: { snapStart: true },
  maxCost: { maxCost: 100 * SIDE },
  size: { size: 2 },
  profile: { profile: 'tank' },
};
const NAMES = Object.keys(OPTIONS);
const PAIRS = NAMES.flatMap((first, index) => NAMES.slice(index + 1).map((second) => [first, second]));
const fieldsOf = (names: string[]): Fields => Object.assign({}, ...names.map((name) => OPTIONS[name]));

function rectangles(): GridMap {
  const random = seeded(1);
  const walls = new Uint8Array(SIDE * SIDE);
  for (let made = 0; made < SIDE ** 2 / 1500; made++) {
    const [width, height] = times(2, () => 4 + random.below(28));
    const [left, top] = [random.below(SIDE - width), random.below(SIDE - height)];
    for (let y = top; y < top + height; y++) walls.fill(1, y * SIDE + left, y * SIDE + left + width);
  }
  return grid({ width: SIDE, height: SIDE, walls });
}

/** The tank's profile avoids patches of danger. On plain ground they are walls to it, or that would be terrain. */
async function plannerOn(ground: GridMap, isTerrain: boolean, approximate: boolean): Promise<Planner> {
  const profiles = { tank: isTerrain ? { layers: { danger: 2 } } : { costs: { mines: 'wall' as const } } };
  const planner = await createPlanner(
    grid({ ...ground.toJSON(), legend: { m: { tag: 'mines' } }, profiles }),
    { workers: 1 },
  );
  const areas = times(12, randomCells(ground, 9)).map((corner) => [...corner, PATCH_SIDE, PATCH_SIDE]);
  planner.edit(
    areas.map((area) => (isTerrain ? { layer: 'danger', area, values: 3 } : { paint: area, tag: 'mines' })),
  );
  const kinds = [[], ['size'], ['profile'], ['size', 'profile']];
  await planner.prepared({ for: kinds.map((names) => ({ ...fieldsOf(names), approximate })) });
  return planner;
}

/** Gives a function that times a batch with some fields, in microseconds a trip. Every batch has the same ends. */
async function timerOn(
  planner: Planner,
  map: GridMap,
  approximate: boolean,
): Promise<(fields: Fields, share?: number) => Promise<number>> {
  const nextCell = randomCells(map);
  const fits = (cell: number[]): boolean => planner.connected(cell, cell, fieldsOf(['size', 'profile']));
  const ends = times(40_000, nextCell).filter(fits);
  let count = 200;
  async function time({ area, goals, ...settings }: Fields, share = 1): Promise<number> {
    const trips = times(Math.ceil(share * count), (index) => {
      const [from, ...others] = ends.slice(4 * index, 4 * index + 4);
      const places = others.map((cell) => (area ? [...cell, 4, 4] : cell));
      return { from, ...(goals ? { toAny: places } : { to: places[0] }) };
    });
    const [ms, routes] = await timed(() => planner.routes(trips, { ...settings, approximate }));
    if (routes.filter(({ status }) => status === 'found').length < trips.length / 2)
      throw new Error(`most trips with ${JSON.stringify(settings)} have no route`);
    return (1000 * ms) / trips.length;
  }
  for (let round = 0; round < 8; round++)
    count = Math.min(ends.length >> 2, Math.ceil((1000 * BATCH_MS) / (await time({}))));
  return time;
}

async function compare(name: string, map: GridMap, isTerrain: boolean, approximate: boolean): Promise<Row> {
  const planner = await plannerOn(map, isTerrain, approximate);
  const time = await timerOn(planner, map, approximate);
  const bare: number[] = [];
  async function ratioOf(fields: Fields, share = 1): Promise<number> {
    const ratios: number[] = [];
    while (ratios.length < ROUNDS)
      ratios.push((await time(fields, share)) / bare[bare.push(await time({})) - 1]);
    return median(ratios);
  }
  for (const names of [...NAMES.map((option) => [option]), NAMES]) await ratioOf(fieldsOf(names));
  const row: Row = { map: name, kind: approximate ? 'approximate' : 'exact', 'bare µs': 0 };
  for (const option of NAMES) row[option] = await ratioOf(OPTIONS[option]);
  const pairs: [string, number][] = [];
  for (const pair of PAIRS) pairs.push([pair.join(' + '), await ratioOf(fieldsOf(pair))]);
  [row['dearest pair'], row.pair] = pairs.reduce((most, pair) => (pair[1] > most[1] ? pair : most));
  row.all = await ratioOf(fieldsOf(NAMES));
  row['all but toAny'] = await ratioOf(fieldsOf(NAMES.filter((option) => option !== 'toAny')));
  row.turnCost = await ratioOf({ turnCost: 1 }, 0.01);
  await planner.close();
  return { ...row, 'bare µs': median(bare) };
}

export async function run(): Promise<void> {
  const plain = [
    { name: 'rectangles', map: rectangles() },
    ...(DATA ? [await loadMovingAi<GridMap>('Berlin_0_512')] : []),
  ];
  const terrains = [
    { name: 'generated', map: generate('terrain', { size: SIDE }) },
    ...(DATA ? (await loadTerrains<GridMap>()).slice(-1) : []),
  ];
  for (const [title, inputs] of [
    ['plain ground', plain],
    ['terrain', terrains],
  ] as const) {
    const rows: Row[] = [];
    for (const { name, map } of inputs)
      for (const approximate of [false, true])
        rows.push(await compare(name, map, inputs === terrains, approximate));
    printTable(`Options on ${title}, in times the bare trip, one worker`, rows);
  }
}
