import { inputError } from '../../core/errors.js';
import { GENERATED_KINDS, generate } from '../../generators/generate.js';
import { SCENE_NAMES, SCENES } from './catalog.js';
import { buttons, byId, Panel } from './view/controls.js';
import type { Workbench } from './workbench.js';

const EXAMPLE = 'the example';
const panel = new Panel();

/** Offers only the maps that the scene takes, so that none lands in another scene. */
export function showMapSources(bench: Workbench, name: string): void {
  const { takes, example } = SCENES[name];
  const kinds = GENERATED_KINDS.filter((kind) => takes.includes(kind === 'obstacles' ? 'plane' : 'grid'));
  const kind = panel.choice('New map', kinds);
  const size = panel.slider('Size', [32, 512, 16], 128);
  const seed = panel.slider('Seed', [1, 99], 1);
  const akin = SCENE_NAMES.filter((other) => other !== name && SCENES[other].takes.includes(takes[0]));
  const source = panel.choice('Copy from', [EXAMPLE, ...akin]);

  const make = (): Promise<void> =>
    bench.adopt({ map: generate(kind.value, { size: [size.value, 0.75 * size.value], seed: seed.value }) });

  async function copy(): Promise<void> {
    if (source.value === EXAMPLE) return bench.adopt(await example());
    const { map } = await bench.workOf(source.value);
    if (!takes.includes(map.kind))
      throw inputError(`${source.value} has a ${map.kind}, and ${name} needs a ${takes[0]}.`);
    return bench.adopt({ map });
  }

  const actions = buttons({ Generate: () => bench.attempt(make), Copy: () => bench.attempt(copy) });
  byId('map-sources').replaceChildren(...[kind, size, seed, source, actions].map(({ node }) => node));
}
