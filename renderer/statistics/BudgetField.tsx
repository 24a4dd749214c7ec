import type { DeviceInfo } from '../../app/document/stats';
import { formatMegabytes, MIB } from '../format';
import { limitsChanged, useLimits } from '../store/limit-changes';
import { ResetButton } from '../widgets/ResetButton';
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
          <ResetButton
            label="Default budget"
            usual={`${formatMegabytes(defaultBudgetBytes)}: what was free, less room for the desktop`}
            onClick={() => limitsChanged({ budgetBytes: null })}
          />
        )
      }
    />
  );
}
