import { type MessagePort, receiveMessageOnPort } from 'node:worker_threads';
import { createCatalog, WorkerLoop } from '../src/planner/engine.js';
import type { Order } from '../src/pool/protocol.js';

export default function serve(port: MessagePort): void {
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
