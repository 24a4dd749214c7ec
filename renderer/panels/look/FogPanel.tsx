import { settingsChanged } from '../../store/window-store';
import { ColorField } from '../../widgets/ColorField';
import { Section } from '../../widgets/Section';
import { NumberSetting, SwitchSetting, useSetting } from './Setting';
import { ANISOTROPY_SLIDER, geometricStops } from './sliders';

const THICKNESSES = geometricStops(0.01, 10, 91);
const HEIGHTS = geometricStops(0.02, 20, 91);

export function FogPanel() {
  const isOn = useSetting('fog');
  const color = useSetting('fogColor');
  return (
    <Section title="Fog" summary={isOn ? 'On' : 'Off'}>
      <SwitchSetting of="fog" label="Fog" note="From the ground up" />
      {isOn && (
        <>
          <NumberSetting of="fogThickness" label="Thickness" name="Fog thickness" decimals={3} slider={THICKNESSES} />
          <NumberSetting of="fogHeight" label="Height" name="Fog height" decimals={3} slider={HEIGHTS} />
          <ColorField
            label="Colour"
            name="Fog colour"
            linearRgb={color}
            onChange={(fogColor) => settingsChanged({ fogColor })}
          />
          <NumberSetting of="fogAnisotropy" label="Anisotropy" name="Fog anisotropy" {...ANISOTROPY_SLIDER} />
          <p className="note">Thickness and height go by the scene’s size.</p>
        </>
      )}
    </Section>
  );
}
