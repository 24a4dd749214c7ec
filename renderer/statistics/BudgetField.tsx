import { RotateCcw } from 'lucide-react';
import type { DeviceInfo } from '../../app/document/stats';
import { formatMegabytes, MIB } from '../format';
import { limitsChanged, useLimits } from '../store/limit-changes';
import { Hint } from '../widgets/Hint';
import { SliderField } from '../widgets/SliderField';
import { budgetStops } from './budget-stops';

/** A typed budget may lie under `leastBytes`: the tracer then refuses it, and says what it needs. */
export function BudgetField({ device, leastBytes }: { device: DeviceInfo; leastBytes: number }) {
  const { totalBytes, defaultBudgetBytes } = device;
  const { budgetBytes } = useLimits();
  return (
    <SliderField
      label="Budget, MB"
      value={(budgetBytes ?? defaultBudgetBytes) / MIB}
      onChange={(megabytes) => limitsChanged({ budgetBytes: Math.max(megabytes * MIB, 1) })}
      range={{ min: 0, max: Math.floor(totalBytes / MIB) }}
      decimals={0}
      slider={budgetStops(leastBytes, totalBytes)}
      action={
        budgetBytes !== null && (
          <Hint
            text={`Back to the default, ${formatMegabytes(defaultBudgetBytes)}: what was free, less room for the desktop`}
          >
            <button className="chip" aria-label="Default budget" onClick={() => limitsChanged({ budgetBytes: null })}>
              <RotateCcw />
            </button>
          </Hint>
        )
      }
    />
  );
}
