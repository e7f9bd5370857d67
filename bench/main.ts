import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { DATA } from './support/inputs.js';

const suites = readdirSync(new URL('suites', import.meta.url)).map((file) => file.replace('.ts', ''));
const chosen = process.argv.length > 2 ? process.argv.slice(2) : suites;
const unknown = chosen.find((name) => !suites.includes(name));
if (unknown) throw new Error(`no suite is called ${unknown}; there are ${suites.join(', ')}`);

if (chosen.length === 1) await (await import(`./suites/${chosen[0]}.ts`)).run();
else {
  console.log(`Node ${process.version}, ${availableParallelism()} ${process.arch} cores`);
  if (!DATA) console.log('WAYFLEET_DATA is not set, so the inputs are the small bundled scenarios.');
  // A process for each, so that no suite inherits another's heap or compiled code.
  for (const name of chosen)
    execFileSync(process.execPath, [...process.execArgv, process.argv[1], name], { stdio: 'inherit' });
}
