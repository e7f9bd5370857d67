import { availableParallelism } from 'node:os';
import { MessageChannel, receiveMessageOnPort } from 'node:worker_threads';
import { Piscina } from 'piscina';
import type { Host, Thread, ThreadListener } from '../protocol.js';

const WORKER_FILE = new URL('../../../workers/node.js', import.meta.url).href;

export const nodeHost: Host = { cores: availableParallelism(), start };

/**
 * Piscina starts the thread and loads its code. Orders and reports then take a port of their own, which
 * can be polled, can let the process exit, and closes when the thread dies. Each thread has its own
 * Piscina, because a larger one may hand two start-up tasks to the same thread.
 */
async function start(listener: ThreadListener): Promise<Thread> {
  // The program's own flags, such as --input-type, can stop a worker from loading a file.
  const piscina = new Piscina({ minThreads: 1, maxThreads: 1, atomics: 'disabled', execArgv: [] });
  // The closing port reports a death. Unheard, this event would crash the process.
  piscina.on('error', () => {});
  const { port1: port, port2: workerPort } = new MessageChannel();
  try {
    await piscina.run(workerPort, { filename: WORKER_FILE, transferList: [workerPort] });
  } catch (error) {
    await piscina.destroy();
    throw error;
  }
  const onClose = (): void => {
    void piscina.destroy();
    listener.onDeath();
  };
  port.on('message', listener.onReport).once('close', onClose);
  return {
    send: (orders) => port.postMessage(orders),
    poll() {
      for (let next = receiveMessageOnPort(port); next; next = receiveMessageOnPort(port)) {
        listener.onReport(next.message);
      }
    },
    hold: (held) => (held ? port.ref() : port.unref()),
    async stop() {
      port.off('close', onClose).close();
      await piscina.destroy();
    },
  };
}
