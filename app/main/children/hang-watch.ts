import type { EngineCalls } from '../../protocol/child-calls';
import { ignoreExit, TimeoutFault, type Engine } from './engine-child';

/** Silence is counted in ticks and not on a clock, so a suspend of the machine or of the app counts for one. */
const TICK_MS = 1000;
/** Silent, and using no processor: as when it waits for a device that never answers. */
const MAX_STILL_TICKS = 10;
/** Silent, but at work: moving gigabytes, compiling kernels, or going round in circles. */
const MAX_SILENT_TICKS = 300;
/** More than a driver's idle threads use in the still ticks. */
const WORK_CPU_SECONDS = 0.05;
/** These can wait long for a slow disk, or for a GPU to wake, and use no processor meanwhile. */
const PATIENT_CALLS: (keyof EngineCalls)[] = ['describe', 'save', 'render', 'exportStats', 'exportTrace'];

/** Kills an engine that gives no sign of life. It pings from each call until the engine is idle, and then has no timer. */
export function watchedForHangs(engine: Engine): Engine {
  const unanswered: (keyof EngineCalls)[] = [];
  let timer: NodeJS.Timeout | undefined;
  let silence: { ticks: number; stillTicks: number; cpuSeconds: number } | null = null;
  let callCount = 0;

  function stop(): void {
    clearInterval(timer);
    timer = undefined;
  }

  async function ping(): Promise<void> {
    silence = { ticks: 0, stillTicks: 0, cpuSeconds: 0 };
    const callsBefore = unanswered.length === 0 ? callCount : null;
    const { isIdle } = await engine.call('ping', null);
    silence = null;
    if (isIdle && callCount === callsBefore) stop();
  }

  function tick(): void {
    if (!silence) return void ping().catch(ignoreExit);
    const cpuSeconds = engine.cpuSeconds();
    const mayBeWaiting = unanswered.some((name) => PATIENT_CALLS.includes(name));
    if (mayBeWaiting || cpuSeconds - silence.cpuSeconds >= WORK_CPU_SECONDS) {
      silence = { ...silence, stillTicks: 0, cpuSeconds };
    }
    if (++silence.ticks < MAX_SILENT_TICKS && ++silence.stillTicks < MAX_STILL_TICKS) return;
    engine.kill(new TimeoutFault(`The tracer did not answer for ${(silence.ticks * TICK_MS) / 1000} seconds.`));
  }

  engine.ended.addEventListener('abort', stop);
  return {
    ...engine,
    call(name, ...rest) {
      if (name === 'nextEvent' || engine.ended.aborted) return engine.call(name, ...rest);
      callCount++;
      unanswered.push(name);
      timer ??= setInterval(tick, TICK_MS);
      return engine.call(name, ...rest).finally(() => unanswered.splice(unanswered.indexOf(name), 1));
    },
  };
}
