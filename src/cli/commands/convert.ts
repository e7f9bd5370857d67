import type { Command } from 'commander';
import { inputError } from '../../core/errors.js';
import { writeText } from '../../formats/files.js';
import { writeMap } from '../../formats/output/write-map.js';
import { endingOf } from '../../formats/source.js';
import type { AnyMap } from '../../formats/types.js';
import type { MapTypes } from '../../maps/types.js';
import { createPlanner } from '../../node.js';
import { SAVED_ENDING } from '../../planner/saving/signature.js';
import {
  addMapFlags,
  addPoolFlags,
  columnOption,
  type PoolFlags,
  plannerOptionsOf,
  profileOption,
} from '../flags/options.js';
import { say } from '../output/terminal.js';
import { closeOption, MAP_HELP, readFlaggedMap } from '../read-map.js';

interface ConvertFlags extends PoolFlags {
  output?: string;
  profile?: string;
  allProfiles?: boolean;
}

export function addConvert(program: Command): void {
  const command = program
    .command('convert')
    .description(`save a map as a JSON map file, or with its indexes as NAME${SAVED_ENDING}`)
    .argument('<map>', MAP_HELP)
    .option('-o, --output <file>', 'where to write the map file (default: standard output)')
    .option('--all-profiles', `in a ${SAVED_ENDING} file, save the indexes of every profile`)
    .action(async (path: string, flags: ConvertFlags) => {
      const { output = '-', allProfiles, workers, memoryLimit } = flags;
      const savesIndexes = endingOf(output) === SAVED_ENDING;
      if (!savesIndexes && (allProfiles ?? workers ?? memoryLimit) !== undefined)
        throw inputError(`--all-profiles, --workers and --memory-limit need -o NAME${SAVED_ENDING}`);
      const map = await readFlaggedMap(path, flags, true);
      await (savesIndexes ? writeText(output, await withIndexes(map, flags)) : writeMap(output, map));
    });
  addPoolFlags(command.addOption(profileOption()).addOption(closeOption()).addOption(columnOption()));
  addMapFlags(command);
}

async function withIndexes(map: AnyMap, flags: ConvertFlags): Promise<Uint8Array> {
  const all = (map.kind === 'plane' ? undefined : map.rules.profiles)?.all.map(({ name }) => name) ?? [];
  const profiles = [undefined, ...(flags.allProfiles ? all : [flags.profile])];
  // Fixed shares of memory would leave out indexes that fit.
  const planner = await createPlanner<MapTypes>(map, { ...plannerOptionsOf(flags), deterministic: false });
  try {
    await planner.prepared({ for: profiles.map((profile) => ({ profile })) });
    for (const { name, profile, state } of planner.stats().indexes)
      if (state === 'no-room')
        say(
          `the index "${name}"${profile ? ` of ${profile}` : ''} is not saved; raise --memory-limit to make room for it`,
        );
    return await planner.save();
  } finally {
    await planner.close();
  }
}
