import { NEUTRAL_WHITE } from '../../../app/document/display';
import { PLAIN_KEYS } from '../../../app/protocol/commands';
import { run, settingsChanged } from '../../store/window-store';
import { Hint } from '../../widgets/Hint';
import { ResetButton } from '../../widgets/ResetButton';
import { Section } from '../../widgets/Section';
import { ChoiceSetting, NumberSetting, useSetting } from './Setting';

function WhiteBalance() {
  const { kelvin, tint } = NEUTRAL_WHITE;
  const [chosenKelvin, chosenTint] = [useSetting('whiteKelvin'), useSetting('whiteTint')];
  const reset = () => settingsChanged({ whiteKelvin: kelvin, whiteTint: tint });
  return (
    <>
      <NumberSetting
        of="whiteKelvin"
        label="White, K"
        decimals={0}
        slider={{ min: 2000, max: 11_000, step: 100 }}
        action={
          (chosenKelvin !== kelvin || chosenTint !== tint) && (
            <ResetButton label="Neutral white" usual={`${kelvin} K and no tint`} onClick={reset} />
          )
        }
      />
      <NumberSetting of="whiteTint" label="Tint" decimals={2} slider={{ min: -1, max: 1, step: 0.01 }} />
    </>
  );
}

export function FilmPanel() {
  // A metered exposure can lie far from 0, and the slider then goes with it.
  const reach = Math.abs(useSetting('exposureStops')) > 8 ? 24 : 8;
  return (
    <Section title="Film">
      <NumberSetting
        of="exposureStops"
        label="Exposure"
        decimals={1}
        slider={{ min: -reach, max: reach, step: 0.1 }}
        action={
          <Hint text="Meter the exposure, in EV, from the light" shortcut={PLAIN_KEYS['auto-exposure']}>
            <button className="chip" onClick={() => run('auto-exposure')}>
              Auto
            </button>
          </Hint>
        }
      />
      <WhiteBalance />
      <ChoiceSetting
        of="viewTransform"
        label="View transform"
        options={{ pbrNeutral: 'Neutral', agx: 'AgX', aces: 'ACES', srgb: 'sRGB' }}
      />
      <ChoiceSetting
        of="pixelFilter"
        label="Pixel filter"
        options={{ box: 'Box', tent: 'Tent', gaussian: 'Gaussian' }}
      />
    </Section>
  );
}
