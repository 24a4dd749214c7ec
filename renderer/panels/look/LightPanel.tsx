import { counted } from '../../../app/document/counted';
import { settingsChanged, useWindowState } from '../../store/window-store';
import { Section } from '../../widgets/Section';
import { SegmentsField } from '../../widgets/SegmentsField';
import { Environments } from './Environments';
import { NumberSetting, SwitchSetting, useSetting } from './Setting';
import { decimalsFor, geometricStops, TURN_SLIDER } from './sliders';

const STRENGTHS = [0, ...geometricStops(1 / 32, 32, 61)];
/** A lamp exported from Blender can be 50,000 times an HDRI. */
const MULTIPLIERS = geometricStops(1e-5, 100, 71);

function Sun() {
  return (
    <>
      <NumberSetting
        of="sunElevationDegrees"
        label="Sun elevation, °"
        decimals={0}
        slider={{ min: -5, max: 90, step: 1 }}
      />
      <NumberSetting of="sunAzimuthDegrees" label="Sun azimuth, °" {...TURN_SLIDER} />
      <NumberSetting of="haze" label="Haze" decimals={1} slider={{ min: 0, max: 10, step: 0.1 }} />
    </>
  );
}

function FileLights() {
  const scene = useWindowState((state) => state.scene);
  const isOn = useSetting('fileLights');
  const multiplier = useSetting('fileLightMultiplier');
  if (!scene?.lights) return null;
  const largestRadius = (Math.hypot(...scene.sizeMetres) || 1) / 4;
  const count = counted(scene.lights, 'light');
  return (
    <div className="field-group">
      <SwitchSetting of="fileLights" label="File’s lights" note={count} />
      {isOn && (
        <>
          <NumberSetting
            of="fileLightMultiplier"
            label="Multiplier"
            decimals={decimalsFor(multiplier)}
            slider={MULTIPLIERS}
          />
          <NumberSetting
            of="fileLightRadius"
            label="Radius, m"
            decimals={decimalsFor(largestRadius)}
            slider={[0, ...geometricStops(largestRadius / 100, largestRadius, 40)]}
          />
        </>
      )}
    </div>
  );
}

export function LightPanel() {
  const sky = useSetting('sky');
  const environmentName = useWindowState((state) => state.scene?.environmentName);
  return (
    <Section title="Light" summary={sky ? 'Sun and sky' : environmentName}>
      <SegmentsField
        label="Source"
        options={{ map: 'Environment', sky: 'Sun and sky' }}
        value={sky ? 'sky' : 'map'}
        onChange={(source) => settingsChanged({ sky: source === 'sky' })}
      />
      {sky ? <Sun /> : <Environments />}
      <NumberSetting of="environmentRotationDegrees" label="Rotation, °" {...TURN_SLIDER} />
      <NumberSetting of="environmentStrength" label="Strength" decimals={2} slider={STRENGTHS} />
      <FileLights />
    </Section>
  );
}
