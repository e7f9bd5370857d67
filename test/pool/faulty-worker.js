// The real worker loop, with a job that doubles a number, or misbehaves on the negative ones.
import { parentPort } from 'node:worker_threads';
import { WorkerLoop } from '../../dist/src/pool/worker-loop.js';

function runner(input, start, output) {
  if (input[start] === -1) throw new Error('a bad query');
  if (input[start] === -2) process.exit(1);
  output.push(2 * input[start]);
}

const catalog = { open: async () => runner, scratchBytes: () => 0 };
const loop = new WorkerLoop(
  { report: (report) => parentPort.postMessage(report), defer: setImmediate },
  () => catalog,
);
parentPort.on('message', (orders) => loop.receive(orders));
