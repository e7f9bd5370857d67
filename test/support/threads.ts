import { Piscina } from 'piscina';
import { onTestFinished, vi } from 'vitest';
import { pause } from './harness.js';

/**
 * The threads that start during this test and are still alive. They count once they have loaded their code, since
 * terminating one before that can abort Node itself.
 */
export function watchThreads() {
  const [alive, loading] = [new Set(), new Set()];
  let launches = 0;
  const { run } = Piscina.prototype;
  const spy = vi.spyOn(Piscina.prototype, 'run').mockImplementation(function (...task) {
    launches++;
    return run.apply(this, task).finally(() => {
      if (--launches === 0) for (const worker of loading) alive.add(worker);
    });
  });
  onTestFinished(() => spy.mockRestore());
  const onWorker = (worker) => {
    loading.add(worker);
    worker.once('exit', () => [alive, loading].map((threads) => threads.delete(worker)));
  };
  process.on('worker', onWorker);
  onTestFinished(() => void process.off('worker', onWorker));
  return alive;
}

/** Drains until nothing is pending, and returns the deliveries in order. */
export async function drainAll(queue, onRoute = () => {}) {
  const delivered = [];
  while (queue.pending > 0) {
    await pause();
    queue.drain((key, route) => {
      delivered.push([key, route]);
      onRoute(key, route);
    });
  }
  return delivered;
}

export function stayBusy(milliseconds) {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

/** Waits for as long as it takes, so that a slow machine fails nothing. */
export async function until(isSo) {
  while (!(await isSo())) await pause();
}
