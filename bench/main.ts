import { readdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { DATA } from './support/inputs.js';

const suites = readdirSync(new URL('suites', import.meta.url)).map((file) => file.replace('.ts', ''));
const chosen = process.argv.length > 2 ? process.argv.slice(2) : suites;
const unknown = chosen.find((name) => !suites.includes(name));
if (unknown) throw new Error(`no suite is called ${unknown}; there are ${suites.join(', ')}`);

console.log(`Node ${process.version}, ${availableParallelism()} ${process.arch} cores`);
if (!DATA) console.log('WAYFLEET_DATA is not set, so the inputs are the small bundled scenarios.');
for (const name of chosen) await (await import(`./suites/${name}.ts`)).run();
