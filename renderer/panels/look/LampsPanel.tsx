import { ChevronRight, Plus, X } from 'lucide-react';
import { useState } from 'react';
import { LAMP_SHAPES, MAX_LAMPS, type Lamp } from '../../../app/document/lamps';
import { useRenderState } from '../../store/render-store';
import { settingsChanged } from '../../store/window-store';
import { cssColorOf } from '../../widgets/ColorField';
import { Section } from '../../widgets/Section';
import { Swatch } from '../../widgets/ShareBar';
import { LampControls } from './LampControls';
import { newLamp } from './new-lamp';
import { useSetting } from './Setting';

const SHAPE_LABELS: Record<Lamp['shape'], string> = { rectangle: 'Rectangle', disc: 'Disc' };

export function LampsPanel() {
  const lamps = useSetting('lamps');
  const [unfolded, setUnfolded] = useState<number | null>(0);

  function add(shape: Lamp['shape']): void {
    const { frame } = useRenderState.getState();
    if (!frame) return;
    settingsChanged({ lamps: [...lamps, newLamp(shape, lamps.length, frame)] });
    setUnfolded(lamps.length);
  }

  function remove(index: number): void {
    settingsChanged({ lamps: lamps.toSpliced(index, 1) });
    setUnfolded(null);
  }

  return (
    <Section title="Lamps" summary={lamps.length || 'None'} startsFolded>
      {lamps.map((lamp, index) => {
        const name = `${SHAPE_LABELS[lamp.shape]} ${index + 1}`;
        const isUnfolded = index === unfolded;
        const change = (part: Partial<Lamp>) => settingsChanged({ lamps: lamps.with(index, { ...lamp, ...part }) });
        return (
          <div key={index} className="lamp" role="group" aria-label={name}>
            <div className="model-heading">
              <button
                className="model-name"
                aria-expanded={isUnfolded}
                onClick={() => setUnfolded(isUnfolded ? null : index)}
              >
                <ChevronRight />
                <strong>{name}</strong>
                <Swatch color={cssColorOf(lamp.color)} />
              </button>
              <button className="button quiet small" aria-label={`Remove ${name}`} onClick={() => remove(index)}>
                <X />
              </button>
            </div>
            {isUnfolded && <LampControls lamp={lamp} onChange={change} />}
          </div>
        );
      })}
      <div className="add-lamp">
        {LAMP_SHAPES.map((shape) => (
          <button
            key={shape}
            className="button small"
            aria-label={`Add a ${shape} lamp`}
            disabled={lamps.length >= MAX_LAMPS}
            onClick={() => add(shape)}
          >
            <Plus />
            {SHAPE_LABELS[shape]}
          </button>
        ))}
      </div>
    </Section>
  );
}
