import type { MemoryUse } from '../../app/document/stats';
import { formatMegabytes } from '../format';
import { useRenderState } from '../store/render-store';
import { Meter } from '../widgets/Meter';
import { Section } from '../widgets/Section';
import { seriesColor, ShareBar, Swatch } from '../widgets/ShareBar';

const USE_LABELS: Record<MemoryUse, string> = {
  accelerationStructure: 'Acceleration structure',
  geometry: 'Geometry',
  textures: 'Textures',
  paths: 'Paths',
  film: 'Film',
  denoiser: 'Denoiser',
  localMemory: 'Local memory',
  context: 'Context',
};

const colorOf = (use: MemoryUse) => seriesColor(Object.keys(USE_LABELS).indexOf(use));

export function MemoryPanel() {
  const stats = useRenderState((state) => state.status?.stats);
  if (!stats) return null;
  const { memory, device } = stats;
  const uses = memory.uses.filter(({ deviceBytes, hostBytes }) => deviceBytes + hostBytes > 0);
  return (
    <Section title={device.kind === 'cuda' ? 'VRAM' : 'Memory'} summary={formatMegabytes(memory.deviceBytes)}>
      <ShareBar shares={uses.map(({ use, deviceBytes }) => ({ name: use, value: deviceBytes, color: colorOf(use) }))} />
      <table>
        <tbody>
          {uses.map(({ use, deviceBytes, hostBytes }) => (
            <tr key={use}>
              <th scope="row">
                <Swatch color={colorOf(use)} />
                {USE_LABELS[use]}
              </th>
              <td>
                {hostBytes > 0 && <span className="faint">{formatMegabytes(hostBytes)} on the host + </span>}
                {formatMegabytes(deviceBytes)}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <div className="budget">
        <span>Budget</span>
        <Meter label="Budget in use" fraction={memory.deviceBytes / memory.budgetBytes} />
        <span>{formatMegabytes(memory.budgetBytes)}</span>
      </div>
    </Section>
  );
}
