import type { MessagePort } from 'node:worker_threads';
import { createCatalog } from '../src/jobs/catalog.js';
import type { Order } from '../src/pool/protocol.js';
import { WorkerLoop } from '../src/pool/worker-loop.js';

export default function serve(port: MessagePort): void {
  const loop = new WorkerLoop(
    { report: (report) => port.postMessage(report), defer: setImmediate },
    createCatalog,
  );
  port.on('message', (orders: Order[]) => loop.receive(orders));
}
