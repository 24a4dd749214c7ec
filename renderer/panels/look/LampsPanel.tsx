import { ChevronRight, Lightbulb, LightbulbOff, Plus, X } from 'lucide-react';
import { LAMP_SHAPES, MAX_LAMPS, type Lamp } from '../../../app/document/lamps';
import { useTools } from '../../store/tool-store';
import { settingsChanged } from '../../store/window-store';
import { cssColorOf } from '../../widgets/ColorField';
import { IconButton } from '../../widgets/IconButton';
import { Section } from '../../widgets/Section';
import { Swatch } from '../../widgets/ShareBar';
import { LampControls } from './LampControls';
import { addLamp } from './new-lamp';
import { useSetting } from './Setting';

const SHAPE_LABELS: Record<Lamp['shape'], string> = {
  rectangle: 'Rectangle',
  disc: 'Disc',
  point: 'Point',
  spot: 'Spot',
};

const setUnfolded = (lamp: number | null) => useTools.setState({ lamp });

export function LampsPanel() {
  const lamps = useSetting('lamps');
  const unfolded = useTools((state) => state.lamp);

  function remove(index: number): void {
    settingsChanged({ lamps: lamps.toSpliced(index, 1) });
    setUnfolded(null);
  }

  return (
    <Section title="Lamps" summary={lamps.length || 'None'}>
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
              <IconButton
                label={`Switch ${name} ${lamp.off ? 'on' : 'off'}`}
                icon={lamp.off ? <LightbulbOff /> : <Lightbulb />}
                onClick={() => change({ off: !lamp.off })}
              />
              <button className="button quiet small" aria-label={`Remove ${name}`} onClick={() => remove(index)}>
                <X />
              </button>
            </div>
            {isUnfolded && <LampControls lamp={lamp} onChange={change} />}
          </div>
        );
      })}
      <div className="button-row">
        {LAMP_SHAPES.map((shape) => (
          <button
            key={shape}
            className="button small"
            aria-label={`Add a ${shape} lamp`}
            disabled={lamps.length >= MAX_LAMPS}
            onClick={() => addLamp(shape)}
          >
            <Plus />
            {SHAPE_LABELS[shape]}
          </button>
        ))}
      </div>
    </Section>
  );
}
