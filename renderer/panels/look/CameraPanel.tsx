import { SETTING_RANGES } from '../../../app/document/document';
import { FOCAL_LENGTH_RANGE, focalLengthMm, targetDistance } from '../../../app/document/lens';
import { useCameraState } from '../../store/camera-store';
import { edit } from '../../store/scene-store';
import { run, settingsChanged, useWindowState } from '../../store/window-store';
import { ResetButton } from '../../widgets/ResetButton';
import { Section } from '../../widgets/Section';
import { SegmentsField } from '../../widgets/SegmentsField';
import { SliderField } from '../../widgets/SliderField';
import { NumberSetting, SwitchSetting, useSetting } from './Setting';
import { decimalsFor, geometricStops } from './sliders';

const PROJECTION_LABELS = { perspective: 'Perspective', orthographic: 'Orthographic' };
/** No real lens is as wide as the first few, but a large scene needs them to show any blur. */
const F_STOPS = [0.05, 0.07, 0.1, 0.14, 0.2, 0.25, 0.35, 0.5, 0.7, 1, 1.4, 2, 2.8, 4, 5.6, 8, 11, 16, 22, 32];

const FOCAL_LENGTHS = geometricStops(10, 300, 101);

function FocalLength() {
  const value = useCameraState(({ camera }) => (camera ? focalLengthMm(camera) : 50));
  return (
    <SliderField
      label="Lens, mm"
      name="Focal length"
      value={value}
      decimals={0}
      range={FOCAL_LENGTH_RANGE}
      slider={FOCAL_LENGTHS}
      onChange={(millimetres) => edit({ type: 'focal-length', millimetres })}
    />
  );
}

function Focus() {
  const chosen = useSetting('focusDistance');
  // Rounded, so that an orbit does not redraw the field.
  const target = useCameraState(({ camera }) => (camera ? Number(targetDistance(camera).toPrecision(4)) : 1));
  const reset = () => settingsChanged({ focusDistance: null });
  return (
    <SliderField
      label="Focus, m"
      value={chosen ?? target}
      onChange={(focusDistance) => settingsChanged({ focusDistance })}
      range={SETTING_RANGES.focusDistance}
      decimals={decimalsFor(target / 3)}
      slider={geometricStops(target / 3, target * 3, 121)}
      action={
        chosen !== null && (
          <ResetButton label="Focus on the target" usual="the point that the camera orbits" onClick={reset} />
        )
      }
    />
  );
}

export function CameraPanel() {
  const projection = useWindowState((state) => (state.isOrthographic ? 'orthographic' : 'perspective'));
  const hasDepth = useSetting('depthOfField');
  const fStop = useSetting('fStop');
  return (
    <Section title="Camera" summary={`${PROJECTION_LABELS[projection]}${hasDepth ? `, f/${fStop}` : ''}`}>
      <SegmentsField
        label="Projection"
        options={PROJECTION_LABELS}
        value={projection}
        onChange={() => run('toggle-projection')}
      />
      {projection === 'perspective' && <FocalLength />}
      <SwitchSetting of="depthOfField" label="Depth of field" note="Or press D, and click" />
      {hasDepth && (
        <>
          <NumberSetting of="fStop" label="F-stop" decimals={2} slider={F_STOPS} />
          <Focus />
        </>
      )}
    </Section>
  );
}
