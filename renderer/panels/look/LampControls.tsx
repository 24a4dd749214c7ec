import { LAMP_RANGES, type Lamp } from '../../../app/document/lamps';
import { ColorField } from '../../widgets/ColorField';
import { SliderField } from '../../widgets/SliderField';
import { useSetting } from './Setting';
import { decimalsFor, geometricStops, TURN_SLIDER } from './sliders';

const LENGTH_SLIDER = { decimals: 2, slider: geometricStops(0.05, 8, 60) };

export function LampControls({ lamp, onChange }: { lamp: Lamp; onChange: (change: Partial<Lamp>) => void }) {
  const white = 2 ** -Math.round(useSetting('exposureStops'));
  const field = (of: keyof typeof LAMP_RANGES, label: string) => ({
    ...{ label, name: `Lamp ${of.replace('Degrees', '')}`, value: lamp[of], range: LAMP_RANGES[of] },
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
      <SliderField
        {...field('strength', 'Strength')}
        decimals={decimalsFor(white)}
        slider={[0, ...geometricStops(white / 32, white * 16, 55)]}
      />
      <ColorField label="Colour" name="Lamp colour" linearRgb={lamp.color} onChange={(color) => onChange({ color })} />
      <p className="note">A length of 1 is the scene’s diagonal.</p>
    </>
  );
}
