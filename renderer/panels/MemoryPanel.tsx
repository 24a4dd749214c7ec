import type { MemoryStats } from '../../app/document/stats';
import { formatMegabytes, MIB } from '../format';
import { BudgetField } from '../statistics/BudgetField';
import { MemoryBars } from '../statistics/MemoryBars';
import { MemoryNotes } from '../statistics/MemoryNotes';
import { colorOfUse, presentUses, USES } from '../statistics/memory-uses';
import { useRenderState } from '../store/render-store';
import { useDevice } from '../store/use-device';
import { Section } from '../widgets/Section';
import { Swatch } from '../widgets/ShareBar';
import { DetailsButton } from './DetailsButton';

function MemoryInUse({ memory }: { memory: MemoryStats }) {
  return (
    <>
      <MemoryBars memory={memory} />
      <ul className="key" aria-label="Colours of the bars">
        {presentUses(memory).map(({ use }) => (
          <li key={use}>
            <Swatch color={colorOfUse(use)} />
            {USES[use].label}
          </li>
        ))}
      </ul>
      <MemoryNotes memory={memory} />
    </>
  );
}

export function MemoryPanel({ startsFolded }: { startsFolded: boolean }) {
  const memory = useRenderState((state) => state.status?.stats.memory);
  const device = useDevice();
  if (!device) return null;
  return (
    <Section
      startsFolded={startsFolded}
      title={device.kind === 'cuda' ? 'VRAM' : 'Memory'}
      summary={memory && `${formatMegabytes(memory.deviceBytes)} of ${formatMegabytes(memory.budgetBytes)}`}
      action={<DetailsButton tab="Memory" />}
    >
      {memory && <MemoryInUse memory={memory} />}
      {/* Last, since the panel grows upwards: a note that appears must not move the slider in mid-drag. */}
      <BudgetField device={device} leastBytes={memory?.leastBytes ?? MIB} />
    </Section>
  );
}
