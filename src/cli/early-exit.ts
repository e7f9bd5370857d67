import { say } from './output/terminal.js';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** npx passes on a Ctrl-C that the terminal has already sent, so one that follows this soon is the same one. */
const ECHO_MS = 200;

let tidy: (() => Promise<void>) | undefined;
let exiting: Promise<void> | undefined;

/** Calls `exit` once the command has tidied up. Only the first call counts: npx repeats a Ctrl-C. */
export function exitEarly(exit: () => void): void {
  if (tidy) exiting ??= tidy().then(exit, exit);
  else exit();
}

/**
 * Has `close`, which must be quick, run before a signal or a closed output ends the process. The command
 * calls the result in its place, which then never resolves, so that being closed is not reported as a failure.
 */
export function closeBeforeExit(close: () => Promise<void>): () => Promise<void> {
  function onSignal(signal: NodeJS.Signals): void {
    exitEarly(() => {
      // A shell stops its script only if the command died of the signal.
      process.off(signal, onSignal).kill(process.pid, signal);
    });
  }
  tidy = close;
  for (const signal of STOP_SIGNALS) process.on(signal, onSignal);
  return async () => {
    await close();
    if (exiting) await new Promise(() => {});
    for (const signal of STOP_SIGNALS) process.off(signal, onSignal);
  };
}

/** A signal that the first Ctrl-C aborts, so that the command can finish with what it has. The second ends it at once. */
export function interruption(note: string): AbortSignal {
  const controller = new AbortController();
  function onInterrupt(): void {
    if (controller.signal.aborted) return;
    say(note);
    // With no listener, the next one ends the process even while this thread is busy.
    setTimeout(() => process.off('SIGINT', onInterrupt), ECHO_MS).unref();
    // A shell stops its script only if the command died of the signal.
    process.once('exit', () => process.off('SIGINT', onInterrupt).kill(process.pid, 'SIGINT'));
    controller.abort();
  }
  process.on('SIGINT', onInterrupt);
  return controller.signal;
}

/** Resolves at the first signal to stop, so that a server can finish its work. A second one ends the process at once. */
export function stopRequested(): Promise<void> {
  const signals = ['SIGINT', 'SIGTERM'];
  return new Promise((resolve) => {
    function onSignal(): void {
      setTimeout(() => signals.map((signal) => process.off(signal, onSignal)), ECHO_MS).unref();
      resolve();
    }
    for (const signal of signals) process.on(signal, onSignal);
  });
}
