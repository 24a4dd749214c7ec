// The tracer's state in words, for the log and the diagnostics.
import type { Scene } from '../../document/scene';
import type { TracerStats } from '../../document/stats';
import type { EngineState } from '../../protocol/window-state';

export const megabytes = (bytes: number): string => `${(bytes / 2 ** 20).toFixed(1)} MB`;

/** "a 1, b 2", without what is absent. */
const listed = (figures: object): string =>
  Object.entries(figures)
    .flatMap(([name, value]) => (value === null ? [] : `${name} ${String(value)}`))
    .join(', ');

export function engineLine(engine: EngineState): string {
  if (engine.phase === 'starting') return 'Tracer: starting';
  if (engine.phase === 'stopped') return `Tracer: stopped. ${engine.cause}`;
  const { kind, name, reason, arch, hasWatchdog, totalBytes } = engine.device;
  const more = kind === 'cpu' ? `because ${reason}` : `${arch}, with ${hasWatchdog ? 'a' : 'no'} watchdog`;
  return `Tracer: on ${kind === 'cpu' ? 'the CPU' : 'CUDA'} (${name}, ${megabytes(totalBytes)}), ${more}`;
}

export function sceneLine({ models, meshes, instances, textures, counts }: Scene): string {
  const lengths = { meshes: meshes.length, instances: instances.length, textures: textures.length };
  return `${models.map(({ path }) => path).join(', ')} (${listed({ ...lengths, ...counts })})`;
}

export function statsLines({ memory, launches, kernels, fitting, samples }: TracerStats): string[] {
  const { budgetBytes, usableBytes, leastBytes, peakDeviceBytes, uses } = memory;
  return [
    `Budget: ${megabytes(budgetBytes)}, usable ${megabytes(usableBytes)}, least ${megabytes(leastBytes)}, peak ${megabytes(peakDeviceBytes)}`,
    ...[...uses, { ...memory, use: 'total' }].map(
      ({ use, deviceBytes, hostBytes }) => `  ${use}: device ${megabytes(deviceBytes)}, host ${megabytes(hostBytes)}`,
    ),
    `Launches: ${launches.count} for ${samples} samples, longest ${launches.longestMs.toFixed(1)} ms of ${launches.budgetMs} ms`,
    `Kernels: ${fitting ? (fitting.problem ?? `fitted to ${fitting.features.join(', ') || 'no features'}`) : 'precompiled'}`,
    ...kernels
      .filter(({ launches }) => launches > 0)
      .map(({ name, launches, ms, registers, localBytes, spillBytes, blockThreads }) => {
        const build = fitting?.kernels.find((fit) => fit.name === name)?.build ?? null;
        return `  ${name}: ${listed({ launches, ms: ms.toFixed(1), registers, localBytes, spillBytes, blockThreads, build })}`;
      }),
  ];
}
