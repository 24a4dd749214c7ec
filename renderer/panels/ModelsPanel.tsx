import { ChevronRight, X } from 'lucide-react';
import { useState } from 'react';
import type { ModelSummary } from '../../app/protocol/window-state';
import { formatShapes, formatSize } from '../format';
import { useWindowState } from '../store/window-store';
import { Hint } from '../widgets/Hint';
import { Section } from '../widgets/Section';
import { ModelControls } from './ModelControls';

function ModelName({ model: { name, format } }: { model: ModelSummary }) {
  return (
    <>
      <strong title={name}>{name}</strong>
      <span className="faint">{format}</span>
    </>
  );
}

function ModelBody({ model, isFirst }: { model: ModelSummary; isFirst: boolean }) {
  return (
    <>
      <p className="model-facts selectable">
        <span data-testid="model-size">{formatSize(model.sizeMetres)}</span>
        <span>{formatShapes(model)}</span>
      </p>
      <ModelControls model={model} canStandBeside={!isFirst} />
    </>
  );
}

/** One model is unfolded at a time: the newest, until the user picks another. */
function ModelList({ models }: { models: ModelSummary[] }) {
  const newest = models.at(-1)!.id;
  const [picked, setPicked] = useState<{ id: number | null; newest: number }>();
  const unfolded = picked?.newest === newest ? picked.id : newest;
  return models.map((model, index) => (
    <div key={model.id} className="model" role="group" aria-label={model.name}>
      <div className="model-heading">
        <button
          className="model-name"
          aria-expanded={model.id === unfolded}
          onClick={() => setPicked({ id: model.id === unfolded ? null : model.id, newest })}
        >
          <ChevronRight />
          <ModelName model={model} />
        </button>
        <Hint text="Remove from the scene">
          <button
            className="button quiet small"
            aria-label={`Remove ${model.name}`}
            onClick={() => void window.tessera.removeModel(model.id)}
          >
            <X />
          </button>
        </Hint>
      </div>
      {model.id === unfolded && <ModelBody model={model} isFirst={index === 0} />}
    </div>
  ));
}

export function ModelsPanel() {
  const models = useWindowState((state) => state.scene?.models);
  if (!models) return null;
  const [first] = models;
  return (
    <Section title="Models" summary={models.length > 1 && models.length}>
      {models.length > 1 ? (
        <ModelList models={models} />
      ) : (
        <div key={first.id} className="model" role="group" aria-label={first.name}>
          <div className="model-name">
            <ModelName model={first} />
          </div>
          <ModelBody model={first} isFirst />
        </div>
      )}
    </Section>
  );
}
