import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { DATA } from '../support/inputs.js';
import { printTable, type Row } from '../support/measure.js';

const RUN = fileURLToPath(new URL('../support/traffic-run.ts', import.meta.url));

/** The best known counts are those of the League of Robot Runners 2023, which allowed a second for each step. */
const INSTANCES = DATA
  ? [
      { name: 'MR23-I-04', steps: 500, best: 1741, seeds: [1] },
      { name: 'MR23-I-05', steps: 1000, best: 7432, seeds: [1, 2, 3] },
      { name: 'MR23-I-01', steps: 1500, best: 10_385, seeds: [1] },
      { name: 'MR23-I-10', steps: 5000, best: 194_677, seeds: [1] },
    ]
  : [{ name: 'warehouse', steps: 200, best: undefined, seeds: [1] }];

export function run(): void {
  const { WAYFLEET_INSTANCE = '', WAYFLEET_STEPS = Infinity, WAYFLEET_LIMITS = '100,none' } = process.env;
  const chosen = INSTANCES.filter(({ name }) => name.endsWith(WAYFLEET_INSTANCE));
  if (chosen.length === 0)
    throw new Error(`WAYFLEET_INSTANCE: expected one of ${INSTANCES.map(({ name }) => name).join(', ')}`);
  if (!(Number(WAYFLEET_STEPS) >= 1)) throw new Error('WAYFLEET_STEPS: expected a number of at least 1');
  for (const limit of WAYFLEET_LIMITS.split(',')) {
    if (limit !== 'none' && !(Number(limit) > 0))
      throw new Error('WAYFLEET_LIMITS: expected a list like 100,none');
    const timeLimitMs = limit === 'none' ? undefined : Number(limit);
    const rows: Row[] = [];
    for (const { name, steps: length, best, seeds } of chosen) {
      const steps = Math.min(length, Math.floor(Number(WAYFLEET_STEPS)));
      for (const seed of seeds) {
        // The best known count is for the full length.
        const order = {
          name,
          steps,
          best: steps === length ? best : undefined,
          options: { timeLimitMs, seed },
        };
        const output = execFileSync(process.execPath, [...process.execArgv, RUN, JSON.stringify(order)]);
        const row = { instance: name, seed, ...JSON.parse(output.toString()) };
        rows.push(row);
        console.error(`${name}, seed ${seed}: ${row.errands} errands`);
      }
    }
    printTable(`Traffic, two workers, ${timeLimitMs ? `${timeLimitMs} ms a step` : 'no limit'}`, rows);
  }
}
