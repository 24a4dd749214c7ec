import type { ModelSummary } from '../../app/protocol/window-state';
import { useModelChanges } from '../store/model-changes';
import { Chooser } from '../widgets/Chooser';

/** Shows only for a model that has material variants. */
export function VariantChooser({ model, label = 'Variant' }: { model: ModelSummary; label?: string }) {
  const [pending, change] = useModelChanges(model.id);
  if (model.variants.length === 0) return null;
  const { variant = model.variant === undefined ? null : model.variants.indexOf(model.variant) } = pending;
  return (
    <Chooser
      label={label}
      none="Default"
      names={model.variants}
      value={variant}
      onChange={(next) => change({ variant: next })}
    />
  );
}
