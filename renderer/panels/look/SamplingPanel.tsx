import { useRenderState } from '../../store/render-store';
import { Section } from '../../widgets/Section';
import { NumberSetting, SwitchSetting, useSetting } from './Setting';
import { SAMPLE_STOPS } from './sliders';

const NOISE_TARGETS = [0, 0.001, 0.002, 0.003, 0.005, 0.007, 0.01, 0.015, 0.02, 0.03, 0.05, 0.07, 0.1];
const CLAMPS = [0, 1, 2, 3, 5, 10, 20, 30, 50, 100];

function Denoiser() {
  const isOn = useSetting('denoise');
  const problem = useRenderState((state) => state.status?.denoiserProblem);
  return (
    <>
      <SwitchSetting of="denoise" label="Denoiser" note={problem ? 'Preview filter only' : 'Open Image Denoise'} />
      {isOn && problem && (
        <p className="note problem selectable" role="status">
          {problem}
        </p>
      )}
    </>
  );
}

export function SamplingPanel() {
  return (
    <Section title="Sampling">
      <NumberSetting of="sampleLimit" label="Sample limit" decimals={0} slider={SAMPLE_STOPS} />
      <NumberSetting of="noiseTarget" label="Noise target" decimals={3} slider={NOISE_TARGETS} zero="Off" />
      <NumberSetting of="bounces" label="Bounces" decimals={0} slider={{ min: 1, max: 32, step: 1 }} />
      <NumberSetting of="clampWhites" label="Firefly clamp" decimals={1} slider={CLAMPS} zero="Off" />
      <Denoiser />
    </Section>
  );
}
