import { ToggleGroup } from 'radix-ui';
import { useState } from 'react';
import type { KernelBuild, TracerStats } from '../../app/document/stats';
import { formatDuration, formatPercent } from '../format';
import { useRenderState } from '../store/render-store';
import { useWindowState } from '../store/window-store';
import { Section } from '../widgets/Section';
import { seriesColor, ShareBar, Swatch } from '../widgets/ShareBar';

const NOT_MEASURED = <span className="faint">–</span>;

function Heading({ text, title }: { text: string; title: string }) {
  return (
    <th scope="col">
      <abbr title={title}>{text}</abbr>
    </th>
  );
}

function MeasuredKernels({ stats: { kernels, device } }: { stats: TracerStats }) {
  return (
    <>
      <ShareBar shares={kernels.map(({ name, ms }, index) => ({ name, value: ms, color: seriesColor(index) }))} />
      <table>
        <thead>
          <tr>
            <th scope="col">Kernel</th>
            <Heading text="Time" title="Time since the image last started" />
            <Heading text="Regs" title="Registers a thread" />
            <Heading text="Local" title="Bytes of local memory a thread" />
            <Heading text="Occ." title="Occupancy: resident warps over the most that fit" />
          </tr>
        </thead>
        <tbody>
          {kernels.map(({ name, ms, launches, registers, localBytes, occupancy }, index) => (
            <tr key={name} className={launches === 0 ? 'unused' : undefined}>
              <th scope="row">
                <Swatch color={seriesColor(index)} />
                {name}
              </th>
              <td>{launches === 0 ? NOT_MEASURED : formatDuration(ms)}</td>
              <td>{registers ?? NOT_MEASURED}</td>
              <td>{localBytes ?? NOT_MEASURED}</td>
              <td>{occupancy === null ? NOT_MEASURED : formatPercent(occupancy)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {device.kind === 'cpu' && <p className="note">Registers, local bytes and occupancy need a GPU.</p>}
    </>
  );
}

function CompiledKernels({ builds }: { builds: KernelBuild[] }) {
  return (
    <>
      <table>
        <thead>
          <tr>
            <th scope="col">Kernel</th>
            <Heading text="Regs" title="Registers a thread" />
            <Heading text="Stack" title="Bytes of stack frame a thread" />
            <Heading text="Spill" title="Bytes of registers spilled a thread" />
          </tr>
        </thead>
        <tbody>
          {builds.map(({ name, registers, stackBytes, spillBytes }) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              <td>{registers}</td>
              <td>{stackBytes}</td>
              <td>{spillBytes}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p className="note">From the CUDA compiler, not from this run.</p>
    </>
  );
}

const MEASURED = 'Live';

export function KernelsPanel() {
  const stats = useRenderState((state) => state.status?.stats);
  const engine = useWindowState((state) => state.engine);
  const [source, setSource] = useState(MEASURED);
  if (!stats) return null;
  const builds = engine.phase === 'running' ? engine.kernelBuilds.filter(({ role }) => role !== 'baseline') : [];
  const architectures = [...new Set(builds.map(({ arch }) => arch))];
  return (
    <Section title="Kernels" summary={formatDuration(stats.kernels.reduce((sum, { ms }) => sum + ms, 0))}>
      {architectures.length > 0 && (
        <ToggleGroup.Root
          className="segments"
          type="single"
          aria-label="Source of the figures"
          value={source}
          onValueChange={(value) => setSource(value || source)}
        >
          {[MEASURED, ...architectures].map((name) => (
            <ToggleGroup.Item key={name} value={name}>
              {name}
            </ToggleGroup.Item>
          ))}
        </ToggleGroup.Root>
      )}
      {source === MEASURED ? (
        <MeasuredKernels stats={stats} />
      ) : (
        <CompiledKernels builds={builds.filter(({ arch }) => arch === source)} />
      )}
    </Section>
  );
}
