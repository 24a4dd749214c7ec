import { useState, type ReactNode } from 'react';
import type { KernelBuild, TracerStats } from '../../app/document/stats';
import { formatDuration, formatPercent } from '../format';
import { useRenderState } from '../store/render-store';
import { useWindowState } from '../store/window-store';
import { Section } from '../widgets/Section';
import { Segments } from '../widgets/Segments';
import { seriesColor, ShareBar, Swatch } from '../widgets/ShareBar';

const NOT_MEASURED = <span className="faint">–</span>;

const COLUMN_TITLES = {
  Time: 'Time since the image last started',
  Regs: 'Registers a thread',
  Local: 'Bytes of local memory a thread',
  'Occ.': 'Occupancy: resident warps over the most that fit',
  Stack: 'Bytes of stack frame a thread',
  Spill: 'Bytes of registers spilled a thread',
};

function KernelTable({ columns, children }: { columns: (keyof typeof COLUMN_TITLES)[]; children: ReactNode }) {
  return (
    <table>
      <thead>
        <tr>
          <th scope="col">Kernel</th>
          {columns.map((column) => (
            <th key={column} scope="col">
              <abbr title={COLUMN_TITLES[column]}>{column}</abbr>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  );
}

function MeasuredKernels({ stats }: { stats: TracerStats }) {
  // A scene runs only the traversal variants that suit it. The other kernels keep their rows, so that none flickers.
  const kernels = stats.kernels.filter(({ role, launches }) => role !== 'traversal' || launches > 0);
  return (
    <>
      <ShareBar shares={kernels.map(({ name, ms }, index) => ({ name, value: ms, color: seriesColor(index) }))} />
      <KernelTable columns={['Time', 'Regs', 'Local', 'Occ.']}>
        {kernels.map(({ name, ms, launches, registers, localBytes, occupancy }, index) => (
          <tr key={name}>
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
      </KernelTable>
      {stats.device.kind === 'cpu' && <p className="note">Registers, local bytes and occupancy need a GPU.</p>}
    </>
  );
}

function CompiledKernels({ builds }: { builds: KernelBuild[] }) {
  return (
    <>
      <KernelTable columns={['Regs', 'Stack', 'Spill']}>
        {builds.map(({ name, registers, stackBytes, spillBytes }) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            <td>{registers}</td>
            <td>{stackBytes}</td>
            <td>{spillBytes}</td>
          </tr>
        ))}
      </KernelTable>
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
        <Segments
          label="Source of the figures"
          options={Object.fromEntries([MEASURED, ...architectures].map((name) => [name, name]))}
          value={source}
          onChange={setSource}
        />
      )}
      {source === MEASURED ? (
        <MeasuredKernels stats={stats} />
      ) : (
        <CompiledKernels builds={builds.filter(({ arch }) => arch === source)} />
      )}
    </Section>
  );
}
