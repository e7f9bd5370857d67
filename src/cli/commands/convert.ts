import type { Command } from 'commander';
import { writeMap } from '../../formats/output/write-map.js';
import { addMapFlags, columnOption, profileOption } from '../flags/options.js';
import { closeOption, readFlaggedMap } from '../read-map.js';

export function addConvert(program: Command): void {
  const command = program
    .command('convert')
    .description('write any map as a map file')
    .argument('<map>', 'a map in any known format')
    .option('-o, --output <file>', 'where to write the map file (default: standard output)')
    .action(async (path: string, flags: { output?: string }) => {
      const map = await readFlaggedMap(path, flags, true);
      await writeMap(flags.output ?? '-', map);
    });
  addMapFlags(command.addOption(profileOption()).addOption(closeOption()).addOption(columnOption()));
}
