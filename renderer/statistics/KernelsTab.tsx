import { useState } from 'react';
import { useRenderState } from '../store/render-store';
import { useWindowState } from '../store/window-store';
import { FigureTable } from '../widgets/FigureTable';
import { Segments } from '../widgets/Segments';
import { COMPILED_COLUMNS, CPU_COLUMNS, CUDA_COLUMNS } from './kernel-columns';
import { KernelFitting } from './KernelFitting';

const MEASURED = 'Live';

const nameOf = ({ name }: { name: string }) => name;

function MeasuredKernels() {
  const { kernels, device } = useRenderState((state) => state.status!.stats);
  const overrides = useWindowState((state) => state.limits.blockThreads);
  // An overridden kernel keeps its row when the scene no longer runs it, so that it can be reset.
  const rows = kernels.filter(({ name, launches }) => launches > 0 || name in overrides);
  const isCuda = device.kind === 'cuda';
  return (
    <>
      <KernelFitting />
      <FigureTable label="Measured kernels" columns={isCuda ? CUDA_COLUMNS : CPU_COLUMNS} rows={rows} keyOf={nameOf} />
      {!isCuda && (
        <p className="note">
          Registers, blocks, occupancy and lanes belong to a GPU. The CPU runs the same kernels as plain functions, one
          ray at a time on each core.
        </p>
      )}
    </>
  );
}

export function KernelsTab() {
  const engine = useWindowState((state) => state.engine);
  const [source, setSource] = useState(MEASURED);
  const builds = engine.phase === 'running' ? engine.kernelBuilds.filter(({ role }) => role !== 'baseline') : [];
  const architectures = [...new Set(builds.map(({ arch }) => arch))];
  const compiled = builds.filter(({ arch }) => arch === source);
  return (
    <div className="stack kernels">
      {architectures.length > 0 && (
        <div className="kernel-source">
          <Segments
            label="Source of the figures"
            options={Object.fromEntries([MEASURED, ...architectures].map((name) => [name, name]))}
            value={source}
            onChange={setSource}
          />
          <span className="note">
            {compiled.length > 0
              ? 'From the CUDA compiler, not from this run.'
              : "The kernels that this image has run. The others are the CUDA compiler's figures for each kind of GPU."}
          </span>
        </div>
      )}
      {compiled.length > 0 ? (
        <FigureTable label="Compiled kernels" columns={COMPILED_COLUMNS} rows={compiled} keyOf={nameOf} />
      ) : (
        <MeasuredKernels />
      )}
    </div>
  );
}
