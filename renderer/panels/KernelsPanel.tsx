import { formatDuration, formatPercent } from '../format';
import { stageTimes } from '../statistics/kernel-stages';
import { useRenderState } from '../store/render-store';
import { Section } from '../widgets/Section';
import { ShareBar, Swatch } from '../widgets/ShareBar';
import { DetailsButton } from './DetailsButton';

function TotalTime() {
  const ms = useRenderState((state) => state.status?.stats.kernels.reduce((sum, { ms }) => sum + ms, 0));
  return ms !== undefined && formatDuration(ms);
}

function StageTimes() {
  const kernels = useRenderState((state) => state.status?.stats.kernels);
  if (!kernels) return null;
  const stages = stageTimes(kernels);
  return (
    <>
      <ShareBar shares={stages.map(({ label, ms, color }) => ({ name: label, value: ms, color }))} />
      <table className="stage-times" aria-label="Kernel time by stage">
        <tbody>
          {stages.map(({ label, color, ms, timeShare }) => (
            <tr key={label}>
              <th scope="row">
                <Swatch color={color} />
                {label}
              </th>
              <td className="faint">{formatDuration(ms)}</td>
              <td>{formatPercent(timeShare)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}

export function KernelsPanel({ startsFolded }: { startsFolded: boolean }) {
  return (
    <Section
      startsFolded={startsFolded}
      title="Kernels"
      summary={<TotalTime />}
      action={<DetailsButton tab="Kernels" />}
    >
      <StageTimes />
    </Section>
  );
}
