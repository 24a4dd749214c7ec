import { useWindowState } from '../../store/window-store';
import { Section } from '../../widgets/Section';
import { NumberSetting, SwitchSetting, useSetting } from './Setting';
import { FRAME_RATES, geometricStops } from './sliders';

const TURN_SECONDS = [0, ...geometricStops(0.25, 32, 57)];

export function MotionPanel() {
  const isOn = useSetting('motionBlur');
  const exposureSeconds = useSetting('shutter') / useSetting('framesPerSecond');
  const isTurning = useSetting('turntableSeconds') > 0;
  const isAnimated = useWindowState(({ scene }) => scene?.models.some(({ animations }) => animations.length > 0));
  const summary = isOn && exposureSeconds > 0 ? `${Number((1000 * exposureSeconds).toPrecision(3))} ms` : 'Off';
  return (
    <Section title="Motion" summary={summary}>
      <SwitchSetting of="motionBlur" label="Motion blur" />
      {isOn && (
        <>
          <NumberSetting of="shutter" label="Shutter" decimals={2} slider={{ min: 0, max: 2, step: 0.05 }} />
          <NumberSetting
            of="framesPerSecond"
            label="Frames a second"
            name="Frame rate"
            decimals={2}
            slider={FRAME_RATES}
          />
          <NumberSetting
            of="turntableSeconds"
            label="Turntable, s"
            name="Seconds for a turn"
            decimals={2}
            zero="Off"
            slider={TURN_SECONDS}
          />
          {!isTurning && !isAnimated && <p className="note">With no animation, only a turntable blurs.</p>}
        </>
      )}
    </Section>
  );
}
