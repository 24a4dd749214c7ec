import type { MemoryStats, Residence } from '../../app/document/stats';
import { formatMegabytes, formatPercent } from '../format';
import { ShareBar, type Share } from '../widgets/ShareBar';
import { Term } from '../widgets/Term';
import { colorOfUse, presentUses } from './memory-uses';

/** Under this share of the budget, the uses are too thin to tell apart. */
const MAGNIFY_UNDER = 0.25;

function Row({ label, hint, shares, figure }: { label: string; hint: string; shares: Share[]; figure: string }) {
  return (
    <>
      <Term hint={hint}>{label}</Term>
      <ShareBar shares={shares} />
      <span data-testid={label}>{figure}</span>
    </>
  );
}

export function MemoryBars({ memory }: { memory: MemoryStats }) {
  const { budgetBytes, usableBytes, deviceBytes, hostBytes } = memory;
  const sharesOf = (side: keyof Residence): Share[] =>
    presentUses(memory).map((entry) => ({ name: entry.use, value: entry[side], color: colorOfUse(entry.use) }));
  const unused = [
    { name: 'free', value: Math.max(usableBytes - deviceBytes, 0), color: 'transparent' },
    { name: 'taken', value: budgetBytes - usableBytes, color: 'var(--taken)' },
  ];
  return (
    <div className="memory-bars">
      <Row
        label="Device"
        hint="The whole bar is the budget. Dark red at its end is what other programs hold"
        shares={[...sharesOf('deviceBytes'), ...unused]}
        figure={`${formatPercent(deviceBytes / budgetBytes)} full`}
      />
      {deviceBytes < MAGNIFY_UNDER * budgetBytes && (
        <Row
          label="In use"
          hint="The used part of the budget, magnified"
          shares={sharesOf('deviceBytes')}
          figure={formatMegabytes(deviceBytes)}
        />
      )}
      {hostBytes > 0 && (
        <Row
          label="Host"
          hint="What did not fit lies in the computer's main memory, where a GPU reads it more slowly"
          shares={sharesOf('hostBytes')}
          figure={formatMegabytes(hostBytes)}
        />
      )}
    </div>
  );
}
