import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** Starts `wayfleet serve` with one worker, on a free port of loopback. */
export async function startServer(...words) {
  const command = ['dist/src/cli/main.js', 'serve', '--port', '0', '--workers', '1', ...words];
  const child = spawn(process.execPath, command, { cwd: ROOT });
  let said = '';
  child.stderr.on('data', (text) => {
    said += text;
  });
  const ended = once(child, 'close');
  const [line] = await Promise.race([once(child.stdout, 'data'), ended]);
  const url = /http:\S+/.exec(String(line))?.[0];
  if (!url) throw new Error(`the server did not start: ${said}`);
  return {
    url,
    child,
    ended,
    said: () => said,
    stop() {
      child.kill('SIGKILL');
      return ended;
    },
  };
}

/** A VROOM request with a matrix, and too many jobs for its search to end soon. */
export function longRequest(count = 300) {
  const places = Array.from({ length: count + 1 }, (_, index) => [
    (index * 7919) % 1009,
    (index * index) % 997,
  ]);
  const durations = places.map(([x, y]) =>
    places.map(([toX, toY]) => Math.round(Math.hypot(x - toX, y - toY))),
  );
  return JSON.stringify({
    vehicles: Array.from({ length: 20 }, (_, id) => ({ id, start_index: 0, end_index: 0, capacity: [20] })),
    jobs: places.slice(1).map((_, id) => ({ id, location_index: id + 1, delivery: [1] })),
    matrices: { car: { durations } },
  });
}
