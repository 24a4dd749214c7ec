import type { Backdrop } from '../../../app/document/look';
import { useCameraState } from '../../store/camera-store';
import { settingsChanged } from '../../store/window-store';
import { ColorField } from '../../widgets/ColorField';
import { Section } from '../../widgets/Section';
import { Segments } from '../../widgets/Segments';
import { NumberSetting, SwitchSetting, useSetting } from './Setting';
import { decimalsFor, SHARE_SLIDER } from './sliders';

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
  const reach = useCameraState((state) => state.sceneSize) / 2;
  return (
    <Section title="Backdrop" summary={`${BACKDROP_LABELS[backdrop]}${ground ? ', with ground' : ''}`}>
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
          <NumberSetting of="groundReflection" label="Reflection" name="Ground reflection" {...SHARE_SLIDER} />
          <NumberSetting of="groundRoughness" label="Roughness" name="Ground roughness" {...SHARE_SLIDER} />
          <NumberSetting
            of="groundLift"
            label="Height, m"
            name="Ground height"
            decimals={decimalsFor(reach)}
            slider={{ min: -reach, max: reach, step: reach / 100 }}
          />
        </>
      )}
    </Section>
  );
}
