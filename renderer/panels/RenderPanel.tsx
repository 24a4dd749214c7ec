import { SETTING_RANGES } from '../../app/document/document';
import { PLAIN_KEYS } from '../../app/protocol/commands';
import { run, settingsChanged, useWindowState } from '../store/window-store';
import { Hint } from '../widgets/Hint';
import { Section } from '../widgets/Section';
import { SliderField } from '../widgets/SliderField';

const SAMPLE_LIMITS = Array.from({ length: 17 }, (_, power) => 2 ** power);

export function RenderPanel() {
  const settings = useWindowState((state) => state.settings);
  return (
    <Section title="Render">
      <SliderField
        label="Exposure"
        value={settings.exposureStops}
        onChange={(exposureStops) => settingsChanged({ exposureStops })}
        range={SETTING_RANGES.exposureStops}
        decimals={1}
        slider={{ min: -8, max: 8, step: 0.1 }}
        action={
          <Hint text="Set the exposure, in stops, from the image" shortcut={PLAIN_KEYS['auto-exposure']}>
            <button className="chip" onClick={() => run('auto-exposure')}>
              Auto
            </button>
          </Hint>
        }
      />
      <SliderField
        label="Sample limit"
        value={settings.sampleLimit}
        onChange={(sampleLimit) => settingsChanged({ sampleLimit })}
        range={SETTING_RANGES.sampleLimit}
        decimals={0}
        slider={SAMPLE_LIMITS}
      />
      <SliderField
        label="Bounces"
        value={settings.bounces}
        onChange={(bounces) => settingsChanged({ bounces })}
        range={SETTING_RANGES.bounces}
        decimals={0}
        slider={{ min: 1, max: 32, step: 1 }}
      />
    </Section>
  );
}
