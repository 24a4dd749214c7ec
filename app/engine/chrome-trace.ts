// The Trace Event Format, which Perfetto and chrome://tracing open. Its times are in microseconds.
import type { KernelSpan, TracerStats } from '../document/stats';

const PROCESS = 1;
const TRACKS = { Launches: 1, Kernels: 2 };

function slice(name: string, track: number, { startMs, ms }: Omit<KernelSpan, 'name'>): object {
  return { ph: 'X', name, pid: PROCESS, tid: track, ts: 1000 * startMs, dur: 1000 * ms };
}

/** The recent launches on one track and the kernels' runs on another. The rest of `stats` is its `otherData`. */
export function chromeTrace(stats: TracerStats, spans: KernelSpan[]): object {
  const { recent, ...launches } = stats.launches;
  const roles = new Map(stats.kernels.map(({ name, role }) => [name, role]));
  const traceEvents = [
    { ph: 'M', name: 'process_name', pid: PROCESS, args: { name: `Tessera on ${stats.device.name}` } },
    ...Object.entries(TRACKS).map(([name, tid]) => ({
      ph: 'M',
      name: 'thread_name',
      pid: PROCESS,
      tid,
      args: { name },
    })),
    ...recent.flatMap(({ startMs, ms, ...args }) => [
      { ...slice('launch', TRACKS.Launches, { startMs, ms }), cat: 'launch', args },
      { ph: 'C', name: 'Parked rays', pid: PROCESS, ts: 1000 * (startMs + ms), args: { rays: args.parkedRays } },
    ]),
    ...spans.map((span) => ({ ...slice(span.name, TRACKS.Kernels, span), cat: roles.get(span.name) })),
  ];
  return { traceEvents, displayTimeUnit: 'ms', otherData: { ...stats, launches } };
}
