import { DEFAULT_CONE_DEGREES, LAMP_RANGES, type Lamp } from '../../../app/document/lamps';
import { useTools } from '../../store/tool-store';
import { ColorField } from '../../widgets/ColorField';
import { SliderField } from '../../widgets/SliderField';
import { useSetting } from './Setting';
import { decimalsFor, geometricStops, TURN_SLIDER } from './sliders';

const LENGTH_SLIDER = { decimals: 2, slider: geometricStops(0.01, 8, 80) };

export function LampControls({ lamp, onChange }: { lamp: Lamp; onChange: (change: Partial<Lamp>) => void }) {
  const white = 2 ** -Math.round(useSetting('exposureStops'));
  const isPlacing = useTools((state) => state.tool === 'tool-highlight');
  const field = (of: keyof typeof LAMP_RANGES, label: string) => ({
    ...{
      label,
      name: `Lamp ${of.replace('Degrees', '')}`,
      value: lamp[of] ?? DEFAULT_CONE_DEGREES,
      range: LAMP_RANGES[of],
    },
    onChange: (value: number) => onChange({ [of]: value }),
  });
  return (
    <>
      <SliderField {...field('azimuthDegrees', 'Azimuth, °')} {...TURN_SLIDER} />
      <SliderField
        {...field('elevationDegrees', 'Elevation, °')}
        decimals={0}
        slider={{ min: -90, max: 90, step: 1 }}
      />
      <SliderField {...field('distance', 'Distance')} {...LENGTH_SLIDER} />
      <SliderField {...field('width', 'Width')} {...LENGTH_SLIDER} />
      {lamp.shape === 'rectangle' && <SliderField {...field('height', 'Height')} {...LENGTH_SLIDER} />}
      {lamp.shape === 'spot' && (
        <SliderField {...field('coneDegrees', 'Cone, °')} decimals={0} slider={{ min: 1, max: 180, step: 1 }} />
      )}
      <SliderField
        {...field('strength', 'Strength')}
        decimals={decimalsFor(white)}
        slider={[0, ...geometricStops(white / 32, white * 16, 55)]}
      />
      <ColorField label="Colour" name="Lamp colour" linearRgb={lamp.color} onChange={(color) => onChange({ color })} />
      <div className="button-row">
        <button
          className="button small"
          aria-pressed={isPlacing}
          onClick={() => useTools.setState({ tool: isPlacing ? 'tool-select' : 'tool-highlight' })}
        >
          Place its highlight
        </button>
        <button className="button small" disabled={!lamp.aim} onClick={() => onChange({ aim: undefined })}>
          Aim at the centre
        </button>
      </div>
      <p className="note">A length of 1 is the scene’s diagonal.</p>
    </>
  );
}
