import { type MessagePort, receiveMessageOnPort } from 'node:worker_threads';
import type * as Engine from '../src/planner/engine.js';
import { importEngine } from '../src/pool/hosts/embedded.js';
import type { Order } from '../src/pool/protocol.js';

export default async function serve(port: MessagePort): Promise<void> {
  // The parts that are joined for browsers load much sooner than the modules that they are made of.
  const { createCatalog, WorkerLoop } = (await importEngine()) as typeof Engine;
  function poll(): void {
    for (let next = receiveMessageOnPort(port); next; next = receiveMessageOnPort(port))
      loop.receive(next.message);
  }
  const loop = new WorkerLoop(
    {
      report: (report, buffers) => port.postMessage(report, buffers),
      poll,
      defer: setImmediate,
    },
    (resources) => createCatalog(resources, 'wait'),
  );
  port.on('message', (orders: Order[]) => loop.receive(orders));
}
