import type { Command } from 'commander';
import { addPoolFlags, type PoolFlags, plannerOptionsOf } from '../flags/options.js';
import { say } from '../output/terminal.js';

const STOP_SIGNALS = ['SIGTERM', 'SIGINT'];

export function addWork(program: Command): void {
  const command = program
    .command('work')
    .description('work on the batches that route and tour send with --queue')
    .requiredOption('--queue <url>', 'a Redis address, such as redis://host:6379 (required)')
    .action(work);
  addPoolFlags(command);
}

async function work(flags: PoolFlags & { queue: string }): Promise<void> {
  const { serve } = await import('../../cluster/server.js');
  const { workers, memoryLimit } = plannerOptionsOf(flags);
  const server = await serve(flags.queue, { workers, memoryLimit, onNote: say });
  await new Promise((resolve) => STOP_SIGNALS.map((signal) => process.on(signal, resolve)));
  for (const signal of STOP_SIGNALS) process.removeAllListeners(signal);
  say('finishing the jobs in hand; a second signal stops at once');
  await server.close();
}
