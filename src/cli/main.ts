#!/usr/bin/env node

import { Command, CommanderError } from 'commander';
import { isInputError } from '../core/errors.js';
import { VERSION } from '../formats/files.js';
import { addConvert } from './commands/convert.js';
import { addGenerate } from './commands/generate.js';
import { addInfo } from './commands/info.js';
import { addLoad } from './commands/load.js';
import { addMatrix } from './commands/matrix.js';
import { addMoves } from './commands/moves.js';
import { addPlay } from './commands/play.js';
import { addRoute } from './commands/route.js';
import { addServe } from './commands/serve.js';
import { addTour } from './commands/tour.js';
import { addTraffic } from './commands/traffic.js';
import { addWork } from './commands/work.js';
import { exitEarly } from './early-exit.js';
import { addExamples } from './examples.js';
import { guardOutputs } from './output/guard.js';
import { say, sayError } from './output/terminal.js';

const BAD_INPUT = 2;
const OTHER_FAILURE = 1;

const program = new Command('wayfleet')
  .description('Plans routes, delivery rounds and robot traffic in batches, on every core.')
  .version(VERSION)
  .addHelpText('after', '\nRun "wayfleet COMMAND --help" for its options and an example.')
  .configureOutput({
    outputError: (text) =>
      say(
        text
          .trim()
          .replace(/^error:/, 'wayfleet:')
          .replaceAll('\n', ' '),
      ),
  })
  .hook('preAction', (_, command) => guardOutputs(command))
  .exitOverride();
for (const add of [
  addRoute,
  addMatrix,
  addTour,
  addMoves,
  addTraffic,
  addLoad,
  addInfo,
  addConvert,
  addGenerate,
  addPlay,
  addServe,
  addWork,
])
  add(program);
for (const command of program.commands) addExamples(command);

// A reader that has seen enough, such as `head`, is not a failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) =>
  exitEarly(() => {
    if (error.code !== 'EPIPE') say(`wayfleet: cannot write the output: ${error.message}`);
    process.exit(error.code === 'EPIPE' ? 0 : OTHER_FAILURE);
  }),
);
process.stderr.on('error', () => {});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : BAD_INPUT;
  else {
    sayError(error);
    process.exitCode = isInputError(error) ? BAD_INPUT : OTHER_FAILURE;
    // Standard input may still be open, and would keep the process waiting.
    process.stdin.destroy();
  }
}
