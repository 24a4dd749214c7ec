const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** npm passes Ctrl-C on, so that one press can arrive twice. A later one ends the process at once. */
const ECHO_MS = 1000;

/** Ctrl-C and its kin abort the job's signal. Once the job has tidied up, they end the process as they would have. */
export async function withStopSignal<T>(job: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const stopping = new AbortController();
  const stopListening = (): void => STOP_SIGNALS.forEach((name) => process.off(name, stop));
  function stop(name: NodeJS.Signals): void {
    stopping.abort(name);
    setTimeout(stopListening, ECHO_MS).unref();
  }
  for (const name of STOP_SIGNALS) process.on(name, stop);
  try {
    return await job(stopping.signal);
  } finally {
    stopListening();
    if (stopping.signal.aborted) process.kill(process.pid, stopping.signal.reason as NodeJS.Signals);
  }
}
