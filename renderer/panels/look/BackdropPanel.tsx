import type { Backdrop } from '../../../app/document/look';
import { settingsChanged } from '../../store/window-store';
import { ColorField } from '../../widgets/ColorField';
import { Section } from '../../widgets/Section';
import { Segments } from '../../widgets/Segments';
import { NumberSetting, SwitchSetting, useSetting } from './Setting';
import { SHARE_SLIDER } from './sliders';

const BACKDROP_LABELS: Record<Backdrop, string> = {
  environment: 'Environment',
  blurred: 'Blurred',
  color: 'Colour',
  transparent: 'Transparent',
};

export function BackdropPanel() {
  const backdrop = useSetting('backdrop');
  const color = useSetting('backdropColor');
  const ground = useSetting('ground');
  return (
    <Section title="Backdrop" summary={`${BACKDROP_LABELS[backdrop]}${ground ? ', with ground' : ''}`} startsFolded>
      <Segments
        label="Backdrop"
        options={BACKDROP_LABELS}
        value={backdrop}
        onChange={(backdrop) => settingsChanged({ backdrop })}
      />
      {backdrop === 'color' && (
        <ColorField
          label="Colour"
          name="Backdrop colour"
          linearRgb={color}
          onChange={(backdropColor) => settingsChanged({ backdropColor })}
        />
      )}
      <SwitchSetting of="ground" label="Ground" note="Catches shadows" />
      {ground && (
        <>
          <NumberSetting of="groundReflection" label="Reflection" {...SHARE_SLIDER} />
          <NumberSetting of="groundRoughness" label="Roughness" {...SHARE_SLIDER} />
        </>
      )}
    </Section>
  );
}
