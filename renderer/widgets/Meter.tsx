import { Progress } from 'radix-ui';

export function Meter({ label, fraction }: { label: string; fraction: number }) {
  const percent = Math.min(Math.max(fraction, 0), 1) * 100;
  return (
    <Progress.Root className="meter" aria-label={label} value={percent}>
      <Progress.Indicator style={{ width: `${percent}%` }} />
    </Progress.Root>
  );
}
